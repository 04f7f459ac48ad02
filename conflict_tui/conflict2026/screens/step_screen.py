"""The layout and the keys that every step's screen shares."""

from collections.abc import Callable, Iterable, Mapping
from inspect import cleandoc
from pathlib import Path
from typing import ClassVar

from attrs import evolve
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.geometry import Size
from textual.widget import Widget

from conflict_tui.conflict2026.map.screen import MapScreen
from conflict_tui.conflict2026.map.widget import WarMap
from conflict_tui.conflict2026.play import guide
from conflict_tui.conflict2026.play.briefing import briefing, headlines, the_deal
from conflict_tui.conflict2026.play.company import readiness
from conflict_tui.conflict2026.play.context import StepContext, WarSnapshot
from conflict_tui.conflict2026.play.pages import victory
from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.play.sections import Section
from conflict_tui.conflict2026.play.turn_loop import PlayerResigned
from conflict_tui.conflict2026.rules.decisions import Decision, Order
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.screens.popups import (
    BackIssues,
    CardsPage,
    EventLog,
    Popup,
    WarPlanPage,
)
from conflict_tui.conflict2026.text.event_log import STEP_NAMES
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.conflict2026.text.wording import own_words
from conflict_tui.conflict2026.widgets import status_lines
from conflict_tui.conflict2026.widgets.card import Card
from conflict_tui.conflict2026.widgets.lines import Lines, Words, labelled, line, wrapped
from conflict_tui.conflict2026.widgets.marks import with_keys_lit
from conflict_tui.conflict2026.widgets.newspaper import Newspaper
from conflict_tui.conflict2026.widgets.panel import LARGE, STYLES, AutoHeightPanel, Panel
from conflict_tui.conflict2026.widgets.sections import one_line, phrase, section_lines
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import ASKING, BaseScreen
from conflict_tui.ui.screens.dialogs import Confirm, GameMenu
from conflict_tui.ui.widgets.bars import KeyBar
from conflict_tui.ui.widgets.chooser import Choice
from conflict_tui.ui.widgets.late_container import LateContainer

Source = Callable[[StepContext], Iterable[Section]]
Layout = Callable[[Iterable[Section], int, int], Lines]
_PAGES = (
    Binding("v", "victory", "Victory", tooltip="Victory paths"),
    Binding("m", "map", "Map"),
    Binding("c", "cards", "Cards", tooltip="Cards, buildings and arenas"),
    Binding("f", "threats", "Threats"),
    Binding("e", "log", "Events", tooltip="Event log"),
    Binding("w", "war_plan", "War plan", show=False),
    Binding("d", "deal", "Councils and deal", show=False),
    Binding("b", "back_issues", "Back issues", show=False),
    Binding("p", "pace", "Brisk pace on or off", show=False),
)
"""The game menu lists them too."""
_TALL = 42
"""A narrower window of this height still has room for the map, as has a wide and low one."""


