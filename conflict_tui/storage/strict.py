"""Builds frozen classes from TOML by their types, and notes every problem on the way.

A reader never gives up: where a value is wrong it notes a problem and returns a stand-in of the
right type. So one pass finds everything, and checks of meaning can run on what was understood.
"""

import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

from conflict_tui.core.frozen import EMPTY
from conflict_tui.core.schema import Between, IdOf
from conflict_tui.storage.problems import Key, Problem, harmless, hint, quoted

T = TypeVar("T")

TAG = "type"
"""The key that says which member of a union of classes a table is."""
Id = Annotated[str, "id"]
"""Text that is an id, and so is read in any letter case, though no table lists it."""
MAX_TEXT = 10_000
MAX_ITEMS = 10_000
MAX_PROBLEMS = 500
_WHOLE = Between(-(2**63), 2**63 - 1)
_ABSENT: Any = object()
"""Read in place of a value that has been reported already, to get a stand-in in silence."""


class Reading:
    """One pass over a document. `ids` holds the tables that `IdOf` marks refer to."""

    def __init__(self, ids: Mapping[str, Collection[str]] = EMPTY) -> None:
        self.ids = ids
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []
        """What was not taken quite as written, though it does not stop play."""
        self.unsound_ids = False
        """Whether the stand-in for an id, which no table holds, has been handed out."""

    def fault(self, key: Key, cause: str) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(Problem(key, cause))

    def unknown(self, key: Key, cause: str, word: str, known: Iterable[str]) -> None:
        # Near misses are slow to find, so none is sought for a problem that would not be kept.
        if len(self.problems) < MAX_PROBLEMS:
            self.fault(key, cause + hint(word, known))

    def expected(self, key: Key, wanted: str, value: object) -> None:
        if value is not _ABSENT:
            self.fault(key, f"must be {wanted}, not {_described(value)}")

    def take(self, other: "Reading", under: str) -> None:
        """Takes over what was found in a document that lies inside this one."""
        self.problems += [attrs.evolve(p, key=(under, *p.key)) for p in other.problems]
        self.notes += [attrs.evolve(note, key=(under, *note.key)) for note in other.notes]

    def add(self, findings: Iterable[Problem]) -> None:
        """Takes the findings of checks of meaning, but for those that a stand-in has caused."""
        doubtful = {_up_to_list_item(problem.key) for problem in self.problems}
        holders = {key[:size] for key in doubtful for size in range(len(key))}
        for finding in findings:
            key = finding.key
            if key not in holders and not any(key[: n + 1] in doubtful for n in range(len(key))):
                self.fault(key, finding.cause)
            if len(self.problems) >= MAX_PROBLEMS:
                return


Reader = Callable[[Any, Key, Reading], Any]


