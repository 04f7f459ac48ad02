"""Text that scrolls with the same keys as a list."""

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static


class Reader(VerticalScroll):
    """A string is shown as it is, never as markup."""

    only_to_read = True
    BINDINGS = [
        Binding("down,j", "move(1)", show=False),
        Binding("up,k", "move(-1)", show=False),
        Binding("pagedown", "turn(1)", show=False),
        Binding("pageup", "turn(-1)", show=False),
        Binding("home", "scroll_home", show=False),
        Binding("end", "scroll_end", show=False),
    ]

    def __init__(
        self,
        text: RenderableType | Content = "",
        *,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._text = Static(text, markup=False)

    def compose(self) -> ComposeResult:
        yield self._text

    def show(self, text: RenderableType | Content) -> None:
        self._text.update(text)
        self.scroll_home(animate=False)

    def action_move(self, lines: int) -> None:
        self.scroll_relative(y=lines, animate=False, immediate=True)

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * max(self.size.height - 1, 1))
