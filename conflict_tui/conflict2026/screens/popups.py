"""What opens over any step: a page to look up, the war plan, the log and the papers."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.play import cards
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.pages import arenas, buildings
from conflict_tui.conflict2026.play.reports import log
from conflict_tui.conflict2026.play.sections import Section
from conflict_tui.conflict2026.play.war_plan import marked_path, open_step, paths_of, war_plans
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.conflict2026.widgets.card import VIEWS, tabs
from conflict_tui.conflict2026.widgets.lines import Lines, beside
from conflict_tui.conflict2026.widgets.newspaper import Newspaper
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import phrase, section_lines
from conflict_tui.ui.screens.dialogs import Dialog


class Popup(Dialog[None]):
    """Sections to read, as large as the window allows. The key that opened it closes it."""

    BINDINGS = [Binding("enter,n", "dismiss", show=False)]

    def __init__(
        self, context: StepContext, heading: str, key: str, sections: Iterable[Section] = ()
    ) -> None:
        super().__init__(f"Week {context.board.week} · {heading}")
        self.context, self._key, self.sections = context, key, sections
        self.panel = Panel(self.lines, foot=self.foot, focusable=True)

    def body(self) -> ComposeResult:
        yield self.panel

    def lines(self, width: int, height: int) -> Lines:
        return section_lines(self.sections, width, height)

    def foot(self, width: int) -> Lines:
        return []

    def turned(self) -> None:
        """Shows another page from its top."""
        self.panel.follows = False
        self.panel.rewind()
        self.refresh_bindings()

    def glossary(self) -> Mapping[str, str]:
        return glossary(self.context.scenario)

    def on_key(self, event: events.Key) -> None:
        if event.key == self._key:
            event.stop()
            self.dismiss()


class WarPlanPage(Popup):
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
        self.turned()

    def action_add_step(self) -> None:
        if self._plan and (order := open_step(self.context, self._plan)):
            self._add(order)
            self.dismiss()


class CardsPage(Popup):
    HELP = """
        Status shows each side's indexes and stock, and what next week will pay if nothing
        changes. Arrows mark what has moved since the latest plans were carried out.

        Buildings is the whole tree: what the next level of each costs, needs and gives. Build
        with the Invest action.

        Relations decide how side actors treat you. Arenas (★) are won with influence, and pay
        their reward for as long as you control them.
    """
    BINDINGS = [
        Binding("right,l,tab", "turn(1)", "View", key_display="←→"),
        Binding("left,h,shift+tab", "turn(-1)", show=False),
    ]
    TABS = (*VIEWS, "Arenas")

    def __init__(self, context: StepContext, view: str) -> None:
        super().__init__(context, "Cards", "c")
        self._view = view

    def foot(self, width: int) -> Lines:
        return [tabs(self.TABS, self._view)]

    def on_click(self, event: events.Click) -> None:
        if tab := event.style.meta.get("tab"):
            self.action_turn(self.TABS.index(tab) - self.TABS.index(self._view))

    def action_turn(self, step: int) -> None:
        self._view = self.TABS[(self.TABS.index(self._view) + step) % len(self.TABS)]
        self.turned()

    def lines(self, width: int, height: int) -> Lines:
        context, half = self.context, (width - 3) // 2
        if self._view == "Arenas":
            return section_lines(arenas(context), width, height)
        if self._view == "Buildings":
            return section_lines([buildings(context, s) for s in context.sides], width, height)
        columns = [
            [phrase(context.seat(side)), *section_lines(sections, half, height - 1)]
            for side in SIDES
            for sections in [cards.view(context, side, self._view)]
        ]
        return beside(columns, half, "   ")


class EventLog(Popup):
    HELP = "Everything that has happened so far, a week to a page, with every figure."
    BINDINGS = [
        Binding("left,h", "browse(-1)", "Earlier week", key_display="←"),
        Binding("right,l", "browse(1)", "Later week", key_display="→"),
    ]

    def __init__(self, context: StepContext) -> None:
        super().__init__(context, "Event log", "e")
        self._week, self.panel.follows = context.board.week, True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "browse":
            return True
        return self._week > 1 if parameters == (-1,) else self._week < self.context.board.week

    def action_browse(self, step: int) -> None:
        self._week += step
        self.turned()

    def lines(self, width: int, height: int) -> Lines:
        """The present week has the one before it above, as it may hardly have begun."""
        weeks = range(max(1, self._week - (self._week == self.context.board.week)), self._week + 1)
        pages = (
            log(self.context, (e for e in self.context.events if e.week == week), f"Week {week}")
            for week in weeks
        )
        return section_lines(chain(*pages), width)


class BackIssues(Popup):
    HELP = "Every issue of the paper so far. Each reports the week before it."

    def body(self) -> ComposeResult:
        yield Newspaper(self.context)
