"""A week reduced to the numbers that can decide it, so that thousands of plans can be compared.

It keeps payment, foiling, order and the price of a band. It leaves out side actors and crises,
and holds each order's chance as it stands. It only proposes plans: the real rules judge them.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from conflict_tui.conflict2026.ai.trials import even_rolls
from conflict_tui.conflict2026.puzzles.reach import finishing_launches, paths_in_reach
from conflict_tui.conflict2026.rules.consequences import is_stocked, own_consequences
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import ESCALATION, Adjustment, Key
from conflict_tui.conflict2026.rules.escalation import entry_price, next_band
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.resolution import running_order
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import BUDGET, ENEMY, IDLE, MAX_INDEX, SIDES
from conflict_tui.conflict2026.rules.victory import condition_key, readings

Orders = tuple[Order, ...]
Numbers = NDArray[np.int16]
_ALTERNATIVES = 3
"""An order is left out if this many others with the same action do all that it does."""
_FILLERS = 5
_NEARNESS = 0.001
"""What a point nearer to the goal is worth beside a victory. It leads a search off a plateau."""


class Sketch:
    def __init__(self, scenario: Scenario, board: Board, attacker: str, trials: int = 160) -> None:
        self._trials = trials
        self.scenario, self.board, self.attacker = scenario, board, attacker
        self._paths = paths_in_reach(scenario, board)
        watched = dict(self._watched())
        self._places = {key: place for place, key in enumerate(watched)}
        self._start = np.array([start for start, _ in watched.values()], np.int16)
        self._helps_israel = np.array([sign for _, sign in watched.values()])
        ceilings = [scenario.rules.max_escalation] + [MAX_INDEX] * (len(watched) - 1)
        self._ceilings = np.array(ceilings, np.int16)[:, None]
        self._rows: dict[tuple[str, Order], int] = {}
        # Row 0 does nothing, and pads the shorter of the plans that are compared together.
        self._changes = [np.zeros((len(watched), self._trials), np.int16)]
        self._needs, self._prices = [0 * self._start], [0 * self._start]
        self._band = next_band(scenario, board.escalation)
        self.options = {side: self._options(side) for side in SIDES}
        """Each side's orders worth considering, in groups that do alike."""

    def scores(self, side: str, plans: Sequence[Orders], reply: Orders) -> NDArray[np.float64]:
        """For each plan, about the chance that `side` gets what it wants from the week."""
        theirs = [self._row(ENEMY[side], order) for order in reply]
        own = {order: self._row(side, order) for order in set().union(*plans)}
        rows = np.zeros((len(plans), max(map(len, plans)) + len(reply)), np.intp)
        for length in set(map(len, plans)):
            alike = [number for number, plan in enumerate(plans) if len(plan) == length]
            both = [[*map(own.__getitem__, plans[number]), *theirs] for number in alike]
            places = {side: range(1, length + 1), ENEMY[side]: range(length + 1, len(both[0]) + 1)}
            turns = running_order(places, self.board.initiative or side)
            rows[alike, : len(both[0])] = np.array(both)[:, [place - 1 for _, place in turns]]
        numbers = self._played(rows)
        gaps = {each: self._gaps(numbers, each) for each in SIDES}
        wins = gaps[self.attacker] == 0
        if self.board.initiative != self.attacker:
            wins &= gaps[ENEMY[self.attacker]] > 0
        score = (wins.sum(axis=1) - _NEARNESS * gaps[self.attacker].sum(axis=1)) / self._trials
        return np.asarray(score if side == self.attacker else 1 - score)

    def _played(self, rows: NDArray[np.intp]) -> Numbers:
        """By plan, number and trial."""
        changes, needs, prices = map(np.stack, (self._changes, self._needs, self._prices))
        numbers = np.tile(self._start[:, None], (len(rows), 1, self._trials))
        edge = self.scenario.bands[self._band].starts_at if self._band and prices.any() else 0
        for turn in rows.T:
            was_below = numbers[:, 0] < edge
            numbers += changes[turn] * (numbers >= needs[turn, :, None]).all(axis=1, keepdims=True)
            if edge:
                numbers += prices[turn, :, None] * (was_below & (numbers[:, 0] >= edge))[:, None]
            np.minimum(np.maximum(numbers, 0, out=numbers), self._ceilings, out=numbers)
        return numbers

    def _gaps(self, numbers: Numbers, side: str) -> NDArray[np.int64]:
        """How far the side's nearest path is from complete, by plan and trial."""
        nearest = np.full((len(numbers), self._trials), MAX_INDEX)
        for path in (path for path in self._paths if path.side == side):
            gap = np.zeros_like(nearest)
            for condition in path.conditions:
                over = numbers[:, self._places[condition_key(path, condition)]] - condition.goal
                gap += np.maximum(0, -over if condition.kind == "relations" else over)
            nearest = np.minimum(nearest, gap)
        return nearest

    def _watched(self) -> Iterable[tuple[Key, tuple[int, int]]]:
        """Each number with its value, and 1 if Israel wants it higher or -1 if lower."""
        scenario, board = self.scenario, self.board
        yield ESCALATION, (board.escalation, 0)
        for path in self._paths:
            for condition, value in zip(path.conditions, readings(board, path), strict=True):
                higher = (condition.kind == "relations") == (path.side == SIDES[0])
                yield condition_key(path, condition), (value, 1 if higher else -1)
        for side, sign in zip(SIDES, (1, -1), strict=True):
            nation, ready = board.nations[side], finishing_launches(scenario, board, side)
            # Budget pays for repairs.
            for what in (BUDGET, *(what for launch in ready for what in launch.margins)):
                if what in scenario.resources:
                    yield ("stock", side, what), (nation.stock[what], sign)
                else:
                    yield ("buildings", side, what), (nation.working_level(what), sign)

    def _sum(self, adjustments: Iterable[Adjustment], severity: int = 0) -> Numbers:
        total = 0 * self._start
        for each in adjustments:
            key, amount = each.key, each.at(severity)
            if each.kind == "counters" and each.what.startswith(IDLE):
                key, amount = ("buildings", each.side, each.what.removeprefix(IDLE)), -amount
            if key in self._places:
                total[self._places[key]] += amount
        return total

    def _hit(self, side: str, order: Order) -> tuple[Adjustment, ...]:
        outcome = own_consequences(self.scenario, side, order)
        return outcome.success + outcome.holdings * is_stocked(self.board, order.target)

    def _chance(self, side: str, order: Order) -> int:
        return odds(self.scenario, self.board, side, order).chance or 100

    def _outcomes(self, side: str, order: Order) -> Numbers:
        """Its changes on a miss and at each severity, without its cost."""
        outcome, hit = own_consequences(self.scenario, side, order), self._hit(side, order)
        hits = [self._sum(hit, each) for each in range(len(self.scenario.rules.severities))]
        outcomes: Numbers = np.stack([self._sum(outcome.failure), *hits])
        return outcomes + self._sum(outcome.launch)

    def _row(self, side: str, order: Order) -> int:
        if (side, order) not in self._rows:
            scenario = self.scenario
            chance, outcomes = self._chance(side, order), self._outcomes(side, order)
            paid = PlanBuilder(scenario, self.board, side).cost(order).items()
            cost = self._sum(Adjustment("stock", side, key, (n,)) for key, n in paid)
            levels = scenario.actions[order.action].needs.buildings.items()
            built = self._sum(Adjustment("buildings", side, key, (n,)) for key, n in levels)
            rolls = 100 * np.array(even_rolls(f"{side} {order}", 0, self._trials))
            results = np.where(rolls < chance, 1 + rolls * (len(outcomes) - 1) // chance, 0)
            self._rows[side, order] = len(self._changes)
            self._changes.append((outcomes - cost)[results.astype(np.intp)].T.copy())
            self._needs.append(cost + built)
            price = entry_price(scenario, side, self._band) if self._band else ()
            self._prices.append(self._sum(price))
        return self._rows[side, order]

    def _options(self, side: str) -> list[Orders]:
        builder, wanted = PlanBuilder(self.scenario, self.board, side), self._helps_israel
        wanted = wanted if side == SIDES[0] else -wanted
        groups: dict[tuple[str, tuple[int, ...]], list[Order]] = defaultdict(list)
        idle = []
        for order in builder.legal_orders():
            best = self._sum(
                own_consequences(self.scenario, side, order).launch + self._hit(side, order), -1
            )
            gains, rise = (best * wanted).tolist(), best[0]
            if max(gains) > 0 or (rise < -1 and self._band):
                groups[order.action, (self._chance(side, order), *gains)].append(order)
            elif rise <= 0 and min(gains) == 0:
                idle.append(order)

        def as_good(action: str, merits: tuple[int, ...]) -> int:
            return sum(
                len(orders)
                for (other, theirs), orders in groups.items()
                if other == action and theirs != merits and all(map(int.__ge__, theirs, merits))
            )

        useful = [tuple(orders) for key, orders in groups.items() if as_good(*key) < _ALTERNATIVES]
        # An order that does nothing still takes a turn, and so delays those behind it.
        fillers: dict[str, Orders] = defaultdict(tuple)
        for order in sorted(idle, key=lambda each: sum(builder.cost(each).values())):
            fillers[order.action] += (order,)
        return useful + list(fillers.values())[:_FILLERS]
