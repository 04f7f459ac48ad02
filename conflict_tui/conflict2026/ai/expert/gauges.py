"""Prepares a scenario for the network, so that judging an order takes only a few additions.

Features that read the same sum of slots share a gauge, and the network's weights for them are
folded into one row for each value of that gauge. An order is summed up as moves of a few gauges.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from conflict_tui.conflict2026.ai.expert.features import Feature, Terms, features_of
from conflict_tui.conflict2026.ai.expert.kernel import rows
from conflict_tui.conflict2026.ai.expert.kernel.rows import FULL, NONE, UNLIMITED, Span, part
from conflict_tui.conflict2026.ai.expert.tabulation import Tabulation
from conflict_tui.conflict2026.rules.scenario import Scenario

FINE = 16
"""A place between two knots is counted in this many parts."""
Shift = tuple[int, int, int]
"""A slot, the amount added to it, and its ceiling."""


class Prepared(Tabulation):
    """A scenario's tables, with its features, gauges and moves."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.features = features_of(self)
        grouped: dict[Terms, list[Feature]] = defaultdict(list)
        for feature in self.features:
            grouped[feature.terms].append(feature)
        self.terms = list(grouped)
        numbers = {terms: number for number, terms in enumerate(grouped)}
        self.gauge_of = [numbers[feature.terms] for feature in self.features]
        self.row_count = 0
        self._readers: dict[int, list[rows.Amount]] = defaultdict(list)
        self._moves: dict[tuple[Shift, ...], int] = {}
        for terms, features in grouped.items():
            self._add_gauge(terms, [knot for feature in features for knot in feature.knots])
        t = self.tables
        t.slots_read = max(self._readers) + 1
        t.readers = [self.span("amounts", self._readers[slot]) for slot in range(t.slots_read)]
        for number, order in enumerate(t.orders):
            t.first_outcomes.append(len(t.outcomes))
            if order.level:
                levels = scenario.buildings[self.orders[number][1].target or ""].max_level
                t.outcomes += [self._outcomes(order, level, True) for level in range(levels + 1)]
            else:
                stocked = (True,) if order.site == FULL else (True, False)
                t.outcomes += [self._outcomes(order, 0, each) for each in stocked]

    def _add_gauge(self, terms: Terms, knots: list[float]) -> None:
        low, high = (floor(min(knots)), ceil(max(knots))) if terms else (0, 0)
        for slot, weight in terms:
            self._readers[slot].append(rows.Amount(len(self.tables.gauges), weight))
        self.tables.gauges.append(rows.Gauge(low, high, self.row_count))
        self.row_count += high - low + 1

    def places(self, feature: int) -> NDArray[np.int64]:
        """For each value of the feature's gauge, where it falls among the knots, in FINE parts."""
        gauge = self.tables.gauges[self.gauge_of[feature]]
        knots = np.array(self.features[feature].knots, dtype=np.float64)
        values = np.clip(np.arange(gauge.low, gauge.high + 1), knots[0], knots[-1])
        before = np.searchsorted(knots[1:-1], values, side="right")
        along = (values - knots[before]) / (knots[before + 1] - knots[before])
        return np.rint((before + along) * FINE).astype(np.int64)

    def _outcomes(self, order: rows.Order, level: int, stocked: bool) -> rows.Outcomes:
        t = self.tables
        always = [
            (cost.slot, -cost.amount - cost.per_level * (level + 1), UNLIMITED)
            for cost in part(t.costs, order.costs)
        ]
        always += [(order.named, 1, 1), *self._shifts(order.launch, False)]
        taken = self._shifts(order.holdings, False) if stocked else []
        low, high = (
            self._move(always + self._shifts(order.success, upper) + taken)
            for upper in (False, True)
        )
        if order.odds == NONE:
            return rows.Outcomes(low, low, high)
        return rows.Outcomes(self._move(always + self._shifts(order.failure, False)), low, high)

    def _shifts(self, changes: Span, upper: bool) -> list[Shift]:
        """A rolled change counts as the mean of the lower or of the upper half of its amounts."""
        t, shifts = self.tables, []
        for change in part(t.changes, changes):
            if not self._readers.get(change.slot):
                continue
            amount = t.numbers[change.first]
            if change.rolled:
                amounts = sorted(t.numbers[change.first : change.first + t.severities])
                count = (len(amounts) + 1) // 2
                half = sum(amounts[:count] if upper else amounts[-count:]) / count
                amount = floor(half) if upper else ceil(half)
            shifts.append((change.slot, amount, amount if change.raises else change.ceiling))
        return shifts

    def _move(self, shifts: Iterable[Shift]) -> int:
        key, t = tuple(shifts), self.tables
        if key not in self._moves:
            merged: dict[int, tuple[int, int]] = {}
            for slot, amount, ceiling in key:
                merged[slot] = merged.get(slot, (0, 0))[0] + amount, ceiling
            first = len(t.steps)
            t.steps += [
                rows.Step(reader.slot, reader.amount, slot, amount, ceiling)
                for slot, (amount, ceiling) in merged.items()
                for reader in self._readers.get(slot, ())
            ]
            self._moves[key] = len(t.moves)
            t.moves.append(Span(first, len(t.steps)))
        return self._moves[key]
