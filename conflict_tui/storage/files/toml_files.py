"""Reads a TOML file as people really save it, within stated limits."""

import json
import re
import stat
from pathlib import Path
from typing import Any

import rtoml

from conflict_tui.storage.files.atomic import read_whole
from conflict_tui.storage.files.problems import one_line, reason, refusal

Document = dict[str, Any]

MEGABYTE = 2**20
MAX_BYTES = 2 * MEGABYTE
MAX_NESTING = 32

_TOO_DEEP = f"is nested more than {MAX_NESTING} deep, which is the limit"
_SLIPS = (
    (r"^\s*```", "remove this line, which belongs to the page that the text was copied from"),
    (r"^[^\"'#]*[“”‘’]", 'use straight quotes ("), not curly ones'),
    (r"^[^\"'#]*[\xa0\u200b-\u200f]", "it has an invisible character; type the line again"),
    (r"^[^\"'#]*[−–]\d", "write a minus sign as a plain hyphen"),
    (r"^[^\"'{]*=\s*-?\d+,\d+\s*(#|$)", "write a number with a point and no separators"),
    (r"^[^\"'#]*=\s*\d+ ?%", "write a percentage as a bare number"),
    (r"^[^\"'#]*=\s*(True|False|TRUE|FALSE)\b", "write true and false in small letters"),
    (r"^[^\"'#]*=\s*(?!true\b|false\b)[^\W\d]", "text needs quotes around it"),
)
"""The common slips, which the parser words for programmers."""


def toml_files_in(folder: Path) -> list[Path]:
    """Without hidden ones. A missing folder has none; one that cannot be read raises OSError."""
    try:
        return sorted(p for p in folder.iterdir() if p.suffix == ".toml" and p.name[0] != ".")
    except FileNotFoundError:
        return []


def read_document(path: Path) -> Document:
    """Raises BadFile, as do the two steps that it is made of."""
    return parse(read_text(path), str(path))


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    try:
        # A pipe or a device would keep us waiting for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise refusal(path, "is not an ordinary file")
        content = read_whole(path, max_bytes + 1)
    except OSError as error:
        raise refusal(path, f"cannot be read: {reason(error)}") from None
    if len(content) > max_bytes:
        raise refusal(path, f"is larger than {max_bytes // MEGABYTE} MB, which is the limit")
    return decode(content, str(path))


def decode(content: bytes, file: str) -> str:
    """UTF-8, or UTF-16 or -32 as Windows writes them, with any line ends."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        if error.end >= len(error.object) and "invalid start" not in error.reason:
            raise refusal(file, "is cut short, in the middle of a letter") from None
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"line {line}: is not {error.encoding.upper()} text; save the file again as UTF-8"
        raise refusal(file, cause) from None
    text = text.lstrip("\ufeff")
    return re.sub("\r+\n|\r", "\n", text) if "\r" in text else text


def parse(text: str, file: str) -> Document:
    try:
        document = rtoml.loads(text)
    except rtoml.TomlParsingError as error:
        raise refusal(file, _syntax_cause(str(error), text)) from None
    if type(document) is not dict:  # A key that the parser keeps for itself yields a date.
        raise refusal(file, "is not a table of keys")
    if _too_deep(document):
        raise refusal(file, _TOO_DEEP)
    return document


def _too_deep(document: Document) -> bool:
    level: list[Any] = [document]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
    return bool(level)


def _syntax_cause(message: str, text: str) -> str:
    if "recursion" in message:
        return _TOO_DEEP
    place = re.search(r" at line (\d+) column (\d+)$", message)
    if place is None:
        return f"is not valid TOML: {one_line(message[:200])}"
    line = "".join(text.split("\n")[int(place[1]) - 1 :][:1])[:500]
    cause = one_line(message[: place.start()][:200])
    cause = next((advice for sign, advice in _SLIPS if re.search(sign, line)), cause)
    return f"line {place[1]}, column {place[2]}: is not valid TOML: {cause}"


def tables_in(table: object) -> dict[str, Document]:
    """The entries that are tables themselves, of a value that has not been checked."""
    return {k: v for k, v in table.items() if type(v) is dict} if type(table) is dict else {}
