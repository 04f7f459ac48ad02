"""Step 1: the weekly news, and the week's income."""

from textual.app import ComposeResult
from textual.widget import Widget

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.events import WeekBegan
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.screens.step_screen import ReadingScreen
from conflict_tui.conflict2026.text.changes import describe_change, notable
from conflict_tui.conflict2026.widgets import status_lines
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    aired,
    flowed,
    labelled,
    line,
    rule,
    wrapped,
)
from conflict_tui.conflict2026.widgets.marks import side_name
from conflict_tui.conflict2026.widgets.newspaper import Newspaper
from conflict_tui.conflict2026.widgets.specialists import market_lines
from conflict_tui.ui.look import colours


class NewsScreen(ReadingScreen):
    HELP = """
        The paper reports last week's most telling events. A crisis always leads. The weather
        changes nothing.

        Both sides have now been paid: {budget} by the state of their {economy}, and whatever
        their staffed buildings and controlled arenas yield. Damaged sites have mended a little.
        Indexes never mend by themselves.
    """

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._paper = Newspaper(context)
        self.briefing.entitle("This week")

    def compose_content(self) -> ComposeResult:
        yield self._paper

    def first_focus(self) -> Widget:
        return self._paper

    def prepare(self) -> None:
        self._paper.open(self.context)

    def status(self, width: int) -> Lines:
        """In a small window the opening edition, which is the longest, needs every line."""
        context, lines = self.context, super().status(width)
        if self.map_area.display:
            return lines
        if context.board.week == 1 and not status_lines.under_way(context):
            return lines[1:]
        return lines + status_lines.income(context, width)

    def briefing_lines(self, width: int, height: int) -> Lines:
        context, palette = self.context, colours()
        paid = [rule("Income", width)]
        for side in SIDES:
            gains = [
                line((f"+{amount} ", f"bold {palette.good}"), context.scenario.name_of(resource))
                for resource, amount in status_lines.paid_this_week(context, side).items()
            ]
            rows = flowed(gains or [("nothing", palette.muted)], width - 8, "  ")
            paid += labelled(side_name(context, side), rows, 8)
        market = [rule("Specialists for hire", width), *market_lines(context, width)]
        others = [
            row
            for change in notable(context.own_event(WeekBegan).changes)
            if change.kind != "stock"
            for row in wrapped((describe_change(context.scenario, change), palette.muted), width, 2)
        ]
        return aired([paid, market, [rule("Meanwhile", width), *others] if others else []], height)
