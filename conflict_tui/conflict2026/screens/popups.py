"""What can be opened over any step: the Victory panel, the event log and the back issues."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from conflict_tui.conflict2026.rules.events import WeekEnded
from conflict_tui.conflict2026.rules.scenario import SIDES
from conflict_tui.conflict2026.screens.step_context import StepContext
from conflict_tui.conflict2026.widgets import tracks
from conflict_tui.conflict2026.widgets.event_lines import log_lines
from conflict_tui.conflict2026.widgets.lines import Lines, aired, line, rule, wrapped
from conflict_tui.conflict2026.widgets.marks import seat_name
from conflict_tui.conflict2026.widgets.newspaper import Newspaper
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.dialogs import Dialog

_TALL = 32


class Popup(Dialog[None]):
    """As large as the window allows. Closing it returns to the step as it was."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,n", "dismiss", show=False)]

    def __init__(self, title: str, scene: StepContext) -> None:
        super().__init__(f"Week {scene.board.week} · {title}")
        self.scene = scene


class VictoryPanel(Popup):
    HELP = """
        Each side has four ways to win, checked at the end of every week. Some must hold at two
        checks in a row. If both sides complete a path at one check, that week's initiative wins.

        If neither has won and both have a ceasefire offer standing, the war ends there.
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("v", "dismiss", show=False)]

    def __init__(self, scene: StepContext) -> None:
        super().__init__("Victory paths", scene)

    def body(self) -> ComposeResult:
        yield Panel(self._lines, focusable=True)

    def _lines(self, width: int, height: int) -> Lines:
        scene, checks = self.scene, self.scene.history(WeekEnded)
        when = f"at the check of week {checks[-1].week}" if checks else "before the first check"
        blocks = []
        for side in SIDES:
            blocks.append([rule(line(seat_name(scene, side), " wins by"), width, when)])
            for key in tracks.paths_of(scene, side):
                blocks[-1] += tracks.conditions(scene, key, width, advice=height >= _TALL)
        ties = "Initiative settles a tie. Two standing ceasefire offers end the war."
        return aired([*blocks, wrapped((ties, colours().muted), width)], height)


class EventLog(Popup):
    HELP = "Everything that has happened so far, a week to a page, with every figure."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "browse(-1)", "Earlier week", key_display="←"),
        Binding("right,l", "browse(1)", "Later week", key_display="→"),
        Binding("e", "dismiss", show=False),
    ]

    def __init__(self, scene: StepContext) -> None:
        super().__init__("Event log", scene)
        self._week = scene.board.week
        self._sheet = Panel(self._lines, focusable=True)
        self._sheet.follows = True

    def body(self) -> ComposeResult:
        yield self._sheet

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "browse":
            return True
        return self._week > 1 if parameters == (-1,) else self._week < self.scene.board.week

    def action_browse(self, step: int) -> None:
        self._week += step
        self._sheet.follows = False
        self._sheet.rewind()
        self.refresh_bindings()

    def _lines(self, width: int, _: int) -> Lines:
        """The present week has the one before it above, as it may hardly have begun."""
        latest, lines = self.scene.board.week, []
        for week in range(max(1, self._week - (self._week == latest)), self._week + 1):
            events = [event for event in self.scene.events if event.week == week]
            lines += [rule(f"Week {week}", width), *log_lines(self.scene, events, width)]
        return lines


class BackIssues(Popup):
    HELP = "Every issue of the paper so far. Each reports the week before it."
    BINDINGS: ClassVar[list[BindingType]] = [Binding("b", "dismiss", show=False)]

    def __init__(self, scene: StepContext) -> None:
        super().__init__("Back issues", scene)

    def body(self) -> ComposeResult:
        yield Newspaper(self.scene)
