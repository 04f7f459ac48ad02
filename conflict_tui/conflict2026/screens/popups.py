"""What opens over any step: the victory paths, the threats, the deal, the log and the papers."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from conflict_tui.conflict2026.play.briefing import briefing, the_deal
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.events import WeekEnded
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.widgets import tracks
from conflict_tui.conflict2026.widgets.event_lines import log_lines
from conflict_tui.conflict2026.widgets.lines import Lines, aired, line, rule, wrapped
from conflict_tui.conflict2026.widgets.marks import seat_name
from conflict_tui.conflict2026.widgets.newspaper import Newspaper
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.warnings import section_lines
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.dialogs import Dialog

_TALL = 32


class Popup(Dialog[None]):
    """As large as the window allows. Closing it returns to the step as it was."""

    HEADING: ClassVar[str]
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,n", "dismiss", show=False)]

    def __init__(self, context: StepContext) -> None:
        super().__init__(f"Week {context.board.week} · {self.HEADING}")
        self.context = context


class VictoryPanel(Popup):
    HELP = """
        Each side has four ways to win, checked at the end of every week. Some must hold at two
        checks in a row. If both sides complete a path at one check, that week's initiative wins.

        If neither has won and both have a ceasefire offer standing, the war ends there.
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("v", "dismiss", show=False)]
    HEADING = "Victory paths"

    def body(self) -> ComposeResult:
        yield Panel(self._lines, focusable=True)

    def _lines(self, width: int, height: int) -> Lines:
        context, checks = self.context, self.context.history(WeekEnded)
        when = f"at the check of week {checks[-1].week}" if checks else "before the first check"
        blocks = []
        for side in SIDES:
            blocks.append([rule(line(seat_name(context, side), " wins by"), width, when)])
            for key in tracks.paths_of(context, side):
                blocks[-1] += tracks.conditions(context, key, width, advice=height >= _TALL)
        ties = "Initiative settles a tie. Two standing ceasefire offers end the war."
        return aired([*blocks, wrapped((ties, colours().muted), width)], height)


class ThreatsPanel(Popup):
    HELP = """
        A package is one of the costly actions that win wars. Stock and buildings are public, so
        both sides can see which packages are ready, and with how much to spare.

        An order is paid for when it runs. If an earlier order of the opponent has taken its stock
        or idled its building, it is foiled. So keep a margin, win the bid, or launch first.
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f", "dismiss", show=False)]
    HEADING = "Threats and requests"

    def body(self) -> ComposeResult:
        sections = briefing(self.context)
        yield Panel(lambda *size: section_lines(sections, *size), focusable=True)


class DealPanel(Popup):
    HELP = """
        This game's circumstances, both sides' cabinets, and any handicaps. Every figure on the
        screens and in the rules reference already counts them.
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("d", "dismiss", show=False)]
    HEADING = "The deal"

    def body(self) -> ComposeResult:
        sections = the_deal(self.context)
        yield Panel(lambda *size: section_lines(sections, *size), focusable=True)


class EventLog(Popup):
    HELP = "Everything that has happened so far, a week to a page, with every figure."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "browse(-1)", "Earlier week", key_display="←"),
        Binding("right,l", "browse(1)", "Later week", key_display="→"),
        Binding("e", "dismiss", show=False),
    ]
    HEADING = "Event log"

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._week = context.board.week
        self._pages = Panel(self._lines, focusable=True)
        self._pages.follows = True

    def body(self) -> ComposeResult:
        yield self._pages

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "browse":
            return True
        return self._week > 1 if parameters == (-1,) else self._week < self.context.board.week

    def action_browse(self, step: int) -> None:
        self._week += step
        self._pages.follows = False
        self._pages.rewind()
        self.refresh_bindings()

    def _lines(self, width: int, _: int) -> Lines:
        """The present week has the one before it above, as it may hardly have begun."""
        latest, lines = self.context.board.week, []
        for week in range(max(1, self._week - (self._week == latest)), self._week + 1):
            events = [event for event in self.context.events if event.week == week]
            lines += [rule(f"Week {week}", width), *log_lines(self.context, events, width)]
        return lines


class BackIssues(Popup):
    HELP = "Every issue of the paper so far. Each reports the week before it."
    BINDINGS: ClassVar[list[BindingType]] = [Binding("b", "dismiss", show=False)]
    HEADING = "Back issues"

    def body(self) -> ComposeResult:
        yield Newspaper(self.context)
