"""The compiled forms of the model's primitives and of the network. Only Numba runs these."""

from typing import Any

import numpy as np

from conflict_tui.conflict2026.ai.judges.gauges import FINE
from conflict_tui.conflict2026.ai.judges.network import HIDDEN
from conflict_tui.conflict2026.model.rows import RESOLVED, part
from conflict_tui.training.records import Gauge

_BLOCK = 16


def integers(count: int) -> Any:
    return np.zeros(count, np.int64)


def fractions(count: int) -> Any:
    return np.zeros(count, np.float64)


def empty_ints() -> Any:
    return [np.int64(0) for _ in range(0)]


def copied(board: Any) -> Any:
    return board.copy()


def overwrite(board: Any, source: Any) -> None:
    for slot in range(np.uint64(len(board))):
        board[slot] = source[slot]


def below(dice: Any, limit: int) -> int:
    """SplitMix64. `dice` is an array that holds its state."""
    dice[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (dice[0] ^ dice[0] >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(mixed >> np.uint64(33)) * limit >> 31)


def new_batch(size: int) -> Any:
    return np.empty(size, np.float64)


def submit(judge: Any, batch: Any, place: int, board: Any) -> None:
    _read(judge, board)
    total, weights = np.float32(0), judge.outputs[board[RESOLVED]]
    for unit in range(HIDDEN):
        total += max(judge.hidden[unit], np.float32(0)) * weights[unit]
    batch[place] = total + judge.offsets[board[RESOLVED]]


def verdicts(judge: Any, batch: Any, size: int) -> Any:
    return batch


def row_of(gauge: Gauge, total: int) -> int:
    return gauge.first_row + min(max(total, gauge.low), gauge.high) - gauge.low


def _shift(layer: Any, new: Any, old: Any) -> None:
    for unit in range(HIDDEN):
        layer[unit] += new[unit] - old[unit]


def _read(judge: Any, board: Any) -> None:
    """Brings the hidden layer up to date, by the slots that differ from the last board read."""
    last, layout = judge.board, judge.layout
    for first in range(0, len(board), _BLOCK):
        # A whole block is compared at once, which takes the processor a step or two.
        start, differs = np.uint64(min(first, len(board) - _BLOCK)), np.int32(0)
        for slot in range(np.uint64(_BLOCK)):
            differs |= board[start + slot] ^ last[start + slot]
        for slot in range(start, start + np.uint64(_BLOCK if differs else 0)):
            if board[slot] != last[slot]:
                change, last[slot] = board[slot] - last[slot], board[slot]
                for reader in part(layout.terms, layout.readers[slot]):
                    gauge, before = layout.gauges[reader.slot], judge.sums[reader.slot]
                    judge.sums[reader.slot] = after = before + reader.amount * change
                    new, old = row_of(gauge, after), row_of(gauge, before)
                    if new != old:
                        _shift(judge.hidden, judge.rows[new], judge.rows[old])


def note_places(judge: Any, places: Any) -> None:
    """Where each feature of the last board read falls among its knots."""
    layout = judge.layout
    for feature in range(len(places)):
        reading = layout.readings[feature]
        gauge = layout.gauges[reading.gauge]
        along = row_of(gauge, judge.sums[reading.gauge]) - gauge.first_row
        places[feature] = layout.places[reading.first + along]


def fold(judges: Any, weights: Any, firsts: Any) -> None:
    """Readies `judges[0]`, which must hold a scenario's layout, and the bias in `hidden`."""
    judge = judges[0]
    layout = judge.layout
    last = layout.gauges[layout.gauge_count - 1]
    judge.rows[: row_of(last, last.high) + 1] = 0
    for feature in range(len(firsts) - 1):
        reading = layout.readings[feature]
        gauge = layout.gauges[reading.gauge]
        for along in range(gauge.high - gauge.low + 1):
            place, row = layout.places[reading.first + along], judge.rows[gauge.first_row + along]
            knot, share = firsts[feature] + place // FINE, np.float32(place % FINE / FINE)
            before, after = weights[knot], weights[knot + (share > 0)]
            for unit in range(HIDDEN):
                row[unit] += before[unit] + share * (after[unit] - before[unit])
    judge.board[:] = 0
    judge.sums[:] = 0
    for number in range(layout.gauge_count):
        row = judge.rows[row_of(layout.gauges[number], 0)]
        for unit in range(HIDDEN):
            judge.hidden[unit] += row[unit]
