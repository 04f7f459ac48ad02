"""The value network: one hidden layer of rectified units, and a logistic output.

Its weights are whole numbers, small enough for every sum to be exact in floating point. So the
order in which NumPy adds them up, which differs between processors, cannot change a decision.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from conflict_tui.conflict2026.ai.expert.gauges import FINE, Prepared
from conflict_tui.conflict2026.ai.expert.kernel.rows import RESOLVED, Board, part

HIDDEN = 128
SCALE = 1024
"""A stored weight is this many times its real size."""
Number = TypeVar("Number", float, NDArray[np.float64])


@frozen(eq=False)
class Network:
    knots: Mapping[str, NDArray[np.int16]]
    """For each feature, a row of weights for each knot. At its usual knot the row is all 0."""
    bias: NDArray[np.int16]
    outputs: NDArray[np.int16]
    """A row for boards before the plans and one for boards after them, each with its bias last."""


def logistic(log_odds: Number) -> Number:
    """By squaring, because `exp` differs in its last digit from one library to another."""
    size = abs(log_odds)
    odds = 1 + size / 1024
    for _ in range(10):
        odds = odds * odds
    return 0.5 + (0.5 - 1 / (1 + odds)) * log_odds / (size + 1e-300)


class NetworkJudge:
    """A network folded for one scenario. A feature that it never learned counts for nothing."""

    def __init__(self, network: Network, prepared: Prepared) -> None:
        t = prepared.tables
        self._rows = np.zeros((prepared.row_count, HIDDEN), np.float32)
        for number, feature in enumerate(prepared.features):
            if len(weights := network.knots.get(feature.name, ())) == len(feature.knots):
                before, along = np.divmod(prepared.places(number), FINE)
                padded = np.concatenate([weights, weights[-1:]]).astype(np.int32)
                blend = (
                    padded[before] * (FINE - along[:, None]) + padded[before + 1] * along[:, None]
                )
                first = t.gauges[prepared.gauge_of[number]].first_row
                self._rows[first : first + len(blend)] += blend
        self._bias = network.bias.astype(np.float32) * FINE
        self._outputs = network.outputs[:, :-1].astype(np.float64) / (SCALE * SCALE * FINE)
        self._offsets = (network.outputs[:, -1] / SCALE).tolist()

        terms = [each or ((0, 0),) for each in prepared.terms]
        self._slots, self._weights = np.array([pair for each in terms for pair in each]).T
        self._starts = np.cumsum([0, *map(len, terms[:-1])])
        self._low, self._high, first_row = np.array(
            [(g.low, g.high, g.first_row) for g in t.gauges]
        ).T
        self._origin = first_row - self._low
        steps = np.zeros((5, len(t.moves), max(m.stop - m.start for m in t.moves)), np.int64)
        for number, move in enumerate(t.moves):
            for place, s in enumerate(part(t.steps, move)):
                steps[:, number, place] = s.gauge, s.weight, s.slot, s.amount, s.ceiling
        self._steps = steps

    def _rows_of(
        self, sums: NDArray[np.int64], gauges: NDArray[np.int64] | slice
    ) -> NDArray[np.int64]:
        kept = np.minimum(np.maximum(sums, self._low[gauges]), self._high[gauges])
        rows: NDArray[np.int64] = kept + self._origin[gauges]
        return rows

    def _read(
        self, board: Board
    ) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float32]]:
        """The board as an array, its gauges, and the hidden layer."""
        slots = np.fromiter(board, np.int64, len(board))
        sums = np.add.reduceat(slots[self._slots] * self._weights, self._starts)
        rows = self._rows.take(self._rows_of(sums, slice(None)), axis=0)
        return slots, sums, rows.sum(axis=0) + self._bias

    def value(self, board: Board) -> float:
        hidden, stage = np.maximum(self._read(board)[2], 0), board[RESOLVED]
        return logistic(float((hidden * self._outputs[stage]).sum()) + float(self._offsets[stage]))

    def values_after(self, board: Board, moves: Sequence[int]) -> list[float]:
        if not moves:
            return []
        slots, sums, hidden = self._read(board)
        distinct, places = np.unique(moves, return_inverse=True)
        gauges, weights, changed, amounts, ceilings = self._steps[:, distinct]
        before, now = slots[changed], sums[gauges]
        after = np.minimum(np.maximum(before + amounts, 0), np.maximum(ceilings, before))
        new, old = (
            self._rows_of(now + weights * (after - before), gauges),
            self._rows_of(now, gauges),
        )
        layers = (self._rows.take(new.T, axis=0) - self._rows.take(old.T, axis=0)).sum(axis=0)
        stage = board[RESOLVED]
        log_odds = (np.maximum(layers + hidden, 0) * self._outputs[stage]).sum(axis=1)
        values: list[float] = logistic(log_odds + self._offsets[stage])[places].tolist()
        return values
