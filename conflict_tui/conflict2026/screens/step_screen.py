"""The frame that every step stands in, so that the eye knows where things are."""

from inspect import cleandoc
from pathlib import Path
from typing import ClassVar

from attrs import evolve, frozen
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.geometry import Size
from textual.widget import Widget

from conflict_tui.conflict2026.map.screen import MapScreen
from conflict_tui.conflict2026.map.widget import WarMap
from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.screens import tutorial
from conflict_tui.conflict2026.screens.dossier import Dossier
from conflict_tui.conflict2026.screens.pause import ConfirmResignation, PauseMenu
from conflict_tui.conflict2026.screens.popups import BackIssues, EventLog, VictoryPanel
from conflict_tui.conflict2026.screens.step_context import StepContext
from conflict_tui.conflict2026.seats import WarSnapshot
from conflict_tui.conflict2026.text.event_log import STEP_NAMES
from conflict_tui.conflict2026.widgets import gauges
from conflict_tui.conflict2026.widgets.card import Card
from conflict_tui.conflict2026.widgets.lines import Lines, Words, labelled, line, wrapped
from conflict_tui.conflict2026.widgets.panel import Band, Panel
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.widgets.key_bar import KeyBar

ROOMY = Size(120, 36)
"""From this size up, the cards and the map are always in sight."""
_TALL = 42
"""A narrower window of this height still has room for the map, as has a wide and low one."""


@frozen
class PlayerResigned:
    side: str


