"""The tables as NumPy records, which compiled code reads as fast as C reads a struct."""

from functools import cache
from operator import attrgetter
from typing import Any, get_args, get_origin

import attrs
import numpy as np
from numpy.typing import NDArray

from conflict_tui.conflict2026.ai.expert.kernel.rows import Tables
from conflict_tui.conflict2026.ai.expert.network import HIDDEN
from conflict_tui.core.errors import ConflictError
from conflict_tui.training.world_rows import World

Records = NDArray[Any]

MOST_SLOTS, MOST_FEATURES, MOST_ROWS, MOST_WEEKS = 1024, 1024, 12_000, 104
_USUAL_ROOM = 512
_ROOM = {
    "sides": 2, "orders": 3000, "risks": 3000, "numbers": 40_000, "amounts": 2000,
    "changes": 12_000,
    "gauges": MOST_FEATURES, "readings": MOST_FEATURES, "readers": MOST_SLOTS, "steps": 24_000,
    "moves": 3000, "outcomes": 3000, "first_outcomes": 1500, "targets": 2000, "places": 16_000,
}  # fmt: skip
"""The rows that a list can hold. They are fixed so that all scenarios share one compilation."""


@cache
def _dtype(kind: Any) -> np.dtype[Any]:
    if kind is int:
        return np.dtype(np.int64)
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


def packed(tables: Tables | World) -> Records:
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
        column[: len(listed)] = np.array(listed, np.int64).ravel().view(column.dtype)
    return record


JUDGE = np.dtype(
    [
        ("rows", np.float32, (MOST_ROWS, HIDDEN)),
        ("outputs", np.float32, (2, HIDDEN)),
        ("hidden", np.float32, (HIDDEN,)),
        ("trial", np.float32, (HIDDEN,)),
        ("slopes", np.float32, (HIDDEN,)),
        ("roughness", np.float64),
        ("calls", np.int64),
        ("effects", [("call", np.int64), ("size", np.float64)], (MOST_ROWS,)),
        ("shifts", np.int64, (MOST_FEATURES, 2)),
        ("offsets", np.float64, (2,)),
        ("board", np.int64, (MOST_SLOTS,)),
        ("sums", np.int64, (MOST_FEATURES,)),
    ],
    align=True,
)
"""A network folded for one scenario, with the last board that it read and what followed from it."""
