"""Terrain as coasts and borders drawn in lines: for ASCII, for 16 colours and for none."""

from collections.abc import Iterator
from functools import cache
from itertools import compress

from conflict_tui.conflict2026.map.cells import Cell, Pen
from conflict_tui.conflict2026.map.palette import MONOCHROME, GroundKind, MapStyle
from conflict_tui.conflict2026.map.raster import (
    ACROSS,
    BRAILLE_BITS,
    DOWN,
    Dots,
    Raster,
    braille,
    commonest,
)

_PRECEDENCE = (
    GroundKind.ISRAEL, GroundKind.IRAN, GroundKind.IRAN_ALIGNED,
    GroundKind.ISRAEL_ALIGNED, GroundKind.NEUTRAL,
    GroundKind.OUTSIDE, GroundKind.SEA,
)  # fmt: skip
_TEXTURES = {
    GroundKind.SEA: ("~", "~", 6),
    GroundKind.ISRAEL: ("░", "#", 1),
    GroundKind.IRAN: ("·", ".", 2),
    GroundKind.ISRAEL_ALIGNED: ("+", "+", 8),
    GroundKind.IRAN_ALIGNED: (":", ":", 4),
}
"""What stands in for a fill: a mark, the same in ASCII, and the columns from one to the next."""


@cache
def _pen(ink: str, paper: str, dim: bool = False) -> Pen:
    """Shared by the thousands of cells that use it."""
    return Pen(ink, paper, dim=dim)


def texture(ground: GroundKind, style: MapStyle, x: int, y: int) -> str:
    filled = style.palette.technique != "lines"
    if ground not in _TEXTURES or (filled and ground is not GroundKind.SEA):
        return " "
    if ground is GroundKind.IRAN and style.palette is not MONOCHROME and not style.ascii:
        ground = GroundKind.ISRAEL  # Colour tells the two apart.
    mark, plain, step = _TEXTURES[ground]
    if (x + y * (step // 2)) % step:
        return " "
    return plain if style.ascii else mark


def line_rows(countries: Raster, grounds: Raster, style: MapStyle) -> list[list[Cell]]:
    tones, technique = style.palette.tones, style.palette.technique

    def cell(x: int, y: int, stroke: str, dots: Dots) -> Cell:
        own = tones[ground := GroundKind(commonest(dots))]
        if stroke:
            owner = tones[next(other for other in _PRECEDENCE if other in dots)]
            return stroke, _pen(owner.rim if technique == "lines" else owner.faint, own.fill)
        ink = own.rim if technique == "shaded" else own.faint
        return texture(ground, style, x, y), _pen(ink, own.fill, dim=not ink)

    strokes = _ascii_strokes(countries) if style.ascii else _braille_strokes(countries)
    return [
        [cell(x, y, *each) for x, each in enumerate(zip(*rows, strict=True))]
        for y, rows in enumerate(zip(strokes, grounds.cells(), strict=True))
    ]


def _braille_strokes(countries: Raster) -> Iterator[list[str]]:
    for row in countries.from_number(countries.seams()).cells():
        yield [braille(sum(compress(BRAILLE_BITS, dots))) if any(dots) else "" for dots in row]


def _ascii_strokes(countries: Raster) -> Iterator[list[str]]:
    """A line passes through each cell whose corners are not all in one country."""
    rows = [row + row[-1:] for row in countries.rows()]
    rows.append(rows[-1])
    for top in range(0, len(rows) - 1, DOWN):
        yield [_stroke(rows[top : top + DOWN + 1], x) for x in range(0, countries.width, ACROSS)]


def _stroke(rows: list[bytes], x: int) -> str:
    top_left, top_right = rows[0][x], rows[0][x + ACROSS]
    low_left, low_right = rows[DOWN][x], rows[DOWN][x + ACROSS]
    top, bottom = top_left != top_right, low_left != low_right
    left, right = top_left != low_left, top_right != low_right
    if top and bottom:
        return "+" if left or right else "|"
    if left and right:
        above = sum(row[x + 1] == top_left for row in rows)
        return "_" if above >= DOWN else "-"
    if not (left or right):
        return ""
    # A corner is cut off: a deep cut is a slope, a shallow one a tick.
    side = x if left else x + ACROSS
    deep = rows[DOWN // 2][side] == rows[0 if top else DOWN][side]
    if deep:
        return "/" if top == left else "\\"
    return "'" if top else "."
