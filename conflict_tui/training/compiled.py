"""Hands the kernel and the simulator to Numba. Compiling takes a minute or two, once."""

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

from conflict_tui.conflict2026.ai.expert.gauges import FINE
from conflict_tui.conflict2026.ai.expert.kernel import (
    mixing,
    planning,
    preparation,
    primitives,
    rows,
    rules,
    search,
)
from conflict_tui.conflict2026.ai.expert.network import HIDDEN
from conflict_tui.conflict2026.rules import arithmetic
from conflict_tui.training import descent, games, judging, side_actors, week

_EXACT = (arithmetic, rows, rules, mixing, planning, preparation, search, week, side_actors, games)
_SOURCES = {
    games.__name__: (*_EXACT, judging),
    judging.__name__: (judging,),
    descent.__name__: (descent,),
}
_OPTIONS: Any = {"error_model": "numpy"}
_FAST: Any = {**_OPTIONS, "fastmath": True}
_UNCOUNTED = (
    "controls", "count_income", "is_open", "pay", "chance_of", "weighted_sum", "_contest", "apply",
    "apply_all", "perform", "_imagine", "_set_aside", "_stops", "take", "value_to", "value",
    "below", "_read", "_shift", "_log_odds", "_judge_moves", "note_places", "progress", "_of",
    "are_met", "ending_of", "value_after_plans",
    "_backed", "_may_open", "_may_follow", "payoff", "_can_follow", "_stock_of", "_is_aimed",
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
        register_jitable(**_options, _nrt=_function.__name__ not in _UNCOUNTED)(_function)
for _function in _functions(primitives):
    _replace(_function, getattr(judging, _function.__name__))

vars(numba.config)["CACHE_LOCATOR_CLASSES"] = f"{__name__}.CacheLocator"
play: Any = numba.njit(cache=True, **_OPTIONS)(games.play)
fold: Any = numba.njit(cache=True, **_FAST)(judging.fold)
descend: Any = numba.njit(cache=True, **_FAST)(descent.descend)
