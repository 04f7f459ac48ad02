"""What opens over any step: a page to look up, the war plan, the log and the papers."""

from collections.abc import Callable, Mapping

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.sections import Section
from conflict_tui.conflict2026.play.war_plan import marked_path, open_step, paths_of, war_plans
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.conflict2026.widgets.event_lines import log_lines
from conflict_tui.conflict2026.widgets.lines import Lines, rule
from conflict_tui.conflict2026.widgets.newspaper import Newspaper
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import section_lines
from conflict_tui.ui.screens.dialogs import Dialog


class Popup(Dialog[None]):
    """As large as the window allows. The key that opened it closes it."""

    BINDINGS = [Binding("enter,n", "dismiss", show=False)]

    def __init__(self, context: StepContext, heading: str, key: str) -> None:
        super().__init__(f"Week {context.board.week} · {heading}")
        self.context, self._key = context, key

    def glossary(self) -> Mapping[str, str]:
        return glossary(self.context.scenario)

    def on_key(self, event: events.Key) -> None:
        if event.key == self._key:
            event.stop()
            self.dismiss()


class Page(Popup):
    """Sections to read."""

    def __init__(
        self, context: StepContext, heading: str, key: str, sections: list[Section]
    ) -> None:
        super().__init__(context, heading, key)
        self.sections = sections
        self.panel = Panel(
            lambda *size: section_lines(context, self.sections, *size), focusable=True
        )

    def body(self) -> ComposeResult:
        yield self.panel


class WarPlanPage(Page):
    HELP = """
        What your path needs, in order, and the same for the enemy's nearest. It reads only what
        both sides can see, so it does not count as advice.

        Your path is the nearest until you mark one. The mark is your secret, and binds you to
        nothing.
    """
    BINDINGS = [
        Binding("right,l", "mark(1)", "Mark another path", key_display="←→"),
        Binding("left,h", "mark(-1)", show=False),
        Binding("plus,equals_sign", "add_step", "Put the open step in your plan", key_display="+"),
    ]

    def __init__(
        self, context: StepContext, plan: PlanBuilder | None, add: Callable[[Order], None]
    ) -> None:
        super().__init__(context, "War plan", "w", war_plans(context, plan))
        self._plan, self._add = plan, add

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "add_step":
            return self._plan is not None and open_step(self.context, self._plan) is not None
        return action != "mark" or self.context.private

    def action_mark(self, step: int) -> None:
        """Goes round the player's paths, and through "the nearest"."""
        context, side = self.context, self.context.side
        ring = ["", *paths_of(context, side)]
        place = ring.index(marked_path(context, side) or "") + step
        context.local.mark_path(side, ring[place % len(ring)])
        self.sections = war_plans(context, self._plan)
        self.panel.rewind()
        self.refresh_bindings()

    def action_add_step(self) -> None:
        if self._plan and (order := open_step(self.context, self._plan)):
            self._add(order)
            self.dismiss()


class EventLog(Popup):
    HELP = "Everything that has happened so far, a week to a page, with every figure."
    BINDINGS = [
        Binding("left,h", "browse(-1)", "Earlier week", key_display="←"),
        Binding("right,l", "browse(1)", "Later week", key_display="→"),
    ]

    def __init__(self, context: StepContext) -> None:
        super().__init__(context, "Event log", "e")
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

    def body(self) -> ComposeResult:
        yield Newspaper(self.context)
