"""The ten steps as one seat meets them: what it has still to read, and then what to decide."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Literal

from attrs import frozen

from conflict_tui.conflict2026.rules import events as happened
from conflict_tui.conflict2026.rules.events import Event
from conflict_tui.conflict2026.rules.playback import board_after
from conflict_tui.conflict2026.rules.state import Board, Phase, View


class Step(StrEnum):
    SPEECH = "speech"
    NEWS = "news"
    BID = "bid"
    BID_RESULTS = "bid_results"
    DRAFT = "draft"
    ASSIGN = "assign"
    PLAN = "plan"
    RESULTS = "results"
    SIDE_RESULTS = "side_results"
    CRISIS = "crisis"
    VICTORY = "victory"
    GAME_OVER = "game_over"


WEEK_STEPS = tuple(Step)[1:-1]

OPENED_BY: Mapping[type, Step] = {
    happened.GameBegan: Step.SPEECH,
    happened.WeekBegan: Step.NEWS,
    happened.BidsRevealed: Step.BID_RESULTS,
    happened.PlansRevealed: Step.RESULTS,
    happened.ActorsActivated: Step.SIDE_RESULTS,
    happened.CrisisRolled: Step.CRISIS,
    happened.WeekEnded: Step.VICTORY,
    happened.GameEnded: Step.GAME_OVER,
}
DECIDED_AT = {
    Phase.BID: Step.BID,
    Phase.DRAFT: Step.DRAFT,
    Phase.ASSIGN: Step.ASSIGN,
    Phase.PLAN: Step.PLAN,
    Phase.SIDE_PLANS: Step.SIDE_RESULTS,
    Phase.OVER: Step.GAME_OVER,
}


@frozen
class SeatStep:
    """One screen's content. Show `board`, not the view's, which may be several steps ahead."""

    step: Step
    task: Literal["read", "decide", "wait"]
    events: tuple[Event, ...]
    """The step's own; while deciding or waiting, the week's draft picks so far."""
    before: Board
    board: Board
    end: int
    """Where the seat's cursor goes once this page has been read."""


def next_page(
    view: View, events: Sequence[Event], cursor: int, opening: Board, opening_at: int
) -> SeatStep:
    """`opening` is the board after the first `opening_at` events, which is at most `cursor`."""
    start = cursor
    while start < len(events) and isinstance(events[start], happened.Drafted | happened.Staffed):
        start += 1
    picks = tuple(event for event in events[cursor:start] if isinstance(event, happened.Drafted))
    drafting = start == len(events) and view.phase is Phase.DRAFT

    if picks and not drafting and all(pick.side != view.seat for pick in picks):
        # A seat that had no pick of its own has not seen the draft yet.
        step, start, end = Step.DRAFT, cursor, cursor + len(picks)
    elif start == len(events) or (start == len(events) - 1 and view.phase is Phase.SIDE_PLANS):
        task: Literal["decide", "wait"] = "decide" if view.seat in view.awaited else "wait"
        if view.phase is Phase.OVER:
            return SeatStep(
                Step.GAME_OVER, "read", (events[-1],), view.board, view.board, len(events)
            )
        return SeatStep(DECIDED_AT[view.phase], task, picks, view.board, view.board, cursor)
    else:
        step, end = OPENED_BY.get(type(events[start]), Step.RESULTS), start + 1
        while end < len(events) and isinstance(
            events[end],
            happened.ActionResolved | happened.SidePlanRejected | happened.RequestJudged,
        ):
            end += 1

    before = board_after(view.scenario, opening, events[opening_at:start])
    own = tuple(events[start:end])
    return SeatStep(step, "read", own, before, board_after(view.scenario, before, own), end)
