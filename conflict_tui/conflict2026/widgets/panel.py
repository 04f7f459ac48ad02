"""A widget that shows lines of text, made afresh for its size.

Textual's `VerticalScroll` is too slow for it: see docs/measurements.md.
"""

import asyncio
from collections.abc import Callable
from pathlib import Path

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size

from conflict_tui.conflict2026.widgets.lines import Lines, line
from conflict_tui.ui.look import Look, colours, look
from conflict_tui.ui.textual_patches.line_widget import LineWidget
from conflict_tui.ui.textual_patches.runs import Line
from conflict_tui.ui.widgets.reader import Reader
from conflict_tui.ui.widgets.text_runs import runs_of, styled

Painter = Callable[[int, int], Lines]
"""Gives the lines for a width and a height. It runs only while the panel is in sight."""
STYLES = Path(__file__).with_name("widgets.tcss")
LARGE = Size(120, 36)
"""From this size of window up, the cards and the map are always in sight."""


class Panel(LineWidget):
    """Scrolls when its lines overflow. Its last column is kept for the scroll mark."""

    BINDINGS = [*Reader.BINDINGS]
    only_to_read = True
    """A click on a term asks what it means."""

    def __init__(
        self,
        painter: Painter,
        *,
        foot: Callable[[int], Lines] = lambda _: [],
        title: str = "",
        focusable: bool = False,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        """`foot` gives lines that stay at the bottom. A title brings a border."""
        super().__init__(id=id, classes=f"panel {classes or ''}" if title else classes)
        self.can_focus = focusable
        self.follows = False
        """Whether a redraw scrolls to the last line."""
        self._painter, self._foot_painter = painter, foot
        self._drawn_for: tuple[Size, Look] | None = None
        self._body: Lines = []
        self._foot: Lines = []
        self._top = 0
        self._fixed_height: int | None = None
        self._heading = Text()
        if title:
            self.entitle(title)

    def entitle(self, title: str | Text) -> None:
        if (text := line(title)) != self._heading:
            self._heading = self.border_title = text

    def set_height(self, height: int | None) -> None:
        """None leaves it to the stylesheet. Only a new height costs a layout."""
        if height != self._fixed_height:
            self.styles.height = self._fixed_height = height

    def redraw(self) -> None:
        """However often one key asks for it, the painter runs once, before the next frame."""
        self._drawn_for = None
        self.repaint()

    def forget_lines(self) -> None:
        super().forget_lines()
        self._drawn_for, self._body, self._foot = None, [], []

    def rewind(self) -> None:
        """Redraws from the first line."""
        self._top = 0
        self.redraw()

    def action_move(self, lines: int) -> None:
        self._fill(self.size)
        self.follows = False
        self._top = max(0, min(self._top + lines, self._hidden(self.size)))
        self.repaint()

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * max(self.size.height - len(self._foot) - 1, 1))

    def action_scroll_home(self) -> None:
        self.action_move(-self._top)

    def action_scroll_end(self) -> None:
        self._fill(self.size)
        self.action_move(len(self._body))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.action_move(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.action_move(-2)

    def on_click(self, event: events.Click) -> None:
        """A click on the scroll mark's column turns a page, for a pointer without a wheel."""
        at, (width, height) = event.get_content_offset(self), self.size
        if at is not None and at.x == width - 1 and self._hidden(self.size):
            self.action_turn(1 if 2 * at.y >= height - len(self._foot) - 1 else -1)

    def paint(self, size: Size, base: Style) -> list[Line]:
        self._fill(size)
        room, hidden = self._room(size), self._hidden(size)
        self._top = hidden if self.follows else min(self._top, hidden)
        rows = self._body[self._top : self._top + room]
        rows += [Text()] * (room - len(rows)) + self._foot
        marks = [" "] * len(rows)
        if hidden:
            length = max(1, room * room // len(self._body))
            start = round((room - length) * self._top / hidden)
            marks[start : start + length] = "▐" * length
        if self._top < hidden:
            marks[room - 1] = "▼"
        faint, width = styled(base, colours().faint), size.width - 1
        marked = zip(rows[: size.height], marks, strict=False)
        return [[*runs_of(row, width, base), (mark, faint)] for row, mark in marked]

    def _fill(self, size: Size) -> None:
        """Runs the painter, unless its lines are still good."""
        if size.area and self._drawn_for != (size, look()):
            self._drawn_for = size, look()
            self._foot = self._foot_painter(size.width - 1)
            self._body = self._painter(size.width - 1, size.height - len(self._foot))

    def _room(self, size: Size) -> int:
        return max(size.height - len(self._foot), 1)

    def _hidden(self, size: Size) -> int:
        return max(len(self._body) - self._room(size), 0)


class AutoHeightPanel(Panel):
    """A panel that is as tall as its lines."""

    def __init__(
        self, painter: Callable[[int], Lines], span: Callable[[], int], *, id: str
    ) -> None:
        """`span` gives its width, which must be known before it is laid out."""
        super().__init__(lambda width, _: self._lines_for(width), id=id)
        self._source, self._span = painter, span
        self._latest: tuple[int, Lines] = (0, [])

    def redraw(self) -> None:
        self._latest = 0, []
        asyncio.get_running_loop().call_soon(self._measure)
        super().redraw()

    def on_show(self) -> None:
        self._measure()

    def _measure(self) -> None:
        """Once for all the redraws that a key asks for, and not while it is hidden."""
        if self.display and not self._latest[0]:
            width = self._span() - 2
            self._latest = width, self._source(width)
            self.set_height(len(self._latest[1]))

    def forget_lines(self) -> None:
        super().forget_lines()
        self._latest = 0, []

    def _lines_for(self, width: int) -> Lines:
        return self._latest[1] if self._latest[0] == width else self._source(width)
