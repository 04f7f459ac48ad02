"""The board at any point of a week, from the week's opening and the facts in its events."""

from collections.abc import Iterable

from attrs import evolve

from conflict_tui.conflict2026.rules import events
from conflict_tui.conflict2026.rules.events import Change, Event
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.market import without
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.staffing import restaffed
from conflict_tui.conflict2026.rules.state import Board, Outcome


def changes_in(event: Event) -> tuple[Change, ...]:
    """Every number that an event moved, payments included."""
    paid: tuple[Change, ...] = getattr(event, "paid", ())
    return (*paid, *getattr(event, "changes", ()))


def board_after(scenario: Scenario, board: Board, happened: Iterable[Event]) -> Board:
    """No rule is run again, so an old game plays back as it was played."""
    ledger = Ledger(scenario, board)
    happened = tuple(happened)
    for event in happened:
        for change in changes_in(event):
            ledger.write(change)
    board = ledger.close()
    for event in happened:
        match event:
            case events.WeekBegan():
                board = evolve(
                    board,
                    week=event.week,
                    market=event.market,
                    initiative=None,
                    request=event.request,
                )
            case events.BidsRevealed():
                board = evolve(board, initiative=event.initiative)
            case events.Drafted() if event.specialist in board.market:
                board = evolve(board, market=without(board.market, event.specialist))
            case events.Staffed():
                board = restaffed(board, event.staffing)
            case events.WeekEnded():
                board = evolve(board, tracks=event.tracks)
            case events.GameEnded():
                outcome = Outcome(event.winner, event.path, event.completed, event.on_time)
                board = evolve(board, outcome=outcome)
    return board
