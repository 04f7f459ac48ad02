"""Sets cattrs up to turn frozen classes into TOML's tables and lists, and strictly back."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cache, partial
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Union, cast, get_args, get_origin

import attrs
from cattrs import Converter, override
from cattrs.cols import list_structure_factory, mapping_structure_factory
from cattrs.errors import BaseValidationError, ForbiddenExtraKeysError
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from conflict_tui.core.schema import Id
from conflict_tui.storage.files.problems import MISSING
from conflict_tui.storage.files.value_hooks import Hook, Invalid, choice, value_hook, wrong_type

TAG = "type"
"""The key that says which class of a union a table is. The class has it as a class variable."""
TABLE_KEY = "table key"
"""Marks the type of a mapping's keys, to tell a wrong key from a wrong value."""
MAX_ITEMS = 10_000
ERRORS = (Invalid, KeyError, ForbiddenExtraKeysError, BaseValidationError)
"""What a converter raises for data that does not fit."""


@attrs.frozen
class ShortForm:
    """How a class that files are full of is written as one string."""

    to_text: Callable[[Any], str]
    to_table: Callable[[str], dict[str, Any] | None]
    example: str


ShortForms = Mapping[type, ShortForm]


def writer(short_forms: ShortForms) -> Converter:
    """Leaves out defaults and None, and tags the classes of a union."""
    converter = Converter(unstruct_collection_overrides={tuple: list})

    @cache  # cattrs forgets its hooks whenever it meets a new kind of collection.
    def for_class(cls: type) -> Callable[[Any], object]:
        if cls in short_forms:
            return short_forms[cls].to_text
        whole: Any = make_dict_unstructure_fn(cls, converter, _cattrs_omit_if_default=True)
        return lambda thing: {key: item for key, item in whole(thing).items() if item is not None}

    def tagged(thing: Any) -> object:
        return None if thing is None else {TAG: thing.type, **converter.unstructure(thing)}

    converter.register_unstructure_hook_factory(attrs.has, for_class)
    converter.register_unstructure_hook_func(lambda kind: len(members(kind)) > 1, tagged)
    return converter


def reader(short_forms: ShortForms, *, detailed: bool) -> Converter:
    """A detailed reader finds every error and its place. It is slower to build and to run."""
    converter = Converter(forbid_extra_keys=True, detailed_validation=detailed)
    for kind in (bool, int, float, str):
        converter.register_structure_hook(kind, _for_value(kind))
    converter.register_structure_hook(StrEnum, lambda value, kind: _for_value(kind)(value, kind))
    factories: list[tuple[Callable[[Any], Any], Callable[[Any], Hook]]] = [
        (value_hook, _for_value),
        (attrs.has, partial(_for_class, converter, short_forms)),
        (lambda kind: get_origin(kind) is Mapping, partial(_for_mapping, converter)),
        (lambda kind: get_origin(kind) is tuple, partial(_for_tuple, converter)),
        (members, partial(_for_union, converter)),
    ]
    for applies, factory in factories:
        converter.register_structure_hook_factory(applies, cache(factory))
    return converter


def members(kind: Any) -> list[Any]:
    """The types in a union, without None. Empty for any other type."""
    is_union = get_origin(kind) in (Union, UnionType)
    return [member for member in get_args(kind) if member is not NoneType] if is_union else []


def _for_value(kind: Any) -> Hook:
    return cast(tuple[Hook, object], value_hook(kind))[0]


def _for_class(converter: Converter, short_forms: ShortForms, cls: type) -> Hook:
    fields = attrs.fields(attrs.resolve_types(cls))
    # An id whose default is "" may be given as "", though no table lists that.
    overrides: dict[str, Any] = {
        field.name: override(struct_hook=partial(_or_empty, _for_value(field.type)))
        for field in fields
        if field.default == "" and get_origin(field.type) is Annotated
    }
    # TOML has no null, so a field that may be None is None when it is left out.
    nones = {
        f.name: None for f in fields if f.default is attrs.NOTHING and NoneType in get_args(f.type)
    }
    structure: Any = make_dict_structure_fn(
        cls, converter, _cattrs_use_linecache=False, **overrides
    )
    short = short_forms.get(cls)

    def hook(table: Any, _: object) -> Any:
        if type(table) is dict:
            return structure(nones | table if nones else table)
        if short is None:
            raise wrong_type("a table", table)
        if type(table) is str and (expanded := short.to_table(table)):
            try:
                return structure(expanded)
            except ERRORS:
                pass
        raise wrong_type(f'like "{short.example}"', table)

    return hook


def _or_empty(hook: Hook, value: Any, kind: object) -> Any:
    return value if value == "" else hook(value, kind)


def _for_mapping(converter: Converter, kind: Any) -> Hook:
    key, value = get_args(kind)
    keys = Annotated[Id if key is str else key, TABLE_KEY]  # type: ignore[valid-type]
    structure = mapping_structure_factory(dict[keys, value], converter)  # type: ignore[valid-type]

    def hook(table: Any, _: object) -> Any:
        if type(table) is not dict:
            raise wrong_type("a table", table)
        items = structure(_within_limit(table), dict)
        if len(items) < len(table):
            raise Invalid("has a key twice, in different letter case")
        return MappingProxyType(items)

    return hook


def _for_tuple(converter: Converter, kind: Any) -> Hook:
    """A tuple of a fixed length has items of one type too."""
    parts = get_args(kind)
    length = None if parts[-1] is Ellipsis else len(parts)
    wanted = f"a list of {length}" if length else "a list in square brackets"
    structure = list_structure_factory(list[parts[0]], converter)  # type: ignore[valid-type]

    def hook(items: Any, _: object) -> Any:
        if type(items) is not list or length not in (None, len(items)):
            raise wrong_type(wanted, items)
        return tuple(structure(_within_limit(items), list))

    return hook


def _for_union(converter: Converter, kind: Any) -> Hook:
    first, *others = members(kind)
    if not others:
        inner = converter.get_structure_hook(first)
        return lambda value, _: None if value is None else inner(value, first)
    by_tag = {cls.type: converter.get_structure_hook(cls) for cls in (first, *others)}

    def hook(table: Any, _: object) -> Any:
        if type(table) is not dict:
            raise wrong_type("a table", table)
        rest = dict(table)
        try:
            if TAG not in rest:
                raise Invalid(MISSING)
            structure = choice(by_tag, rest.pop(TAG))
        except Invalid as error:
            error.inside = (TAG,)
            raise
        return structure(rest, None)

    return hook


def _within_limit(items: Any) -> Any:
    if len(items) > MAX_ITEMS:
        raise Invalid(f"has more than {MAX_ITEMS} entries, which is the limit")
    return items
