"""Where each command leads, and the way from the lobby to a match and back."""

from typing import TYPE_CHECKING

from conflict_tui.classic.new_game_options import HUMAN, Seating
from conflict_tui.classic.screens.setup import set_up
from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.server.commands import Command
from conflict_tui.server.protocol import LobbyEntry
from conflict_tui.server.screens.lobby import LobbyScreen
from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows

if TYPE_CHECKING:
    from conflict_tui.server.app import HostedApp


async def run_command(app: "HostedApp", command: Command) -> None:
    """Opens what the command asks for. The main menu follows."""
    match command.name:
        case "play":
            await flows.new_game(app, order_of(command))
        case "classic":
            await set_up(app, seating_of(command), ask=command.players is None)
        case "resume":
            await _resume(app)
        case "lobby":
            await lobby(app)
        case "join":
            await lobby(app, await app.lobby.join(command.invitation), command.invitation)


def order_of(command: Command) -> NewGameOptions:
    return NewGameOptions(
        command.side, command.ai, command.hot_seat, command.seed, tutorial=command.tutorial
    )


def seating_of(command: Command) -> Seating:
    other = HUMAN if command.hot_seat else command.ai or "normal"
    return Seating((HUMAN, *[other] * ((command.players or 2) - 1)), seed=command.seed)


async def lobby(app: "HostedApp", first: LobbyEntry | None = None, name: str = "") -> None:
    """Goes straight to `first`, if that is under way. `name` is what the server knows it by."""
    chosen = first.id if first else ""
    if first is not None and first.started:
        await _play_shared(app, name or first.id)
    while chosen := await _choose(app, chosen):
        await _play_shared(app, chosen)
    await count_moves_due(app)


async def count_moves_due(app: "HostedApp") -> None:
    app.moves_due = sum(entry.your_move or entry.invited for entry in await app.lobby.own_entries())


async def _choose(app: "HostedApp", chosen: str) -> str:
    async with app.lobby.browsed():
        return await app.show(LobbyScreen(app.lobby, chosen)) or ""


async def _play_shared(app: "HostedApp", name: str) -> None:
    async with app.lobby.seated(name) as client:
        await app.play([client], quit_leaves=True)


async def _resume(app: "HostedApp") -> None:
    """Whichever was played last: a game of the player's own, or a shared match."""
    unfinished = (entry for entry in await app.lobby.own_entries() if not entry.standing.over)
    shared = max(unfinished, key=lambda entry: entry.visited, default=None)
    if shared is not None and shared.visited >= _last_played(app.profile):
        await lobby(app, shared)
    else:
        await flows.resume(app)


def _last_played(profile: Profile) -> float:
    latest = profile.latest()
    return 0.0 if latest is None else latest.stat().st_mtime
