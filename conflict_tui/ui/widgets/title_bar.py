"""The first line of a screen outside a game."""

from rich.text import Text
from textual.widget import Widget

from conflict_tui.ui.look import colours


class TitleBar(Widget):
    """Shows the screen's `TITLE`."""

    def render(self) -> Text:
        return Text.assemble(
            ("CONFLICT", f"bold {colours().accent}"), "  ", (self.screen.title or "", "bold")
        )