class Schema:
    """The readers for a family of classes, each made once."""

    def __init__(
        self,
        narrowed: Mapping[type, Mapping[str, object]] = EMPTY,
        spellings: Mapping[type, Callable[[Any], Any]] = EMPTY,
    ) -> None:
        """`narrowed` gives fields stricter types than their classes declare. `spellings` turns
        a class's short form in the file into its table."""
        self._narrowed = narrowed
        self._spellings = spellings
        self._classes: dict[type, Reader] = {}

    def read(self, kind: type[T], value: object, reading: Reading, key: Key = ()) -> T:
        result: T = self.reader(kind)(value, key, reading)
        return result

    def reader(self, kind: Any, default: object = _ABSENT) -> Reader:
        marks: tuple[object, ...] = ()
        if get_origin(kind) is Annotated:
            kind, *rest = get_args(kind)
            marks = tuple(rest)
        origin, parts = get_origin(kind), get_args(kind)
        if kind is bool:
            return _boolean
        if kind in (int, float):
            return _number(kind, next((m for m in marks if isinstance(m, Between)), _WHOLE))
        if kind is str and ("id" in marks or IdOf() in marks):
            return lambda value, key, reading: _text(value, key, reading).lower()
        if kind is str:
            mark = next((m for m in marks if isinstance(m, IdOf)), None)
            return _text if mark is None else _reference(mark.tables, may_be_empty=default == "")
        if origin is Literal:
            return _choice({part: part for part in parts})
        if isinstance(kind, type) and issubclass(kind, Enum):
            return _choice({member.value: member for member in kind})
        if origin is Mapping:
            return _mapping(self.reader(parts[0]), self.reader(parts[1]))
        if origin is tuple and parts[-1] is Ellipsis:
            return _list(self.reader(parts[0]))
        if origin is tuple:
            return _row([self.reader(part) for part in parts])
        if origin in (Union, UnionType):
            members = [part for part in parts if part is not NoneType]
            if len(members) == 1:
                return self.reader(members[0])
            return _tagged({tag_of(member): self.reader(member) for member in members})
        if kind not in self._classes:
            self._classes[kind] = self._class(kind)
        return self._classes[kind]

    def _class(self, cls: type) -> Reader:
        declared = get_type_hints(cls, include_extras=True)
        hints = {**declared, **self._narrowed.get(cls, {})}
        fields = [field for field in attrs.fields(cls) if field.init]
        readers = {f.alias: self.reader(hints[f.name], f.default) for f in fields}
        # TOML has no null, so a field that may be None is None when it is left out.
        required = {
            f.alias: NoneType in get_args(declared[f.name])
            for f in fields
            if f.default is attrs.NOTHING
        }
        spelling = self._spellings.get(cls)

        def read(table: Any, key: Key, reading: Reading) -> Any:
            if spelling is not None:
                table = spelling(table)
            values = {}
            if type(table) is not dict:
                reading.expected(key, "a table", table)
            else:
                for written, value in table.items():
                    name = written if written in readers else written.lower()
                    if name in values:
                        reading.fault((*key, written), _TWICE)
                    elif name in readers:
                        values[name] = readers[name](value, (*key, name), reading)
                    else:
                        reading.unknown((*key, written), "is not a known key", name, readers)
            for name, optional in required.items():
                if name not in values:
                    values[name] = None if optional else readers[name](_ABSENT, key, reading)
                    if not optional and type(table) is dict:
                        reading.fault((*key, name), MISSING)
            return cls(**values)

        return read


MISSING = "is missing"
_TWICE = "is given twice, in different letter case"
_PLAIN = Schema()


def read(kind: type[T], value: object, reading: Reading, key: Key = ()) -> T:
    """A `kind`, which is sound only if `reading` has gained no problems."""
    return _PLAIN.read(kind, value, reading, key)


def tag_of(cls: type) -> str:
    """A class's `type`, else its name in snake case."""
    tag = getattr(cls, TAG, None)
    return tag if isinstance(tag, str) else re.sub(r"\B([A-Z])", r"_\1", cls.__name__).lower()


def _boolean(value: Any, key: Key, reading: Reading) -> bool:
    if type(value) is not bool:
        reading.expected(key, "true or false", value)
    return value is True


def _number(kind: Any, span: Between) -> Reader:
    low, high = span.low, span.high
    stand_in = kind(min(max(0, low), high))

    def read(value: Any, key: Key, reading: Reading) -> Any:
        if value.__class__ is kind and low <= value <= high:
            return value
        if type(value) not in (int, float) or (type(value) is float and not math.isfinite(value)):
            reading.expected(key, "a whole number" if kind is int else "a number", value)
        elif not low <= value <= high:
            reading.expected(key, f"from {low} to {high}", value)
        elif kind is int and value != int(value):
            reading.expected(key, "a whole number", value)
        else:
            return kind(value)
        return stand_in

    return read


def _text(value: Any, key: Key, reading: Reading) -> str:
    if type(value) is not str:
        reading.expected(key, "text in quotes", value)
        return ""
    if len(value) > MAX_TEXT:
        reading.fault(key, f"is longer than {MAX_TEXT} characters, which is the limit")
        return ""
    if not value.isprintable() and (safe := harmless(value)) != value:
        reading.notes.append(Problem(key, f"has control characters, and shows as {quoted(safe)}"))
        return safe
    return value


