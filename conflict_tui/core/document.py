"""Headings, paragraphs, lists and tables, written out as Markdown or as plain sentences."""

import re
from collections.abc import Iterable

from attrs import frozen

from conflict_tui.core.control_characters import strip_controls


@frozen
class Heading:
    level: int
    text: str


@frozen
class Bullets:
    items: tuple[str, ...]


@frozen
class Table:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Block = str | Heading | Bullets | Table

_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&$]|^[-+=]|:(?=//)|(?<=www)\.|@")


@frozen
class Topic:
    """One page of the rules reference."""

    id: str
    title: str
    section: str
    blocks: tuple[Block, ...]
    terms: tuple[str, ...] = ()
    """Names that have no page of their own, and are explained on this one."""

    @property
    def text(self) -> str:
        return as_text(self.blocks).rstrip()


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def as_text(blocks: Iterable[Block]) -> str:
    """A line for each thought and no columns, so that a screen reader can follow it."""
    return "\n\n".join(map(_text, blocks)) + "\n"


def _markdown(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"{'#' * level} {_escaped(text)}"
        case Bullets(items):
            return "\n".join(f"- {_escaped(item)}" for item in items)
        case Table(header, rows):
            lines = [" | ".join(map(_escaped, row)) for row in (header, *rows)]
            lines.insert(1, " | ".join(["---"] * len(header)))
            return "\n".join(f"| {line} |" for line in lines)
    return _escaped(block)


def _text(block: Block) -> str:
    match block:
        case Heading(_, text):
            return _line(text)
        case Bullets(items):
            return "\n".join(map(_line, items))
        case Table(header, rows):
            return "\n".join(
                _line(f"{name}: {', '.join(map(' '.join, zip(header[1:], cells, strict=True)))}.")
                for name, *cells in rows
            )
    return _line(block)


def _line(text: str) -> str:
    """Names come from players and files: they may neither break a line nor send control codes."""
    return strip_controls(" ".join(text.split()))


def _escaped(text: str) -> str:
    line = _MARKUP.sub(lambda found: "\\" + found[0], _line(text))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", line)
