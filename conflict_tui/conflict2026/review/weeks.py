"""How a week moved the chances, and how much of that was the dice."""

from collections.abc import Sequence
from statistics import fmean

from conflict_tui.conflict2026.ai.expert.analysis import win_chance
from conflict_tui.conflict2026.review.moves import Week
from conflict_tui.conflict2026.review.results import WeekReview, gain_for
from conflict_tui.conflict2026.review.trials import play_out
from conflict_tui.conflict2026.rules.events import (
    ActionResolved,
    CrisisRolled,
    Event,
    GameEnded,
    PlansRevealed,
    WeekEnded,
)
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.playback import board_after
from conflict_tui.conflict2026.rules.scenario import ENEMY, SIDES, WORLD, Scenario
from conflict_tui.conflict2026.rules.state import Board, Phase, State, View

_TRIALS = 32


def review_week(scenario: Scenario, week: Week, following: State) -> WeekReview:
    """`following` is the next week's opening, or the ending."""
    game, number, events = Conflict2026(scenario), week.opening.board.week, week.events

    def chance(state: State) -> float:
        return win_chance(game.view(state, SIDES[0]))

    before, after = chance(week.opening), chance(following)
    revealed = next((each for each in events if isinstance(each, PlansRevealed)), None)
    if revealed is None or not any(isinstance(each, WeekEnded) for each in events):
        resignation = next((each for each in events if isinstance(each, GameEnded)), None)
        return WeekReview(number, before, after, after, resignation)
    start = events.index(revealed)
    board = board_after(scenario, week.opening.board, events[:start])
    trials = play_out(scenario, board, [revealed.plans] * _TRIALS)
    expected = fmean(chance(state) for state, _ in trials)
    gainer, by_dice = SIDES[after < before], abs(after - expected) > abs(expected - before)
    key_event = _stopped_package(scenario, events, ENEMY[gainer], by_dice=by_dice)
    key_event = key_event or _greatest_gain(scenario, board, events[start:], gainer)
    return WeekReview(number, before, expected, after, key_event)


def _stopped_package(
    scenario: Scenario, events: Sequence[Event], side: str, *, by_dice: bool
) -> Event | None:
    """A blow that never fell changes nothing on the board, and yet may be the week's story."""
    for event in events:
        if not isinstance(event, ActionResolved) or event.actor != side or event.success:
            continue
        if event.action in scenario.lookups.packages[side] and (event.foiled_by or by_dice):
            return event
    return None


def _greatest_gain(
    scenario: Scenario, board: Board, events: Sequence[Event], side: str
) -> Event | None:
    def chance(board: Board) -> float:
        return win_chance(View(scenario, SIDES[0], board, Phase.SIDE_PLANS, (WORLD,)))

    best, most, before = None, 0.0, chance(board)
    for event in events:
        if isinstance(event, ActionResolved | CrisisRolled):
            board = board_after(scenario, board, [event])
            after = chance(board)
            if (gain := gain_for(side, after - before)) > most:
                best, most = event, gain
            before = after
    return best
