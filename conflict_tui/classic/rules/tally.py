"""What each side took and lost over a game, counted from its events."""

from collections.abc import Iterable
from typing import NamedTuple

from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.state import NO_PIECES, Force, Kind


class Tally(NamedTuple):
    """Pieces inherited from a conquered player count on neither side."""

    captured: Force
    ships_mined: int
    """Enemy ships sent onto mines."""
    lost: Force


def _events_that_stood(events: Iterable[ev.Event]) -> list[ev.Event]:
    """Without the moves that a third double took back."""
    kept: list[ev.Event] = []
    stands_to = 0
    for event in events:
        if isinstance(event, ev.TakenBack):
            del kept[stands_to:]
        kept.append(event)
        if isinstance(event, ev.TurnBegan | ev.Conquered | ev.Resigned):
            stands_to = len(kept)
    return kept


def tally(events: Iterable[ev.Event], seat: str) -> Tally:
    captured, ships_mined, lost = NO_PIECES, 0, NO_PIECES
    for event in _events_that_stood(events):
        if isinstance(event, ev.Moved) and event.captured:
            captured = captured.plus(event.captured, event.seat == seat)
            lost = lost.plus(event.captured, event.victim == seat)
        elif isinstance(event, ev.Mined):
            ships_mined += event.seat == seat != event.owner
            lost = lost.plus(Kind.SHIP, event.owner == seat)
    return Tally(captured, ships_mined, lost)
