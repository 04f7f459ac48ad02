"""What the ssh and browser listeners share: the folder, limits, lobby and open connections."""

import asyncio
from collections.abc import Mapping

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.capacity import Capacity
from conflict_tui.server.connection import SHUTDOWN, Ending, PlayerConnection
from conflict_tui.server.limits import Admissions, Limits
from conflict_tui.server.lobby import Lobby
from conflict_tui.server.log import log, whereabouts
from conflict_tui.storage.hosting import ServerFolder

NO_ROOM = "The server could not start a game for you. Please try again later."


class ServerContext:
    def __init__(self, folder: ServerFolder, limits: Limits) -> None:
        self.folder = folder
        self.limits = limits
        self.admissions = Admissions(limits)
        self.capacity = Capacity(limits.max_load)
        self.web_address = ""
        """For the invitation links of players who come by ssh: see `Launch`."""
        self.lobby = Lobby(folder, limits)
        self._connections: set[PlayerConnection] = set()
        self._empty = asyncio.Event()
        self._closing = False

    async def receive(self, connection: PlayerConnection, variables: Mapping[str, str]) -> Ending:
        """Runs a connection until it ends, and says how it ended. Never raises."""
        self._connections.add(connection)
        if self._closing:
            connection.end(SHUTDOWN)
        try:
            ending = await connection.run(self.folder, self.lobby, self.capacity, variables)
        except ConflictError as error:
            ending = Ending("no-room", str(error), 1)
        except Exception as error:  # Out of processes or files, or the fork server has died.
            log("start-failed", error=whereabouts(error))
            ending = Ending("no-room", NO_ROOM, 1)
        finally:
            self._connections.remove(connection)
            if not self._connections:
                self._empty.set()
        who = connection.who
        # Otherwise everyone who only looked in would leave a folder behind.
        if not self.lobby.own_entries(who) and all(c.who.id != who.id for c in self._connections):
            self.folder.forget_if_empty(who.id)
        log("leave", player=who.id, cause=ending.cause)
        return ending

    async def close(self) -> None:
        """Every child saves and goes, and then every match is saved."""
        self._closing = True
        for connection in self._connections:
            connection.end(SHUTDOWN)
        while self._connections:
            self._empty.clear()
            await self._empty.wait()
        await self.lobby.close()
