"""Gradient descent on the network. Only Numba runs these functions.

What is learned for a feature is a slope and, from each knot to the next, a step on top of it. So a
lesson about one value carries over to the values beyond it, and decay keeps the curve smooth.
"""

from math import exp, sqrt
from typing import Any, NamedTuple

import numpy as np

from conflict_tui.conflict2026.ai.judges.gauges import FINE
from conflict_tui.conflict2026.ai.judges.network import HIDDEN

BATCH = 512
BIAS, OUTPUTS, OFFSETS = -4, -3, -1
"""The last rows of the weights: the hidden bias, an output row for each stage, and their biases."""
_DECAY = 0.4


class Weights(NamedTuple):
    """Each array but `firsts` and `usual` has a row for each knot, and then the four last rows."""

    firsts: Any
    """Each feature's first row, and then the count of knots."""
    usual: Any
    """For each feature, the knot at which its row is 0. That row of `learned` holds its slope."""
    learned: Any
    momentum: Any
    variance: Any
    rows: Any
    """What `learned` comes to at each knot."""
    averaged: Any
    """A running mean of `rows`, which is steadier, and is what plays."""


def spell_out(weights: Weights) -> None:
    learned, rows = weights.learned, weights.rows
    for feature in range(len(weights.usual)):
        first, stop = weights.firsts[feature], weights.firsts[feature + 1]
        usual, share = first + weights.usual[feature], np.float32(1 / sqrt(stop - first))
        slope = learned[usual]
        for knot in range(usual + 1, stop):
            row, last, step = rows[knot], rows[knot - 1], learned[knot]
            for unit in range(HIDDEN):
                row[unit] = last[unit] + step[unit] + share * slope[unit]
        for knot in range(usual - 1, first - 1, -1):
            row, last, step = rows[knot], rows[knot + 1], learned[knot]
            for unit in range(HIDDEN):
                row[unit] = last[unit] + step[unit] - share * slope[unit]
    for knot in range(len(rows) + BIAS, len(rows)):
        for unit in range(HIDDEN):
            rows[knot, unit] = learned[knot, unit]


def _add(total: Any, row: Any, share: Any) -> None:
    for unit in range(HIDDEN):
        total[unit] += share * row[unit]


def _gather(weights: Weights, gradient: Any) -> None:
    """Turns the gradient of `rows` into that of `learned`, in place."""
    one = np.float32(1)
    for feature in range(len(weights.usual)):
        first, stop = weights.firsts[feature], weights.firsts[feature + 1]
        usual, share = first + weights.usual[feature], np.float32(1 / sqrt(stop - first))
        for knot in range(stop - 1, usual, -1):
            _add(gradient[usual], gradient[knot], share)
            if knot - 1 > usual:
                _add(gradient[knot - 1], gradient[knot], one)
        for knot in range(first, usual):
            _add(gradient[usual], gradient[knot], -share)
            if knot + 1 < usual:
                _add(gradient[knot + 1], gradient[knot], one)


def _adam(weights: Weights, gradient: Any, rate: float) -> None:
    pace, kept = np.float32(rate), np.float32(1 - rate * _DECAY)
    for knot in range(len(gradient)):
        learned, slopes = weights.learned[knot], gradient[knot]
        momentum, variance = weights.momentum[knot], weights.variance[knot]
        for unit in range(HIDDEN):
            slope = slopes[unit] + np.float32(1e-12)  # never denormal, which is slow
            momentum[unit] += np.float32(0.1) * (slope - momentum[unit])
            variance[unit] += np.float32(0.005) * (slope * slope - variance[unit])
            step = momentum[unit] / (np.sqrt(variance[unit]) + np.float32(0.01))
            learned[unit] = kept * learned[unit] - pace * step
            slopes[unit] = 0


def descend(
    weights: Weights, places: Any, targets: Any, chosen: Any, rate: float, averaging: float
) -> float:
    """A step for each BATCH of `chosen` boards, of which odd ones are resolved. Gives the error."""
    rows, gradient, errors = weights.rows, np.zeros_like(weights.rows), 0.0
    hidden, back = np.zeros(HIDDEN, np.float32), np.zeros(HIDDEN, np.float32)
    knots, shares = (
        np.zeros(2 * places.shape[1], np.int64),
        np.zeros(2 * places.shape[1], np.float32),
    )
    knots[0], shares[0] = len(rows) + BIAS, 1.0
    for done in range(len(chosen)):
        sample, stage, count = places[chosen[done]], chosen[done] % 2, 1
        for feature in range(len(sample)):
            knot, along = sample[feature] // FINE, sample[feature] % FINE
            knots[count], shares[count] = weights.firsts[feature] + knot, 1 - along / FINE
            count += knot != weights.usual[feature]
            knots[count], shares[count] = weights.firsts[feature] + knot + 1, along / FINE
            count += (along > 0) & (knot + 1 != weights.usual[feature])
        hidden[:] = 0
        for place in range(count):
            _add(hidden, rows[knots[place]], shares[place])
        outputs, total = rows[OUTPUTS + stage], rows[OFFSETS, stage]
        for unit in range(HIDDEN):
            hidden[unit] = max(hidden[unit], np.float32(0))
            total += hidden[unit] * outputs[unit]
        error = np.float32(1 / (1 + exp(-total)) - min(max(targets[chosen[done]], -0.1), 1.1))
        errors += float(error * error)
        gradient[OFFSETS, stage] += error
        _add(gradient[OUTPUTS + stage], hidden, error)
        for unit in range(HIDDEN):
            back[unit] = error * outputs[unit] if hidden[unit] > 0 else np.float32(0)
        for place in range(count):
            _add(gradient[knots[place]], back, shares[place])
        if (done + 1) % BATCH == 0:
            _gather(weights, gradient)
            _adam(weights, gradient, rate)
            spell_out(weights)
            for knot in range(len(rows)):
                mean, row = weights.averaged[knot], rows[knot]
                for unit in range(HIDDEN):
                    mean[unit] += np.float32(averaging) * (row[unit] - mean[unit])
    return sqrt(errors / len(chosen))
