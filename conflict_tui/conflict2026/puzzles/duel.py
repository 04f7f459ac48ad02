"""A puzzle's week in the fast model: each side's plans, and the best of them against the other's.

It is a beam search, which adds one order at a time, at any place, of those that bear on the goal.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from statistics import fmean

from conflict_tui.conflict2026.ai.search.habits import keep_to
from conflict_tui.conflict2026.ai.trials import model_trials
from conflict_tui.conflict2026.model import rows
from conflict_tui.conflict2026.model.orders import chance_of, gap_to_win, is_open, perform, settle
from conflict_tui.conflict2026.model.primitives import copied
from conflict_tui.conflict2026.model.tabulation import Tabulation
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES

Orders = tuple[Order, ...]
_BEAM = 4
_FEW, _SOME, _MANY = 4, 20, 80
"""Trials of a plan. Only the best go on to more."""
_PER_POINT, _PER_ORDER = 0.01, 0.004
"""Beside the chance of the goal: a near miss is better than a wide one, and so is a short plan."""
FAR = 60
"""A figure that no week's damage uses up."""

_tabulated = lru_cache(maxsize=1)(Tabulation)


class Duel:
    def __init__(self, scenario: Scenario, board: Board, path: str) -> None:
        self._scenario, self._board, self._attacker = scenario, board, scenario.paths[path].side
        model = _tabulated(scenario)
        self._tables, self._flat = model.tables, model.slot.flatten(board)
        self._numbers = {named: number for number, named in enumerate(model.orders)}
        self._track, self._scores = list(scenario.paths).index(path), dict[object, float]()
        keep_to(self._tables, self._flat, SIDES.index(self._attacker), self._track)

    def gaps(self, side: str, plan: Orders, reply: Orders, trials: int = _MANY) -> list[int]:
        """By how much the attacker misses the goal in each trial."""
        plans = {side: plan, ENEMY[side]: reply}
        pair = [[self._numbers[each, order] for order in plans[each]] for each in SIDES]
        return [self._gap(t.board) for t in model_trials(self._tables, self._flat, [pair] * trials)]

    def score(self, side: str, plan: Orders, reply: Orders, trials: int = _MANY) -> float:
        """About the side's chance of having its way, without side actors or a crisis."""
        if (key := (side, plan, reply, trials)) not in self._scores:
            gaps = self.gaps(side, plan, reply, trials)
            self._scores[key] = fmean(-_PER_POINT * gap if gap else 1 for gap in gaps)
        return self._scores[key] if side == self._attacker else 1 - self._scores[key]

    def best(
        self,
        side: str,
        replies: Sequence[Orders],
        allowed: Callable[[Orders], bool] = lambda _: True,
    ) -> Orders:
        """The allowed plan that does best against the worst of these replies."""

        def leading(plans: Iterable[Orders], trials: int, count: int) -> list[Orders]:
            def loss(plan: Orders) -> float:
                worst = min(self.score(side, plan, each, trials) for each in replies)
                return _PER_ORDER * len(plan) - worst

            return sorted(plans, key=loss)[:count]

        found: list[Orders] = []
        plans: list[Orders] = [()]
        while plans:
            beam = [
                plan
                for some in (plans, filter(allowed, plans))
                for plan in leading(leading(some, _FEW, 5 * _BEAM), _SOME, _BEAM)
            ]
            found += filter(allowed, beam)
            plans = list(dict.fromkeys(each for plan in beam for each in self._longer(side, plan)))
        return next(iter(leading(leading(dict.fromkeys(found), _SOME, 2 * _BEAM), _MANY, 1)), ())

    def _longer(self, side: str, plan: Orders) -> Iterator[Orders]:
        builder = PlanBuilder(self._scenario, self._board, side, plan)
        for order in self._choices[side]:
            if builder.can_attempt(order.action) and builder.can_aim(order.action, order.target):
                yield from ((*plan[:n], order, *plan[n:]) for n in range(len(plan) + 1))

    def _gap(self, board: rows.Board) -> int:
        return gap_to_win(self._tables, board, SIDES.index(self._attacker))

    @cached_property
    def _choices(self) -> dict[str, list[Order]]:
        return {side: self._options(side) for side in SIDES}

    def _legal(self, side: str) -> dict[Order, rows.Order]:
        orders = PlanBuilder(self._scenario, self._board, side).legal_orders()
        found = {order: self._tables.orders[self._numbers[side, order]] for order in orders}
        return {order: row for order, row in found.items() if not row.at_city}

    def _gap_after(self, *orders: rows.Order) -> int:
        """If those that are open all hit, with the goal so far off that no figure runs out."""
        board, needs = copied(self._flat), self._tables.tracks[self._track].needs
        board[self._tables.needs[needs.start].minus or rows.NOWHERE] = FAR
        for order in orders:
            if is_open(self._tables, board, order):
                perform(self._tables, board, order, 100, self._tables.severities - 1)
        settle(self._tables, board)
        return self._gap(board)

    @cached_property
    def _movers(self) -> list[rows.Order]:
        """The orders of either side that move the goal. One strike stands for its like."""
        found, idle = {}, self._gap_after()
        for row in (row for side in SIDES for row in self._legal(side).values()):
            if self._gap_after(row) != idle:
                is_alike = row.rolls_severity and not row.is_package
                found[row.side, row.action, 0 if is_alike else row.number] = row
        return list(found.values())

    def _options(self, side: str) -> list[Order]:
        """Those that help and that no other target of their action beats, and one to wait with."""
        tables, way, legal = self._tables, -1 if side == self._attacker else 1, self._legal(side)
        purse = tables.sides[1 - SIDES.index(side)].stock
        # Each order is tried alone, before each mover, and ahead of a package that has been fed.
        theirs = [row for row in self._movers if SIDES[row.side] != side]
        around: list[tuple[list[rows.Order], ...]] = [([], []), *(([], [e]) for e in self._movers)]
        around += [([a], [b]) for a in theirs for b in theirs if b.is_package > a.is_package]
        before, gains = [self._gap_after(*first, *last) for first, last in around], {}
        for order, row in legal.items():
            perform(tables, hit := copied(self._flat), row, 100, 0)
            taken = [self._flat[n] - hit[n] for n in range(purse, purse + tables.resources)]
            after = (self._gap_after(*first, row, *last) for first, last in around)
            gain = [max(0, way * (a - b)) for a, b in zip(after, before, strict=True)] + taken
            if max(gain) > 0:
                gains[order] = [*gain, chance_of(tables, self._flat, row)]
        kept: list[Order] = []
        for order in sorted(gains, key=gains.__getitem__, reverse=True):
            rivals = (gains[each] for each in kept if each.action == order.action)
            if not any(all(map(int.__ge__, rival, gains[order])) for rival in rivals):
                kept.append(order)
        idle = [order for order in legal if legal[order].site != rows.FULL and order not in gains]
        idle.sort(key=lambda order: sum(self._scenario.actions[order.action].cost.values()))
        return kept + idle[:1]
