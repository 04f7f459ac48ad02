"""The tables as NumPy records, which compiled code reads as fast as C reads a struct."""

from functools import cache
from operator import attrgetter
from typing import Any, get_args, get_origin

import attrs
import numpy as np
from numpy.typing import NDArray

from conflict_tui.conflict2026.ai.judges.network import HIDDEN
from conflict_tui.conflict2026.model.rows import Amount, Span, Tables
from conflict_tui.conflict2026.model.world_rows import World
from conflict_tui.core.errors import ConflictError

Records = NDArray[Any]

MOST_SLOTS, MOST_FEATURES, MOST_ROWS, MOST_WEEKS = 1200, 1024, 9000, 104
_USUAL_ROOM = 1024
_ROOM = {
    "sides": 2, "orders": 3000, "risks": 3000, "numbers": 40_000, "amounts": 2000, "needs": 2000,
    "changes": 12_000, "clauses": 12_000, "readers": MOST_SLOTS, "terms": 2000, "targets": 2000,
    "places": 12_000,
}  # fmt: skip
"""The rows that a list can hold. They are fixed so that all scenarios share one compilation."""


@attrs.frozen
class Gauge:
    low: int
    high: int
    first_row: int


@attrs.frozen
class Reading:
    """Where a feature's place among its knots is found: in `places`, by its gauge's value."""

    gauge: int
    first: int


@attrs.frozen
class Layout:
    """How the compiled network reads one scenario's board."""

    gauge_count: int
    gauges: list[Gauge]
    readers: list[Span]
    """For each slot, the `terms` that give a gauge and the slot's weight in it."""
    terms: list[Amount]
    readings: list[Reading]
    places: list[int]


@cache
def _dtype(kind: Any) -> np.dtype[Any]:
    if kind is int:
        return np.dtype(np.int32)
    fields: list[Any] = []
    for field in attrs.fields(kind):
        if get_origin(field.type) is list:
            room = _ROOM.get(field.name, _USUAL_ROOM)
            fields.append((field.name, _dtype(get_args(field.type)[0]), (room,)))
        else:
            fields.append((field.name, _dtype(field.type)))
    return np.dtype(fields, align=True)


def _leaves(dtype: np.dtype[Any]) -> list[str]:
    return [
        ".".join(filter(None, (name, leaf)))
        for name in dtype.names or ()
        for leaf in _leaves(dtype[name]) or [""]
    ]


def packed(tables: Tables | World | Layout) -> Records:
    """An array of one record, with the same fields as `tables`."""
    kind: Any = type(tables)
    record = np.zeros(1, _dtype(kind))
    for name, held in attrs.asdict(tables, recurse=False).items():
        column = record[name][0] if isinstance(held, list) else record[name]
        listed = held if isinstance(held, list) else [held]
        if len(listed) > len(column):
            raise ConflictError(f"The simulator has room for {len(column)} {name}, and no more.")
        if leaves := _leaves(column.dtype):
            listed = list(map(attrgetter(*leaves), listed))
        column[: len(listed)] = np.array(listed, np.int32).ravel().view(column.dtype)
    return record


JUDGE = np.dtype(
    [
        ("rows", np.float32, (MOST_ROWS, HIDDEN)),
        ("outputs", np.float32, (2, HIDDEN)),
        ("hidden", np.float32, (HIDDEN,)),
        ("board", np.int32, (MOST_SLOTS,)),
        ("sums", np.int64, (MOST_FEATURES,)),
        ("offsets", np.float64, (2,)),
        ("layout", _dtype(Layout)),
    ],
    align=True,
)
"""A network folded for one scenario, with the last board that it read and what followed from it."""
