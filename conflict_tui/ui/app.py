"""The whole application: it adds the main menu, help and the rules reference."""

from pathlib import Path

from conflict_tui.core.errors import ConflictError
from conflict_tui.ui.game_app import Flow, GameApp
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.screens.menu import Menu, MenuEntry, stock_entries


class ConflictApp(GameApp):
    """Runs `start`, if there is one, and then the main menu."""

    TITLE = "Conflict"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    _last_chosen = ""

    def menu_entries(self) -> list[MenuEntry]:
        return stock_entries(self)

    def greeting(self) -> str:
        """A line for the main menu."""
        return f"Welcome, {self.options.name}." if self.options.name else ""

    def action_help(self) -> None:
        from conflict_tui.ui.screens.help import Help

        self.push_screen(Help(self.screen))

    def on_base_screen_asked(self, message: BaseScreen.Asked) -> None:
        from conflict_tui.ui.screens.help import Meanings

        self.push_screen(Meanings(message.meanings))

    def action_reference(self, topic: str = "") -> None:
        from conflict_tui.ui.screens.reference import Reference, reference_for

        if any(isinstance(screen, Reference) for screen in self.screen_stack):
            self.screen.dismiss()  # It is the reference's own help that asks.
            return
        try:
            self.push_screen(reference_for(self, topic))
        except ConflictError as error:
            self.notify(str(error), severity="error")

    def on_mount(self) -> None:
        self.run_worker(self.run_flows(self._follow), group="flows")

    async def _follow(self, flow: Flow | None) -> None:
        try:
            await (self._menu() if flow is None else flow(self))
        except ConflictError as error:
            from conflict_tui.ui.screens.dialogs import Notice

            await self.ask(Notice("Conflict", str(error), classes="wide"))

    async def _menu(self) -> None:
        chosen = self._last_chosen or ("Tutorial" if self.profile.is_learning() else "")
        entry = await self.show(Menu(self.menu_entries(), self.greeting(), chosen))
        self._last_chosen = entry.label
        await entry.flow(self)
