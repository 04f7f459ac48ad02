"""The compiled forms of the kernel's primitives. Only Numba runs these functions."""

from math import exp
from typing import Any

import numpy as np

from conflict_tui.conflict2026.ai.expert.gauges import FINE
from conflict_tui.conflict2026.ai.expert.kernel.rows import RESOLVED, Gauge, Tables, part
from conflict_tui.conflict2026.ai.expert.network import HIDDEN
from conflict_tui.training.world_rows import World

_BLOCK = 16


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


def _log_odds(judge: Any, layer: Any, stage: int) -> Any:
    total, weights = np.float32(0), judge.outputs[stage]
    for unit in range(HIDDEN):
        total += max(layer[unit], np.float32(0)) * weights[unit]
    return total + judge.offsets[stage]


def _logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-min(max(log_odds, -20.0), 20.0)))


def _read(t: Tables, judge: Any, board: Any) -> None:
    """Brings the hidden layer up to date, by the slots that differ from the last board read."""
    last = judge.board
    for first in range(0, t.slots_read, _BLOCK):
        # A whole block is compared at once, which takes the processor a step or two.
        start, differs = np.uint64(min(first, t.slots_read - _BLOCK)), 0
        for slot in range(np.uint64(_BLOCK)):
            differs |= board[start + slot] ^ last[start + slot]
        for slot in range(start, start + np.uint64(_BLOCK if differs else 0)):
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
    return _logistic(_log_odds(judge, judge.hidden, board[RESOLVED]))


def values_after(t: Tables, judge: Any, board: Any, moves: Any) -> Any:
    values = np.empty(len(moves))
    _judge_moves(t, judge, board, moves, values)
    return values


def _judge_moves(t: Tables, judge: Any, board: Any, moves: Any, values: Any) -> None:
    """A move that stirs the log odds by less than `judge.roughness` is judged by slope alone."""
    _read(t, judge, board)
    count, trial, hidden = len(values), judge.trial, judge.hidden
    stage, slopes, rows = board[RESOLVED], judge.slopes, judge.rows
    now = _log_odds(judge, hidden, stage)
    judge.calls += 1
    for unit in range(HIDDEN):
        slopes[unit] = judge.outputs[stage][unit] if hidden[unit] > 0 else np.float32(0)
    for place in range(count):
        # Neighbouring orders often fail alike, and an order without damage has just one success.
        if place >= 1 and moves[place] == moves[place - 1]:
            values[place] = values[place - 1]
            continue
        if place >= 3 and moves[place] == moves[place - 3]:
            values[place] = values[place - 3]
            continue
        shifts, log_odds, stir = 0, now, 0.0
        for step in part(t.steps, t.moves[moves[place]]):
            gauge, before, total = t.gauges[step.gauge], board[step.slot], judge.sums[step.gauge]
            after = min(max(before + step.amount, 0), max(step.ceiling, before))
            new, old = row_of(gauge, total + step.weight * (after - before)), row_of(gauge, total)
            if new != old:
                judge.shifts[shifts, 0], judge.shifts[shifts, 1] = new, old
                shifts += 1
                if judge.roughness > 0:
                    if judge.effects[new].call != judge.calls:
                        effect, new_row, old_row = np.float32(0), rows[new], rows[old]
                        for unit in range(HIDDEN):
                            effect += (new_row[unit] - old_row[unit]) * slopes[unit]
                        judge.effects[new].call, judge.effects[new].size = judge.calls, effect
                    log_odds += judge.effects[new].size
                    stir += abs(judge.effects[new].size)
        if stir >= judge.roughness:
            for unit in range(HIDDEN):
                trial[unit] = hidden[unit]
            for shift in range(shifts):
                _shift(trial, rows[judge.shifts[shift, 0]], rows[judge.shifts[shift, 1]])
            log_odds = _log_odds(judge, trial, stage)
        values[place] = _logistic(log_odds)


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
