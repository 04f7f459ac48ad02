"""Fits any colour to a terminal with 256 or 16, where the nearest by RGB looks garish."""

import colorsys
from functools import cache, lru_cache

from rich.color import Color
from rich.color_triplet import ColorTriplet

from conflict_tui.ui.look.palettes import Palette

BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, GREY = range(9)
BRIGHT = 8
_CUBE = (0, 95, 135, 175, 215, 255)
_HUES = ((22, RED), (70, YELLOW), (160, GREEN), (205, CYAN), (250, BLUE), (335, MAGENTA))


def rgb(colour: str) -> ColorTriplet:
    return Color.parse(colour).get_truecolor()


def luminance(colour: ColorTriplet) -> float:
    red, green, blue = map(_linear, colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: ColorTriplet, other: ColorTriplet) -> float:
    """The WCAG ratio, from 1 to 21."""
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=4096)
def nearest_of_256(colour: ColorTriplet) -> int:
    """The closest to the eye, among the greys and the corners of the colour's cell in the cube."""
    reds, greens, blues = (
        sorted(range(6), key=lambda step: abs(_CUBE[step] - part))[:2] for part in colour
    )
    candidates = {
        16 + 36 * red + 6 * green + blue: ColorTriplet(_CUBE[red], _CUBE[green], _CUBE[blue])
        for red in reds
        for green in greens
        for blue in blues
    }
    candidates |= {232 + step: ColorTriplet(*[8 + 10 * step] * 3) for step in range(24)}
    wanted = _oklab(colour)
    return min(
        candidates,
        key=lambda number: sum(
            (mine - theirs) ** 2
            for mine, theirs in zip(wanted, _oklab(candidates[number]), strict=True)
        ),
    )


def ink_of_16(colour: ColorTriplet, palette: Palette) -> int:
    if (chosen := _chosen_inks(palette).get(colour)) is not None:
        return chosen
    hue, saturation, value = colorsys.rgb_to_hsv(*colour.normalized)
    if saturation < 0.25 or value < 0.3:
        return BLACK if value < 0.2 else GREY if value < 0.6 else WHITE + BRIGHT * (value > 0.85)
    return _named(hue) + BRIGHT * (value > 0.8)


def paper_of_16(colour: ColorTriplet, palette: Palette) -> int:
    """Backgrounds close to the page's become the page's: sixteen colours have no shades."""
    if colour == rgb(palette.cursor):
        return BLUE if palette.dark else WHITE
    if contrast(colour, rgb(palette.background)) < 1.45:
        return BLACK if palette.dark else WHITE + BRIGHT
    return ink_of_16(colour, palette)


@cache
def _chosen_inks(palette: Palette) -> dict[ColorTriplet, int]:
    lit = BRIGHT * palette.dark
    safe = palette.id == "colour-blind"
    inks = {
        palette.text: WHITE + BRIGHT if palette.dark else BLACK,
        palette.muted: WHITE if palette.dark else GREY,
        palette.neutral: WHITE if palette.dark else GREY,
        palette.faint: GREY,
        palette.line: GREY,
        palette.accent: YELLOW + BRIGHT if palette.dark else MAGENTA,
        palette.israel: CYAN + BRIGHT if palette.dark else BLUE,
        palette.iran: YELLOW if safe else RED + lit,
        palette.israel_aligned: CYAN,
        palette.iran_aligned: YELLOW,
        palette.good: (CYAN if safe else GREEN) + lit,
        palette.bad: RED + lit,
        palette.warning: YELLOW,
        palette.info: MAGENTA + lit,
    }
    return {rgb(colour): number for colour, number in inks.items()}


def _named(hue: float) -> int:
    return next((number for limit, number in _HUES if hue * 360 < limit), RED)


def _linear(part: int) -> float:
    share = part / 255
    return share / 12.92 if share <= 0.04045 else float(((share + 0.055) / 1.055) ** 2.4)


@lru_cache(maxsize=1024)
def _oklab(colour: ColorTriplet) -> tuple[float, float, float]:
    red, green, blue = map(_linear, colour)
    long = (0.4122 * red + 0.5363 * green + 0.0514 * blue) ** (1 / 3)
    medium = (0.2119 * red + 0.6807 * green + 0.1074 * blue) ** (1 / 3)
    short = (0.0883 * red + 0.2817 * green + 0.6300 * blue) ** (1 / 3)
    return (
        0.2105 * long + 0.7936 * medium - 0.0041 * short,
        1.9780 * long - 2.4286 * medium + 0.4506 * short,
        0.0259 * long + 0.7828 * medium - 0.8087 * short,
    )
