"""The two lines above a replay: its pages, and its weeks. Both can be clicked."""

from collections.abc import Callable, Mapping, Sequence

from rich.text import Text
from textual import events
from textual.widget import Widget

from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.charts import column_of, week_at


class Timeline(Widget):
    def __init__(self, weeks: int, go_to: Callable[[int], None]) -> None:
        super().__init__()
        self._go_to = go_to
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
        ticks = range(1, self._weeks + 1) if 3 * self._weeks <= width else ()
        marks = {column_of(week, width, self._weeks): ("·", palette.muted) for week in ticks}
        for week, side in self._turns.items():
            marks[column_of(week, width, self._weeks)] = "◆", palette.side(side)
        marks[here] = "█", palette.accent
        rail = ("━", palette.muted), ("─", palette.line)
        return Text.assemble(*(marks.get(column, rail[column > here]) for column in range(width)))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            self._go_to(week_at(offset.x, self.size.width, self._weeks))


class PageTabs(Widget):
    """The title on the left, and the numbered pages on the right."""

    def __init__(self, open_page: Callable[[str], None]) -> None:
        super().__init__()
        self._open_page, self._title, self._page = open_page, "", ""
        self._pages: Sequence[str] = ()

    def show(self, title: str, pages: Sequence[str], page: str) -> None:
        self._title, self._pages, self._page = title, pages, page
        self.refresh()

    def render(self) -> Text:
        palette, tabs = colours(), Text()
        lit = f"bold {palette.text} on {palette.cursor}"
        for number, page in enumerate(self._pages, 1):
            style = lit if page == self._page else palette.muted
            tabs.append(Text.assemble((f" {number} ", palette.accent), f"{page} ", style=style))
        title = Text.assemble(("REPLAY", f"bold {palette.accent}"), "  ", (self._title, "bold"))
        title.truncate(max(1, self.size.width - tabs.cell_len), overflow="ellipsis", pad=True)
        return title + tabs

    def on_click(self, event: events.Click) -> None:
        from_right = self.size.width - (event.x - self.gutter.left)
        for page in reversed(self._pages):
            width = len(f" 1 {page} ")
            if 0 < from_right <= width:
                self._open_page(page)
            from_right -= width
