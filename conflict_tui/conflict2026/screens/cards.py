"""Both cards at the size of the window, with the building tree and the arenas."""

from collections.abc import Mapping

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.pages import arenas, buildings
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.conflict2026.widgets import card_views
from conflict_tui.conflict2026.widgets.card import VIEWS, tab_at, tabs
from conflict_tui.conflict2026.widgets.lines import Lines, justified, stacked
from conflict_tui.conflict2026.widgets.marks import seat_name
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import section_lines
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.widgets.bars import KeyBar

_TABS = (*VIEWS, "Arenas")
_GAP = "   "
_ROOM_FOR_TWO_TREES = 130


class CardsScreen(BaseScreen[None]):
    TITLE = "Cards"
    HELP = """
        Status shows each side's indexes and stock, and what next week will pay if nothing
        changes. Arrows mark what has moved since the latest plans were carried out; beside the
        stock, they mark this week's gains and spending.

        Buildings is the whole tree: what the next level of each costs, needs and gives. Build
        with the Invest action.

        Relations decide how side actors treat you. Arenas are won with influence, and pay their
        reward for as long as you control them.
    """
    BINDINGS = [
        Binding("right,l", "turn(1)", "View", key_display="←→"),
        Binding("left,h", "turn(-1)", show=False),
        Binding("tab,shift+tab", "other_side", "Other side", key_display="tab"),
        Binding("escape,c,n", "dismiss", "Back"),
    ]

    def __init__(self, context: StepContext, view: str) -> None:
        super().__init__()
        self.context, self._view = context, view
        self._side = context.you or SIDES[0]
        self._tabs = Panel(lambda width, _: [self._heading(width)], id="header")
        self._cards = {side: self._card(side) for side in SIDES}
        self._arenas = Panel(
            lambda width, height: section_lines(context, arenas(context), width, height),
            title="International arenas",
            focusable=True,
        )

    def compose(self) -> ComposeResult:
        yield self._tabs
        with Horizontal():
            yield from (*self._cards.values(), self._arenas)
        yield KeyBar()

    def glossary(self) -> Mapping[str, str]:
        return glossary(self.context.scenario)

    def on_mount(self) -> None:
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()

    def on_click(self, event: events.Click) -> None:
        if event.screen_y == 0 and (tab := tab_at(_TABS, event.screen_x - 1, _GAP)):
            self.action_turn(_TABS.index(tab) - _TABS.index(self._view))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "other_side" or self._view == "Buildings"

    def action_turn(self, step: int) -> None:
        self._view = _TABS[(_TABS.index(self._view) + step) % len(_TABS)]
        for panel in (self._tabs, *self._cards.values()):
            panel.rewind()
        self._arrange()
        self.refresh_bindings()

    def action_other_side(self) -> None:
        self._side = ENEMY[self._side]
        self._arrange()

    def _arrange(self) -> None:
        contested = self._arenas.display = self._view == "Arenas"
        alone = self._view == "Buildings" and self.app.size.width < _ROOM_FOR_TWO_TREES
        for side, card in self._cards.items():
            card.display = not contested and (side == self._side or not alone)
        self.set_focus(self._arenas if contested else self._cards[self._side])

    def _heading(self, width: int) -> Text:
        week = (f"Week {self.context.board.week} · Cards", f"bold {colours().text}")
        return justified(tabs(_TABS, self._view, _GAP), week, width)

    def _card(self, side: str) -> Panel:
        card = Panel(
            lambda width, height: self._lines(side, width, height),
            focusable=True,
            classes=f"panel {side}",
        )
        card.entitle(seat_name(self.context, side))
        return card

    def _lines(self, side: str, width: int, height: int) -> Lines:
        context = self.context
        if self._view == "Buildings":
            return section_lines(
                context, [buildings(context, side)._replace(title="")], width, height
            )
        if self._view == "Relations":
            return card_views.relations(context, side, width, height)
        lines = card_views.status(context, side, width, height)
        staffed = card_views.buildings(context, side, width, 0)
        built = staffed[: 1 + sum(map(bool, context.board.nations[side].buildings.values()))]
        return stacked([lines, built], height) if len(lines) + len(built) < height else lines
