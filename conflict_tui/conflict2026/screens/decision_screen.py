"""What the steps with a decision share: the advisor, undo, and confirming."""

from typing import ClassVar, Generic, TypeVar

from textual.binding import Binding, BindingType

from conflict_tui.conflict2026.ai.advisor import advise
from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.screens.step_context import StepContext
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.ui.look import colours

DecisionT = TypeVar("DecisionT", bound=Decision)


class DecisionScreen(StepScreen, Generic[DecisionT]):
    """`draft` is the decision as it stands. Nothing leaves the screen until it is confirmed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "go_on", "Confirm")]
    OFF: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, scene: StepContext) -> None:
        super().__init__(scene)
        self.draft = self.blank()
        self._earlier: list[DecisionT] = []

    def blank(self) -> DecisionT:
        """The draft with which the step opens."""
        raise NotImplementedError

    def show_draft(self) -> None:
        raise NotImplementedError

    def prepare(self) -> None:
        self.draft, self._earlier = self.blank(), []
        self.show_draft()

    def revise(self, draft: DecisionT) -> None:
        if draft != self.draft:
            self._earlier.append(self.draft)
            self.draft = draft
            self.show_draft()
            self.tell()

    def action_undo(self) -> None:
        if self._earlier:
            self.draft = self._earlier.pop()
            self.show_draft()
            self.tell()
        else:
            self.tell(("Nothing to undo.", colours().muted))

    def action_advise(self) -> None:
        advice = advise(self.scene.snapshot.view)
        if isinstance(advice.decision, type(self.draft)):
            self.revise(advice.decision)
        self.tell(("Advisor  ", f"bold {colours().accent}"), advice.reason)

    def action_go_on(self) -> None:
        self.dismiss(self.draft)
