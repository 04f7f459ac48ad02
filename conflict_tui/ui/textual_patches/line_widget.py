"""A widget that gives its lines to the `Painter` directly.

Textual would send three messages for each change, build four strips for each line, and draw the
whole widget again for a new title.
Test: test_painter.py. Benchmark: processor.
"""

from typing import Any, Self

from rich.style import Style
from rich.text import Text
from textual.cache import LRUCache
from textual.content import Content
from textual.events import Resize, Show
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget, _BorderTitle

from conflict_tui.ui.textual_patches.runs import Line, cropped, line_of, strip_of

_ROWS: LRUCache[object, Line] = LRUCache(512)
"""Of borders, by all that they depend on. Most screens have the same ones."""


class _Surround:
    """A widget's border and padding at one size and in one style, as Textual draws them."""

    def __init__(self, widget: Widget, outer: Size) -> None:
        self._widget, self.outer = widget, outer
        self._gutter = gutter = widget.styles.gutter
        self._backgrounds = widget.background_colors
        self.inner = Size(max(outer.width - gutter.width, 0), max(outer.height - gutter.height, 0))
        self.base = widget.rich_style
        middle = self._row(gutter.top) if gutter.width else []
        self._left = cropped(middle, 0, gutter.left)
        self._right = cropped(middle, outer.width - gutter.right, outer.width)
        self.edges: dict[str, list[Line]] = {}
        """The rows above and below the content, by the title that they carry."""

    def around(self, lines: list[Line]) -> list[Line]:
        height, left, right = self.outer.height, self._left, self._right
        above = self._edge("title", range(self._gutter.top))
        below = self._edge("subtitle", range(height - self._gutter.bottom, height))
        return above + ([left + line + right for line in lines] if left or right else lines) + below

    def _edge(self, kind: str, rows: range) -> list[Line]:
        if kind not in self.edges:
            label = None
            if rows and (words := getattr(self._widget, f"_border_{kind}")) is not None:
                style_for = getattr(self._widget, f"_get_{kind}_style_information")
                label = (words, *style_for(self._backgrounds[0]))
            self.edges[kind] = [self._row(y, label) for y in rows]
        return self.edges[kind]

    def _row(self, y: int, label: Any = None) -> Line:
        widget, styles = self._widget, self._widget.styles
        words = label and (label[0].plain, *label[0].spans, *label[1:])
        aligned = styles.border_title_align, styles.border_subtitle_align
        edges = min(y, self._gutter.top), min(self.outer.height - 1 - y, self._gutter.bottom)
        key = (
            self.outer.width,
            edges,
            styles.border,
            styles.padding,
            self._backgrounds,
            words,
            aligned,
        )
        if (row := _ROWS.get(key)) is None:
            widget._styles_cache._simple_strip = None
            strip = widget._styles_cache.render_line(
                *(styles, y, self.outer, self.inner, styles.padding, *self._backgrounds),
                *(lambda _: Strip([], 0), label, label, 1.0, widget.app.ansi_theme, False),
            )
            row = _ROWS[key] = line_of(strip)
        return row


class _Title(_BorderTitle):
    """Redraws only its own edge. A string is plain text, never markup."""

    def __set__(self, widget: Any, title: Text | Content | str | None) -> None:
        if isinstance(title, Text):
            title = Content.from_rich_text(title)
        words = None if title is None else (Content() + title).split()[0]
        before = getattr(widget, self._internal_name, None)
        setattr(widget, self._internal_name, words)
        same = words is before or (words and before and words.is_same(before))
        if widget._surround is not None and not same:
            widget._surround.edges.pop(self._internal_name.removeprefix("_border_"), None)
            widget.repaint()


class LineWidget(Widget):
    """Subclasses write `paint`, and call `repaint` when its result would differ."""

    ALLOW_SELECT = False
    border_title = _Title()
    border_subtitle = _Title()
    _surround: _Surround | None = None
    _whole: list[Line] | None = None

    def paint(self, size: Size, base: Style) -> list[Line]:
        """Exactly `size.height` lines of `size.width` cells. `base` is the stylesheet's style."""
        raise NotImplementedError

    def repaint(self) -> None:
        """However often it is called, `paint` runs once, and only when the widget is in sight."""
        if self._whole is not None and self.is_attached:
            screen = self.screen
            if screen.is_active:
                screen._compositor_refresh()
            elif screen.is_current:
                self.refresh()
        self._whole = None

    def check_message_enabled(self, message: Message) -> bool:
        """Each layout sends these, and few widgets have any use for them."""
        if isinstance(message, Resize | Show) and not hasattr(self, message.handler_name):
            return False
        return super().check_message_enabled(message)

    def forget_lines(self) -> None:
        """Frees memory while the widget's screen is out of use."""
        self._whole = None

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """Textual calls it for a new style, and for the focus."""
        self._surround = self._whole = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def whole_lines(self, outer: Size) -> list[Line]:
        """With the border. It is the same list for as long as nothing has changed."""
        surround = self._surround
        if surround is None or surround.outer != outer:
            surround = self._surround = _Surround(self, outer)
            self._whole = None
        if self._whole is None:
            size = surround.inner
            lines = self.paint(size, surround.base) if size.area else [[]] * size.height
            self._whole = surround.around(lines)
        return self._whole

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks in order to find the style under the mouse, and to dim behind a dialog."""
        lines = self.whole_lines(self.region.size)[crop.y : crop.bottom]
        return [strip_of(line).crop(crop.x, crop.right) for line in lines]
