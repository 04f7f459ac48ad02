"""Plays a pair of plans many times in the real rules, on dice that are spread evenly."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from attrs import frozen

from conflict_tui.conflict2026.ai.side_actors import SideActors
from conflict_tui.conflict2026.rules import week
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board, Phase, State
from conflict_tui.conflict2026.rules.tables import SIDES, WORLD
from conflict_tui.core.dice import Dice, Roller, derive_seed

Plans = Mapping[str, tuple[Order, ...]]


def play_out(scenario: Scenario, board: Board, trials: Sequence[Plans]) -> Iterator[week.Result]:
    """Each trial's week, from the plans to the next bid or the ending. Always the same rolls."""
    game = Conflict2026(scenario)
    for number, plans in enumerate(trials):
        rolls = EvenRoller(number, len(trials))
        planning = State(board=board, phase=Phase.PLAN, awaited=SIDES, dice=rolls.dice())
        resolved, first = week.resolve_plans(scenario, planning, plans)
        proposed = SideActors().decide(game.view(resolved, WORLD), rolls)
        ended, rest = week.finish_week(scenario, resolved, proposed.orders)
        yield ended, first + rest


@lru_cache(maxsize=1024)
def even_rolls(purpose: str, place: int, trials: int) -> tuple[float, ...]:
    """One roll for each trial, evenly spaced from 0 to 1 and shuffled.

    A 70% order then succeeds in 70% of the trials, so that few trials give a close average.
    """
    dice = Roller(derive_seed(purpose, place, trials))
    offset = dice.fraction()
    return tuple((rank + offset) / trials for rank in dice.shuffled(range(trials)))


class EvenRoller(Roller):
    """The dice of one trial among several."""

    def __init__(self, trial: int, trials: int) -> None:
        self._trial, self._trials = trial, trials
        self._made: Counter[str] = Counter()

    def below(self, limit: int, purpose: str = "") -> int:
        self._made[purpose] += 1
        return int(limit * even_rolls(purpose, self._made[purpose], self._trials)[self._trial])

    def dice(self) -> Dice:
        return _EvenDice(0, 0, rolls=self)


@frozen(kw_only=True)
class _EvenDice(Dice):
    rolls: EvenRoller

    def roller(self) -> Roller:
        return self.rolls
