"""The one filter that every line of every widget passes on its way to the terminal."""

import re
from functools import lru_cache

from rich.cells import cell_len
from rich.color import Color, ColorSystem, blend_rgb
from rich.style import Style
from textual.strip import Strip

from conflict_tui.ui.look import Look
from conflict_tui.ui.terminal import colour_depth
from conflict_tui.ui.terminal.glyphs import Glyphs
from conflict_tui.ui.terminal.text_order import in_order
from conflict_tui.ui.textual_patches.runs import UNEVEN, Line

_GAME_REORDERS, TERMINAL_REORDERS = "\x1b[8l", "\x1b[8h"
"""ECMA-48's bidirectional support mode."""
_PHRASE = re.compile("[^ ]+(?: [^ ]+)*")
"""Two spaces part the columns of a table."""
_SYSTEMS = {"truecolor": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT}
_NOT_DIM = Style(dim=False)
_DIM = Style(dim=True)
_REVERSE = Style(reverse=True)
_DIMMING = 0.4
_STANDS_OUT = 2.5
"""The contrast with the page from which a background counts as a highlight."""


class OutputFilter:
    """Removes control characters, and fits glyphs and colours to a look."""

    def __init__(self, look: Look) -> None:
        self._palette = palette = look.colours
        self._page = colour_depth.rgb(palette.background)
        self.glyphs = Glyphs(look.glyphs)
        self._any_sign = look.glyphs == "full"
        self._reorder = look.reorder_text
        self.fit = {
            "truecolor": self._undimmed,
            "256": self._of_256,
            "16": self._of_16,
            "none": self._colourless,
        }[look.depth]
        self._system = _SYSTEMS.get(look.depth, ColorSystem.STANDARD)
        self._code_for = lru_cache(maxsize=4096)(self._escape_code)

    def encode(self, line: Line, column: int) -> str:
        """What the terminal is sent to show a line that begins in this column."""
        code_for, words = self._code_for, "".join([text for text, _ in line])
        if UNEVEN.search(words):
            return self._placed(line, column)
        if (self._any_sign or words.isascii()) and words.isprintable():
            return "".join([code_for(style) + text for text, style in line])
        return "".join([code_for(style) + text.translate(self.glyphs) for text, style in line])

    def _placed(self, line: Line, column: int) -> str:
        """Blanks the line, and puts each phrase in its own column, whatever came before it."""
        blanks, phrases = "", ""
        for text, style in line:
            blanks += self._code_for(style) + " " * cell_len(text)
            for found in _PHRASE.finditer(text):
                phrase = in_order(found[0].translate(self.glyphs), reorder=self._reorder)
                x = column + cell_len(text[: found.start()])
                phrases += f"\x1b[{x + 1}G{self._code_for(style)}{phrase}"
            column += cell_len(text)
        # GNOME's terminals apply the mode to a row only when they get it in the first column.
        return f"{blanks}\r{_GAME_REORDERS if self._reorder else TERMINAL_REORDERS}{phrases}"

    def _escape_code(self, style: Style | None) -> str:
        codes = Strip.render_ansi(self.fit(style), self._system) if style else ""
        return f"\x1b[0;{codes}m" if codes else "\x1b[0m"

    def _undimmed(self, style: Style) -> Style:
        """Terminals disagree on what dim text is, so it is mixed here."""
        ink, paper = style.color, style.bgcolor
        if not (style.dim and ink and ink.triplet):
            return style
        mixed = blend_rgb(ink.triplet, (paper and paper.triplet) or self._page, _DIMMING)
        return style + _NOT_DIM + Style.from_color(Color.from_triplet(mixed))

    def _of_256(self, style: Style) -> Style:
        style = self._undimmed(style)
        ink, paper = (
            Color.from_ansi(colour_depth.nearest_of_256(colour.triplet))
            if colour and colour.triplet
            else colour
            for colour in (style.color, style.bgcolor)
        )
        return style + Style.from_color(ink, paper)

    def _of_16(self, style: Style) -> Style:
        ink, paper = style.color, style.bgcolor
        if paper and paper.triplet:
            paper = Color.from_ansi(colour_depth.paper_of_16(paper.triplet, self._palette))
        if ink and ink.triplet:
            number = colour_depth.ink_of_16(ink.triplet, self._palette)
            if paper and paper.number is not None and style.color != style.bgcolor:
                number = _legible(number, paper.number)
            ink = Color.from_ansi(number)
        return style + Style.from_color(ink, paper)

    def _colourless(self, style: Style) -> Style:
        """What a background marked is reversed, and what was faint is dim."""
        palette, plain = self._palette, style.without_color + Style(meta=style.meta)
        ink = style.color and style.color.triplet
        paper = style.bgcolor and style.bgcolor.triplet
        if paper and (
            paper == colour_depth.rgb(palette.cursor)
            or colour_depth.contrast(paper, self._page) > _STANDS_OUT
        ):
            return plain + _REVERSE
        if ink in (colour_depth.rgb(palette.faint), colour_depth.rgb(palette.line)):
            return plain + _DIM
        return plain


def _legible(ink: int, paper: int) -> int:
    """Two colours that differed must not meet in one."""
    if (ink, paper) == (colour_depth.GREY, colour_depth.BLUE):
        return colour_depth.WHITE
    if ink != paper:
        return ink
    if paper == colour_depth.BLACK:
        return colour_depth.GREY
    return (
        colour_depth.WHITE
        if paper in (colour_depth.BLUE, colour_depth.RED, colour_depth.GREY)
        else colour_depth.BLACK
    )
