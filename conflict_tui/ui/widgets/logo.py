"""The game's name in large letters, shaded from one side's colour to the other's."""

from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.geometry import Size

from conflict_tui.ui.look import Look, look
from conflict_tui.ui.textual_patches.line_widget import LineWidget
from conflict_tui.ui.textual_patches.runs import Line
from conflict_tui.ui.widgets.text_runs import runs_of

_LETTERS = (
    "▄██████▄  ▄██████▄  ██▄   ██  ███████  ██       ██  ▄██████▄  ████████",
    "██    ▀▀  ██    ██  ████▄ ██  ██       ██       ██  ██    ▀▀     ██   ",
    "██        ██    ██  ██ ▀████  ██████   ██       ██  ██           ██   ",
    "██    ▄▄  ██    ██  ██   ▀██  ██       ██       ██  ██    ▄▄     ██   ",
    "▀██████▀  ▀██████▀  ██    ██  ██       ███████  ██  ▀██████▀     ██   ",
)
_IN_ASCII = str.maketrans("█▄▀", "#.'")
_MOTTO = "2026  ·  ISRAEL AND IRAN IN THE BALANCE"


class Logo(LineWidget):
    def paint(self, size: Size, base: Style) -> list[Line]:
        palette, width = look().colours, len(_LETTERS[0])
        inks = {column: _shade(look(), column / width) for column in range(0, width, 2)}
        letters = (row.translate(_IN_ASCII if look().ascii else {}) for row in _LETTERS)
        rows = [Text.assemble(*((row[x : x + 2], inks[x]) for x in inks)) for row in letters]
        rows.append(motto := Text(f"  {_MOTTO}  ".center(width, "─"), palette.line))
        motto.highlight_words([_MOTTO], f"bold {palette.accent}")
        margin, rows = Text(" " * ((size.width - width) // 2)), rows + [Text()] * size.height
        return [runs_of(margin + row, size.width, base) for row in rows[: size.height]]


def _shade(look: Look, across: float) -> str:
    palette = look.colours
    side = palette.israel if across < 0.55 else palette.iran
    if look.depth != "truecolor":
        return palette.text if 0.27 < across < 0.72 else side
    return Color.parse(palette.text).blend(Color.parse(side), abs(across - 0.5) * 2).hex
