"""The compiled forms of the kernel's primitives. Only Numba runs these functions."""

from math import exp
from typing import Any

import numpy as np

from conflict_tui.conflict2026.ai.expert.gauges import FINE
from conflict_tui.conflict2026.ai.expert.kernel.rows import RESOLVED, Gauge, Tables, part
from conflict_tui.conflict2026.ai.expert.network import HIDDEN
from conflict_tui.training.world_rows import World


def integers(count: int) -> Any:
    return np.zeros(count, np.int64)


def fractions(count: int) -> Any:
    return np.zeros(count, np.float64)


def below(dice: Any, limit: int) -> int:
    """SplitMix64. `dice` is an array that holds its state."""
    dice[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (dice[0] ^ dice[0] >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(mixed >> np.uint64(33)) * limit >> 31)


def row_of(gauge: Gauge, total: int) -> int:
    return gauge.first_row + min(max(total, gauge.low), gauge.high) - gauge.low


def _shift(layer: Any, new: Any, old: Any) -> None:
    for unit in range(HIDDEN):
        layer[unit] += new[unit] - old[unit]


def _output(judge: Any, layer: Any, stage: int) -> float:
    total, weights = np.float32(0), judge.outputs[stage]
    for unit in range(HIDDEN):
        total += max(layer[unit], np.float32(0)) * weights[unit]
    return 1 / (1 + exp(-min(max(total + judge.offsets[stage], -20.0), 20.0)))


def _read(t: Tables, judge: Any, board: Any) -> None:
    """Brings the hidden layer up to date, by the slots that differ from the last board read."""
    last = judge.board
    for slot in range(np.uint64(t.slots_read)):
        if board[slot] != last[slot]:
            change, last[slot] = board[slot] - last[slot], board[slot]
            for reader in part(t.amounts, t.readers[slot]):
                gauge, before = t.gauges[reader.slot], judge.sums[reader.slot]
                judge.sums[reader.slot] = after = before + reader.amount * change
                new, old = row_of(gauge, after), row_of(gauge, before)
                if new != old:
                    _shift(judge.hidden, judge.rows[new], judge.rows[old])


def value(t: Tables, judge: Any, board: Any) -> float:
    _read(t, judge, board)
    return _output(judge, judge.hidden, board[RESOLVED])


def values_after(t: Tables, judge: Any, board: Any, moves: Any, count: int) -> Any:
    _read(t, judge, board)
    values, trial, hidden = np.empty(count), judge.trial, judge.hidden
    for place in range(count):
        # Neighbouring orders often fail alike, and an order without damage has just one success.
        if place >= 1 and moves[place] == moves[place - 1]:
            values[place] = values[place - 1]
        elif place >= 3 and moves[place] == moves[place - 3]:
            values[place] = values[place - 3]
        else:
            for unit in range(HIDDEN):
                trial[unit] = hidden[unit]
            for step in part(t.steps, t.moves[moves[place]]):
                gauge, before, total = t.gauges[step.gauge], board[step.slot], judge.sums[step.gauge]
                after = min(max(before + step.amount, 0), max(step.ceiling, before))
                new, old = row_of(gauge, total + step.weight * (after - before)), row_of(gauge, total)
                if new != old:
                    _shift(trial, judge.rows[new], judge.rows[old])
            values[place] = _output(judge, trial, board[RESOLVED])
    return values


def note_places(t: Tables, w: World, judge: Any, places: Any) -> None:
    """Where each feature of the last board read falls among its knots."""
    for feature in range(len(places)):
        reading = w.readings[feature]
        gauge = t.gauges[reading.gauge]
        along = row_of(gauge, judge.sums[reading.gauge]) - gauge.first_row
        places[feature] = w.places[reading.first + along]


def fold(tables: Any, worlds: Any, judges: Any, weights: Any, firsts: Any, gauges: int) -> None:
    """Readies `judges[0]` for a scenario. Its `hidden` must hold the network's bias."""
    t, w, judge = tables[0], worlds[0], judges[0]
    last = t.gauges[gauges - 1]
    judge.rows[: row_of(last, last.high) + 1] = 0
    for feature in range(len(firsts) - 1):
        reading = w.readings[feature]
        gauge = t.gauges[reading.gauge]
        for along in range(gauge.high - gauge.low + 1):
            place, row = w.places[reading.first + along], judge.rows[gauge.first_row + along]
            knot, share = firsts[feature] + place // FINE, np.float32(place % FINE / FINE)
            before, after = weights[knot], weights[knot + (share > 0)]
            for unit in range(HIDDEN):
                row[unit] += before[unit] + share * (after[unit] - before[unit])
    judge.board[:] = 0
    judge.sums[:] = 0
    for number in range(gauges):
        row = judge.rows[row_of(t.gauges[number], 0)]
        for unit in range(HIDDEN):
            judge.hidden[unit] += row[unit]
