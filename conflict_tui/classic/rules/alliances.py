"""Alliances: offered, accepted and broken at any time, and binding on nobody."""

from conflict_tui.classic.rules.decisions import Ally, Renounce
from conflict_tui.classic.rules.events import PactChanged
from conflict_tui.classic.rules.state import Scene, Setup
from conflict_tui.core.errors import IllegalDecision


def possible_allies(setup: Setup, scene: Scene, seat: str) -> tuple[str, ...]:
    """An alliance needs somebody to be against, so there is none where two sides are left."""
    standing = scene.standing
    if setup.partnership or len(standing) < 3 or seat not in standing or scene.ending:
        return ()
    return tuple(other for other in standing if other != seat)


def negotiate(setup: Setup, scene: Scene, seat: str, decision: Ally | Renounce) -> PactChanged:
    other = decision.other
    if other not in possible_allies(setup, scene, seat):
        raise IllegalDecision(
            "An alliance is between two players, with a third still against them."
        )
    pact = scene.pact(seat, other)
    offerer = pact.seat if pact is not None and pact.status == "offered" else ""
    if isinstance(decision, Ally):
        if scene.allied(seat, other):
            raise IllegalDecision("You are allies already.")
        if offerer == seat:
            raise IllegalDecision("Your offer still stands.")
        return PactChanged(seat, other, "allied" if offerer else "offered")
    if scene.allied(seat, other):
        return PactChanged(seat, other, "broken")
    if not offerer:
        raise IllegalDecision("There is no alliance or offer between you.")
    return PactChanged(seat, other, "withdrawn" if offerer == seat else "declined")


def lapses(setup: Setup, scene: Scene) -> list[PactChanged]:
    """Ends the alliances and offers that an elimination has made pointless."""
    return [
        PactChanged(pact.seat, pact.other, "lapsed")
        for pact in scene.pacts
        if pact.status in ("offered", "allied")
        and pact.other not in possible_allies(setup, scene, pact.seat)
    ]
