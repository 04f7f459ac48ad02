"""Where each command leads, and the way from the lobby to a match and back."""

from conflict_tui.games import CLASSIC, CONFLICT_2026, describe
from conflict_tui.server.commands import Command
from conflict_tui.server.protocol import LobbyEntry
from conflict_tui.server.remote import RemoteLobby
from conflict_tui.server.screens.lobby import LobbyScreen
from conflict_tui.server.variants import hosting
from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from conflict_tui.ui.game_app import GameApp


async def run_command(app: GameApp, lobby: RemoteLobby, command: Command) -> None:
    """Opens what the command asks for. The main menu follows."""
    match command.name:
        case "play":
            await flows.new_game(app, hosting(CONFLICT_2026).options_for(command))
        case "classic":
            options = hosting(CLASSIC).options_for(command)
            await describe(CLASSIC).load("new_game")(app, options, ask=command.players is None)
        case "resume":
            await _resume(app, lobby)
        case "lobby":
            await visit_lobby(app, lobby)
        case "join":
            await visit_lobby(app, lobby, await lobby.join(command.invitation), command.invitation)


async def visit_lobby(
    app: GameApp, lobby: RemoteLobby, first: LobbyEntry | None = None, name: str = ""
) -> None:
    """Goes straight to `first`, if that is under way. `name` is what the server knows it by."""
    chosen = first.id if first else ""
    if first is not None and first.started:
        await _play_shared(app, lobby, name or first.id)
    while chosen := await _choose(app, lobby, chosen):
        await _play_shared(app, lobby, chosen)
    await lobby.count_moves_due()


async def _choose(app: GameApp, lobby: RemoteLobby, chosen: str) -> str:
    async with lobby.browsed():
        return await app.show(LobbyScreen(lobby, chosen)) or ""


async def _play_shared(app: GameApp, lobby: RemoteLobby, name: str) -> None:
    async with lobby.seated(name) as client:
        await app.play([client], quit_leaves=True)


async def _resume(app: GameApp, lobby: RemoteLobby) -> None:
    """Whichever was played last: a game of the player's own, or a shared match."""
    unfinished = (entry for entry in await lobby.own_entries() if not entry.standing.over)
    shared = max(unfinished, key=lambda entry: entry.visited, default=None)
    if shared is not None and shared.visited >= _last_played(app.profile):
        await visit_lobby(app, lobby, shared)
    else:
        await flows.resume(app)


def _last_played(profile: Profile) -> float:
    latest = profile.latest()
    return 0.0 if latest is None else latest.stat().st_mtime
