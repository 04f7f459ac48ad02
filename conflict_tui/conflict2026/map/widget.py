"""The map as a widget: it shows the board, lets a target be picked, and flies the attacks."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from attrs import evolve
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message
from textual.timer import Timer

from conflict_tui.conflict2026.map import cursor
from conflict_tui.conflict2026.map.attacks import Attack, attack_of, attacks_in
from conflict_tui.conflict2026.map.cells import Layer
from conflict_tui.conflict2026.map.composition import MapComposition, composition_for
from conflict_tui.conflict2026.map.markers import SiteStatus
from conflict_tui.conflict2026.map.palette import map_style_for
from conflict_tui.conflict2026.map.views import AREAS, LEVANT, Area, Projection, next_area
from conflict_tui.conflict2026.rules.events import ActionResolved
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.text.counters import set_up_at
from conflict_tui.ui.look import look
from conflict_tui.ui.textual_patches.line_widget import LineWidget
from conflict_tui.ui.textual_patches.runs import Line

_FRAME = 1 / 32
"""A little short of a thirtieth of a second, to make up for frames that come late."""
_LINGER = 0.7
"""Seconds for which a close view of an attack stays, in case the next attack wants it too."""


class WarMap(LineWidget):
    """Runs no timer unless an attack is in the air."""

    BINDINGS = [
        Binding("left,h", "steer(-1, 0)", show=False),
        Binding("right,l", "steer(1, 0)", show=False),
        Binding("up,k", "steer(0, -1)", show=False),
        Binding("down,j", "steer(0, 1)", show=False),
        Binding("right_square_bracket,pagedown", "step(1)", "Next site", show=False),
        Binding("left_square_bracket,pageup", "step(-1)", "Previous site", show=False),
        Binding("z", "zoom", "Next view", show=False),
        Binding("enter", "pick", show=False),
    ]

    @dataclass
    class _SiteMessage(Message):
        site: str

    class Highlighted(_SiteMessage):
        """The player moved to a site."""

    class Picked(_SiteMessage):
        """The player chose it."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__()
        self.scenario = scenario
        self.selected: str | None = None
        self.attacks: tuple[Attack, ...] = ()
        self.plain = False
        """Whether the player asked for ASCII on a terminal that could do more."""
        self._status = SiteStatus({})
        self._choices: tuple[str, ...] = ()
        self._zoom: Area | None = None
        self._showings = 0
        self._in_flight: Layer = {}
        self._skipped: asyncio.Event | None = None
        self._zoom_out: Timer | None = None

    @property
    def area(self) -> Area:
        return self._zoom or cursor.overview(self.attacks, self.size.height)

    @property
    def flying(self) -> bool:
        return self._skipped is not None

    def show(self, board: Board, events: Iterable[object] = ()) -> None:
        """The damage on this board, and the paths of those events that belong to its week.

        It overrules an attack that is still in the air.
        """
        self.skip()
        self._showings += 1
        attacks = tuple(attacks_in(self.scenario, events, board.week))
        marked = {key.partition(":")[2] for each in board.nations.values() for key in each.counters}
        set_up = {
            site: words
            for site in self.scenario.sites
            if site in marked and (words := set_up_at(self.scenario, board, site))
        }
        self._update(evolve(self._status, conditions=board.sites, set_up=set_up), attacks)

    def offer(self, sites: Iterable[str], selected: str | None = None) -> None:
        """Marks the eligible targets and dims the rest. Ids that are no sites are left out.

        Giving `selected` here saves the drawing that a `select` afterwards would throw away.
        """
        self._allow(site for site in sites if site in self.scenario.sites)
        if selected is not None and selected in self._choices:
            self.selected = selected
            self._zoom = cursor.close_up(self.scenario.sites[selected], self._zoom)
        self._update(evolve(self._status, offered=frozenset(self._choices)), self.attacks)

    def browse(self) -> None:
        """Lets the cursor visit every site."""
        self._allow(self.scenario.sites)
        self.repaint()

    def select(self, site: str | None) -> None:
        """Moves the cursor, and the view if need be, without posting a message."""
        site = site if site in self.scenario.sites else None
        if site != self.selected:
            self.selected = site
            self.zoom(cursor.close_up(self.scenario.sites[site], self._zoom) if site else None)

    def zoom(self, area: Area | None) -> None:
        """None is the overview."""
        if self._zoom_out:
            self._zoom_out.stop()
        self._zoom, self._zoom_out = area, None
        self.repaint()

    def toggle_plain(self) -> None:
        self.plain = not self.plain
        self.repaint()

    async def fly(self, event: ActionResolved) -> None:
        """Animates an attack, whose path and damage then stay. Await it in a worker."""
        attack, showing = attack_of(self.scenario, event), self._showings
        try:
            if attack and look().animation and self.size.area and self.is_on_screen:
                await self._animate_attack(attack)
        finally:
            if showing == self._showings:
                self._land(event, attack)
            self.repaint()

    def skip(self) -> None:
        if self._skipped:
            self._skipped.set()

    def action_steer(self, across: int, down: int) -> None:
        if self._choices and self.size.area:
            site = cursor.toward(self._composition(), self._choices, self.selected, across, down)
            self._highlight(site)

    def action_step(self, step: int) -> None:
        if choices := self._choices:
            at = choices.index(self.selected) + step if self.selected in choices else 0
            self._highlight(choices[at % len(choices)])

    def action_zoom(self) -> None:
        self.zoom(next_area(self.area))

    def action_pick(self) -> None:
        if self.selected in self._choices:
            self.post_message(self.Picked(self.selected))

    def on_click(self, event: events.Click) -> None:
        if self.flying:
            self.skip()
        elif (offset := event.get_content_offset(self)) is not None and self._choices:
            composition = self._composition()
            near = [site for site in composition.sites_near(offset) if site in self._choices]
            if area := composition.tabs.get(offset):
                self.zoom(area)
            elif self.selected and composition.under_cursor(self.selected, offset):
                self.action_pick()
            elif near:
                self._highlight(near[0], clicked=True)

    def paint(self, size: Size, base: Style) -> list[Line]:
        composition = self._composition(size)
        cursor = composition.cursor(self.selected) if self.selected else {}
        return composition.lines(cursor | self._in_flight)

    def _allow(self, sites: Iterable[str]) -> None:
        self._choices = tuple(sites)
        self.can_focus = bool(self._choices)
        if not self._choices:
            self.selected = self._zoom = None

    def _highlight(self, site: str | None, *, clicked: bool = False) -> None:
        """Keeps the present view after a click, and for a player who is only browsing."""
        if site is not None:
            stay = clicked or not self._status.offered
            self.selected = site
            self.zoom(cursor.close_up(self.scenario.sites[site], self.area, stay=stay))
            self.post_message(self.Highlighted(site))

    def _update(self, status: SiteStatus, attacks: tuple[Attack, ...]) -> None:
        self._status, self.attacks = status, attacks
        self.repaint()

    async def _animate_attack(self, attack: Attack) -> None:
        self.skip()
        skipped = self._skipped = asyncio.Event()
        local = cursor.is_local(attack)
        self.zoom(LEVANT if local else cursor.overview((*self.attacks, attack), self.size.height))
        composition = self._composition()
        trail = composition.trail(attack, self.attacks)
        seconds, start = trail.weapon.seconds * look().animation, monotonic()
        try:
            while not skipped.is_set() and (elapsed := monotonic() - start) < seconds:
                if self.size.area and composition is not self._composition():
                    composition = self._composition()
                    trail = composition.trail(attack, self.attacks)
                self._in_flight = composition.flight(trail, elapsed / seconds)
                self.repaint()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_FRAME - (monotonic() - start) % _FRAME):
                        await skipped.wait()
        finally:
            if self._skipped is skipped:
                self._skipped, self._in_flight = None, {}
                if skipped.is_set() or not local:
                    self._zoom = None
                elif self.is_running:
                    self._zoom_out = self.set_timer(_LINGER, lambda: self.zoom(None))

    def _land(self, event: ActionResolved, attack: Attack | None) -> None:
        hits = {change.what: change.after for change in event.changes if change.kind == "sites"}
        status = evolve(self._status, conditions={**self._status.conditions, **hits})
        self._update(status, (*self.attacks, attack) if attack else self.attacks)

    def _composition(self, size: Size | None = None) -> MapComposition:
        width, height = size or self.size
        projection = Projection.fit(self.area, max(width, 1), max(height, 1))
        style, tabs = map_style_for(look(), self.plain), AREAS if self._choices else ()
        return composition_for(self.scenario, projection, style, self._status, self.attacks, tabs)
