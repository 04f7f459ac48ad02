"""Shows each step of a game as a screen, which is built on first use and kept until the end."""

import asyncio
import gc
from collections.abc import Sequence
from functools import cache

from conflict_tui.conflict2026.play import brisk
from conflict_tui.conflict2026.play.brisk import WEEK_END_STEPS
from conflict_tui.conflict2026.play.context import StepContext, WarClient, WarSnapshot, page_of
from conflict_tui.conflict2026.play.turn_loop import PlayerResigned, TurnLoop
from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.rules.steps import SeatStep, Step
from conflict_tui.conflict2026.screens.assign import AssignScreen
from conflict_tui.conflict2026.screens.bid import BidResults, BidScreen, PaperAndBid
from conflict_tui.conflict2026.screens.draft import DraftScreen
from conflict_tui.conflict2026.screens.game_over import GameOver
from conflict_tui.conflict2026.screens.missions import show_debrief
from conflict_tui.conflict2026.screens.plan import PlanScreen
from conflict_tui.conflict2026.screens.reports import (
    CrisisScreen,
    DraftResults,
    NewsScreen,
    VictoryCheck,
    WeekResults,
)
from conflict_tui.conflict2026.screens.results import ActionResults, SideResults
from conflict_tui.conflict2026.screens.speech import SpeechScreen
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.screens.waiting import HandOver, WaitingScreen
from conflict_tui.conflict2026.widgets.marks import with_keys_lit
from conflict_tui.ui.game_app import GameApp
from conflict_tui.ui.pace import Pace

_THINKING_NOTICE = 0.3
"""Seconds for which an AI may think before the screen says so."""
_SPECTATOR_PAGE = 3.0
"""Seconds for which a spectator sees a step that the players have left behind."""
_TO_READ: dict[Step, type[StepScreen]] = {
    Step.SPEECH: SpeechScreen,
    Step.NEWS: NewsScreen,
    Step.BID_RESULTS: BidResults,
    Step.DRAFT: DraftResults,
    Step.RESULTS: ActionResults,
    Step.SIDE_RESULTS: SideResults,
    Step.CRISIS: CrisisScreen,
    Step.VICTORY: VictoryCheck,
    Step.GAME_OVER: GameOver,
}
_TO_DECIDE: dict[Step, type[StepScreen]] = {
    Step.BID: BidScreen,
    Step.DRAFT: DraftScreen,
    Step.ASSIGN: AssignScreen,
    Step.PLAN: PlanScreen,
}


async def run(app: GameApp, clients: Sequence[WarClient]) -> None:
    _freeze_loaded_objects()
    screens, pace = ScreenPresenter(app), Pace(app.profile, app.settings, app.options.brisk)
    try:
        if await TurnLoop(clients, screens, pace).run():
            await show_debrief(app, clients[0])
    finally:
        app.settings = pace.settings
        screens.close()


@cache
def _freeze_loaded_objects() -> None:
    """Hides all that is loaded from the garbage collector, whose full pass would delay a key.

    It runs only once, or a finished game's screens would never be freed.
    """
    gc.freeze()


def screen_for(context: StepContext) -> type[StepScreen]:
    page, local = context.page, context.local
    if page.task == "wait":
        return WaitingScreen
    if local.brisk and page.step in WEEK_END_STEPS:
        return WeekResults
    if local.brisk and page.step is Step.BID and not local.hot_seat:
        return PaperAndBid
    return (_TO_READ if page.task == "read" else _TO_DECIDE)[page.step]


class ScreenPresenter:
    last_decider_first = True

    def __init__(self, app: GameApp) -> None:
        self._app = app
        self._kept: dict[type[StepScreen], StepScreen] = {}
        self._latest: StepScreen | None = None

    def close(self) -> None:
        while self._kept:
            self._kept.popitem()[1].release()

    async def read(self, client: WarClient, context: StepContext) -> None:
        await self._show(screen_for(context), client, context)

    def pass_by(self, context: StepContext) -> None:
        """The next screen tells what the player needs of it."""

    async def wait(self, client: WarClient, context: StepContext) -> None:
        """While an AI thinks, the last screen stays up, and keys typed ahead wait for the next."""
        if context.waits_for_people:
            await self._show(screen_for(context), client, context)
            return
        notice = asyncio.get_running_loop().call_later(_THINKING_NOTICE, self._say_thinking)
        try:
            await client.changed(context.snapshot)
        finally:
            notice.cancel()

    def _say_thinking(self) -> None:
        if self._latest is not None:
            self._latest.show_message("Your opponent is thinking…")

    async def hand_over(self, client: WarClient, context: StepContext) -> None:
        await self._show(HandOver, client, context)

    async def decide(self, client: WarClient, context: StepContext) -> Decision | None:
        return await self._show(screen_for(context), client, context)

    def refused(self, reason: str) -> None:
        self._app.notify(reason, severity="error")

    async def _show(
        self, kind: type[StepScreen], client: WarClient, context: StepContext
    ) -> Decision | None:
        """Gives what the player answers, or None if the game moves on without an answer."""
        if kind not in self._kept:
            self._kept[kind] = kind(context)
            self._app.install_screen(self._kept[kind], f"{kind.__name__}-{id(self)}")
        screen = self._latest = self._kept[kind]
        screen.open(context)
        outcome = await self._app.present(screen)
        screen.begin()
        if context.page.step is Step.GAME_OVER and context.local.offers_brisk():
            screen.show_message(with_keys_lit(brisk.OFFER.format(key="`p`")))
        seen = context.snapshot
        try:
            while True:
                news = asyncio.ensure_future(client.changed(seen))
                try:
                    patience = _SPECTATOR_PAGE if _behind(context.page, seen) else None
                    done, _ = await asyncio.wait(
                        (outcome, news), timeout=patience, return_when=asyncio.FIRST_COMPLETED
                    )
                finally:
                    news.cancel()
                if outcome.done():
                    if isinstance(answer := outcome.result(), PlayerResigned):
                        raise answer
                    return answer
                if not done:
                    if self._app.screen is screen and not screen.animating:
                        return None
                    continue
                seen = news.result()
                if context.page.task != "read" and _place(page_of(seen)) != _place(context.page):
                    return None
                screen.show_snapshot(seen)
        finally:
            screen.end()


def _behind(page: SeatStep, snapshot: WarSnapshot) -> bool:
    """Whether a spectator is reading a step that newer events have overtaken."""
    return snapshot.seat is None and page.task == "read" and len(snapshot.events) > page.end


def _place(page: SeatStep) -> tuple[Step, str, int, int]:
    return page.step, page.task, page.end, len(page.events)
