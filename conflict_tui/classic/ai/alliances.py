"""The AI's alliances: the weak join against the strong, and a broken word is remembered."""

from conflict_tui.classic.ai.piece_values import strength
from conflict_tui.classic.rules.alliances import possible_allies
from conflict_tui.classic.rules.decisions import Ally, Renounce
from conflict_tui.classic.rules.state import View

_LOOMING = 1.35
"""A player this much stronger is one to make friends against."""


def diplomacy(view: View) -> Ally | Renounce | None:
    scene, seat = view.scene, view.scene.turn
    others = possible_allies(view.setup, scene, seat)
    if not others:
        return None
    power = {other: strength(scene.army(other)) for other in scene.standing}
    leader = max(others, key=power.__getitem__)
    friendless = not any(scene.allied(seat, other) for other in others)
    for other in others:
        pact = scene.pact(seat, other)
        rivals = [power[third] for third in power if third not in (seat, other)]
        runs_away = power[other] > _LOOMING * max(power[seat], *rivals)
        if pact is None:
            courting = any(pact.status == "offered" and pact.seat == seat for pact in scene.pacts)
            if (
                friendless
                and not courting
                and other != leader
                and power[leader] > _LOOMING * max(power[seat], power[other])
            ):
                return Ally(other)
        elif pact.status == "offered" and pact.seat == other:
            welcome = friendless and not runs_away and not pact.betrayed
            needed = power[seat] <= _LOOMING * max(rivals)
            return Ally(other) if welcome and needed else Renounce(other)
        elif pact.status == "allied" and (runs_away or _LOOMING**2 * max(rivals) < power[seat]):
            return Renounce(other)
    return None
