"""A game week by week, with both sides' secrets revealed, and its review."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget
from textual.worker import Worker

from conflict_tui.conflict2026.map.screen import MapScreen
from conflict_tui.conflict2026.map.widget import WarMap
from conflict_tui.conflict2026.play.reports import log
from conflict_tui.conflict2026.replay import branch_and_export
from conflict_tui.conflict2026.replay.history import History
from conflict_tui.conflict2026.replay.plans import plan_lines
from conflict_tui.conflict2026.replay.review_page import ReviewPage
from conflict_tui.conflict2026.replay.timeline import PageTabs, Timeline
from conflict_tui.conflict2026.replay.tracks import track_lines
from conflict_tui.conflict2026.review.choosing import game_to_review
from conflict_tui.conflict2026.review.moves import second_try
from conflict_tui.conflict2026.review.run import sides_to_judge
from conflict_tui.conflict2026.review.words import both_decisions, turning_points
from conflict_tui.conflict2026.rules.events import ActionResolved
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.debrief import debrief as debrief_of
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.conflict2026.widgets.card import VIEWS, Card
from conflict_tui.conflict2026.widgets.lines import Lines
from conflict_tui.conflict2026.widgets.newspaper import Newspaper
from conflict_tui.conflict2026.widgets.panel import LARGE, STYLES, Panel
from conflict_tui.conflict2026.widgets.sections import phrase, section_lines
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.ui import flows
from conflict_tui.ui.game_app import GameApp
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.widgets.bars import KeyBar
from conflict_tui.ui.widgets.chooser import Chooser

_REMINDER = 10  # seconds
_PAGES = ("Plans", "News", "Log", "Review", "Tracks", "Cards")
_FOLDED = {"Cards": "Plans"}
"""The pages that a large window shows as part of another."""


class ReplayScreen(BaseScreen[None]):
    CSS_PATH = [STYLES, Path(__file__).with_name("screen.tcss")]
    TITLE = "Replay"
    HELP = """
        Left and right step through the weeks on every page; once the review is done, diamonds on
        the line above mark the turning points. Of a game in progress, only what is resolved shows.

        - Plans: each side's bid and orders, with the chance, the outcome and the damage. Up and
          down scroll to what the side actors did.
        - News: the paper that reported the week.
        - Review: the chance of winning after each week, with its swing split into what both
          sides chose and what the dice did. Up and down go through the costliest decisions and
          the turning points. A decision is judged on what you could know then, and t tries it
          again, as practice. Page down reads on in a long one.
        - Tracks: how far along each victory path a side was. The top of a chart is victory.

        Play on starts a new game from the week on show, with fresh dice, as practice.
    """
    BINDINGS = [
        Binding("right,l,n", "step(1)", "Week", key_display="←→", priority=True),
        Binding("left,h", "step(-1)", show=False, priority=True),
        Binding("home", "step(-9999)", "First week", show=False, priority=True),
        Binding("end", "step(9999)", "Last week", show=False, priority=True),
        Binding("down,j,pagedown", "scroll_plans(1)", "Scroll", key_display="↑↓", show=False),
        Binding("up,k,pageup", "scroll_plans(-1)", show=False),
        Binding("pagedown", "scroll_finding(1)", show=False, priority=True),
        Binding("pageup", "scroll_finding(-1)", show=False, priority=True),
        Binding("tab", "turn(1)", "Page", priority=True),
        Binding("shift+tab", "turn(-1)", show=False, priority=True),
        *(Binding(str(at + 1), f"page({at})", show=False) for at in range(len(_PAGES))),
        Binding("t", "try_again", "Try again"),
        Binding("p", "play_on", "Play on"),
        Binding("x", "export", "Export"),
        Binding("space", "fly", "Attacks"),
        Binding("m", "map", "Map"),
        Binding("c", "cards", "Next card view", show=False),
        Binding("escape", "dismiss", "Back"),
        Binding("q", "app.quit", "Quit", show=False),
    ]

    def __init__(
        self, transcript: AnyTranscript, *, debrief: bool = False, seat: str | None = None
    ) -> None:
        """`debrief` opens it on the review. `seat` is the viewer's own in a shared match."""
        super().__init__()
        self._transcript, self._history = transcript, History(transcript)
        history, scenario = self._history, self._history.scenario
        report = debrief_of(scenario, history.events)
        self.week = history.weeks if debrief else 1
        self.page = "Review" if debrief else "Plans"
        self.context = history.week(self.week)
        self._flight: Worker[None] | None = None

        self._tabs = PageTabs(self._open)
        self._timeline = Timeline(history.weeks, self._go)
        self._map = WarMap(scenario)
        self._cards = [Card(self.context, side) for side in SIDES]
        self._plans = [Panel(partial(self._plan, side), classes=f"panel {side}") for side in SIDES]
        self._paper = Newspaper(history.news_of(self.week))
        self._log = Panel(self._log_lines, focusable=True, id="log")
        self._tracks = Panel(lambda *at: track_lines(scenario, report, self.week, *at), id="tracks")
        self._review = ReviewPage(transcript, sides_to_judge(transcript, seat))
        self._shown_on: dict[Widget, tuple[str, ...]] = {
            Horizontal(self._cards[0], self._map, self._cards[1], id="board"): ("Plans", "Cards"),
            Horizontal(*self._plans, id="plans"): ("Plans",),
            self._paper: ("News",),
            self._log: ("Log",),
            self._review: ("Review",),
            self._tracks: ("Tracks",),
        }
        """The pages on which each part of the screen shows."""

    @property
    def pages(self) -> tuple[str, ...]:
        return tuple(page for page in _PAGES if not (self.has_class("large") and page in _FOLDED))

    def glossary(self) -> Mapping[str, str]:
        return glossary(self._history.scenario)

    def compose(self) -> ComposeResult:
        yield from (self._tabs, self._timeline, *self._shown_on, KeyBar())

    def on_mount(self) -> None:
        for side, panel, card in zip(SIDES, self._plans, self._cards, strict=True):
            panel.entitle(phrase(self.context.seat(side)))
            card.open(self.context, VIEWS[0])
        self._arrange(*self.app.size)

    def on_resize(self, event: events.Resize) -> None:
        self._arrange(*event.size)

    def on_review_page_week_chosen(self, message: ReviewPage.WeekChosen) -> None:
        if self.page == "Review":
            self._go(message.week)

    def on_review_page_finished(self) -> None:
        self._timeline.mark({e.week: e.gainer for e in turning_points(self._review.review)})
        self.refresh_bindings()

    def on_chooser_picked(self, message: Chooser.Picked) -> None:
        self._go(getattr(message.value, "week", self.week))
        self._open("Plans")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "export":
            return not self.shell.options.hosted
        if action in ("try_again", "scroll_finding"):
            return self.page == "Review" and (action != "try_again" or bool(self._review.mistake))
        return action not in ("fly", "scroll_plans") or self.page == "Plans"

    def decides(self, key: str) -> bool:
        return False

    def action_step(self, weeks: int) -> None:
        self._go(max(1, min(self._history.weeks, self.week + weeks)))

    def action_scroll_plans(self, step: int) -> None:
        for plan in self._plans:
            plan.action_turn(step)

    def action_scroll_finding(self, step: int) -> None:
        self._review.detail.action_turn(step)

    def action_try_again(self) -> None:
        if mistake := self._review.mistake:
            practice = second_try(self._transcript, mistake)
            better = "; ".join(both_decisions(self._transcript.setup, mistake)[1])
            self.notify(f"The review prefers: {better}.", title="Practice", timeout=_REMINDER)
            self.shell.launch(lambda app: flows.play_transcript(app, practice))

    def action_turn(self, step: int) -> None:
        self._open(self.pages[(self.pages.index(self.page) + step) % len(self.pages)])

    def action_page(self, number: int) -> None:
        self._open(_PAGES[number])

    def action_cards(self) -> None:
        if self._cards[0].display:
            for card in self._cards:
                card.turn_to(card.following)
        else:
            self._open("Cards")

    def action_map(self) -> None:
        context = self.context
        self.app.push_screen(MapScreen(context.scenario, context.board, context.page.events))

    def action_fly(self) -> None:
        if not self._stop_attacks():
            self._flight = self.run_worker(self._fly())

    def action_play_on(self) -> None:
        self.run_worker(branch_and_export.play_on(self.shell, self._transcript, self.week))

    def action_export(self) -> None:
        self.run_worker(branch_and_export.export(self.shell, self._transcript))

    async def _fly(self) -> None:
        page = self.context.page
        self._map.show(page.before)
        for event in page.events:
            if isinstance(event, ActionResolved):
                await self._map.fly(event)

    def _stop_attacks(self) -> bool:
        """Stops the animation of the attacks, and says whether it was running."""
        flight, self._flight = self._flight, None
        if flight is None or flight.is_finished:
            return False
        flight.cancel()
        self._map.show(self.context.board, self.context.page.events)
        return True

    def _arrange(self, width: int, height: int) -> None:
        self.set_class(width >= LARGE.width and height >= LARGE.height, "large")
        self._open(self.page)

    def _open(self, page: str) -> None:
        large = self.has_class("large")
        self.page = page = _FOLDED.get(page, page) if large else page
        for widget, pages in self._shown_on.items():
            widget.display = page in pages
        self._map.display = page == "Plans"
        for card in self._cards:
            card.display = page == "Cards" or (large and page == "Plans")
        focus = {"News": self._paper, "Log": self._log, "Review": self._review.findings}
        self.set_focus(focus.get(page))
        if page == "Review":
            self._review.begin()
        self._show()
        self.refresh_bindings()

    def _go(self, week: int) -> None:
        if week != self.week:
            self.week, self.context = week, self._history.week(week)
            self._show()

    def _show(self) -> None:
        self._stop_attacks()
        context = self.context
        self._tabs.show(f"Week {self.week} of {self._history.weeks}", self.pages, self.page)
        self._timeline.show(self.week)
        self._review.show(self.week)
        self._map.show(context.board, context.page.events)
        self._paper.open(self._history.news_of(self.week))
        for card in self._cards:
            card.show(context)
        for panel in (*self._plans, self._log, self._tracks):
            panel.rewind()

    def _plan(self, side: str, width: int, _: int) -> Lines:
        return plan_lines(self.context, side, width)

    def _log_lines(self, width: int, _: int) -> Lines:
        return section_lines(log(self.context, self.context.week_events), width)


async def review_game(app: GameApp, transcript: AnyTranscript | None = None) -> None:
    """That game, or the latest."""
    await app.show(ReplayScreen(transcript or game_to_review(app.profile), debrief=True))
