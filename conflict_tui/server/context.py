"""What the ssh door and the browser door share: the folder, the limits, the lobby, the visits."""

import asyncio
from collections.abc import Mapping

from conflict_tui.core.errors import ConflictError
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
        self.lobby = Lobby(folder, limits)
        self._visits: set[PlayerConnection] = set()
        self._empty = asyncio.Event()
        self._closing = False

    async def receive(
        self, visit: PlayerConnection, variables: Mapping[str, str], *, lobby: bool
    ) -> Ending:
        """Runs a visit to its end, however that comes."""
        self._visits.add(visit)
        if self._closing:
            visit.end(SHUTDOWN)
        try:
            ending = await visit.run(self.folder, self.lobby if lobby else None, variables)
        except ConflictError as error:
            ending = Ending("no-room", str(error), 1)
        except Exception as error:  # Out of processes or files, or the fork server has died.
            log("start-failed", error=whereabouts(error))
            ending = Ending("no-room", NO_ROOM, 1)
        finally:
            self._visits.remove(visit)
            if not self._visits:
                self._empty.set()
        who = visit.who
        # Otherwise everyone who only looked in would leave a folder behind.
        if not self.lobby.own_entries(who) and all(v.who.id != who.id for v in self._visits):
            self.folder.forget_if_empty(who.id)
        log("leave", player=who.id, cause=ending.cause)
        return ending

    async def close(self) -> None:
        """Every child saves and goes, and then every match is saved."""
        self._closing = True
        for visit in self._visits:
            visit.end(SHUTDOWN)
        while self._visits:
            self._empty.clear()
            await self._empty.wait()
        await self.lobby.close()
