"""A widget that gives its lines to the `Painter` directly.

Textual would send three messages for each change, and build four strips for each line.
Benchmark: processor.
"""

from typing import NamedTuple, Self

from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from conflict_tui.ui.textual_patches.runs import Line, line_of, strip_of


class _Surround(NamedTuple):
    """The border and padding, as Textual draws them."""

    outer: Size
    inner: Size
    base: Style
    above: list[Line]
    left: Line
    right: Line
    below: list[Line]


class LineWidget(Widget):
    """Subclasses write `paint`, and call `repaint` when its result would differ."""

    ALLOW_SELECT = False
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

    def forget_lines(self) -> None:
        """Frees memory while the widget's screen is out of use."""
        self._whole = None

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """Textual calls it for a new style or title."""
        self._surround = self._whole = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def whole_lines(self, outer: Size) -> list[Line]:
        """With the border. It is the same list for as long as nothing has changed."""
        if self._surround is None or self._surround.outer != outer:
            self._surround, self._whole = self._draw_surround(outer), None
        if self._whole is None:
            _, inner, base, above, left, right, below = self._surround
            lines = self.paint(inner, base) if inner.area else [[]] * inner.height
            if left or right:
                lines = [left + line + right for line in lines]
            if self._surround is None:  # `paint` has set a new title.
                self._surround = self._draw_surround(outer)
                above, below = self._surround.above, self._surround.below
            self._whole = above + lines + below
        return self._whole

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks in order to find the style under the mouse, and to dim behind a dialog."""
        lines = self.whole_lines(self.region.size)[crop.y : crop.bottom]
        strips = [strip_of(line).crop(crop.x, crop.right) for line in lines]
        for line_filter in self.get_line_filters():
            strips = [strip.apply_filter(line_filter, self.styles.background) for strip in strips]
        return strips

    def render_line(self, y: int) -> Strip:
        return Strip([], 0)

    def _draw_surround(self, outer: Size) -> _Surround:
        top, right, bottom, left = gutter = self.styles.gutter
        width, height = outer
        inner = Size(max(width - gutter.width, 0), max(height - gutter.height, 0))

        def rows(y: int, count: int) -> list[Strip]:
            return Widget.render_lines(self, Region(0, y, width, count)) if count else []

        (middle,) = rows(top, 1) if left or right else (Strip([], 0),)
        return _Surround(
            outer,
            inner,
            self.rich_style,
            [line_of(strip) for strip in rows(0, top)],
            line_of(middle.crop(0, left)),
            line_of(middle.crop(width - right, width)),
            [line_of(strip) for strip in rows(height - bottom, bottom)],
        )
