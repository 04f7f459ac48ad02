"""Steps 7 and 8: the plans and then the side actors, one action at a time."""

import asyncio
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget
from textual.worker import Worker

from conflict_tui.conflict2026.map.attacks import attack_of
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.results import Result, in_brief, tally
from conflict_tui.conflict2026.rules.events import ActionResolved, RequestJudged, SidePlanRejected
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.widgets.event_lines import result_table
from conflict_tui.conflict2026.widgets.lines import Lines, centred, in_the_middle, stacked
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import entry_lines, phrase
from conflict_tui.ui.look import colours, look
from conflict_tui.ui.widgets.bars import KeyBar

_BEAT = 0.3
"""Seconds between one result and the next."""


class ResultsScreen(StepScreen):
    """`context` follows the action on show, so the cards and the map change as each lands."""

    HEADING: ClassVar[str]
    NOTHING: ClassVar[str]
    BINDINGS = [
        Binding("n", "skip", "Show all results"),
        Binding("enter,space", "skip", show=False),
        Binding("n", "go_on", "Next"),
        Binding("enter", "go_on", show=False),
    ]

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._whole = context
        self._in_flight = False
        self._table_for = 0
        self._table_rows: list[tuple[Text, Lines]] = []
        self._animation: Worker[None] | None = None
        self._table = self.track(Panel(self._rows, title=self.HEADING, focusable=True))

    def compose_content(self) -> ComposeResult:
        yield self._table

    def first_focus(self) -> Widget:
        return self._table

    def open(self, context: StepContext) -> None:
        self._whole, self._in_flight, self._table_for = context, False, 0
        self.animating = self._table.follows = bool(look().animation) and not all(
            map(self.routine, _results(context))
        )
        super().open(context.partway(1) if self.animating else context)

    def begin(self) -> None:
        super().begin()
        if self.animating:
            self._animation = self.run_worker(self._play())

    def end(self) -> None:
        super().end()
        if self._animation is not None:
            self._animation.cancel()

    def fit_to_window(self) -> None:
        """A small window shows the map while attacks fly, and then gives the table its place."""
        scenario = self._whole.scenario
        flying = self.animating and any(
            isinstance(result, ActionResolved) and attack_of(scenario, result)
            for result in _results(self._whole)
        )
        self.show_map(self.map_fits or flying)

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
            self.animating = False
            self.map.skip()
            self._settle()

    async def _play(self) -> None:
        beat = _BEAT * look().animation
        for count, event in enumerate(self._whole.page.events, 1):
            if not isinstance(event, ActionResolved | SidePlanRejected) or self.routine(event):
                continue
            self._in_flight = True
            self._table.redraw()
            await asyncio.sleep(beat / 2)
            if self.animating and isinstance(event, ActionResolved):
                await self.map.fly(event)
            if not self.animating:
                break
            self._in_flight = False
            self.show_context(self._whole.partway(count))
            await asyncio.sleep(beat)
            if not self.animating:
                break
        else:
            await asyncio.sleep(beat)
        self.animating = False
        self._settle()

    def _settle(self) -> None:
        self._in_flight = self._table.follows = False
        self.map.show(self._whole.board, self._whole.week_events)
        self.show_context(self._whole)
        self._table.rewind()
        self.fit_to_window()
        self.refresh_bindings()

    def _rows(self, width: int, height: int) -> Lines:
        context, everything = self.context, sorted(_results(self._whole), key=self.routine)
        if not everything:
            nothing = [centred((self.NOTHING, colours().muted), width)]
            return in_the_middle(stacked([nothing, *self._requests(width)], height), height)
        if self._table_for != width:
            self._table_for, self._table_rows = width, result_table(self._whole, everything, width)
        rows, landed = self._table_rows, len(everything)
        if self.animating:
            landed = sum(not self.routine(result) for result in _results(context))
        spaced = sum(len(lines) + 1 for _, lines in rows) - 1 <= height
        shown = [lines for _, lines in rows[:landed]]
        if self._in_flight:
            shown += [[under_way] for under_way, _ in rows[landed : landed + 1]]
        if not self.animating:
            shown += self._requests(width)
        lines = stacked(shown, height if spaced else 0)
        foot = [] if self.animating else self.tally(width)
        return lines + ([Text(), *foot] if len(lines) + len(foot) < height else [])

    def _requests(self, width: int) -> list[Lines]:
        judged = [event for event in self._whole.page.events if isinstance(event, RequestJudged)]
        return [entry_lines(self._whole, in_brief(self._whole, e), width) for e in judged]

    def routine(self, result: Result) -> bool:
        """Whether it goes to the foot of the table, without being animated."""
        return False

    def tally(self, width: int) -> Lines:
        """What is said under the table, if there is room."""
        return []


def _results(context: StepContext) -> list[Result]:
    return [e for e in context.page.events if isinstance(e, ActionResolved | SidePlanRejected)]


class ActionResults(ResultsScreen):
    HEADING = "Both plans, in the order carried out"
    NOTHING = "Neither side acted this week."
    HELP = """
        The plans take turns, an action each, and the side with the initiative acts first.
        Each action is paid for when its turn comes, and rolls against the chance shown. A hit then
        rolls for severity, which decides how much of its damage it does.

        An action that has become impossible is called off, and costs nothing. It is foiled if
        the opponent took what it needed.

        A change is green if it suits you and red if it does not, whichever way the number moved.
        Any key skips the animation. The week's attacks stay on the map until the next week.
    """

    def tally(self, width: int) -> Lines:
        entries = () if self.context.local.spare else tally(self.context)
        return [phrase(self.context, each) for each in entries]


class SideResults(ResultsScreen):
    HEADING = "The region and the world"
    NOTHING = "No side actor moved this week."
    HELP = """
        A side actor takes one action if either plan named it, and otherwise now and then by
        chance. Proxies attack, mediators send relief or condemn, and the powers arm, fund and
        sanction. The better your relations, the more they help you.

        Any key skips the animation. The week's attacks stay on the map until the next week.
    """

    def routine(self, result: Result) -> bool:
        """A dozen may act in a week, and the few that fight or move an index are the news."""
        if isinstance(result, SidePlanRejected) or attack_of(self.context.scenario, result):
            return False
        return not any(change.kind in ("indexes", "counters") for change in result.changes)
