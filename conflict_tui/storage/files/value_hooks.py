"""cattrs hooks for numbers, text, ids and choices, which never take one type for another.

cattrs is not imported here, so that the settings can be read at launch without it.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from enum import Enum
from functools import cache, partial
from typing import Annotated, Any, Literal, get_args, get_origin

from conflict_tui.core.control_characters import spell_controls
from conflict_tui.core.frozen import deep_freeze
from conflict_tui.core.schema import Between, IdOf
from conflict_tui.storage.files.problems import Key, quoted
from conflict_tui.storage.files.reading import Reading

Hook = Callable[[Any, Any], Any]
"""Takes a value from a file and the type wanted. Raises Invalid."""

MAX_TEXT = 10_000
CURRENT: ContextVar[Reading] = ContextVar("reading")
"""Where the hook for ids finds its tables, as cattrs passes a hook no context."""
_ANY_NUMBER = Between(-(2**63), 2**63 - 1)
_NO_ID = object()


class Invalid(Exception):
    """A value that does not fit its type. `word` should have been one of `known`."""

    def __init__(self, cause: str, word: str = "", known: Iterable[str] = ()) -> None:
        self.cause, self.word, self.known = cause, word, known
        self.inside: Key = ()
        """The part of the value that is to blame."""


def wrong_type(wanted: str, value: object) -> Invalid:
    if isinstance(value, str):
        found = f"the text {quoted(value)}"
    elif isinstance(value, int) and value.bit_length() > 64:
        found = "a number of that size"
    elif isinstance(value, list | dict):
        found = f"a list of {len(value)}" if isinstance(value, list) else "a table"
    else:
        found = str(value).lower()
    return Invalid(f"must be {wanted}, not {found}")


@cache
def value_hook(kind: Any) -> tuple[Hook, object] | None:
    """The hook for a type, and a placeholder that it accepts. None for tables, lists and unions."""
    kind, mark, *_ = get_args(kind) if get_origin(kind) is Annotated else (kind, None)
    if kind is object:
        return lambda value, _: deep_freeze(value), ""
    if kind is bool:
        return _boolean, False
    if kind in (int, float):
        span = mark or _ANY_NUMBER
        return partial(_number, kind, span.low, span.high), min(max(0, span.low), span.high)
    if kind is str:
        tables = mark.tables if isinstance(mark, IdOf) else None
        return (_text, "") if tables is None else (partial(_id, tables), _NO_ID if tables else "")
    if get_origin(kind) is Literal:
        return partial(choice, {part: part for part in get_args(kind)}), get_args(kind)[0]
    if isinstance(kind, type) and issubclass(kind, Enum):
        members = {member.value: member for member in kind}
        return partial(choice, members), next(iter(members))
    return None


def _boolean(value: Any, _: object) -> bool:
    if type(value) is not bool:
        raise wrong_type("true or false", value)
    return value


def _number(kind: Any, low: float, high: float, value: Any, _: object) -> Any:
    if type(value) is kind and low <= value <= high:
        return value
    if type(value) not in (int, float) or (type(value) is float and not math.isfinite(value)):
        raise wrong_type("a whole number" if kind is int else "a number", value)
    if not low <= value <= high:
        raise wrong_type(f"from {low} to {high}", value)
    if kind is int and value != int(value):
        raise wrong_type("a whole number", value)
    return kind(value)


def _text(value: Any, _: object) -> str:
    if type(value) is not str:
        raise wrong_type("text in quotes", value)
    if len(value) > MAX_TEXT:
        raise Invalid(f"is longer than {MAX_TEXT} characters, which is the limit")
    if not value.isprintable() and spell_controls(value) != value:
        raise Invalid("has control characters")
    return value


def _id(tables: tuple[str, ...], value: Any, kind: object) -> str:
    if not tables:
        return _text(value, kind).lower()
    reading = CURRENT.get()
    if type(value) is str:
        name = value.lower()
        for table in tables:
            # A table that could not be read has a problem of its own, and gets no more.
            if table not in reading.ids or name in reading.ids[table]:
                return name
    reading.unsound_ids = True
    if value is _NO_ID:
        return ""
    if type(value) is not str:
        raise wrong_type("an id in quotes", value)
    known = (known for table in tables for known in reading.ids[table])
    raise Invalid(f"{quoted(value)} is not in {' or '.join(tables)}", value, known)


def choice(choices: Mapping[str, Any], value: Any, _: object = None) -> Any:
    if type(value) is not str:
        raise wrong_type(f"one of {', '.join(choices)}", value)
    if (name := value.lower()) not in choices:
        raise Invalid(f"{quoted(value)} is not allowed here", value, choices)
    return choices[name]
