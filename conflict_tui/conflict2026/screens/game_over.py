"""The ending's front page, and the way to the review and the replay."""

from attrs import evolve
from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.ending import Ending, closing, endings
from conflict_tui.conflict2026.play.pages import paths
from conflict_tui.conflict2026.play.sections import Section
from conflict_tui.conflict2026.rules.events import GameEnded
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.screens.step_screen import ReadingScreen, StepScreen
from conflict_tui.conflict2026.text.event_log import describe_outcome
from conflict_tui.conflict2026.text.wording import counted
from conflict_tui.conflict2026.widgets.lines import Lines, centred, line
from conflict_tui.conflict2026.widgets.marks import keycap
from conflict_tui.core.errors import ConflictError
from conflict_tui.ui.look import colours


class GameOver(ReadingScreen):
    HELP = """
        s turns between the front page and the closing speeches, with your score.

        The review charts the chance of winning, tells luck from play, and shows your costliest
        decisions. The replay steps through every week with both sides' secrets revealed.
    """
    BRIEFING = "At the last check"
    BINDINGS = [
        Binding("s", "speeches", "Speeches"),
        Binding("n", "speeches(True)", show=False),
        Binding("enter", "look_back(True)", "Review"),
        Binding("d", "look_back(True)", show=False),
        Binding("r", "look_back(False)", "Replay"),
        Binding("m", "map", "Map", show=False),
        Binding("c", "cards", "Cards", show=False),
        Binding("e", "log", "Events", show=False),
        Binding("escape", "dismiss", "Leave"),
        Binding("q", "app.quit", "Quit"),
    ]
    # A run of presses of n stops here, rather than carrying on into the menu.
    DISABLED = StepScreen.DISABLED | {"go_on"}

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._endings: list[Ending] = []
        self._speeches = self.page("", lambda _: closing(self._endings), "column")
        self._speeches.can_focus = True

    def compose_content(self) -> ComposeResult:
        yield from (self.paper, self._speeches)

    def prepare(self) -> None:
        super().prepare()
        self._endings = endings(self.context)
        self.paper.display, self._speeches.display = True, False

    def status(self, width: int) -> Lines:
        context, end = self.context, self.context.own_event(GameEnded)
        outcome = describe_outcome(context.scenario, end)
        words = f"{outcome} after {counted(end.week, 'week')}"
        if context.you and end.winner:
            words = f"{'VICTORY' if end.winner == context.you else 'DEFEAT'} · {words}"
        banner = line((words.center(width), f"bold reverse {colours().side(end.winner)}"))
        if not context.you:
            return [banner]
        score = (self._endings[0].headline, f"bold {colours().accent}")
        return [banner, centred(line(score, "   ", keycap("s", "Score and speeches")), width)]

    def briefing_sections(self, context: StepContext) -> list[Section]:
        name, players = context.scenario.name_of, context.snapshot.players
        return [
            Section(
                name(side),
                [evolve(each, details=()) for each in paths(context, side)],
                f"doctrine: {name(players[side].doctrine)}" if players[side].doctrine else "",
            )
            for side in SIDES
        ]

    def action_speeches(self, stay: bool = False) -> None:
        """Turns to the speeches, or back from them unless told to stay."""
        speeches = stay or not self._speeches.display
        self.paper.display, self._speeches.display = not speeches, speeches
        self.set_focus(self._speeches if speeches else self.paper)

    async def action_look_back(self, debrief: bool) -> None:
        from conflict_tui.conflict2026.replay.screen import ReplayScreen

        try:
            transcript = await self.shell.clients[0].transcript()
            self.app.push_screen(ReplayScreen(transcript, debrief=debrief, seat=self.context.you))
        except ConflictError as error:
            self.warn(str(error))
