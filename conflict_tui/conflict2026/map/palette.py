"""The map's colours, for each theme and each depth of colour."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache, lru_cache
from typing import Literal

from attrs import frozen
from rich.color import Color, blend_rgb

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import IRAN, ISRAEL
from conflict_tui.ui.look import Depth, Look

Technique = Literal["shaded", "flat", "lines"]


class GroundKind(IntEnum):
    """Whose a piece of the map is."""

    SEA = 0
    ISRAEL = 1
    IRAN = 2
    ISRAEL_ALIGNED = 3
    IRAN_ALIGNED = 4
    NEUTRAL = 5
    OUTSIDE = 6
    """A country that takes no part."""


def ground_of(scenario: Scenario, owner: str) -> GroundKind:
    """For a side or a side actor."""
    if owner in scenario.sides:
        return GroundKind.ISRAEL if owner == ISRAEL else GroundKind.IRAN
    aligned = {ISRAEL: GroundKind.ISRAEL_ALIGNED, IRAN: GroundKind.IRAN_ALIGNED}
    return aligned.get(scenario.actors[owner].side, GroundKind.NEUTRAL)


@frozen
class Tones:
    fill: str
    rim: str
    """The fill at a coast or a border."""
    faint: str
    ink: str
    strong: str


@frozen(eq=False)
class MapPalette:
    technique: Technique
    tones: tuple[Tones, ...]
    """One for each GroundKind."""
    trails: dict[str, str]
    """By the side that attacks."""
    fire: str
    """Hits, damage and the chosen target."""
    ruin: str
    """Heavy damage."""
    on_fire: str
    """Text on either of those."""


@lru_cache(maxsize=4096)
def mix(first: str, second: str, share: float) -> str:
    one, other = Color.parse(first).get_truecolor(), Color.parse(second).get_truecolor()
    return blend_rgb(one, other, share).hex


# Each row follows GroundKind: sea, Israel, Iran, Israel-aligned, Iran-aligned, neutral, outside.
_FILLS = {
    "dark": "#08152a #174a88 #55222a #243d3f #4f3d26 #383835 #27282b",
    "light": "#d5e6f2 #8fbaf0 #f0b9ae #c2dcd2 #ecd7a8 #e4e1d8 #f1efe9",
    "high-contrast": "#000000 #0033aa #700000 #004444 #4a3a00 #333333 #1c1c1c",
    "colour-blind": "#0a1220 #0b5591 #6b4205 #1f3040 #423a22 #343436 #242528",
}
_INKS = {
    "dark": "#4f83b3 #a8dcff #ff9d8a #7fbfbf #e8b66e #a9adb3 #7d828a",
    "light": "#3d6f9e #0a3577 #7d1710 #17564d #66420a #4a4d52 #77797d",
    "high-contrast": "#7fb2ff #d8f0ff #ffd0c8 #7fffff #ffe680 #e6e6e6 #b4b4b4",
    "colour-blind": "#5686b5 #a5dcff #ffc457 #8fbbdb #dcc98a #adb0b5 #7d828a",
}
_RIMS = {"dark": 0.36, "light": 0.3, "high-contrast": 0.55, "colour-blind": 0.4}
_SIGNALS = {  # Israel's trails, Iran's trails, fire, ruin, text on those two
    "dark": "#6fe3ff #ffb347 #ffe066 #ff5540 #140c00",
    "light": "#0047c2 #c22a00 #8a4b00 #b3001b #ffffff",
    "high-contrast": "#00ffff #ffaa00 #ffff00 #ff6060 #000000",
    "colour-blind": "#6fd0ff #ffb000 #ffffff #f0e442 #000000",
}

# The xterm colours' numbers. Each ground has: fill, border, faint ink, ink, strong ink.
_FLAT_256 = {
    "dark": "233 233 67 67 110, 25 25 75 153 231, 52 52 131 210 224, 23 235 73 116 195,"
    "58 235 143 222 230, 238 235 246 250 255, 236 234 243 246 252, 87 215 227 203 16",
    "light": "153 153 25 25 18, 75 75 25 17 16, 217 217 131 88 52, 151 246 29 23 16,"
    "223 246 94 94 52, 253 248 243 239 16, 255 250 245 242 236, 20 160 94 124 231",
    "high-contrast": "16 16 111 111 231, 20 20 153 195 231, 88 88 217 224 231, 23 250 123 123 231,"
    "58 250 228 228 231, 237 250 252 254 231, 235 244 248 250 231, 51 214 226 203 16",
    "colour-blind": "233 233 67 67 110, 25 25 75 153 231, 94 94 179 222 230, 60 235 110 153 231,"
    "58 235 143 187 230, 238 235 246 250 255, 236 234 243 246 252, 81 214 231 227 16",
}
# Sixteen colours are too loud for solid fills: countries are outlined and tinted instead.
_LINES_16 = {
    "dark": "0 0 4 12 12, 0 12 12 14 15, 0 9 1 9 15, 0 6 6 6 14,"
    "0 3 3 3 11, 0 7 8 7 15, 0 8 8 8 7, 14 11 11 9 0",
    "light": "15 15 4 4 4, 15 4 12 4 0, 15 1 9 1 0, 15 6 6 6 0,"
    "15 3 3 3 0, 15 8 8 8 0, 15 7 8 8 0, 4 1 5 1 15",
    "high-contrast": "0 0 12 12 15, 0 14 12 14 15, 0 9 9 15 15, 0 14 6 14 15,"
    "0 11 3 11 15, 0 15 7 15 15, 0 7 7 7 15, 14 11 11 9 0",
    "colour-blind": "0 0 4 12 12, 0 14 12 14 15, 0 11 3 11 15, 0 12 12 12 14,"
    "0 3 3 3 11, 0 7 8 7 15, 0 8 8 8 7, 14 11 15 11 0",
}
MONOCHROME = MapPalette(
    "lines", (Tones("", "", "", "", ""),) * len(GroundKind), {ISRAEL: "", IRAN: ""}, "", "", ""
)


@cache
def palette_for(theme: str, depth: Depth) -> MapPalette:
    if depth == "none":
        return MONOCHROME
    if depth == "truecolor":
        tones, signals = list(_shaded_tones(theme)), _SIGNALS[theme].split()
    else:
        groups = (_FLAT_256 if depth == "256" else _LINES_16)[theme].split(",")
        *grounds, signals = ([f"color({number})" for number in each.split()] for each in groups)
        tones = [Tones(*ground) for ground in grounds]
    technique: Technique = (
        "shaded" if depth == "truecolor" else "flat" if depth == "256" else "lines"
    )
    israel, iran, fire, ruin, on_fire = signals
    return MapPalette(technique, tuple(tones), {ISRAEL: israel, IRAN: iran}, fire, ruin, on_fire)


def _shaded_tones(theme: str) -> Iterator[Tones]:
    extreme = "#000000" if theme == "light" else "#ffffff"
    for kind, fill, ink in zip(
        GroundKind, _FILLS[theme].split(), _INKS[theme].split(), strict=True
    ):
        rim = mix(fill, ink, _RIMS[theme] * (0.45 if kind is GroundKind.SEA else 1))
        yield Tones(fill, rim, mix(fill, ink, 0.82), ink, mix(ink, extreme, 0.65))


@frozen
class MapStyle:
    """All that decides how the map is drawn on one terminal."""

    palette: MapPalette
    ascii: bool

    @property
    def blocks(self) -> bool:
        return self.palette.technique != "lines" and not self.ascii


def map_style_for(look: Look, plain: bool = False) -> MapStyle:
    """A font without braille and quadrants is better served by ASCII than by stand-ins."""
    return MapStyle(palette_for(look.colours.id, look.depth), plain or look.glyphs != "full")
