"""The screen for each step, built on first use and kept until the game is left."""

from typing import TYPE_CHECKING

from conflict_tui.rules.steps import Page, Step
from conflict_tui.ui.war.frame import Room
from conflict_tui.ui.war.scene import Scene
from conflict_tui.ui.war.steps.assign import AssignRoom
from conflict_tui.ui.war.steps.bid import BidResults, BidRoom
from conflict_tui.ui.war.steps.check import VictoryCheck
from conflict_tui.ui.war.steps.crisis import CrisisRoom
from conflict_tui.ui.war.steps.draft import DraftResults, DraftRoom
from conflict_tui.ui.war.steps.game_over import GameOver
from conflict_tui.ui.war.steps.news import NewsRoom
from conflict_tui.ui.war.steps.plan import PlanRoom
from conflict_tui.ui.war.steps.results import ActionResults, SideResults
from conflict_tui.ui.war.steps.speech import SpeechRoom
from conflict_tui.ui.war.steps.waiting import WaitingRoom

if TYPE_CHECKING:
    from conflict_tui.ui.app import ConflictApp

_TO_READ: dict[Step, type[Room]] = {
    Step.SPEECH: SpeechRoom,
    Step.NEWS: NewsRoom,
    Step.BID_RESULTS: BidResults,
    Step.DRAFT: DraftResults,
    Step.RESULTS: ActionResults,
    Step.SIDE_RESULTS: SideResults,
    Step.CRISIS: CrisisRoom,
    Step.VICTORY: VictoryCheck,
    Step.GAME_OVER: GameOver,
}
_TO_DECIDE: dict[Step, type[Room]] = {
    Step.BID: BidRoom,
    Step.DRAFT: DraftRoom,
    Step.ASSIGN: AssignRoom,
    Step.PLAN: PlanRoom,
}


def room_for(page: Page) -> type[Room]:
    if page.task == "wait":
        return WaitingRoom
    return (_TO_READ if page.task == "read" else _TO_DECIDE)[page.step]


class Rooms:
    def __init__(self, app: "ConflictApp") -> None:
        self._app = app
        self._kept: dict[type[Room], Room] = {}
        self._latest: Room | None = None

    def opened(self, kind: type[Room], scene: Scene) -> Room:
        """Showing `scene`, with nothing left of its last use."""
        if kind not in self._kept:
            self._kept[kind] = kind(scene)
            self._app.install_screen(self._kept[kind], f"{kind.__name__}-{id(self)}")
        self._latest = self._kept[kind]
        self._latest.open(scene)
        return self._latest

    def say_thinking(self) -> None:
        if self._latest is not None:
            self._latest.tell("Your opponent is thinking…")

    def close(self) -> None:
        for room in self._kept.values():
            room.retire()
        self._kept.clear()
