"""Read-only mappings, so that nothing reachable from a state can be changed."""

import copyreg
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


def freeze(items: Mapping[K, V]) -> Mapping[K, V]:
    """A read-only copy that keeps its order."""
    return MappingProxyType(dict(items))


def thaw(items: Mapping[K, V]) -> dict[K, V]:
    """A private copy to change. A proxy's own `copy` is much faster than `dict()` of it."""
    return items.copy() if isinstance(items, MappingProxyType) else dict(items)


def deep_freeze(data: Any) -> Any:
    """Plain data with read-only mappings for its dicts, and tuples for its lists."""
    if isinstance(data, dict):
        return freeze({key: deep_freeze(item) for key, item in data.items()})
    return tuple(map(deep_freeze, data)) if isinstance(data, list) else data


def deep_thaw(data: Any) -> Any:
    if isinstance(data, Mapping):
        return {key: deep_thaw(item) for key, item in data.items()}
    return list(map(deep_thaw, data)) if isinstance(data, tuple) else data


EMPTY: Mapping[Any, Any] = freeze({})

# Views cross process boundaries, and a mapping proxy cannot be pickled by itself.
copyreg.pickle(MappingProxyType, lambda proxy: (freeze, (dict(proxy),)))  # type: ignore[arg-type, return-value]
