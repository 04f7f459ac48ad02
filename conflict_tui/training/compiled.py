"""Hands the kernel and the simulator to Numba. Compiling takes a minute or two, once."""

import inspect
from collections.abc import Callable
from hashlib import blake2b
from types import ModuleType
from typing import Any

import numba
from numba.extending import overload, register_jitable
from platformdirs import user_cache_path

from conflict_tui.conflict2026.ai.expert import gauges, network
from conflict_tui.conflict2026.ai.expert.kernel import (
    mixing,
    planning,
    preparation,
    primitives,
    rows,
    rules,
    search,
)
from conflict_tui.conflict2026.rules import arithmetic
from conflict_tui.training import descent, games, judging, side_actors, week, world_rows

_EXACT = (arithmetic, rows, rules, mixing, planning, preparation, search, week, side_actors, games)
_OPTIONS: dict[str, Any] = {"error_model": "numpy"}
_FAST = {**_OPTIONS, "fastmath": True}


def _functions(module: ModuleType) -> list[Callable[..., Any]]:
    found = inspect.getmembers(module, inspect.isfunction)
    return [function for _, function in found if function.__module__ == module.__name__]


def _replace(plain: Callable[..., Any], compiled: Callable[..., Any]) -> None:
    overload(plain, jit_options=_FAST, strict=False)(lambda *_: compiled)


def _entry(function: Callable[..., Any], modules: tuple[ModuleType, ...], **options: Any) -> Any:
    """Numba notices changes only in an entry's own file, so the cache is named after them all."""
    sources = "".join(inspect.getsource(module) for module in modules)
    folder = user_cache_path("conflict", appauthor=False) / "simulator"
    vars(numba.config)["CACHE_DIR"] = str(folder / blake2b(sources.encode()).hexdigest()[:16])
    return numba.njit(cache=True, **options)(function)


for _module in (*_EXACT, judging, descent):
    for _function in _functions(_module):
        register_jitable(**(_OPTIONS if _module in _EXACT else _FAST))(_function)
for _function in _functions(primitives):
    _replace(_function, getattr(judging, _function.__name__))

play = _entry(games.play, (*_EXACT, judging, world_rows, gauges, network), **_OPTIONS)
fold = _entry(judging.fold, (judging, gauges, network), **_FAST)
descend = _entry(descent.descend, (descent, gauges, network), **_FAST)
