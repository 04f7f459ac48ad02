"""A side's card, with its Status, Buildings and Relations views."""

from collections.abc import Iterable

from rich.text import Text
from textual import events

from conflict_tui.conflict2026.play import cards
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.widgets.lines import Lines, line
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import phrase, section_lines
from conflict_tui.ui.look import colours

VIEWS = ("Status", "Buildings", "Relations")


class Card(Panel):
    only_to_read = False

    def __init__(self, context: StepContext, side: str) -> None:
        super().__init__(self._lines, classes=f"panel {side}")
        self.side, self.view, self.context = side, "", context
        self._left: cards.Stock | None = None

    @property
    def following(self) -> str:
        return VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)]

    def open(self, context: StepContext, view: str) -> None:
        self.show(context)
        self.entitle(phrase(context.seat(self.side)))
        self.turn_to(view)

    def show(self, context: StepContext, left: cards.Stock | None = None) -> None:
        """`left` is the stock that a plan in the making would leave."""
        self.context, self._left = context, left
        self.redraw()

    def turn_to(self, view: str) -> None:
        if view != self.view:
            self.view, self.border_subtitle = view, tabs(VIEWS, view)
        self.rewind()

    def on_click(self, event: events.Click) -> None:
        """A click on a tab opens it, and one anywhere else opens the next."""
        self.turn_to(event.style.meta.get("tab") or self.following)

    def _lines(self, width: int, height: int) -> Lines:
        sections = cards.view(self.context, self.side, self.view, self._left)
        return section_lines(sections, width, height)


def tabs(names: Iterable[str], chosen: str) -> Text:
    """A click on one carries its name, as `tab`."""
    lit, found = f"bold underline {colours().accent}", []
    for name in names:
        found.append(line((name, lit if name == chosen else colours().muted)))
        found[-1].apply_meta({"tab": name})
    return Text(" ").join(found)