class StepScreen(BaseScreen[Decision | PlayerResigned | None]):
    """A step's screen. It is kept and opened again each week, so `prepare` must reset it all."""

    CSS_PATH = Path(__file__).with_name("step_screen.tcss")
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "go_on", "Next"),
        Binding("enter", "go_on", show=False),
        Binding("a", "advise", "Advisor"),
        Binding("u", "undo", "Undo"),
        Binding("v", "victory", "Victory"),
        Binding("t", "skip_tutorial", "Skip tutorial"),
        Binding("m", "map", "Map"),
        Binding("c", "cards", "Cards"),
        Binding("e", "log", "Events"),
        Binding("b", "back_issues", "Back issues", show=False),
        Binding("w", "turn_cards", "Turn the cards", show=False),
        Binding("escape", "pause", "Game menu, resign", show=False),
    ]
    OFF: ClassVar[frozenset[str]] = frozenset({"advise", "undo"})
    """The frame's actions that have no meaning here."""
    CARD_VIEW: ClassVar[str] = "Status"
    """What the player's card opens on."""

    def __init__(self, scene: StepContext) -> None:
        super().__init__()
        self.scene = scene
        self.roomy = self.mapped = False
        """Whether there is room for the cards, and for the map."""
        self._fitted_to = Size()
        self.map = WarMap(scene.scenario)
        self.theatre = Container(id="theatre")
        self.strip = Panel(lambda width, _: gauges.strip(self.scene, width), id="strip")
        self.cards = {side: Card(scene, side) for side in scene.scenario.sides}
        self.panels: list[Panel] = [
            Panel(lambda width, _: [gauges.header(self.scene, width)], id="header"),
            Band(self.standing, self._span, id="race"),
            Band(self._notes, self._span, id="notes"),
            self.strip,
        ]
        """All that are redrawn when the scene changes."""
        self._header, self._race, self.notes, _ = self.panels
        self._word = Text()
        self._retired = False

    # What each step fills in.

    def desk(self) -> ComposeResult:
        """The step's own widgets."""
        yield from ()

    def prepare(self) -> None:
        """Sets the step up for a new `scene`."""

    def first_focus(self) -> Widget | None:
        return None

    def begin(self) -> None:
        """The screen is now in sight."""
        self.set_focus(self.first_focus(), scroll_visible=False)
        self.refresh_bindings()

    def end(self) -> None:
        """The game has moved on, though the screen stays in sight until the next is ready."""
        self.finished = True

    def make_room(self) -> None:
        """Shows what there is room for."""
        self.show_map(self.mapped)

    def show_map(self, shown: bool) -> None:
        """In a small window, the map takes the place of the strip."""
        self.theatre.display = shown
        self.strip.display = not self.roomy and (self.mapped or not shown)
        for card in self.cards.values():
            card.display = self.roomy

    def standing(self, width: int) -> Lines:
        return gauges.race(self.scene, width)

    def lesson(self) -> str:
        return tutorial.lesson(self.scene)

    # The frame itself.

    def compose(self) -> ComposeResult:
        yield self._header
        yield from self.floor()
        yield self.notes
        yield KeyBar()

    def floor(self) -> ComposeResult:
        left, right = self.cards.values()
        with self.theatre:
            yield from (left, self.map, right)
        yield self.strip
        yield self._race
        with Container(id="desk"):
            yield from self.desk()

    def help_text(self) -> str:
        key = gauges.key_to_the_strip(self.scene.scenario) if self.strip.display else ""
        return f"{cleandoc(self.HELP)}\n\n{key}"

    def keep(self, panel: Panel) -> Panel:
        """Has a panel follow the scene."""
        self.panels.append(panel)
        return panel

    def open(self, scene: StepContext) -> None:
        self.scene, self.finished, self._word = scene, False, Text()
        self._fit(self.app.size)
        self.title = STEP_NAMES[scene.page.step]
        for card in self.cards.values():
            card.open(scene, self.CARD_VIEW if card.side == scene.you else StepScreen.CARD_VIEW)
        self.map.show(scene.board, scene.week_events)
        self.prepare()
        self.make_room()
        for panel in self.panels:
            panel.rewind()

    def restage(self, scene: StepContext) -> None:
        """Shows another moment of the same step."""
        self.scene = scene
        for card in self.cards.values():
            card.show(scene)
        for panel in self.panels:
            panel.redraw()

    def hear(self, snapshot: WarSnapshot) -> None:
        """Something changed that leaves this step as it is, such as the other side being ready."""
        if self.scene.remote or snapshot.notice != self.scene.snapshot.notice:
            self.restage(evolve(self.scene, snapshot=snapshot))

    def tell(self, *words: Words) -> None:
        """A line above the keys. Unlike a toast, it cannot outlast a hand-over."""
        self._word = line(*words)
        self.notes.redraw()

    def retire(self) -> None:
        """Frees the screen, now or as soon as another has taken its place."""
        self._retired = True
        if self not in self.app.screen_stack and self.app.uninstall_screen(self):
            self.remove()

    def on_screen_suspend(self) -> None:
        if self._retired:
            self.retire()

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self._fitted_to:
            self._fit(event.size)
            self.make_room()
            self._race.redraw()
            self.notes.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """No style can have changed during a game, so none need be worked out again."""
        event.refresh_styles = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "skip_tutorial":
            return bool(self.lesson())
        return action not in self.OFF and (action != "turn_cards" or self.roomy)

    def action_go_on(self) -> None:
        self.dismiss(None)

    def action_victory(self) -> None:
        self.app.push_screen(VictoryPanel(self.scene))

    def action_map(self) -> None:
        scene = self.scene
        self.app.push_screen(MapScreen(scene.scenario, scene.board, scene.week_events))

    def action_cards(self) -> None:
        self.app.push_screen(Dossier(self.scene, self.CARD_VIEW))

    def action_log(self) -> None:
        self.app.push_screen(EventLog(self.scene))

    def action_back_issues(self) -> None:
        self.app.push_screen(BackIssues(self.scene))

    def action_turn_cards(self) -> None:
        view = next(iter(self.cards.values())).following
        for card in self.cards.values():
            card.turn_to(view)

    def action_skip_tutorial(self) -> None:
        self.scene.sitting.skip_tutorial()
        self.tell("The tutorial is off and the game goes on. ? explains any screen.")
        self.refresh_bindings()

    def action_pause(self) -> None:
        async def chosen(action: str | None) -> None:
            if action:
                await self.run_action(action)

        self.app.push_screen(PauseMenu(self.scene), chosen)

    def action_resign(self, side: str) -> None:
        def answered(sure: bool | None) -> None:
            if sure:
                self.dismiss(PlayerResigned(side))

        self.app.push_screen(ConfirmResignation(self.scene, side), answered)

    def action_leave(self) -> None:
        self.shell.leave_game()

    def _fit(self, size: Size) -> None:
        self.roomy = size.width >= ROOMY.width and size.height >= ROOMY.height
        self._fitted_to = size
        broad = size.width >= ROOMY.width and not self.roomy
        tall = size.height >= _TALL and not self.roomy
        self.mapped = self.roomy or broad or tall
        self.update_classes({"roomy": self.roomy, "broad": broad, "tall": tall})

    def _span(self) -> int:
        """The columns that the map leaves for the rest."""
        width = self._fitted_to.width
        return width - width // 3 if self.has_class("broad") else width

    def _notes(self, width: int) -> Lines:
        palette, scene = colours(), self.scene
        lines: Lines = []
        if lesson := self.lesson():
            tag = (" GUIDE ", f"bold reverse {palette.info}")
            lines += labelled(tag, wrapped(tutorial.lit(lesson), width - 8), 8)
        for note in (gauges.readiness(scene), self._word):
            lines += wrapped(note, width) if note else []
        if scene.snapshot.notice:
            lines += wrapped((f"⚠ {scene.snapshot.notice}", palette.warning), width)[:2]
        return lines


class ReadingScreen(StepScreen):
    """A step that is a page to read, with the map and a briefing beside it if there is room."""

    def __init__(self, scene: StepContext) -> None:
        super().__init__(scene)
        self.briefing = self.keep(Panel(self.brief, title="Briefing", id="briefing"))
        self.cards = {}

    def brief(self, width: int, height: int) -> Lines:
        raise NotImplementedError

    def floor(self) -> ComposeResult:
        yield self.strip
        yield self._race
        with Horizontal(id="desk"):
            yield from self.desk()
            with self.theatre:
                yield self.map
                yield self.briefing

    def make_room(self) -> None:
        self.theatre.display = self.strip.display = self._fitted_to.width >= ROOMY.width

    def _span(self) -> int:
        return self._fitted_to.width

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn_cards" and super().check_action(action, parameters)
