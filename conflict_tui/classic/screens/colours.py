"""The board's colours and signs. A side is told by its brackets as well as by its colour."""

from functools import cache

from attrs import frozen
from rich.style import Style
from rich.text import Text

from conflict_tui.classic.rules import board as marks
from conflict_tui.classic.rules.board import SEATS
from conflict_tui.classic.rules.state import KINDS, Kind
from conflict_tui.classic.text.rulebook import GLOSSARY
from conflict_tui.ui.look import Look

BRACKETS = dict(zip(SEATS, map(tuple, ("()", "[]", "{}", "<>")), strict=True))
_SIGNS = {"full": "▲✈◆✹•", "basic": "▲+♦☼•", "ascii": "LPS*o"}
_SIDES = {
    "dark": ("#ff7a6b", "#74bdff", "#7fdc8c", "#f7cf5a"),
    "light": ("#b3261e", "#0d55ad", "#166e31", "#7a5200"),
    "colour-blind": ("#f07f3c", "#56b4e9", "#c8f5e6", "#f0e442"),
    "16": ("bright_red", "bright_cyan", "bright_green", "bright_yellow"),
    "16-light": ("red", "blue", "green", "magenta"),
}


@frozen
class SquareColours:
    backgrounds: tuple[str, str]
    """Two shades, laid like a chessboard so that squares can be counted."""
    lit: str
    """Within a die's reach."""
    colour: str


_DARK = {
    marks.LAND: SquareColours(("#4b4128", "#554a2e"), "#80713f", "#857548"),
    marks.WATER: SquareColours(("#0e2745", "#112e50"), "#21578f", "#2c5a8a"),
    marks.BRIDGE: SquareColours(("#3d3632", "#463e39"), "#756a60", "#a8977f"),
    marks.ROCK: SquareColours(("#22252b", "#22252b"), "#22252b", "#4d535e"),
}
_LIGHT = {
    marks.LAND: SquareColours(("#e3d1a0", "#dac691"), "#fff3c9", "#a8915a"),
    marks.WATER: SquareColours(("#b5d4ec", "#aacbe6"), "#e2f2ff", "#6f9fc6"),
    marks.BRIDGE: SquareColours(("#cbbfb2", "#c2b5a7"), "#f1e9e0", "#6e5f4e"),
    marks.ROCK: SquareColours(("#c4c4c4", "#c4c4c4"), "#c4c4c4", "#858585"),
}
# The nearest of 256 colours to a dark brown or blue is a grey, so these are chosen from the cube.
_DARK_256 = {
    marks.LAND: SquareColours(("color(58)", "color(58)"), "color(100)", "color(101)"),
    marks.WATER: SquareColours(("color(17)", "color(17)"), "color(25)", "color(25)"),
    marks.BRIDGE: SquareColours(("color(238)", "color(238)"), "color(242)", "color(144)"),
    marks.ROCK: SquareColours(("color(235)", "color(235)"), "color(235)", "color(240)"),
}
_GROUND_16 = {
    marks.LAND: "yellow",
    marks.WATER: "blue",
    marks.BRIDGE: "bright_black",
    marks.ROCK: "bright_black",
}


class BoardColours:
    def __init__(self, look: Look) -> None:
        self.palette = palette = look.colours
        shaded = look.depth in ("truecolor", "256")
        self.half_blocks = shaded and not look.ascii
        self.checkered = look.depth == "truecolor" and palette.id != "high-contrast"
        """Otherwise every square carries its pattern, so that it can be told and counted."""
        self.colourless = look.depth == "none"
        self.sprites = look.glyphs == "full"
        *pieces, self.mine, self.trail = list(_SIGNS[look.glyphs])
        stand_ins = zip(_SIGNS[look.glyphs], _SIGNS["full"], strict=True)
        self.glossary = GLOSSARY | {sign: GLOSSARY[full] for sign, full in stand_ins}
        self.sign: dict[Kind, str] = dict(zip(KINDS, pieces, strict=True))
        family = palette.id if palette.id in _SIDES else "dark"
        if look.depth == "16":
            family = "16" if palette.dark else "16-light"
        self.side = dict(zip(SEATS, _SIDES[family], strict=True))
        background = palette.background
        if not shaded:
            self.ground = {
                mark: SquareColours((background, background), background, colour)
                for mark, colour in _GROUND_16.items()
            }
        elif palette.dark:
            self.ground = _DARK_256 if look.depth == "256" else _DARK
        else:
            self.ground = _LIGHT
        self.cursor = Style(color=background, bgcolor=palette.text, bold=True)
        self.alarm = "#ffb3a7" if palette.dark and shaded else palette.bad

    def token(self, seat: str) -> Style:
        """Filled with the side's colour, unless that would look like the cursor."""
        if self.colourless:
            return Style(bold=True)
        return Style(color=self.palette.background, bgcolor=self.side[seat], bold=True)

    def badge(self, seat: str) -> Text:
        left, right = BRACKETS[seat]
        return Text.assemble((f"{left}{seat.title()}{right}", self.token(seat)))


@cache
def colours_of(look: Look) -> BoardColours:
    return BoardColours(look)


def seat_colour(look: Look, seat: str) -> str:
    return colours_of(look).side[seat]
