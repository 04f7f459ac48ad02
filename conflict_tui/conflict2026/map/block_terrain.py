"""Terrain in block characters: each cell takes the two-colour split that best fits its dots."""

from collections.abc import Callable
from functools import cache, lru_cache
from operator import itemgetter

from rich.color import Color

from conflict_tui.conflict2026.map.cells import Cell, Pen
from conflict_tui.conflict2026.map.palette import MapPalette, mix
from conflict_tui.conflict2026.map.raster import Dots, Raster

_SHADES = (0.0, 0.14, 0.42, 1.0)
"""How far each of a ground's shades goes from its fill toward its rim."""
_SPLITS = {
    "▀": (0, 1, 2, 3), "▌": (0, 2, 4, 6), "▂": (6, 7), "▆": (2, 3, 4, 5, 6, 7),
    "▘": (0, 2), "▝": (1, 3), "▖": (4, 6), "▗": (5, 7), "▞": (1, 3, 4, 6),
}  # fmt: skip
_PARTS = [
    (block, inked, tuple(dot for dot in range(8) if dot not in inked))
    for block, inked in _SPLITS.items()
]
_INKED = [(itemgetter(*inked), len(inked)) for inked in _SPLITS.values()]


def overall_colour(cell: Cell) -> str:
    """What a block looks like from afar."""
    block, pen = cell
    return mix(pen.paper, pen.ink, len(_SPLITS[block]) / 8) if block in _SPLITS else pen.paper


def block_rows(countries: Raster, grounds: Raster, palette: MapPalette) -> list[list[Cell]]:
    edges = countries.edges()
    if palette.technique == "shaded":
        near = countries.widened(edges, 1)
        depth = edges + near + countries.widened(near, 2)
    else:
        # Two fills mark their own border; only like neighbours need a line between them.
        depth = (edges & ~grounds.edges()) * (len(_SHADES) - 1)
    shades = grounds.from_number(grounds.as_number() * len(_SHADES) + depth)
    fit = _block_chooser(palette)
    return [list(map(fit, row)) for row in shades.cells()]


@cache
def _block_chooser(palette: MapPalette) -> Callable[[Dots], Cell]:
    shaded = palette.technique == "shaded"
    names = [
        mix(tones.fill, tones.rim, share) if shaded else tones.rim if share == 1 else tones.fill
        for tones in palette.tones
        for share in _SHADES
    ]
    colours = [Color.parse(name).get_truecolor() for name in names]
    # The three channels share one integer, so that a single addition sums them all.
    packed = [red << 24 | green << 12 | blue for red, green, blue in colours]

    def colour_of(dots: Dots, part: tuple[int, ...]) -> str:
        chosen = [dots[dot] for dot in part]
        commonest = max(chosen, key=chosen.count)
        if not shaded or chosen.count(commonest) * 4 >= len(chosen) * 3:
            return names[commonest]
        total, count = sum([packed[shade] for shade in chosen]), len(chosen)
        # Dropping the last bits leaves far fewer distinct styles for Rich to prepare.
        red = (total >> 24) // count
        green = (total >> 12 & 4095) // count
        blue = (total & 4095) // count
        return f"#{(red << 16 | green << 8 | blue) & 0xFCFCFC | 0x020202:06x}"

    @lru_cache(maxsize=4096)
    def fit(dots: Dots) -> Cell:
        if dots.count(dots[0]) == len(dots):
            return " ", Pen(paper=names[dots[0]])
        block, inked, rest = _PARTS[_best_split([packed[shade] for shade in dots])]
        ink, paper = colour_of(dots, inked), colour_of(dots, rest)
        return (" ", Pen(paper=paper)) if ink == paper else (block, Pen(ink, paper))

    return fit


def _best_split(dots: list[int]) -> int:
    """The place in _SPLITS of the one whose two parts differ most, weighed by their sizes."""
    total, scores = sum(dots), []
    red, green, blue = total >> 24, total >> 12 & 4095, total & 4095
    for inked, size in _INKED:
        part = sum(inked(dots))
        r = 8 * (part >> 24) - size * red
        g = 8 * (part >> 12 & 4095) - size * green
        b = 8 * (part & 4095) - size * blue
        scores.append((r * r + g * g + b * b) / (size * (8 - size)))
    return scores.index(max(scores))
