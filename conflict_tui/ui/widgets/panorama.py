"""The title screen's picture of the region, in dots.

It is drawn from a small ready-made raster, so that the menu need not load the real map.
`python -m tests.tools.pictures.panorama` makes that from the map's data.
"""

import re
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.strip import Strip
from textual.widget import Widget

from conflict_tui.ui.look import Look, look

RASTER = Path(__file__).with_suffix(".txt")
WEST, EAST, SOUTH, NORTH = 28.5, 65.0, 21.0, 41.5
SEA, LAND, ISRAEL, IRAN, PATH = "slnrp"
_ASPECT = 1.55
"""Width over height, on the ground."""
_BITS = (0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80)
"""The dots of a braille sign, row by row."""
_CAPITALS = {ISRAEL: (35.0, 31.8), IRAN: (51.4, 35.7)}
_NAMES = ((ISRAEL, "ISRAEL", 34.6, 32.6), (IRAN, " IRAN ", 57.0, 32.6))
"""With the longitude at which each ends."""
_ARCS = (5.5, -4.5)
_FADES = 4


class Panorama(Widget):
    def render_line(self, y: int) -> Strip:
        return _picture(self.size.width, self.size.height, look(), self.rich_style)[y]


@cache
def _raster() -> list[str]:
    rows = RASTER.read_text(encoding="ascii").split()
    return ["".join(kind * int(run) for run, kind in re.findall(r"(\d+)(\D)", row)) for row in rows]


@lru_cache(maxsize=2)
def _picture(width: int, height: int, look: Look, base: Style) -> list[Strip]:
    rows = min(height, round(width / 2 / _ASPECT))
    columns = min(width, round(rows * 2 * _ASPECT))
    cells = _cells(columns, rows) if look.glyphs == "full" else _plain_cells(columns, rows)
    for kind, name, lon, lat in _NAMES:
        x, y = _place(lon, lat, columns, rows)
        start = max(x - len(name), 0)
        cells[y][start : start + len(name)] = [(kind, letter) for letter in name]
    inks = _inks(look, base)
    margin = Segment(" " * ((width - columns) // 2), base)
    lines = [Strip.blank(width, base)] * height
    for y, row in enumerate(cells):
        inked = [((kind, _fade(x, y, columns, rows)), sign) for x, (kind, sign) in enumerate(row)]
        runs = groupby(inked, itemgetter(0))
        segments = [Segment("".join(sign for _, sign in run), inks[key]) for key, run in runs]
        lines[y + (height - rows) // 2] = Strip([margin, *segments]).adjust_cell_length(width, base)
    return lines


def _sampled(width: int, height: int) -> list[list[str]]:
    raster = _raster()
    columns = [x * len(raster[0]) // width for x in range(width)]
    rows = (raster[y * len(raster) // height] for y in range(height))
    grid = [[row[x] for x in columns] for row in rows]
    (x0, y0), (x1, y1) = _CAPITALS.values()
    for bulge in _ARCS:
        for step in range(width):
            t = step / width
            lon, lat = x0 + (x1 - x0) * t, y0 + (y1 - y0) * t + bulge * 2 * t * (1 - t)
            x, y = _place(lon, lat, width, height)
            if t > 0.1:
                grid[y][x] = PATH
    return grid


def _place(lon: float, lat: float, width: int, height: int) -> tuple[int, int]:
    return int((lon - WEST) / (EAST - WEST) * width), int((NORTH - lat) / (NORTH - SOUTH) * height)


def _cells(columns: int, rows: int) -> list[list[tuple[str, str]]]:
    dots = _sampled(columns * 2, rows * 4)
    halves = [row[side::2] for row in dots for side in (0, 1)]
    bands = (halves[top : top + len(_BITS)] for top in range(0, len(halves), len(_BITS)))
    return [list(map(_braille, *band)) for band in bands]


@lru_cache(maxsize=512)
def _braille(*dots: str) -> tuple[str, str]:
    """A cell has one colour, so it shows only the dots of the foremost kind in it."""
    for kind in (ISRAEL, PATH, IRAN, LAND):
        if bits := sum(bit for bit, dot in zip(_BITS, dots, strict=True) if dot == kind):
            return kind, chr(0x2800 + bits)
    return SEA, " "


def _plain_cells(columns: int, rows: int) -> list[list[tuple[str, str]]]:
    signs = {SEA: " ", LAND: ":", ISRAEL: "@", IRAN: "#", PATH: "*"}
    return [[(kind, signs[kind]) for kind in row] for row in _sampled(columns, rows)]


def _fade(x: int, y: int, columns: int, rows: int) -> int:
    """0 at the rim, so that the picture has no frame."""
    return min(x // 2, (columns - 1 - x) // 2, y, rows - 1 - y, _FADES - 1)


def _inks(look: Look, base: Style) -> dict[tuple[str, int], Style]:
    palette = look.colours
    page, inks = Color.parse(palette.background), {}
    for fade in range(_FADES):
        land = palette.line
        if look.depth == "truecolor":
            land = page.blend(Color.parse(palette.faint), 0.2 * (fade + 1)).hex
        named = {ISRAEL: palette.israel, IRAN: palette.iran, PATH: palette.accent}
        for kind in (SEA, LAND, ISRAEL, IRAN, PATH):
            inks[kind, fade] = base + Style(color=named.get(kind, land))
    return inks
