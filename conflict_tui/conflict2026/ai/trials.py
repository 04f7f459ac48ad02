"""Plays a pair of plans many times, on dice that are spread evenly."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from attrs import frozen

from conflict_tui.conflict2026.ai.side_actors import SideActors
from conflict_tui.conflict2026.model import rows
from conflict_tui.conflict2026.model.orders import running_order, settle
from conflict_tui.conflict2026.model.primitives import copied
from conflict_tui.conflict2026.model.week import CALLED_OFF, carry_out_plans
from conflict_tui.conflict2026.rules import week
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board, Phase, State
from conflict_tui.conflict2026.rules.tables import SIDES, WORLD
from conflict_tui.core.dice import Dice, Roller, derive_seed

Plans = Mapping[str, tuple[Order, ...]]


class Trial(NamedTuple):
    """One way in which a decision can turn out, in the fast model."""

    board: rows.Board
    is_played: bool = False
    """Whether the week's plans have been carried out on it."""
    called_off: frozenset[int] = frozenset()


def model_trials(
    tables: rows.Tables, start: rows.Board, pairs: Sequence[Sequence[rows.Plan]]
) -> list[Trial]:
    """Up to the check, as the search plays them. An action rolls alike in any plan."""
    found = []
    for number, pair in enumerate(pairs):
        board, called_off, rollers = copied(start), set(), dict[str, Roller]()
        for each in running_order(board, *pair):
            stream = f"{tables.orders[each].side} {tables.orders[each].action}"
            dice = rollers.setdefault(stream, EvenRoller(number, len(pairs), stream))
            if carry_out_plans(tables, board, [each], [], dice)[0][1] == CALLED_OFF:
                called_off.add(each)
        settle(tables, board)
        found.append(Trial(board, True, frozenset(called_off)))
    return found


def play_out(scenario: Scenario, board: Board, trials: Sequence[Plans]) -> Iterator[week.Result]:
    """Each trial's week in the real rules, from the plans to the next bid or the ending."""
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

    def __init__(self, trial: int, trials: int, stream: str = "") -> None:
        self._trial, self._trials, self._stream = trial, trials, stream
        self._made: Counter[str] = Counter()

    def below(self, limit: int, purpose: str = "") -> int:
        purpose += self._stream
        self._made[purpose] += 1
        return int(limit * even_rolls(purpose, self._made[purpose], self._trials)[self._trial])

    def dice(self) -> Dice:
        return _EvenDice(0, 0, rolls=self)


@frozen(kw_only=True)
class _EvenDice(Dice):
    rolls: EvenRoller

    def roller(self) -> Roller:
        return self.rolls
