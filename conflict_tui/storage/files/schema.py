"""Reads frozen classes from a document, with a message for everything that does not fit.

A wrong value is reported and replaced by a placeholder, so reading always gives an object of the
type asked for, and the checks of its meaning can run in the same pass.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.errors import (
    AttributeValidationNote,
    ClassValidationError,
    ForbiddenExtraKeysError,
    IterableValidationError,
)

from conflict_tui.core.frozen import EMPTY
from conflict_tui.storage.files import converters
from conflict_tui.storage.files.problems import MISSING, BadFile, Key
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.toml_files import read_document
from conflict_tui.storage.files.value_hooks import CURRENT, Invalid, value_hook
from conflict_tui.storage.files.versions import FileFormat, NewerFormat

T = TypeVar("T")


class Schema:
    """The converters for one family of classes, each built when it is first needed."""

    def __init__(self, short_forms: converters.ShortForms = EMPTY) -> None:
        self._short_forms = short_forms

    def read(self, kind: Any, value: object, reading: Reading, key: Key = ()) -> Any:
        """A `kind`, which is sound only if `reading` has gained no problems."""
        token = CURRENT.set(reading)
        try:
            with suppress(*converters.ERRORS):
                return self._quick.structure(value, kind)
            value = reading.tidied(value, key)
            while True:
                try:
                    return self._detailed.structure(value, kind)
                except converters.ERRORS as error:
                    value = _repaired(value, kind, error, reading, key)
        finally:
            CURRENT.reset(token)

    def to_data(self, thing: object, kind: object = None) -> Any:
        """Plain data, fit for TOML or JSON. `kind` is needed for a member of a union."""
        return self._writer.unstructure(thing, kind)

    @cached_property
    def _quick(self) -> Converter:
        return converters.reader(self._short_forms, detailed=False)

    @cached_property
    def _detailed(self) -> Converter:
        return converters.reader(self._short_forms, detailed=True)

    @cached_property
    def _writer(self) -> Converter:
        return converters.writer(self._short_forms)


PLAIN = Schema()


def read(kind: type[T], value: object, reading: Reading, key: Key = ()) -> T:
    """`Schema.read`, for classes without short forms."""
    result: T = PLAIN.read(kind, value, reading, key)
    return result


def read_file(kind: type[T], path: Path, file_format: FileFormat) -> T:
    """A file that holds one `kind`, of any version. Raises BadFile with all that is wrong."""
    document, reading = read_document(path), Reading()
    reading.problems += file_format.upgrade(document, str(path))
    result = read(kind, document, reading)
    reading.raise_problems(path)
    return result


def read_if_sound(kind: type[T], path: Path, file_format: FileFormat) -> T | None:
    """None for a file that is missing or damaged. Raises NewerFormat."""
    try:
        return read_file(kind, path, file_format)
    except NewerFormat:
        raise
    except BadFile:
        return None


def _repaired(value: Any, kind: Any, error: BaseException, reading: Reading, key: Key) -> Any:
    """Reports an error of cattrs, and gives the value with placeholders for what was wrong.

    It follows the error's groups as `cattrs.transform_error` does, but keeps each place as a Key,
    by which a problem is traced to its file.
    """
    if isinstance(error, Invalid | KeyError):
        error = error if isinstance(error, Invalid) else Invalid(MISSING)
        reading.fault((*key, *error.inside), error.cause, error.word, error.known)
        return _placeholder(kind)
    if not isinstance(error, ClassValidationError | IterableValidationError):
        raise error
    placed, unplaced = error.group_exceptions()
    for extra in unplaced:
        if not isinstance(extra, ForbiddenExtraKeysError):
            raise extra
        known = attrs.fields_dict(extra.cl)
        for name in [name for name in value if name in extra.extra_fields]:
            reading.fault((*key, name), "is not a known key", name, known)
            del value[name]
    for inner, note in placed:
        place = note.name if isinstance(note, AttributeValidationNote) else note.index
        item = value.get(place) if type(value) is dict else value[place]
        value[place] = _repaired(item, note.type, inner, reading, (*key, place))
        if converters.TABLE_KEY in get_args(note.type):
            del value[place]
    return value


def _placeholder(kind: Any) -> Any:
    """Data that reads as a `kind`."""
    if found := value_hook(kind):
        return found[1]
    if union := converters.members(kind):
        data = _placeholder(union[0])
        return data | {converters.TAG: union[0].type} if union[1:] else data
    if get_origin(kind) is Mapping:
        return {}
    if get_origin(kind) is tuple:
        return [] if Ellipsis in get_args(kind) else [*map(_placeholder, get_args(kind))]
    return {f.name: _placeholder(f.type) for f in attrs.fields(kind) if f.default is attrs.NOTHING}
