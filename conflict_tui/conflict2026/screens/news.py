"""Step 1: the weekly news, and the week's income."""

from textual.app import ComposeResult
from textual.widget import Widget

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.preparation import market, week_opening
from conflict_tui.conflict2026.play.sections import Section
from conflict_tui.conflict2026.screens.step_screen import ReadingScreen
from conflict_tui.conflict2026.widgets import status_lines
from conflict_tui.conflict2026.widgets.lines import Lines
from conflict_tui.conflict2026.widgets.newspaper import Newspaper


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
        income = [] if self.map_area.display else status_lines.income(self.context, width)
        return super().status(width) + income

    def briefing_sections(self, context: StepContext) -> list[Section]:
        income, meanwhile = week_opening(context)
        return [income, market(context), meanwhile]
