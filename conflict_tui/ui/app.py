"""The application that hosts both games."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.notifications import SeverityLevel

from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.settings import Settings
from conflict_tui.ui.look.choosing import look_for
from conflict_tui.ui.options import Options
from conflict_tui.ui.screen_flow import ScreenFlowApp
from conflict_tui.ui.screens.menu import Menu, MenuEntry, stock_entries

if TYPE_CHECKING:
    from conflict_tui.core.game import AnyAgent
    from conflict_tui.match.client import AnyClient
    from conflict_tui.match.match import Match
    from conflict_tui.storage.saves import Save

Flow = Callable[["ConflictApp"], Awaitable[object]]
"""Leads the player through some screens. A ConflictError from it is shown, and the menu follows."""

_SAVED = (
    "Your game is saved, up to your last confirmed decision.\n"
    "Go on with Resume in the menu, or with `conflict resume`."
)
_DIRECTORS = {
    "conflict-2026": "conflict_tui.conflict2026.screens.game_loop",
    "classic": "conflict_tui.classic.screens.game_loop",
}


class ConflictApp(ScreenFlowApp):
    """Runs `start`, if there is one, and then the main menu."""

    TITLE = "Conflict"
    CSS_PATH = Path(__file__).with_name("app.tcss")

    def __init__(
        self, profile: Profile, options: Options | None = None, start: Flow | None = None
    ) -> None:
        super().__init__()
        self.profile = profile
        self.options = options or Options()
        self.clients: Sequence[AnyClient] = ()
        """The seats at this terminal, while a game is on."""
        self.farewell = ""
        """To print once the screens have closed."""
        self._next_flow = start
        self._flow: asyncio.Task[None] | None = None
        self._game: asyncio.Task[None] | None = None
        self._quit_leaves = False
        self._last_chosen = ""
        self.apply_settings(profile.settings())

    def menu_entries(self) -> list[MenuEntry]:
        return stock_entries(self)

    def greeting(self) -> str:
        """A line for the main menu."""
        return f"Welcome, {self.options.name}." if self.options.name else ""

    def apply_settings(self, settings: Settings) -> None:
        """Takes effect at once. It does not save them."""
        self.settings = settings
        self.set_look(look_for(settings, self.options, self.depth), mouse=settings.mouse)

    def launch(self, flow: Flow | None) -> None:
        """Drops what is going on, a game being saved, for another flow or for the menu."""
        self._next_flow = flow
        if self._flow is not None:
            self._flow.cancel()

    async def play_match(
        self,
        match: "Match",
        save: "Save | None" = None,
        agents: "Mapping[str, AnyAgent] | None" = None,
    ) -> None:
        """Plays a match in this process, saving as it goes: to `save`, if it came from one."""
        from conflict_tui.match.live_match import LiveMatch

        transcript = match.transcript()
        store = self.profile.store_for(transcript, save)
        try:
            async with LiveMatch(match, store, agents) as table:
                await self.play([table.client(seat) for seat in transcript.humans or (None,)])
        finally:
            self.farewell = store.warning or (_SAVED if match.awaited else "")

    async def play(self, clients: "Sequence[AnyClient]", *, quit_leaves: bool = False) -> None:
        """Returns when the game's director does, or on `leave_game`.

        With `quit_leaves`, `q` leaves the game instead of ending the program.
        """
        director = import_module(_DIRECTORS[clients[0].snapshot.game])
        self.clients, self._quit_leaves = clients, quit_leaves
        self._game = asyncio.create_task(director.run(self, clients))
        try:
            await _unless_dropped(self._game)
        finally:
            self.clients, self._quit_leaves, self._game = (), False, None

    @property
    def quit_label(self) -> str:
        """Nothing, unless `q` does something other than save and quit."""
        if self._quit_leaves:
            return "Leave"
        return "Quit" if self.clients and self.clients[0].snapshot.seat is None else ""

    def leave_game(self) -> None:
        if self._game is not None:
            self._game.cancel()

    async def action_quit(self) -> None:
        if self._quit_leaves:
            self.leave_game()
        else:
            self.exit()

    def action_help(self) -> None:
        from conflict_tui.ui.screens.help import Help

        self.push_screen(Help(self.screen))

    def action_reference(self, topic: str = "") -> None:
        from conflict_tui.conflict2026.screens.reference import Reference, reference_for

        if any(isinstance(screen, Reference) for screen in self.screen_stack):
            self.screen.dismiss()  # It is the reference's own help that asks.
            return
        try:
            self.push_screen(reference_for(self, topic))
        except ConflictError as error:
            self.notify(str(error), severity="error")

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """Never markup: a message may quote a player or a file."""
        super().notify(message, title=title, severity=severity, timeout=timeout, markup=False)

    def listening(self) -> bool:
        leaving = any(task and task.cancelling() for task in (self._flow, self._game))
        return not leaving and super().listening()

    def on_mount(self) -> None:
        self.run_worker(self._lead(), group="flows")

    async def on_unmount(self) -> None:
        """The last save is written while the flow unwinds."""
        if self._flow is not None:
            self._flow.cancel()
            await asyncio.wait([self._flow])

    async def _lead(self) -> None:
        while True:
            flow, self._next_flow = self._next_flow, None
            self._flow = asyncio.create_task(self._follow(flow or ConflictApp._menu))
            await _unless_dropped(self._flow)

    async def _menu(self) -> None:
        entry = await self.show(Menu(self.menu_entries(), self.greeting(), self._last_chosen))
        self._last_chosen = entry.label
        await entry.flow(self)

    async def _follow(self, flow: Flow) -> None:
        try:
            await flow(self)
        except ConflictError as error:
            from conflict_tui.ui.screens.dialogs import Notice

            await self.ask(Notice("Conflict", str(error), classes="wide"))


async def _unless_dropped(task: "asyncio.Task[Any]") -> None:
    """Awaits a task. Its being cancelled is no error, unless the caller is being cancelled."""
    try:
        await task
    except asyncio.CancelledError:
        if (caller := asyncio.current_task()) is None or caller.cancelling():
            raise
