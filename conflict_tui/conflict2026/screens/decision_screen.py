"""What the steps with a decision share: the advisor, undo, and confirming."""

from collections.abc import Callable
from typing import ClassVar, Generic

from textual.binding import Binding

from conflict_tui.conflict2026.play import brisk
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.editors import DecisionT, Editor
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.ui.look import colours

_ADVICE = "advice"


class DecisionScreen(StepScreen, Generic[DecisionT]):
    BINDINGS = [Binding("n", "go_on", "Confirm")]
    DISABLED: ClassVar[frozenset[str]] = frozenset()
    EDITOR: Callable[[StepContext], Editor[DecisionT]]

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self.editor = self.EDITOR(context)

    @property
    def decision(self) -> DecisionT:
        return self.editor.decision

    def prepare(self) -> None:
        self.editor = self.EDITOR(self.context)
        self.show_decision()

    def open(self, context: StepContext) -> None:
        super().open(context)
        if self.editor.restored:
            self.show_message(("This is as you left it, and not yet confirmed.", colours().info))
        elif context.local.brisk and (recap := brisk.recap(context)):
            self.show_message((recap, colours().muted))

    def revise(self, decision: DecisionT) -> None:
        if self.editor.revise(decision):
            self.show_edit()

    def show_edit(self) -> None:
        """Shows the changed decision, and clears any message about the one before."""
        self.show_decision()
        self.show_message()
        self.refresh_bindings()

    def action_undo(self) -> None:
        if self.editor.undo():
            self.show_edit()
        else:
            self.show_message(("Nothing to undo.", colours().muted))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "advise" and not self.context.snapshot.advisor:
            return False
        if action == "undo" and self.context.local.spare:
            return self.editor.can_undo
        return super().check_action(action, parameters)

    async def action_advise(self) -> None:
        """Keys wait for the advice, as they do for the next screen, so quitting still works."""
        self.finished = True
        self.run_worker(self._take_advice(), group=_ADVICE)

    def end(self) -> None:
        super().end()
        self.workers.cancel_group(self, _ADVICE)  # The other side may resign meanwhile.

    async def _take_advice(self) -> None:
        reason = await self.editor.take_advice()
        self.finished = False
        self.show_decision()
        self.show_message(("Advisor  ", f"bold {colours().accent}"), reason)
        self.shell.keys.wake()

    def action_go_on(self) -> None:
        self.dismiss(self.decision)
