"""Which step each seat is on, and which of the seats at one keyboard goes next."""

from collections.abc import Iterable

from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.rules.events import Event
from conflict_tui.conflict2026.rules.state import View
from conflict_tui.conflict2026.rules.steps import SeatStep, next_page
from conflict_tui.match.client import SeatClient, Snapshot

WarClient = SeatClient[View, Decision, Event]
WarSnapshot = Snapshot[View, Event]

_TASKS = ("read", "decide", "wait")


def page_of(snapshot: WarSnapshot) -> SeatStep:
    opening = snapshot.opening.board
    return next_page(snapshot.view, snapshot.events, snapshot.cursor, opening, snapshot.opening_at)


def next_up(clients: Iterable[WarClient]) -> tuple[WarClient, SeatStep]:
    """What is public is read together before anybody decides. A tie goes to the first listed."""
    return min(((client, page_of(client.snapshot)) for client in clients), key=_precedence)


def _precedence(seat: tuple[WarClient, SeatStep]) -> tuple[int, int]:
    page = seat[1]
    return _TASKS.index(page.task), page.end if page.task == "read" else 0
