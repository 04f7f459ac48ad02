"""Turns frozen classes into the plain data that `strict` reads back."""

from collections.abc import Callable, Mapping
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.gen import make_dict_unstructure_fn

from conflict_tui.storage.strict import TAG, tag_of


def converter(spellings: Mapping[type, Callable[[Any], object]]) -> Converter:
    """Leaves out defaults and None, tags unions, and gives some classes a short form."""
    made = Converter(unstruct_collection_overrides={tuple: list})

    def for_class(cls: type) -> Callable[[Any], object]:
        if cls in spellings:
            return spellings[cls]
        whole: Any = make_dict_unstructure_fn(cls, made, _cattrs_omit_if_default=True)
        return lambda thing: {key: item for key, item in whole(thing).items() if item is not None}

    def tagged(thing: object) -> object:
        return None if thing is None else {TAG: tag_of(type(thing)), **made.unstructure(thing)}

    made.register_unstructure_hook_factory(attrs.has, for_class)
    made.register_unstructure_hook_func(_is_union_of_classes, tagged)
    return made


def _is_union_of_classes(kind: Any) -> bool:
    members = [member for member in get_args(kind) if member is not NoneType]
    return get_origin(kind) in (Union, UnionType) and len(members) > 1
