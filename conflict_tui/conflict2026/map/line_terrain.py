"""Terrain as coasts and borders drawn in lines: for ASCII, for 16 colours and for none."""

from functools import cache

from conflict_tui.conflict2026.map.block_terrain import cells_of
from conflict_tui.conflict2026.map.cells import Cell, Pen
from conflict_tui.conflict2026.map.palette import MONOCHROME, GroundKind, MapStyle
from conflict_tui.conflict2026.map.raster import ACROSS, DOWN, Raster

BRAILLE_BITS = (0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80)
"""For a cell's dots in reading order."""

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


def braille(bits: int) -> str:
    return chr(0x2800 + bits)


def texture(ground: GroundKind, style: MapStyle, x: int, y: int) -> str:
    filled = style.palette.technique != "lines"
    if ground not in _TEXTURES or (filled and ground is not GroundKind.SEA):
        return " "
    if ground is GroundKind.IRAN and style.palette is not MONOCHROME:
        ground = (
            GroundKind.IRAN if style.ascii else GroundKind.ISRAEL
        )  # Colour tells the two apart.
    mark, plain, step = _TEXTURES[ground]
    if (x + y * (step // 2)) % step:
        return " "
    return plain if style.ascii else mark


def line_rows(countries: Raster, grounds: Raster, style: MapStyle) -> list[list[Cell]]:
    strokes = _ascii_strokes(countries) if style.ascii else _braille_strokes(countries)
    tones = style.palette.tones
    bright = style.palette.technique != "lines"
    rows = []
    for y, (stroke_row, ground_row) in enumerate(zip(strokes, cells_of(grounds), strict=True)):
        row: list[Cell] = []
        for x, (stroke, dots) in enumerate(zip(stroke_row, ground_row, strict=True)):
            ground = GroundKind(commonest(dots))
            fill = tones[ground].fill
            if stroke:
                owner = tones[next(other for other in _PRECEDENCE if other in dots)]
                row.append((stroke, _pen(owner.faint if bright else owner.rim, fill)))
            else:
                ink = (
                    tones[ground].rim
                    if style.palette.technique == "shaded"
                    else tones[ground].faint
                )
                row.append((texture(ground, style, x, y), _pen(ink, fill, dim=not ink)))
        rows.append(row)
    return rows


def commonest(dots: tuple[int, ...]) -> int:
    return dots[3] if dots.count(dots[3]) > 4 else max(dots, key=dots.count)


def _braille_strokes(countries: Raster) -> list[list[str]]:
    return [
        [
            braille(sum(bit for bit, dot in zip(BRAILLE_BITS, dots, strict=True) if dot))
            if any(dots)
            else ""
            for dots in row
        ]
        for row in cells_of(countries.from_number(countries.seams()))
    ]


def _ascii_strokes(countries: Raster) -> list[list[str]]:
    """A line passes through each cell whose corners are not all in one country."""
    rows = [row + row[-1:] for row in countries.rows()]
    rows.append(rows[-1])
    return [
        [_stroke(rows[top : top + DOWN + 1], x) for x in range(0, countries.width, ACROSS)]
        for top in range(0, len(rows) - 1, DOWN)
    ]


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
