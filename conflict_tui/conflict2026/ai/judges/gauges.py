"""How a network is worked out quickly: features of the board, folded into rows that are added up.

A feature is a weighted sum of slots, read off against a row of knots. A judge has weights for each
knot, and between two knots it blends them. Features that read the same sum share a gauge, which has
one row for each of its values.

The weights are whole numbers, small enough for every sum to be exact in floating point. So the
order in which NumPy adds them up, which differs between processors, cannot change a decision.
"""

from collections.abc import Sequence
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conflict_tui.conflict2026.model.rows import RESOLVED, ZERO

FINE = 16
"""A place between two knots is counted in this many parts."""
Terms = tuple[tuple[int, int], ...]
"""Slots, each with its weight. A figure of the scenario itself has none."""


class Feature(NamedTuple):
    name: str
    terms: Terms
    knots: tuple[float, ...]


class Gauges:
    def __init__(self, features: Sequence[Feature]) -> None:
        self.features = features
        knots: dict[Terms, list[float]] = {(): [0]}
        for feature in features:
            knots.setdefault(feature.terms, []).extend(feature.knots if feature.terms else ())
        self.terms = list(knots)
        numbers = {terms: number for number, terms in enumerate(knots)}
        self.gauge_of = [numbers[feature.terms] for feature in features]
        self.low = np.array([floor(min(each)) for each in knots.values()])
        self.high = np.array([ceil(max(each)) for each in knots.values()])
        self.first_row = np.cumsum([0, *(self.high - self.low + 1)])

    def places(self, feature: int) -> NDArray[np.int64]:
        """For each value of the feature's gauge, where it falls among the knots, in FINE parts."""
        gauge, knots = self.gauge_of[feature], self.features[feature].knots
        values = np.arange(self.low[gauge], self.high[gauge] + 1)
        return np.rint(np.interp(values, knots, np.arange(len(knots)) * FINE)).astype(np.int64)


class FoldedJudge:
    """`weights` has a row for each knot of each feature. A feature without any counts nothing.

    `outputs` is the network's last layer, as real numbers.
    """

    def __init__(
        self,
        gauges: Gauges,
        weights: Sequence[NDArray[Any] | None],
        bias: NDArray[Any],
        outputs: NDArray[np.float64],
    ) -> None:
        self._rows = np.zeros((gauges.first_row[-1], len(bias)), np.float32)
        self._rows[0], self._outputs = bias.astype(np.float32) * FINE, outputs
        for number, own in enumerate(weights):
            if own is not None:
                before, along = np.divmod(gauges.places(number), FINE)
                padded, along = np.concatenate([own, own[-1:]]).astype(np.int32), along[:, None]
                first = gauges.first_row[gauges.gauge_of[number]]
                blend = padded[before] * (FINE - along) + padded[before + 1] * along
                self._rows[first : first + len(blend)] += blend
        terms = [each or ((ZERO, 0),) for each in gauges.terms]
        self._slots, self._weights = np.array([pair for each in terms for pair in each]).T
        self._stops = np.cumsum([len(each) for each in terms]) - 1
        self._low, self._high = gauges.low, gauges.high
        self._origin = gauges.first_row[:-1] - gauges.low

    def worths(self, boards: Sequence[bytes]) -> list[float]:
        """The first board is added up in full, and the others by where they differ from it."""
        slots = np.frombuffer(b"".join(boards), np.intc).reshape(len(boards), -1)
        sums = (slots.take(self._slots, axis=1) * self._weights).cumsum(axis=1)
        sums = sums.take(self._stops, axis=1)
        sums[:, 1:] = sums[:, 1:] - sums[:, :-1]
        rows = np.minimum(np.maximum(sums, self._low), self._high) + self._origin
        layers = self._rows.take(rows[0], axis=0).sum(axis=0, keepdims=True)
        if len(boards) > 1:
            differs = rows != rows[0]
            differs[:, 0] = True  # So that every board has a run of its own to add up.
            gauges = differs.nonzero()[1]
            shifts = self._rows.take(rows[differs], axis=0) - self._rows.take(
                rows[0][gauges], axis=0
            )
            layers = np.add.reduceat(shifts, (gauges == 0).nonzero()[0]) + layers
        last = self._outputs[slots[0, RESOLVED]]
        worths: list[float] = ((np.maximum(layers, 0) * last[:-1]).sum(axis=1) + last[-1]).tolist()
        return worths
