"""What the ssh and browser listeners share: the folder, limits, lobby and open connections."""

import asyncio
from collections.abc import Sequence

from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.gateway.capacity import Capacity
from conflict_tui.server.gateway.connection import NO_ROOM, SHUTDOWN, Ending, PlayerConnection
from conflict_tui.server.gateway.keyless import KeylessPlayers
from conflict_tui.server.lobby.lobby import Lobby
from conflict_tui.server.lobby.players.bans import Network
from conflict_tui.server.lobby.store.folder import ServerFolder
from conflict_tui.server.wire.launch import REFUSED
from conflict_tui.server.wire.limits import Admissions, Limits
from conflict_tui.server.wire.log import log, whereabouts

_NOT_STARTED = "no-room"
_WITHOUT_A_GOODBYE = (_NOT_STARTED, "busy", "banned", "linked", "unlinked")
_SAVED = "Your games are saved. Goodbye."
_UNSAVED_GAME = "The server could not save your game, so its latest moves are lost."
_UNSAVED_MATCH = (
    "The server could not save your shared matches. It keeps trying while it runs; if it stops "
    "first, their latest moves are lost."
)
_LOST_MATCH = "The server could not save your shared matches, so their latest moves are lost."


class ServerContext:
    def __init__(self, folder: ServerFolder, limits: Limits) -> None:
        self.folder = folder
        self.limits = limits
        self.admissions = Admissions(limits)
        self.capacity = Capacity(limits.max_load)
        self.web_address = ""
        """For the invitation links of players who come by ssh: see `Launch`."""
        self.proxies: Sequence[Network] = ()
        """Those whose word is taken for a browser's address."""
        self.unnamed_proxies: set[str] = set()
        """The private addresses from which requests have come with a proxy's headers."""
        self.lobby = Lobby(folder, limits)
        self.keyless = KeylessPlayers(self.lobby, self._is_connected)
        self.lobby.on_links_changed = self._end_strangers
        self.connections: set[PlayerConnection] = set()
        self.lost: dict[str, str] = {}
        """After `close`: the cause, for each thing that could not be stored."""
        self._empty = asyncio.Event()
        self._closing = False

    async def receive(self, connection: PlayerConnection) -> Ending:
        """Runs a connection until it ends, and says how it ended. Never raises."""
        refusal = SHUTDOWN if self._closing else self._admit(connection)
        self.connections.add(connection)
        try:
            if refusal is not None:
                connection.end(refusal)
            ending = await self._run(connection)
            if refusal is None:
                ending = await self._see_off(connection, ending)
        finally:
            self.connections.remove(connection)
            if not self.connections:
                self._empty.set()
        who = connection.who
        if not self._is_connected(who.id):
            self.lobby.tidy_up_after(who.id)
        log("leave", player=who.id, cause=ending.cause)
        return ending

    async def close(self) -> None:
        """Every child saves and goes, and then all that they share is saved."""
        self._closing = True
        for connection in self.connections:
            connection.end(SHUTDOWN)
        while self.connections:
            self._empty.clear()
            await self._empty.wait()
        self.lost |= await self.lobby.close()

    def _is_connected(self, player: str) -> bool:
        return any(connection.who.id == player for connection in self.connections)

    def _end_strangers(self) -> None:
        """A process is confined to one player's folder, so it must end with its right to it."""
        accounts = self.lobby.accounts
        for connection in self.connections:
            who = connection.who
            if (player := accounts.player_for(who.credential)) != who.id:
                device = connection.launch.device
                again = "Reload the page" if connection.launch.browser else "Connect again"
                linked = f"This {device} now plays as {accounts.name_of(player)}. {again} to go on."
                if player == who.credential:
                    connection.end(Ending("unlinked", f"This {device} has been unlinked.", 1))
                else:
                    connection.end(Ending("linked", linked))

    def _admit(self, connection: PlayerConnection) -> Ending | None:
        """Finds the player behind the connection, or gives the refusal."""
        who, link_code = connection.who, connection.launch.command.link_code
        name = "" if self.lobby.holds_code(who.name, who) else who.name
        log("login", address=connection.address, player=who.id, name=name)
        try:
            admitted = self.lobby.admit(who, connection.address, link_code)
            connection.launch = evolve(connection.launch, who=admitted)
            self.keyless.admit(connection.who.id)
        except ConflictError as error:
            log("refused", address=connection.address, player=who.id, cause=error)
            return Ending("refused", str(error), REFUSED)
        return None

    async def _run(self, connection: PlayerConnection) -> Ending:
        try:
            return await connection.run(self.lobby, self.capacity)
        except ConflictError as error:
            return Ending(_NOT_STARTED, str(error), 1)
        except Exception as error:  # Out of processes or files, or the fork server has died.
            log("start-failed", error=whereabouts(error))
            return Ending(_NOT_STARTED, NO_ROOM, 1)

    async def _see_off(self, connection: PlayerConnection, ending: Ending) -> Ending:
        """Adds to the ending whether the player's games are saved."""
        lobby, player, troubles = self.lobby, connection.who.id, []
        if player in lobby.unsaved_games:
            lobby.unsaved_games.remove(player)
            troubles.append(_UNSAVED_GAME)
            if self._closing:
                self.lost[f"game/{player}"] = "the player's process could not write it"
        if not await lobby.is_stored(player):
            troubles.append(_LOST_MATCH if self._closing else _UNSAVED_MATCH)
        await lobby.daily_scores.collect(player)
        self.keyless.note_visit(player)
        if troubles:
            return Ending(ending.cause, " ".join([ending.message, *troubles]).strip(), 1)
        if ending.message and ending.cause not in _WITHOUT_A_GOODBYE:
            return evolve(ending, message=f"{ending.message} {_SAVED}")
        return ending
