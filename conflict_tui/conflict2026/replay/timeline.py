"""The two lines above a replay: its pages, and its weeks. Both can be clicked."""

from collections.abc import Mapping, Sequence

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.charts import column_of, week_at


class Timeline(Widget):
    class Chosen(Message):
        def __init__(self, week: int) -> None:
            super().__init__()
            self.week = week

    def __init__(self, weeks: int) -> None:
        super().__init__()
        self._weeks, self._week = weeks, 1
        self._turns: Mapping[int, str] = {}

    def mark(self, turns: Mapping[int, str]) -> None:
        """`turns` holds the weeks of the turning points, each with the side that it favoured."""
        self._turns = turns
        self.refresh()

    def show(self, week: int) -> None:
        self._week = week
        self.refresh()

    def render(self) -> Text:
        palette, width = colours(), self.size.width
        here = column_of(self._week, width, self._weeks)
        marks = {
            column_of(week, width, self._weeks): ("·", palette.muted) for week in self._ticks()
        }
        for week, side in self._turns.items():
            marks[column_of(week, width, self._weeks)] = "◆", palette.side(side)
        marks[here] = "█", palette.accent
        rail = ("━", palette.muted), ("─", palette.line)
        return Text.assemble(*(marks.get(column, rail[column > here]) for column in range(width)))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            self.post_message(self.Chosen(week_at(offset.x, self.size.width, self._weeks)))

    def _ticks(self) -> range:
        return range(1, self._weeks + 1) if 3 * self._weeks <= self.size.width else range(0)


class PageTabs(Widget):
    """The title on the left, and the numbered pages on the right."""

    class Chosen(Message):
        def __init__(self, page: str) -> None:
            super().__init__()
            self.page = page

    def __init__(self) -> None:
        super().__init__()
        self._title, self._page = "", ""
        self._pages: Sequence[str] = ()

    def show(self, title: str, pages: Sequence[str], page: str) -> None:
        self._title, self._pages, self._page = title, pages, page
        self.refresh()

    def render(self) -> Text:
        palette, tabs = colours(), Text()
        for number, page in enumerate(self._pages, 1):
            lit = (
                f"bold {palette.text} on {palette.cursor}" if page == self._page else palette.muted
            )
            tabs.append(Text.assemble((f" {number} ", palette.accent), f"{page} ", style=lit))
        title = Text.assemble(("REPLAY", f"bold {palette.accent}"), "  ", (self._title, "bold"))
        title.truncate(max(1, self.size.width - tabs.cell_len), overflow="ellipsis", pad=True)
        return title + tabs

    def on_click(self, event: events.Click) -> None:
        from_right = self.size.width - (event.x - self.gutter.left)
        for page in reversed(self._pages):
            width = len(f" 1 {page} ")
            if 0 < from_right <= width:
                self.post_message(self.Chosen(page))
            from_right -= width
