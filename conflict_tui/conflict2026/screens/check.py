"""Step 10: the victory check."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.play.pages import paths
from conflict_tui.conflict2026.play.results import by_traits
from conflict_tui.conflict2026.rules.events import WeekEnded
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.rules.victory import judge
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.text.event_log import describe_outcome
from conflict_tui.conflict2026.widgets.lines import Lines, centred, line, stacked
from conflict_tui.conflict2026.widgets.marks import side_name
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import entry_lines
from conflict_tui.ui.look import colours


class VictoryCheck(StepScreen):
    HELP = """
        All paths are checked at the end of each week. Most are won at once; some must hold
        at two checks in a row, which leaves one week to answer them.

        If both sides complete a path, this week's initiative wins. If neither does and both have
        a ceasefire offer standing, the war ends in a ceasefire.
    """
    BINDINGS = [
        Binding("n", "finish", "The ending"),
        Binding("n", "go_on", "End the week"),
    ]

    def compose_content(self) -> ComposeResult:
        for side in SIDES:
            panel = Panel(partial(self._paths, side), classes=f"panel {side}")
            panel.entitle(line(side_name(self.context, side), "'s paths"))
            yield self.track(panel)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "finish":
            return (
                judge(self.context.scenario, self.context.board, self.context.board.tracks)
                is not None
            )
        return super().check_action(action, parameters)

    def action_finish(self) -> None:
        self.action_go_on()

    def status(self, width: int) -> Lines:
        verdict = (f"Nobody has won. The war goes into week {self.context.board.week + 1}.", "bold")
        fired = by_traits(self.context, self.context.own_event(WeekEnded).changes)
        told = [row for each in fired for row in entry_lines(self.context, each, width)]
        return told + (
            self.outcome_banner(width) or [*super().status(width), centred(verdict, width)]
        )

    def outcome_banner(self, width: int) -> Lines:
        """Nothing while the war goes on."""
        scenario, board = self.context.scenario, self.context.board
        if (outcome := judge(scenario, board, board.tracks)) is None:
            return []
        words = describe_outcome(scenario, outcome)
        return [line((words.center(width), f"bold reverse {colours().side(outcome.winner)}"))]

    def _paths(self, side: str, width: int, height: int) -> Lines:
        entries = paths(self.context, side)
        return stacked([entry_lines(self.context, each, width) for each in entries], height)