class StepScreen(BaseScreen[Decision | PlayerResigned | None]):
    """A step's screen. It is kept and opened again each week, so `prepare` must reset it all."""

    CSS_PATH = [STYLES, Path(__file__).with_name("step_screen.tcss")]
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("n", "go_on", "Next"),
        Binding("enter", "go_on", show=False),
        Binding("a", "advise", "Advisor"),
        Binding("u", "undo", "Undo"),
        *_PAGES,
        Binding("z", "turn_cards", "Turn the cards", show=False),
        Binding("escape", "pause", "Menu"),
    ]
    DISABLED: ClassVar[frozenset[str]] = frozenset({"advise", "undo"})
    """The shared actions that have no meaning at this step."""
    CARD_VIEW: ClassVar[str] = "Status"
    """What the player's card opens on."""
    NAME: ClassVar[str] = ""
    """For the header, if it is not the step's own."""

    def __init__(self, context: StepContext) -> None:
        super().__init__()
        self.context = context
        self.large = self.map_fits = False
        """Whether there is room for the cards, and for the map."""
        self._fitted_to = Size()
        self.map = WarMap(context.scenario)
        self.map_area = LateContainer(id="map-area")
        self.summary = AutoHeightPanel(self._summary, self.span, id="summary")
        self.cards = {side: Card(context, side) for side in context.scenario.sides}
        self.panels: list[Panel] = [
            Panel(
                lambda width, _: [status_lines.header(self.context, self.title or "", width)],
                id="header",
            ),
            AutoHeightPanel(self.status, self.span, id="status"),
            AutoHeightPanel(self._notes, self.span, id="notes"),
            self.summary,
        ]
        """The panels that are redrawn when the context changes."""
        self._header, self.status_band, self.notes, _ = self.panels
        self.main: Widget | None = None
        """The widget that has the focus when the step opens."""
        self.animating = False
        self._message = Text()
        self._released = False

    # What each step fills in.

    def compose_content(self) -> ComposeResult:
        """The step's own widgets."""
        raise NotImplementedError

    def prepare(self) -> None:
        """Sets the step up for a new `context`."""

    def begin(self) -> None:
        """The screen is now in sight."""
        if self.main is not None:
            self.main.can_focus = True
        self.set_focus(self.main, scroll_visible=False)
        self.refresh_bindings()

    def end(self) -> None:
        """The game has moved on, though the screen stays in sight until the next is ready."""
        self.finished = True

    def fit_to_window(self) -> None:
        """Shows and hides widgets to suit the size of the window."""
        self.show_map(self.map_fits)

    def show_map(self, shown: bool) -> None:
        """In a small window, the map takes the place of the summary."""
        self.map_area.show(shown)
        self.summary.display = not self.large and (self.map_fits or not shown)
        for card in self.cards.values():
            card.display = self.large

    def status(self, width: int) -> Lines:
        """The lines between the summary and the step's own widgets."""
        return [one_line(each, width) for each in headlines(self.context, self.plan)]

    @property
    def plan(self) -> PlanPreview | None:
        """The plan in the making, at the step that has one."""
        return None

    def add_order(self, order: Order) -> None:
        """Adds to that plan."""

    def show_decision(self) -> None:
        """Also when the player may have marked another path."""
        self.status_band.redraw()

    # What all steps share.

    def compose(self) -> ComposeResult:
        yield self._header
        yield from self.compose_body()
        yield self.notes
        yield KeyBar("v")

    def compose_body(self) -> ComposeResult:
        left, right = self.cards.values()
        with self.map_area:
            yield from (left, self.map, right)
        yield self.summary
        yield self.status_band
        with Container(id="content"):
            yield from self.compose_content()

    def help_text(self) -> str:
        return f"{own_words(self.context.scenario, cleandoc(self.HELP))}\n\n{ASKING}"

    def glossary(self) -> Mapping[str, str]:
        return glossary(self.context.scenario)

    def explain(self, term: str, meaning: str) -> None:
        self.show_message((f"{term}  ", f"bold {colours().accent}"), meaning)

    def page(
        self, title: str, source: Source, classes: str = "", layout: Layout = section_lines
    ) -> Panel:
        """A panel of what `play/` has to say of this step."""
        panel = Panel(
            lambda *size: layout(source(self.context), *size), title=title, classes=classes
        )
        return self.track(panel)

    def track(self, panel: Panel) -> Panel:
        """Has a panel redrawn whenever the context changes."""
        self.panels.append(panel)
        return panel

    def open(self, context: StepContext) -> None:
        self.context, self.finished, self._message = context, False, Text()
        self._fit(self.app.size)
        self.title = self.NAME or STEP_NAMES[context.page.step]
        for card in self.cards.values():
            card.open(context, self.CARD_VIEW if card.side == context.you else StepScreen.CARD_VIEW)
        self.map.show(context.board, context.week_events)
        self.prepare()
        self.fit_to_window()
        for panel in self.panels:
            panel.rewind()

    def show_context(self, context: StepContext) -> None:
        """Shows another moment of the same step."""
        self.context = context
        for card in self.cards.values() if context.page.task != "decide" else ():
            card.show(context)
        for panel in self.panels:
            panel.redraw()

    def show_snapshot(self, snapshot: WarSnapshot) -> None:
        """Something changed that leaves this step as it is, such as the other side being ready."""
        if self.context.remote or snapshot.notice != self.context.snapshot.notice:
            self.show_context(evolve(self.context, snapshot=snapshot))

    def warn(self, words: str) -> None:
        self.show_message((words, colours().warning))

    def show_message(self, *words: Words) -> None:
        """A line above the keys. Unlike a toast, it cannot outlast a hand-over."""
        self._message = line(*words)
        self.notes.redraw()

    def release(self) -> None:
        """Frees the screen, now or as soon as another has taken its place."""
        self._released = True
        if self not in self.app.screen_stack and self.app.uninstall_screen(self):
            self.remove()

    def on_screen_suspend(self) -> None:
        if self._released:
            self.release()

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self._fitted_to:
            self._fit(event.size)
            self.fit_to_window()
            for panel in (self.summary, self.status_band, self.notes):
                panel.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """No style can have changed during a game, so none need be worked out again."""
        event.refresh_styles = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        possible = action != "turn_cards" or (self.large and bool(self.cards))
        return possible and action not in self.DISABLED and guide.offers(self.context, action)

    def decides(self, key: str) -> bool:
        page = self.context.page
        return (page.task == "decide" or page.step is Step.GAME_OVER) and super().decides(key)

    def action_go_on(self) -> None:
        self.dismiss(None)

    def action_victory(self) -> None:
        self.app.push_screen(Popup(self.context, "Victory paths", "v", victory(self.context)))

    def action_war_plan(self) -> None:
        page = WarPlanPage(self.context, self.plan, self.add_order)
        self.app.push_screen(page, lambda _: self.show_decision())

    def action_threats(self) -> None:
        self.app.push_screen(Popup(self.context, "Threats", "f", briefing(self.context)))

    def action_deal(self) -> None:
        self.app.push_screen(Popup(self.context, "Councils and deal", "d", the_deal(self.context)))

    def action_pace(self) -> None:
        if pace := self.context.local.pace:
            self.show_message(pace.switch())

    def action_map(self) -> None:
        context = self.context
        self.app.push_screen(MapScreen(context.scenario, context.board, context.week_events))

    def action_cards(self) -> None:
        self.app.push_screen(CardsPage(self.context, self.CARD_VIEW))

    def action_log(self) -> None:
        self.app.push_screen(EventLog(self.context))

    def action_back_issues(self) -> None:
        self.app.push_screen(BackIssues(self.context, "Back issues", "b"))

    def action_turn_cards(self) -> None:
        view = next(iter(self.cards.values())).following
        for card in self.cards.values():
            card.turn_to(view)

    def action_pause(self) -> None:
        context, local = self.context, self.context.local
        sides = ((context.you,) if context.you else local.seats) if context.snapshot.awaited else ()
        entries = [
            *(
                Choice(b.action, b.tooltip or b.description, b.key)
                for b in _PAGES
                if guide.offers(context, b.action)
            ),
            Choice("app.reference", "Rules reference"),
            Choice("leave", "Save and leave this game" if local.seats else "Stop watching"),
            *(Choice(f"resign({s!r})", f"Resign as {context.scenario.name_of(s)}") for s in sides),
        ]
        menu = GameMenu(f"Week {context.board.week} · Game menu", entries)
        self.app.push_screen(menu, self.run_chosen)

    def action_resign(self, side: str) -> None:
        def answered(sure: bool | None) -> None:
            if sure:
                self.dismiss(PlayerResigned(side))

        name = self.context.scenario.name_of
        usual = f"The war ends now, and {name(ENEMY[side])} wins. This cannot be undone."
        question = self.context.snapshot.resigning or usual
        confirm = Confirm(f"Resign as {name(side)}?", question, yes="Resign", no="Fight on")
        self.app.push_screen(confirm, answered)

    def action_leave(self) -> None:
        self.shell.leave_game()

    def _fit(self, size: Size) -> None:
        roomy = size.width >= LARGE.width and size.height >= LARGE.height
        self.large = roomy and not self.context.local.spare
        self._fitted_to = size
        wide = size.width >= LARGE.width and not self.large
        tall = size.height >= _TALL and not (self.large or roomy)
        self.map_fits = self.large or wide or tall
        self.update_classes({"large": self.large, "wide": wide, "tall": tall})

    def span(self) -> int:
        """The width that the map leaves for the other widgets."""
        width = self._fitted_to.width
        return width - width // 3 if self.has_class("wide") else width

    def _summary(self, width: int) -> Lines:
        return status_lines.summary(self.context, width, self.plan.stock if self.plan else None)

    def _notes(self, width: int) -> Lines:
        palette, context = colours(), self.context
        lines: Lines = []
        if lesson := guide.lesson(context, self.plan):
            tag = (" GUIDE ", f"bold reverse {palette.info}")
            lines += labelled(tag, wrapped(with_keys_lit(lesson), width - 8), 8)
        for note in (*map(phrase, readiness(context)), self._message):
            lines += wrapped(note, width) if note else []
        if context.snapshot.notice:
            lines += wrapped((f"⚠ {context.snapshot.notice}", palette.warning), width)[:2]
        return lines


class ReadingScreen(StepScreen):
    """A step that is the paper, with the map and a briefing beside it if there is room."""

    BRIEFING: ClassVar[str]

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self.briefing = self.page(self.BRIEFING, self.briefing_sections)
        self.main = self.paper = Newspaper(context)
        self.cards = {}

    def compose_content(self) -> ComposeResult:
        yield self.paper

    def prepare(self) -> None:
        self.paper.open(self.context)

    def briefing_sections(self, context: StepContext) -> list[Section]:
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        yield self.summary
        yield self.status_band
        with Horizontal(id="content"):
            yield from self.compose_content()
            with self.map_area:
                yield self.map
                yield self.briefing

    def fit_to_window(self) -> None:
        self.summary.display = self._fitted_to.width >= LARGE.width
        self.map_area.show(self._fitted_to.width >= LARGE.width)

    def span(self) -> int:
        return self._fitted_to.width
