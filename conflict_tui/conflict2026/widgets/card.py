"""A side's card, with its Status, Buildings and Relations views."""

from collections.abc import Mapping

from attrs import evolve
from rich.text import Text
from textual import events

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.decisions import Staffing
from conflict_tui.conflict2026.rules.staffing import restaffed
from conflict_tui.conflict2026.widgets import card_views
from conflict_tui.conflict2026.widgets.lines import Lines, line
from conflict_tui.conflict2026.widgets.marks import seat_name
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.ui.look import colours

VIEWS = ("Status", "Buildings", "Relations")
_TABS_AT = 3
"""The column at which a border's label starts."""


class Card(Panel):
    only_to_read = False

    def __init__(self, context: StepContext, side: str) -> None:
        super().__init__(self._lines, classes=f"panel {side}")
        self.side = side
        self.view = ""
        self.context = context
        self._left: Mapping[str, int] | None = None

    @property
    def following(self) -> str:
        return VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)]

    def open(self, context: StepContext, view: str) -> None:
        self.context, self._left = context, None
        self.entitle(seat_name(context, self.side))
        self.turn_to(view)

    def show(self, context: StepContext) -> None:
        """Follows the board, unless it is showing a decision in the making."""
        if context.page.task != "decide":
            self.context = context
            self.redraw()

    def show_left(self, stock: Mapping[str, int]) -> None:
        """Marks what a plan would leave."""
        self._left = stock
        self.redraw()

    def show_staffing(self, staffing: Staffing) -> None:
        context = self.context
        board = restaffed(context.board, {self.side: staffing})
        self.context = evolve(context, page=evolve(context.page, board=board))
        self.redraw()

    def turn_to(self, view: str) -> None:
        if view != self.view:
            self.view = view
            self.border_subtitle = tabs(VIEWS, view, " ")
        self.rewind()

    def on_click(self, event: events.Click) -> None:
        """A click on a tab opens it, and one anywhere else opens the next."""
        on_tabs = event.y == self.outer_size.height - 1
        tab = tab_at(VIEWS, event.x - _TABS_AT, " ") if on_tabs else None
        self.turn_to(tab or self.following)

    def _lines(self, width: int, height: int) -> Lines:
        context, side = self.context, self.side
        if self.view == "Buildings":
            return card_views.buildings(context, side, width, height)
        if self.view == "Relations":
            return card_views.relations(context, side, width, height)
        return card_views.status(context, side, width, height, self._left)


def tabs(names: tuple[str, ...], chosen: str, gap: str) -> Text:
    palette = colours()
    lit = f"bold underline {palette.accent}"
    return Text(gap).join(line((name, lit if name == chosen else palette.muted)) for name in names)


def tab_at(names: tuple[str, ...], x: int, gap: str) -> str | None:
    for name in names:
        if 0 <= x < len(name):
            return name
        x -= len(name) + len(gap)
    return None
