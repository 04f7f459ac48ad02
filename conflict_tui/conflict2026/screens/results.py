"""Steps 7 and 8: the plans and then the side actors, one action at a time."""

import asyncio

from attrs import evolve
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.map.attacks import attack_of
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.reports import digest, matters
from conflict_tui.conflict2026.play.results import told
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.rules.events import ActionResolved
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.ui.look import look
from conflict_tui.ui.widgets.bars import KeyBar

_BEAT = 0.3
"""Seconds between one result and the next."""


class ActionResults(StepScreen):
    """`context` follows the action on show, so the cards and the map change as each lands."""

    HEADING = "Both plans, in the order carried out"
    HELP = """
        The plans take turns, an action each, and the side with the initiative acts first.
        Each action is paid for when its turn comes, and rolls against the chance shown. A hit then
        rolls for severity, which decides how much of its damage it does.

        An action that has become impossible is called off, and costs nothing. It is foiled if
        the opponent took what it needed.

        A change is green if it suits you and red if it does not, whichever way the number moved.
        Any key skips the animation. The week's attacks stay on the map until the next week.
    """
    BINDINGS = [
        Binding("n", "skip", "Show all results"),
        Binding("enter,space", "skip", show=False),
        Binding("n", "go_on", "Next"),
        Binding("enter", "go_on", show=False),
    ]

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._whole = context
        self._played: dict[int, ActionResolved] = {}
        """The results that are shown one at a time, each by its place among the events."""
        self._under_way: list[Entry] = []
        self.main = self._table = self.page(self.HEADING, self._so_far)

    def compose_content(self) -> ComposeResult:
        yield self._table

    def open(self, context: StepContext) -> None:
        self._whole, self._under_way = context, []
        self._played = {
            count: event
            for count, event in enumerate(context.page.events, 1)
            if isinstance(event, ActionResolved) and matters(context, event)
        }
        self.animating = self._table.follows = bool(look().animation and self._played)
        super().open(context.partway(1) if self.animating else context)

    def begin(self) -> None:
        super().begin()
        if self.animating:
            self.run_worker(self._play(), group="results")

    def end(self) -> None:
        super().end()
        self.workers.cancel_group(self, "results")

    def fit_to_window(self) -> None:
        """A small window shows the map while attacks fly, and then gives the table its place."""
        attacks = (attack_of(self._whole.scenario, each) for each in self._played.values())
        self.show_map(self.map_fits or (self.animating and any(attacks)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.animating if action == "skip" else super().check_action(action, parameters)

    def on_key(self, event: events.Key) -> None:
        """The keys that go on skip through their bindings, or they would pass the results by."""
        if event.key not in ("n", "enter"):
            self.action_skip()

    def on_click(self, event: events.Click) -> None:
        if not isinstance(event.widget, KeyBar):
            self.action_skip()

    def action_skip(self) -> None:
        if self.animating:
            self.animating = self._table.follows = False
            self.workers.cancel_group(self, "results")
            self.map.skip()
            self.map.show(self._whole.board, self._whole.week_events)
            self.show_context(self._whole)
            self._table.rewind()
            self.fit_to_window()
            self.refresh_bindings()

    async def _play(self) -> None:
        beat = _BEAT * look().animation
        for count, result in self._played.items():
            self._under_way = [
                evolve(told(self._whole, result), mark="…", note="under way", facts=())
            ]
            self._table.redraw()
            await asyncio.sleep(beat / 2)
            await self.map.fly(result)
            self._under_way = []
            self.show_context(self._whole.partway(count))
            await asyncio.sleep(beat)
        await asyncio.sleep(beat)
        self.action_skip()

    def _so_far(self, context: StepContext) -> list[Section]:
        main, rest = digest(context)
        return [Section("", main.entries + self._under_way)] if self.animating else [main, rest]


class SideResults(ActionResults):
    HEADING = "The region and the world"
    HELP = """
        A side actor takes one action if either plan named it, and otherwise now and then by
        chance. Proxies attack, mediators send relief or condemn, and the powers arm, fund and
        sanction. The better your relations, the more they help you.

        Lesser moves share a line, with what they changed in all. e lists each one.
    """
