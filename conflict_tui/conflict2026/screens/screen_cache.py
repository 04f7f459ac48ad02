"""The screen for each step, built on first use and kept until the game is left."""

from typing import TYPE_CHECKING

from conflict_tui.conflict2026.play.brisk import WEEK_END_STEPS
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.screens.assign import AssignScreen
from conflict_tui.conflict2026.screens.bid import BidResults, BidScreen
from conflict_tui.conflict2026.screens.brisk import PaperAndBid, WeekResults
from conflict_tui.conflict2026.screens.check import VictoryCheck
from conflict_tui.conflict2026.screens.crisis import CrisisScreen
from conflict_tui.conflict2026.screens.draft import DraftResults, DraftScreen
from conflict_tui.conflict2026.screens.game_over import GameOver
from conflict_tui.conflict2026.screens.news import NewsScreen
from conflict_tui.conflict2026.screens.plan import PlanScreen
from conflict_tui.conflict2026.screens.results import ActionResults, SideResults
from conflict_tui.conflict2026.screens.speech import SpeechScreen
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.screens.waiting import WaitingScreen

if TYPE_CHECKING:
    from conflict_tui.ui.game_app import GameApp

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


def screen_for(context: StepContext) -> type[StepScreen]:
    page, local = context.page, context.local
    if page.task == "wait":
        return WaitingScreen
    if local.brisk and page.step in WEEK_END_STEPS:
        return WeekResults
    if local.brisk and page.step is Step.BID and not local.hot_seat:
        return PaperAndBid
    return (_TO_READ if page.task == "read" else _TO_DECIDE)[page.step]


class ScreenCache:
    def __init__(self, app: "GameApp") -> None:
        self._app = app
        self._kept: dict[type[StepScreen], StepScreen] = {}
        self._latest: StepScreen | None = None

    def opened(self, kind: type[StepScreen], context: StepContext) -> StepScreen:
        """The screen of this kind, reset and showing `context`."""
        if kind not in self._kept:
            self._kept[kind] = kind(context)
            self._app.install_screen(self._kept[kind], f"{kind.__name__}-{id(self)}")
        self._latest = self._kept[kind]
        self._latest.open(context)
        return self._latest

    def say_thinking(self) -> None:
        if self._latest is not None:
            self._latest.show_message("Your opponent is thinking…")

    def close(self) -> None:
        for screen in self._kept.values():
            screen.release()
        self._kept.clear()
