"""The map's cells, and how a row of them becomes styled runs."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from rich.cells import get_character_cell_size
from rich.style import Style

from conflict_tui.conflict2026.map.views import Spot
from conflict_tui.ui.textual_patches.runs import Line


class Pen(NamedTuple):
    """Colours as Rich names them. An empty `paper` lets the ground show through."""

    ink: str = ""
    paper: str = ""
    bold: bool = False
    reverse: bool = False
    underline: bool = False
    dim: bool = False


Cell = tuple[str, Pen]
Layer = dict[Spot, Cell]
"""Cells drawn over the terrain."""


def lettering(text: str, start: Spot, pen: Pen) -> Layer:
    x, y = start
    return {(x + step, y): (letter, pen) for step, letter in enumerate(text)}


def one_cell_each(text: str) -> str:
    """A name from a file, without the characters that would shift the rest of its row."""
    return "".join(
        letter if letter.isprintable() and size == 1 else "?"
        for letter in normalize("NFC", " ".join(text.split()))
        if (size := get_character_cell_size(letter))
    )


@lru_cache(maxsize=4096)
def style_of(pen: Pen) -> Style:
    return Style(
        color=pen.ink or None,
        bgcolor=pen.paper or None,
        bold=pen.bold or None,
        reverse=pen.reverse or None,
        underline=pen.underline or None,
        dim=pen.dim or None,
    )


def runs_of(row: Sequence[Cell]) -> Line:
    """A blank joins the run beside it if their papers agree: each run costs some 40 bytes."""
    runs: list[tuple[str, Pen]] = []
    for letter, pen in row:
        text, last = runs[-1] if runs else ("", pen)
        if text and (pen == last or (letter == " " and _same_blank(pen, last))):
            runs[-1] = text + letter, last
        elif text.isspace() and _same_blank(pen, last):
            runs[-1] = text + letter, pen
        else:
            runs.append((letter, pen))
    return [(text, style_of(pen)) for text, pen in runs]


def _same_blank(one: Pen, other: Pen) -> bool:
    marked = one.reverse or other.reverse or one.underline or other.underline
    return one.paper == other.paper and not marked
