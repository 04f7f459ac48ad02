"""A line on screen as runs of styled text.

Plain tuples, because a frame handles a thousand of them and Textual's `Strip` is costly to make.
"""

import re

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

Run = tuple[str, Style | None]
Line = list[Run]
"""Lines are shared and cached: never change one."""
UNEVEN = re.compile("[\u0300-\u036f\u0483-\u1fff\u200c\u200d\u2c00-\U0010ffff]")
"""All but Europe's alphabets and the game's signs. Terminals differ on its width and order."""


def line_of(strip: Strip) -> Line:
    return [(text, style) for text, style, _ in strip]


def strip_of(line: Line) -> Strip:
    return Strip([Segment(*run) for run in line])


def width_of(line: Line) -> int:
    return sum([cell_len(text) for text, _ in line])


def cropped(line: Line, start: int, end: int) -> Line:
    """The cells from `start` up to `end`. Half of a wide character becomes a space."""
    kept, x = [], 0
    for text, style in line:
        width = cell_len(text)
        if x < end and x + width > start:
            piece = Segment(text, style)
            if x + width > end:
                piece = piece.split_cells(end - x)[0]
            kept.append((piece.split_cells(start - x)[1].text if x < start else piece.text, style))
        x += width
    return kept
