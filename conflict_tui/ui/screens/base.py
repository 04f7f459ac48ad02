"""The base of every screen."""

from typing import ClassVar, TypeVar, cast

from textual.binding import Binding, BindingType
from textual.events import Click, ScreenResume

from conflict_tui.ui.game_app import GameApp
from conflict_tui.ui.screen_flow import FlowScreen

ResultT = TypeVar("ResultT")


class BaseScreen(FlowScreen[ResultT]):
    """A screen with help and the usual keys.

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

    @property
    def shell(self) -> GameApp:
        return cast(GameApp, self.app)

    def help_text(self) -> str:
        return self.HELP or ""

    def is_bound(self, key: str, action: str) -> bool:
        """Whether a key would now run this action."""
        return key in (active := self.active_bindings) and active[key].binding.action == action

    async def run_chosen(self, action: str | None) -> None:
        """The callback for a menu of this screen's actions."""
        if action:
            await self.run_action(action)

    def on_click(self, event: Click) -> None:
        """Presses the key of any text drawn in a `key_names.clickable` style."""
        if "key" in (meta := event.style.meta):
            if meta["beneath"]:
                self.dismiss()
            self.shell.keys.click_key(meta["key"])

    def on_screen_resume(self, event: ScreenResume) -> None:
        """A new page has only just been styled, which Textual would do all over again."""
        event.refresh_styles = event.refresh_styles and self.stack_updates > 0
