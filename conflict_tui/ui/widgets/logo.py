"""The game's name in large letters, shaded from one side's colour to the other's."""

from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.strip import Strip
from textual.widget import Widget

from conflict_tui.ui.look import Look, look

_LETTERS = (
    "▄██████▄  ▄██████▄  ██▄   ██  ███████  ██       ██  ▄██████▄  ████████",
    "██    ▀▀  ██    ██  ████▄ ██  ██       ██       ██  ██    ▀▀     ██   ",
    "██        ██    ██  ██ ▀████  ██████   ██       ██  ██           ██   ",
    "██    ▄▄  ██    ██  ██   ▀██  ██       ██       ██  ██    ▄▄     ██   ",
    "▀██████▀  ▀██████▀  ██    ██  ██       ███████  ██  ▀██████▀     ██   ",
)
_IN_ASCII = str.maketrans("█▄▀", "#.'")
_MOTTO = "2026  ·  ISRAEL AND IRAN IN THE BALANCE"


class Logo(Widget):
    def render_line(self, y: int) -> Strip:
        lines = _lines(look(), self.rich_style)
        line = lines[y] if y < len(lines) else Strip([])
        margin = Segment(" " * ((self.size.width - line.cell_length) // 2), self.rich_style)
        return Strip([margin, *line]).adjust_cell_length(self.size.width, self.rich_style)


@lru_cache(maxsize=2)
def _lines(look: Look, base: Style) -> list[Strip]:
    palette, width = look.colours, len(_LETTERS[0])
    inks = [base + Style(color=_shade(look, column / width)) for column in range(0, width, 2)]
    lines = []
    for row in _LETTERS:
        row = row.translate(_IN_ASCII) if look.ascii else row
        lines.append(Strip([Segment(row[2 * n : 2 * n + 2], ink) for n, ink in enumerate(inks)]))
    rule = "─" * ((width - len(_MOTTO)) // 2 - 2)
    motto = [
        Segment(f"{rule}  ", base + Style(color=palette.line)),
        Segment(_MOTTO, base + Style(color=palette.accent, bold=True)),
        Segment(f"  {rule}─", base + Style(color=palette.line)),
    ]
    return [*lines, Strip(motto)]


def _shade(look: Look, across: float) -> str:
    palette = look.colours
    side = palette.israel if across < 0.55 else palette.iran
    if look.depth != "truecolor":
        return palette.text if 0.27 < across < 0.72 else side
    return Color.parse(palette.text).blend(Color.parse(side), abs(across - 0.5) * 2).hex