def _reference(tables: tuple[str, ...], may_be_empty: bool) -> Reader:
    def read(value: Any, key: Key, reading: Reading) -> str:
        if type(value) is not str:
            reading.expected(key, "an id in quotes", value)
            reading.unsound_ids = True
            return ""
        name = value.lower()
        for table in tables:
            # A table that could not be read has a problem of its own, and gets no more.
            if table not in reading.ids or name in reading.ids[table]:
                return name
        if name or not may_be_empty:
            known = (known for table in tables for known in reading.ids[table])
            reading.unknown(key, f"{quoted(value)} is not in {' or '.join(tables)}", name, known)
            reading.unsound_ids = True
        return ""

    return read


def _choice(choices: Mapping[Any, object]) -> Reader:
    stand_in = next(iter(choices.values()))
    kind = type(next(iter(choices)))

    def read(value: Any, key: Key, reading: Reading) -> Any:
        if type(value) is kind and value in choices:
            return choices[value]
        if type(value) is not str or kind is not str:
            reading.expected(key, f"one of {', '.join(map(str, choices))}", value)
        elif value.lower() in choices:
            return choices[value.lower()]
        else:
            reading.unknown(key, f"{quoted(value)} is not allowed here", value, choices)
        return stand_in

    return read


def _mapping(read_key: Reader, read_value: Reader) -> Reader:
    def read(table: Any, key: Key, reading: Reading) -> Any:
        if type(table) is not dict:
            reading.expected(key, "a table", table)
            return EMPTY
        if len(table) > MAX_ITEMS:
            reading.fault(key, _TOO_MANY)
            return EMPTY
        items = {}
        for written, value in table.items():
            here = (*key, written)
            name, item = read_key(written.lower(), here, reading), read_value(value, here, reading)
            if name in items:
                reading.fault(here, _TWICE)
            elif name != "" or not written:
                items[name] = item
        return MappingProxyType(items)

    return read


_TOO_MANY = f"has more than {MAX_ITEMS} entries, which is the limit"


def _list(read_item: Reader) -> Reader:
    def read(items: Any, key: Key, reading: Reading) -> Any:
        if type(items) is not list:
            reading.expected(key, "a list in square brackets", items)
            return ()
        if len(items) > MAX_ITEMS:
            reading.fault(key, _TOO_MANY)
            return ()
        return tuple([read_item(item, (*key, n), reading) for n, item in enumerate(items)])

    return read


def _row(readers: list[Reader]) -> Reader:
    def read(items: Any, key: Key, reading: Reading) -> Any:
        if type(items) is not list or len(items) != len(readers):
            reading.expected(key, f"a list of {len(readers)}", items)
            items = [_ABSENT] * len(readers)
        return tuple([readers[n](item, (*key, n), reading) for n, item in enumerate(items)])

    return read


def _tagged(members: Mapping[str, Reader]) -> Reader:
    first, read_tag = next(iter(members.values())), _choice(members)

    def read(table: Any, key: Key, reading: Reading) -> Any:
        if type(table) is not dict:
            return first(table, key, reading)
        rest = dict(table)
        tag = rest.pop(TAG, _ABSENT)
        if type(tag) is str and tag.lower() in members:
            return members[tag.lower()](rest, key, reading)
        if tag is _ABSENT:
            reading.fault((*key, TAG), MISSING)
        read_tag(tag, (*key, TAG), reading)
        return first(_ABSENT, key, reading)

    return read


def _described(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 64:
        return "a number of that size"
    if isinstance(value, list):
        return f"a list of {len(value)}"
    return "a table" if isinstance(value, dict) else str(value)


def _up_to_list_item(key: Key) -> Key:
    """The fields of a list's item, such as an effect, only make sense together."""
    return key[:-1] if len(key) > 1 and isinstance(key[-2], int) else key
