"""The list of puzzles, and the game's own bid and plan screens put to a puzzle's use."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.puzzles.attempt import ABOUT, Attempt, Next, Progress, task_of
from conflict_tui.conflict2026.puzzles.puzzle import Answer
from conflict_tui.conflict2026.puzzles.verdict_screen import VerdictScreen
from conflict_tui.conflict2026.rules.decisions import Bid, Plan
from conflict_tui.conflict2026.screens.bid import BidScreen
from conflict_tui.conflict2026.screens.decision_screen import DecisionScreen
from conflict_tui.conflict2026.screens.plan import PlanScreen
from conflict_tui.conflict2026.widgets.lines import Lines, labelled, line, wrapped
from conflict_tui.storage.profile import Profile
from conflict_tui.ui.game_app import GameApp
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import TitledScreen
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Choice, Chooser

_OF_A_GAME = ("pace", "back_issues", "log", "recall")
"""The actions that need the weeks before, or those to come."""


async def play_puzzles(app: GameApp, number: int | None = None) -> None:
    """From that puzzle, or from the list."""
    last, answer = None, None
    while number is not None or (number := await app.show(PuzzleList(app.profile, last))):
        last, attempt = number, Attempt(app.profile, number)
        answer = await _ask(app, attempt, answer)
        following: Next | None = await app.show(VerdictScreen(attempt, answer)) if answer else None
        if following != "retry":
            number = Progress(app.profile).first_unsolved(number) if following == "next" else None
            answer = None


async def _ask(app: GameApp, attempt: Attempt, earlier: Answer | None) -> Answer | None:
    """None if the player goes back. A second try opens on the plan of the first."""
    bid = None
    if attempt.position.counter_bids:
        screen = _BidPuzzle(await attempt.context(), attempt)
        if not isinstance(sealed := await _show(app, screen), Bid):
            return None
        bid = sealed.amount
    planning = _PlanPuzzle(await attempt.context(bid), attempt)
    planning.earlier = Plan(earlier.orders if earlier else ())
    plan = await _show(app, planning, "" if bid is None else attempt.bids_told(bid))
    return Answer(plan.orders, bid) if isinstance(plan, Plan) else None


async def _show(app: GameApp, screen: "_PuzzleStep", message: str = "") -> object:
    with app.as_active_app():
        screen.open(screen.context)
    outcome = await app.present(screen)
    screen.begin()
    screen.show_message((message, colours().info))
    return await outcome


if TYPE_CHECKING:
    _Step = DecisionScreen[Any]
else:
    # Textual styles a screen by the first of its bases that is a widget, so this must not be one.
    _Step = object


class _PuzzleStep(_Step):
    def __init__(self, context: StepContext, attempt: Attempt) -> None:
        super().__init__(context)
        self._attempt = attempt

    def prepare(self) -> None:
        super().prepare()
        self.title = f"Puzzle {self._attempt.number}"

    def help_text(self) -> str:
        return f"{ABOUT}\n\n{super().help_text()}"

    def status(self, width: int) -> Lines:
        tag = (" GOAL ", f"bold reverse {colours().accent}")
        goal = labelled(tag, wrapped((self._attempt.goal, "bold"), width - 7), 7)
        # The goal takes the place of the defender's race to win, which is not in question.
        lines = super().status(width)
        del lines[self._attempt.position.attacks]
        return [*goal, *lines]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in _OF_A_GAME and super().check_action(action, parameters)

    async def action_advise(self) -> None:
        self.show_message(("Hint  ", f"bold {colours().accent}"), self._attempt.hint)

    def action_pause(self) -> None:
        self.dismiss(None)


class _BidPuzzle(_PuzzleStep, BidScreen):
    BINDINGS = [
        Binding("a", "advise", "Hint"),
        Binding("escape", "pause", "Puzzles"),
        Binding("q", "app.quit", "Quit"),
    ]


class _PlanPuzzle(_PuzzleStep, PlanScreen):
    BINDINGS = [Binding("escape", "back", "Back"), *_BidPuzzle.BINDINGS]
    earlier = Plan()

    def prepare(self) -> None:
        super().prepare()
        if self.earlier.orders:
            self.editor.replace(self.earlier.orders)
            self.show_decision()


class PuzzleList(TitledScreen[int | None]):
    TITLE = "Puzzles"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = f"""
        {ABOUT}

        They rise in difficulty, and teach each path's way to win, its answer, foils and the bid.
        Try as often as you like. In a puzzle, a gives a hint.
    """
    BINDINGS = [Binding("n", "play", "Play")]

    def __init__(self, profile: Profile, chosen: int | None) -> None:
        super().__init__()
        rows = _rows(progress := Progress(profile))
        self._list = Chooser(rows, title=progress.tally, click_picks=False, classes="panel")
        self._list.select(chosen or progress.first_unsolved())

    def body(self) -> ComposeResult:
        yield from (self._list, Caption(ABOUT, classes="panel"))

    def on_chooser_picked(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        if self._list.value:
            self.dismiss(self._list.value)


def _rows(progress: Progress) -> Iterator[Choice]:
    """A theme is half the answer, so it shows only once a puzzle is solved."""
    for level, numbers in groupby(progress.numbers, progress.level_of):
        yield Choice(None, f" {level.title()}", heading=True)
        for number in numbers:
            puzzle = progress.solved.get(number)
            done = line((f"{puzzle.theme} ✓", colours().good)) if puzzle else ""
            yield Choice(number, f"{number:>2}  {task_of(number)}", done)
