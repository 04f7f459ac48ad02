"""The base of every screen."""

import asyncio
from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.events import ScreenResume

from conflict_tui.ui.textual_patches.frames import FramedScreen

if TYPE_CHECKING:
    from conflict_tui.ui.app import ConflictApp

ResultT = TypeVar("ResultT")


class BaseScreen(FramedScreen[ResultT]):
    """A screen that ends with `self.dismiss(result)`, however it was opened.

    `?` shows `help_text()` and every binding that has a description. The key bar lists the
    bindings that are shown and that `check_action` allows.
    """

    HELP = ""
    """Plain paragraphs. Say what the player decides here and what follows from it."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h,shift+tab", "app.focus_previous", show=False),
        Binding("right,l,tab", "app.focus_next", show=False),
        Binding("question_mark", "app.help", "Help", key_display="?"),
        Binding("f1", "app.help", show=False),
        Binding("q", "app.quit", "Save and quit"),
    ]

    outcome: "asyncio.Future[ResultT] | None" = None
    """Set by `ConflictApp.show`, which leaves the page up until the next one is ready."""
    finished = False

    @property
    def shell(self) -> "ConflictApp":
        return cast("ConflictApp", self.app)

    def help_text(self) -> str:
        return self.HELP or ""

    def on_screen_resume(self, event: ScreenResume) -> None:
        """A new page has only just been styled, which Textual would do all over again."""
        event.refresh_styles = event.refresh_styles and self.stack_updates > 0

    def dismiss(self, result: ResultT | None = None) -> AwaitComplete:
        """Only the first call counts, so a double click or a late timer does no harm."""
        if self.finished or self not in self.app.screen_stack:
            return AwaitComplete()
        self.finished = True
        if self.outcome is None:
            while self.app.screen is not self:
                self.app.pop_screen()
            return super().dismiss(result)
        if not self.outcome.done():
            self.outcome.set_result(cast(ResultT, result))
        return AwaitComplete()
