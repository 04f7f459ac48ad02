"""Draws a screen by sending the terminal only what differs from what it already shows.

Textual lays the widgets out, and draws those that are not a `LineWidget`. Its compositor would
also draw the widgets that others cover, and send whole rows.
Test: test_painter.py. Benchmark: processor.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from attrs import frozen
from rich.console import Console
from textual._compositor import CompositorUpdate
from textual._context import visible_screen_stack
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

from conflict_tui.ui.textual_patches.line_widget import LineWidget
from conflict_tui.ui.textual_patches.runs import UNEVEN, Line, cropped, line_of, width_of

Span = tuple[int, int, int]
"""A row, its first column, and the column after its last."""
Layout = dict[Widget, tuple[Region, Region]]
"""Each widget's region and clip, from the front to the back."""


@frozen
class Frame(CompositorUpdate):
    """Text for the terminal, in the form that Textual's `App` writes."""

    text: str

    def render_segments(self, console: Console) -> str:
        return self.text


class _Exposed(NamedTuple):
    """A widget, and the spans of it that nothing covers."""

    widget: Widget
    region: Region
    visible: Region
    spans: list[Span]


class Painter:
    def __init__(self) -> None:
        self.shown: dict[Span, Line] = {}
        """What the terminal shows."""
        self._layout: Layout = {}
        self._exposed: list[_Exposed] = []
        self._drawn: dict[Widget, list[Line]] = {}
        self._uneven_rows: set[int] = set()

    def forget(self) -> None:
        """The terminal has lost its picture, so the next frame is whole."""
        self.shown, self._layout = {}, {}

    def frame(self, screen: Screen[Any], encode: Callable[[Line, int], str]) -> Frame | None:
        compositor = screen._compositor
        dirty, compositor._dirty_regions = compositor._dirty_regions, set()
        if (layout := compositor.visible_widgets) is not self._layout:
            self._layout, self._drawn = layout, {}
            self._exposed = _exposed(layout, compositor.size.region)
            spans = (span for each in self._exposed for span in each.spans)
            self.shown = {span: self.shown[span] for span in spans if span in self.shown}
        changes: dict[tuple[int, int], Line] = {}
        for widget, region, visible, exposed_spans in self._exposed:
            if isinstance(widget, LineWidget):
                lines, area = widget.whole_lines(region.size), region
            elif widget in self._drawn and not any(map(visible.overlaps, dirty)):
                continue
            else:
                visible_screen_stack.set(screen.app._background_screens)
                strips = widget.render_lines(visible.translate(-region.offset))
                lines, area = [line_of(strip) for strip in strips], visible
            if lines is not self._drawn.get(widget):
                self._drawn[widget] = lines
                changes.update(self._changes(lines, area, exposed_spans))
        # Uneven text may spill over its neighbours, so its rows are sent whole from then on.
        if rows := self._uneven_rows.intersection(y for y, _ in changes):
            changes = {place: line for place, line in changes.items() if place[0] not in rows}
            changes |= {span[:2]: line for span, line in self.shown.items() if span[0] in rows}
        parts = (f"\x1b[{y + 1};{x + 1}H{encode(changes[y, x], x)}" for y, x in sorted(changes))
        return Frame("".join(parts) + "\x1b[0m") if changes else None

    def _changes(
        self, lines: list[Line], area: Region, spans: list[Span]
    ) -> Iterator[tuple[tuple[int, int], Line]]:
        """Each by the row and column at which it begins."""
        for span in spans:
            y, start, end = span
            line = lines[y - area.y]
            if end - start != area.width:
                line = cropped(line, start - area.x, end - area.x)
            if (before := self.shown.get(span)) != line:
                self.shown[span] = line
                first, last = _differing(before or [], line)
                if UNEVEN.search("".join([text for text, _ in line[first:last]])):
                    self._uneven_rows.add(y)
                yield (y, start + width_of(line[:first])), line[first:last]


def _differing(before: Line, now: Line) -> tuple[int, int]:
    """The slice of `now` that is left without the runs that both lines begin and end with."""
    first, common, shorter = 0, 0, min(len(before), len(now))
    while first < shorter and before[first] == now[first]:
        first += 1
    while first + common < shorter and before[-1 - common] == now[-1 - common]:
        common += 1
    return first, len(now) - common


def _exposed(layout: Layout, window: Region) -> list[_Exposed]:
    widgets = [
        _Exposed(widget, region, region.intersection(clip).intersection(window), [])
        for widget, (region, clip) in layout.items()
    ]
    boxes = [(*each.visible.corners, each.spans) for each in widgets if each.visible.area]
    # Between two neighbouring edges, every row is shared out alike.
    for top, bottom in pairwise(sorted({y for box in boxes for y in (box[1], box[3])})):
        free = [(0, window.width)]
        for left, first, right, last, spans in boxes:
            if free and first <= top < last:
                for start, end in free:
                    if (start := max(start, left)) < (end := min(end, right)):
                        spans += [(y, start, end) for y in range(top, bottom)]
                rest = (((a, min(b, left)), (max(a, right), b)) for a, b in free)
                free = [(start, end) for pair in rest for start, end in pair if start < end]
    return [each for each in widgets if each.spans]
