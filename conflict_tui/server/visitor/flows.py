"""Where each command leads, and the way from the lobby to a match and back."""

from functools import partial

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import BOARD_GAME, CLASSIC, CONFLICT_2026, MAIN_GAME
from conflict_tui.server.visitor.remote import RemoteLobby
from conflict_tui.server.visitor.screens.account import AccountDialogs
from conflict_tui.server.visitor.screens.lobby import LobbyScreen
from conflict_tui.server.visitor.shared_play import SharedPlay
from conflict_tui.server.wire.launch import Launch
from conflict_tui.server.wire.summaries import LobbyEntry
from conflict_tui.server.wire.variants import hosting
from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from conflict_tui.ui.game_app import GameApp
from conflict_tui.ui.screens.dialogs import Notice


class HostedFlows:
    def __init__(self, app: GameApp, lobby: RemoteLobby, launch: Launch) -> None:
        self._app, self._lobby, self._launch = app, lobby, launch
        self.shared_play = SharedPlay(app, lobby, launch)
        self._name_asked = False

    async def run_command(self) -> None:
        """Opens what the command asks for. The main menu follows."""
        app, command = self._app, self._launch.command
        await self._lobby.refresh_own()
        match command.name:
            case "play":
                await flows.new_game(app, hosting(CONFLICT_2026).options_for(command))
            case "classic":
                options = hosting(CLASSIC).options_for(command)
                await BOARD_GAME.parts.new_game(app, options, ask=command.players is None)
            case "daily":
                await MAIN_GAME.parts.daily(app)
            case "puzzle":
                await MAIN_GAME.parts.puzzles(app, command.number)
            case "review":
                await MAIN_GAME.parts.review(app)
            case "resume":
                await self._resume()
            case "lobby":
                await self.visit_lobby()
            case "join":
                await self._join(command.invitation)
            case "link":
                app.notify(f"This key now plays as {self._lobby.own.name}.")

    async def visit_lobby(self, first: LobbyEntry | None = None, code: str = "") -> None:
        """Goes straight to `first`, if that is under way. A private match needs its `code`."""
        chosen = first.id if first else ""
        if first is not None and first.started:
            chosen = await self._play(code or first.id)
        while chosen := await self._choose(chosen):
            chosen = await self._play(chosen)
        await self._lobby.refresh_own()

    async def _join(self, code: str) -> None:
        dialogs = AccountDialogs(self._app, self._lobby, self._launch)
        entry = await dialogs.with_a_name(partial(self._lobby.join, code))
        self._name_asked = True
        await self.visit_lobby(entry, code)

    async def _choose(self, chosen: str) -> str:
        lobby = self._lobby
        async with lobby.browsed():
            ask_name, self._name_asked = not (lobby.own.name or self._name_asked), True
            screen = LobbyScreen(lobby, self._launch, chosen, ask_name=ask_name)
            return await self._app.show(screen) or ""

    async def _play(self, match: str) -> str:
        """Gives the id of the match for the lobby's cursor."""
        try:
            return await self.shared_play.play(match)
        except ConflictError as error:
            await self._app.ask(Notice("Match", str(error)))
            return match

    async def _resume(self) -> None:
        """Whichever was played last: a game of the player's own, or a shared match."""
        unfinished = (entry for entry in self._lobby.own.entries if not entry.standing.over)
        shared = max(unfinished, key=lambda entry: entry.visited, default=None)
        if shared is not None and shared.visited >= _last_played(self._app.profile):
            await self.visit_lobby(shared)
        else:
            await flows.resume(self._app)


def _last_played(profile: Profile) -> float:
    latest = profile.latest()
    return 0.0 if latest is None else latest.stat().st_mtime
