"""How a week moved the chances, and how much of that was the dice."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from conflict_tui.conflict2026.ai.analysis import win_chance
from conflict_tui.conflict2026.ai.trials import EvenRoller, play_out
from conflict_tui.conflict2026.review.moves import Week
from conflict_tui.conflict2026.review.results import LEAST_SWING, WeekReview
from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.playback import board_after
from conflict_tui.conflict2026.rules.resolution import carry_out
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board, Phase, State, View
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, WORLD

_TRIALS, _TRIALS_OF_AN_ORDER = 32, 8


def review_week(scenario: Scenario, week: Week, following: State) -> WeekReview:
    """`following` is the next week's opening, or the ending."""
    game, number, events = Conflict2026(scenario), week.opening.board.week, week.events

    def chance(state: State) -> float:
        return win_chance(game.view(state, SIDES[0]))

    before, after = chance(week.opening), chance(following)
    revealed = next((each for each in events if isinstance(each, ev.PlansRevealed)), None)
    if revealed is None or not any(isinstance(each, ev.WeekEnded) for each in events):
        resignation = next((each for each in events if isinstance(each, ev.GameEnded)), None)
        return WeekReview(number, before, after, after, resignation)
    start = events.index(revealed)
    board = board_after(scenario, week.opening.board, events[:start])
    trials = play_out(scenario, board, [revealed.plans] * _TRIALS)
    expected = fmean(chance(state) for state, _ in trials)
    gainer, by_dice = SIDES[after < before], abs(after - expected) > abs(expected - before)
    key_event = _foiled_package(scenario, events, ENEMY[gainer])
    if key_event is None and abs(after - before) >= LEAST_SWING:
        gains = _gains(scenario, board, events[start:], gainer, by_dice=by_dice)
        key_event = max(gains, key=lambda pair: pair[0], default=(0, None))[1]
    return WeekReview(number, before, expected, after, key_event)


def _foiled_package(scenario: Scenario, events: Sequence[ev.Event], side: str) -> ev.Event | None:
    """A blow that never fell changes nothing on the board, and yet is the week's story."""
    packages = scenario.lookups.packages[side]
    actions = (
        each for each in events if isinstance(each, ev.ActionResolved) and each.actor == side
    )
    return next((each for each in actions if each.foiled_by and each.action in packages), None)


def _gains(
    scenario: Scenario, board: Board, events: Sequence[ev.Event], side: str, *, by_dice: bool
) -> Iterator[tuple[float, ev.Event]]:
    """What each roll gave the side beyond its average, or else each helpful order on average."""

    def chance(board: Board) -> float:
        view = View(scenario, seat=side, board=board, phase=Phase.SIDE_PLANS, awaited=(WORLD,))
        return win_chance(view)

    def rerolled(board: Board, event: ev.ActionResolved, trial: int) -> float:
        ledger, dice = Ledger(scenario, board), EvenRoller(trial, _TRIALS_OF_AN_ORDER)
        carry_out(ledger, event.side, event.order, dice)
        return chance(ledger.close())

    for event in events:
        if not isinstance(event, ev.ActionResolved | ev.CrisisRolled):
            continue
        expected = before = chance(board)
        if isinstance(event, ev.ActionResolved) and event.actor == event.side:
            expected = fmean(rerolled(board, event, n) for n in range(_TRIALS_OF_AN_ORDER))
        board = board_after(scenario, board, [event])
        if by_dice and (luck := chance(board) - expected) > 0:
            yield luck, event
        elif not by_dice and event.side == side and expected > before < chance(board):
            yield expected - before, event
