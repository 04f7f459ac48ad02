"""Hands the model and the search to Numba. Compiling takes about three minutes, once."""

import ast
import inspect
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
from numba.extending import overload, register_jitable
from platformdirs import user_cache_path

from conflict_tui.conflict2026.ai.judges.gauges import FINE
from conflict_tui.conflict2026.ai.judges.network import HIDDEN
from conflict_tui.conflict2026.ai.search import (
    bidding,
    draft,
    habits,
    mixing,
    planning,
    plans,
    staffing,
)
from conflict_tui.conflict2026.ai.search import judging as asking
from conflict_tui.conflict2026.model import orders, primitives, rows, side_actors, week
from conflict_tui.conflict2026.rules import arithmetic
from conflict_tui.training import descent, games, judging

_EXACT = (
    arithmetic, rows, orders, week, side_actors, asking, habits, mixing, planning, plans, draft,
    staffing, bidding, games,
)  # fmt: skip
_REPLACED: Any = (asking.new_batch, asking.submit, asking.verdicts)
_SOURCES = {
    games.__name__: (*_EXACT, judging),
    judging.__name__: (judging,),
    descent.__name__: (descent,),
}
_OPTIONS: Any = {"error_model": "numpy", "nogil": True}
_FAST: Any = {**_OPTIONS, "fastmath": True}
_UNCOUNTED = (
    "controls", "count", "are_open", "count_income", "is_open", "pay", "chance_of", "weighted_sum",
    "_contest", "run", "give", "perform", "settle", "judge_request", "_imagine", "_close",
    "_set_aside", "take", "below", "_read", "_shift", "submit", "overwrite", "note_places",
    "progress", "_of", "are_met", "ending_of", "gap_to_win", "_backed", "_may_give", "payoff",
    "_can_follow", "_stock_of", "_is_aimed", "set_biases", "_aim", "_seek",
)  # fmt: skip
"""These are busy and allocate nothing, so they can skip Numba's reference counts."""


def _functions(module: ModuleType) -> list[Callable[..., Any]]:
    found = inspect.getmembers(module, inspect.isfunction)
    return [function for _, function in found if function.__module__ == module.__name__]


def _replace(plain: Callable[..., Any], compiled: Callable[..., Any]) -> None:
    options: Any = {**_FAST, "_nrt": plain.__name__ not in _UNCOUNTED}
    overload(plain, jit_options=options, strict=False)(lambda *_: compiled)


class CacheLocator:
    """Names Numba's cache after all the code that goes into it, and not one file alone."""

    def __init__(self, function: Callable[..., Any]) -> None:
        code = "".join(
            ast.dump(statement)
            for module in _SOURCES[function.__module__]
            for statement in ast.parse(inspect.getsource(module)).body
            if not isinstance(statement, ast.ImportFrom | ast.Expr)
        )
        self._stamp = blake2b(f"{code}{FINE} {HIDDEN}".encode()).hexdigest()[:16]

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "CacheLocator":
        return cls(function)

    def get_cache_path(self) -> str:
        return str(user_cache_path("conflict", appauthor=False) / "simulator")

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return self._stamp

    get_disambiguator = get_source_stamp


for _module in (*_EXACT, judging, descent):
    for _function in _functions(_module):
        _options = _OPTIONS if _module in _EXACT else _FAST
        if _function not in _REPLACED:
            register_jitable(**_options, _nrt=_function.__name__ not in _UNCOUNTED)(_function)
for _function in (*_functions(primitives), *_REPLACED):
    _replace(_function, getattr(judging, _function.__name__))

vars(numba.config)["CACHE_LOCATOR_CLASSES"] = f"{__name__}.CacheLocator"
play: Any = numba.njit(cache=True, **_OPTIONS)(games.play)
fold: Any = numba.njit(cache=True, **_FAST)(judging.fold)
descend: Any = numba.njit(cache=True, **_FAST)(descent.descend)
