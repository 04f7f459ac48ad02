"""A widget that draws its own lines, and repaints only those that change.

Textual's `VerticalScroll` is too slow for it: see docs/measurements.md.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text
from textual import events
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from conflict_tui.conflict2026.widgets.lines import Lines, line
from conflict_tui.ui.look import Look, colours, look
from conflict_tui.ui.textual_patches.context import active_app
from conflict_tui.ui.widgets.reader import Reader

Painter = Callable[[int, int], Lines]
"""Gives the lines for a width and a height. It runs only while the panel is in sight."""


@lru_cache(maxsize=200)
def _strip(
    words: str, spans: tuple[Span, ...], width: int, base: Style, mark: str, ink: str
) -> Strip:
    """Cached, as the cards and the race are the same from one screen to the next."""
    segments = Segment.apply_style(
        Text(words, spans=list(spans)).render(active_app.get().console), base
    )
    edge = Segment(mark, base + Style(color=ink))
    return Strip([*Segment.adjust_line_length(list(segments), width - 1, base), edge], width)


class Panel(Widget):
    """Scrolls when its lines overflow. Its last column is kept for the scroll mark."""

    BINDINGS: ClassVar[list[BindingType]] = [*Reader.BINDINGS]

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
        self.auto_links = False
        self.can_focus = focusable
        self.follows = False
        """Whether a redraw scrolls to the last line."""
        self._painter, self._foot_painter = painter, foot
        self._drawn_for: tuple[Size, Look] | None = None
        self._stale = False
        self._body: Lines = []
        self._foot: Lines = []
        self._top = 0
        self._shown: list[tuple[Text, str]] = []
        self._base: Style | None = None
        self._heading = Text()
        if title:
            self.entitle(title)

    def entitle(self, title: str | Text) -> None:
        if (text := line(title)) != self._heading:
            self._heading = self.border_title = text

    def redraw(self) -> None:
        """However often one key asks for it, the painter runs once, before the next frame."""
        drawn_for = self._drawn_for
        if drawn_for is None or not self.screen.is_current or drawn_for[0] != self.size:
            self._drawn_for, self._shown = None, []
            self.refresh()
        elif not self._stale:
            self._stale = True
            self.call_later(self._paint_if_stale)

    def rewind(self) -> None:
        """Redraws from the first line."""
        self._top = 0
        self.redraw()

    def action_move(self, lines: int) -> None:
        self._paint_if_stale()
        self.follows = False
        self._top += lines
        self._repaint()

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * max(self.size.height - len(self._foot) - 1, 1))

    def action_scroll_home(self) -> None:
        self.action_move(-len(self._body))

    def action_scroll_end(self) -> None:
        self.action_move(len(self._body))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.action_move(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.action_move(-2)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._paint_if_stale()
        if self._drawn_for != (size := self.size, look()):
            self._paint(size)
            self._shown = self._in_sight(size.height)
        self._base = None
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        width, base = self.size.width, self._base or self.rich_style
        self._base = base
        text, mark = self._shown[y] if y < len(self._shown) else (Text(), " ")
        spans = (Span(0, len(text), text.style), *text.spans) if text.style else tuple(text.spans)
        return _strip(text.plain, spans, width, base, mark, colours().faint)

    def _paint_if_stale(self) -> None:
        if self._stale and self._drawn_for is not None:
            self._paint(self._drawn_for[0])
            self._repaint()

    def _paint(self, size: Size) -> None:
        self._drawn_for, self._stale = (size, look()), False
        self._foot = self._foot_painter(size.width - 1)
        self._body = self._painter(size.width - 1, size.height - len(self._foot))

    def _in_sight(self, height: int) -> list[tuple[Text, str]]:
        """Each row's text, and the scroll mark beside it."""
        room = max(height - len(self._foot), 1)
        hidden = max(len(self._body) - room, 0)
        self._top = hidden if self.follows else max(0, min(self._top, hidden))
        rows = self._body[self._top : self._top + room]
        rows += [Text()] * (room - len(rows)) + self._foot
        length = max(1, room * room // len(self._body)) if hidden else 0
        start = round((room - length) * self._top / hidden) if hidden else 0
        marks = ["▐" if start <= y < start + length else " " for y in range(len(rows))]
        if self._top < hidden:
            marks[room - 1] = "▼"
        return list(zip(rows, marks, strict=True))

    def _repaint(self) -> None:
        width, height = self.size
        before, self._shown = self._shown, self._in_sight(height)
        rows = enumerate(self._shown)
        if changed := [Region(0, y, width, 1) for y, row in rows if before[y : y + 1] != [row]]:
            self.refresh(*changed)


class Band(Panel):
    """A panel that is as tall as its lines. Only a new height costs a layout."""

    def __init__(
        self, painter: Callable[[int], Lines], span: Callable[[], int], *, id: str
    ) -> None:
        """`span` gives its width, which must be known before it is laid out."""
        super().__init__(lambda width, _: self._lines_for(width), id=id)
        self._source, self._span = painter, span
        self._latest: tuple[int, Lines] = (0, [])

    def redraw(self) -> None:
        width = self._span() - 2
        self._latest = width, self._source(width)
        if (height := len(self._latest[1])) != getattr(self.styles.height, "value", None):
            self.styles.height = height
        super().redraw()

    def _lines_for(self, width: int) -> Lines:
        return self._latest[1] if self._latest[0] == width else self._source(width)
