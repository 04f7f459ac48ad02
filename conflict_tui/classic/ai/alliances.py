"""The AI's alliances: the weak join against the strong, and a betrayal is remembered."""

from conflict_tui.classic.ai.priorities import strength
from conflict_tui.classic.rules.alliances import possible_allies
from conflict_tui.classic.rules.decisions import Ally, Renounce
from conflict_tui.classic.rules.state import View

_MUCH_STRONGER = 1.35
"""The ratio of strength at which the others ally against a player."""


def diplomacy(view: View) -> Ally | Renounce | None:
    scene, seat = view.scene, view.scene.turn
    others = possible_allies(view.setup, scene, seat)
    if not others:
        return None
    power = {other: strength(scene.army(other)) for other in scene.standing}
    leader = max(others, key=power.__getitem__)
    unallied = not any(scene.allied(seat, other) for other in others)
    has_offered = any(pact.status == "offered" and pact.seat == seat for pact in scene.pacts)
    for other in others:
        pact = scene.pact(seat, other)
        rivals = [power[third] for third in power if third not in (seat, other)]
        far_ahead = power[other] > _MUCH_STRONGER * max(power[seat], *rivals)
        if pact is None:
            outmatched = power[leader] > _MUCH_STRONGER * max(power[seat], power[other])
            if unallied and not has_offered and other != leader and outmatched:
                return Ally(other)
        elif pact.status == "offered" and pact.seat == other:
            welcome = unallied and not far_ahead and not pact.betrayed
            needed = power[seat] <= _MUCH_STRONGER * max(rivals)
            return Ally(other) if welcome and needed else Renounce(other)
        elif pact.status == "allied" and (
            far_ahead or _MUCH_STRONGER**2 * max(rivals) < power[seat]
        ):
            return Renounce(other)
    return None
