"""The short steps that are only read: the news, the draft's end, the crisis and the check."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.map.widget import WarMap
from conflict_tui.conflict2026.play import reports
from conflict_tui.conflict2026.play.brisk import RESULTS_TITLE
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.pages import at_the_check
from conflict_tui.conflict2026.play.preparation import market, week_opening
from conflict_tui.conflict2026.play.sections import Section
from conflict_tui.conflict2026.rules.state import Outcome
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.rules.victory import judge
from conflict_tui.conflict2026.screens.draft import DraftScreen
from conflict_tui.conflict2026.screens.step_screen import ReadingScreen, StepScreen
from conflict_tui.conflict2026.text.event_log import describe_outcome
from conflict_tui.conflict2026.widgets.lines import Lines, line
from conflict_tui.conflict2026.widgets.sections import announced, ink, section_lines

_BESIDE_THE_MAP = 6


class NewsScreen(ReadingScreen):
    HELP = """
        The paper reports last week's most telling events. A crisis always leads. The weather
        changes nothing.

        Both sides have now been paid: {budget} by the state of their {economy}, and whatever
        their staffed buildings and controlled arenas yield. Damaged sites have mended a little.
        Indexes never mend by themselves.
    """
    BRIEFING = "This week"

    def status(self, width: int) -> Lines:
        """In a small window the opening edition, which is the longest, needs every line."""
        shown = not self.map_area.display and self.context.board.week > 1
        opening = Section("", week_opening(self.context) * shown)
        return super().status(width) + section_lines([opening], width)

    def briefing_sections(self, context: StepContext) -> list[Section]:
        return [Section("", week_opening(context)), market(context)]


class DraftResults(StepScreen):
    """For a seat that had no pick of its own."""

    HELP = DraftScreen.HELP

    def compose_content(self) -> ComposeResult:
        yield self.page("The market is empty", lambda c: reports.log(c, c.picks), "", announced)


class CrisisScreen(StepScreen):
    HELP = """
        Once a week a crisis may break. Its chance grows with escalation and with the risky
        actions of both sides and their allies, up to a limit.

        It tends to fall on the side that ran more risk, and to fit what that side did: strikes
        bring civilian harm or exposed shipments, covert work brings leaks and blowback, and
        pressure brings protest. The loss is immediate, and only your own actions can mend it.
    """

    def compose_content(self) -> ComposeResult:
        yield self.page("The roll", reports.crisis, layout=announced)
        yield self.page("Why", reports.crisis_odds, "sidebar")


class VictoryCheck(StepScreen):
    HELP = """
        All paths are checked at the end of each week. Most are won at once; some must hold
        at two checks in a row, which leaves one week to answer them. v gives every path's terms.

        If both sides complete a path, this week's initiative wins. If neither does and both have
        a ceasefire offer standing, the war ends in a ceasefire.
    """
    BINDINGS = [Binding("n", "end_the_war", "The ending"), Binding("n", "go_on", "End the week")]

    @property
    def verdict(self) -> Outcome | None:
        return judge(self.context.scenario, self.context.board, self.context.board.tracks)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "end_the_war":
            return self.verdict is not None
        return super().check_action(action, parameters)

    def action_end_the_war(self) -> None:
        self.action_go_on()

    def compose_content(self) -> ComposeResult:
        for side in SIDES:
            title = f"{self.context.scenario.name_of(side)}'s paths"
            yield self.page(title, partial(at_the_check, side=side), side)

    def status(self, width: int) -> Lines:
        if (outcome := self.verdict) is None:
            return super().status(width) + self.news(width)
        words = describe_outcome(self.context.scenario, outcome).center(width)
        return [line((words, f"bold reverse {ink(outcome.winner or 'neutral')}"))]

    def news(self, width: int) -> Lines:
        return section_lines(reports.digest(self.context), width)


class WeekResults(VictoryCheck):
    """The brisk pace's one page."""

    NAME = RESULTS_TITLE
    HELP = """
        Both plans, the side actors, the crisis and the victory check, with what mattered in its
        order. The map shows the week's attacks.

        e lists everything, and v shows all the paths.
        p goes back to a screen for each phase.
    """

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._small_map = WarMap(context.scenario)
        self.main = self._digest = self.page("What mattered", reports.digest)

    def compose_content(self) -> ComposeResult:
        yield from (self._digest, self._small_map)

    def prepare(self) -> None:
        self._small_map.show(self.context.board, self.context.week_events)

    def fit_to_window(self) -> None:
        """In a small window a map stands beside the list, if that is short and has attacks."""
        super().fit_to_window()
        short = len(reports.digest(self.context)[0].entries) <= _BESIDE_THE_MAP
        self._small_map.display = not self.map_fits and short and bool(self._small_map.attacks)

    def news(self, width: int) -> Lines:
        return []
