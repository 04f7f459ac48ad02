"""What an answer to a puzzle is worth, and why."""

from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.puzzles.attempt import ABOUT, Attempt, Next, task_of
from conflict_tui.conflict2026.puzzles.puzzle import Answer, Judged
from conflict_tui.conflict2026.widgets.lines import Lines, line, padded, stacked, wrapped
from conflict_tui.conflict2026.widgets.panel import STYLES, Panel
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import TitledScreen
from conflict_tui.ui.widgets.charts import meter

_TITLE, _FIGURE = 27, 5


class VerdictScreen(TitledScreen[Next | None]):
    CSS_PATH = [STYLES, Path(__file__).with_name("screens.tcss")]
    HELP = ABOUT
    BINDINGS = [
        Binding("n,enter", "go('next')", "Next puzzle"),
        Binding("n,enter", "go('retry')", "Try again"),
        Binding("r", "dismiss('retry')", "Try again", show=False),
        Binding("s", "solution", "Solution"),
        Binding("escape", "dismiss('list')", "Puzzles"),
    ]

    def __init__(self, attempt: Attempt, answer: Answer) -> None:
        super().__init__()
        self._attempt, self._answer, self._busy = attempt, answer, True
        self.title = f"Puzzle {attempt.number}"
        self._panel = Panel(self._lines, title=task_of(attempt.number), focusable=True)

    def body(self) -> ComposeResult:
        yield self._panel

    async def on_mount(self) -> None:
        self.run_worker(self._work(explain=False))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        explained = bool(self._attempt.compared)
        if action == "go":
            return not self._busy and (parameters == ("next",)) == explained
        return action != "solution" or not (self._busy or explained)

    def action_go(self, following: Next) -> None:
        self.dismiss(following)

    def action_solution(self) -> None:
        self._busy = True
        self.run_worker(self._work(explain=True))

    async def _work(self, *, explain: bool) -> None:
        await (self._attempt.explain() if explain else self._attempt.submit(self._answer))
        self._busy = False
        self._panel.redraw()
        self.refresh_bindings()

    def _lines(self, width: int, height: int) -> Lines:
        attempt, palette = self._attempt, colours()
        if (judged := attempt.judged) is None:
            return [line(("Looking for their best reply…", palette.muted))]
        ink = palette.good if attempt.is_solved else palette.warning
        blocks = [
            wrapped((f"{attempt.headline} {attempt.trouble}", f"bold {ink}"), width),
            self._answer_lines("Your answer", judged, ink, width)
            + wrapped((attempt.reply_words(judged), palette.muted), width),
        ]
        for title, other in attempt.compared:
            ink = palette.muted if attempt.is_solved else palette.good
            facts = wrapped((other.facts, palette.muted), width)
            blocks += [self._answer_lines(title, other, ink, width) + facts]
            blocks += [wrapped((attempt.explanation, palette.info), width)]
        return stacked(blocks, height)

    def _answer_lines(self, title: str, judged: Judged, ink: str, width: int) -> Lines:
        bar = meter(judged.odds, width - _TITLE - _FIGURE, ink)
        odds = (f"{judged.odds}%".rjust(_FIGURE), f"bold {ink}")
        words = wrapped(self._attempt.answer_words(judged), width)
        return [line(padded((title, "bold"), _TITLE), bar, odds), *words]
