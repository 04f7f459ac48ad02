"""Limits how many players without an ssh key a server keeps, and for how long.

Guests and browsers cost nothing to create, so empty ones would otherwise pile up for ever.
"""

import asyncio
import shutil
from collections.abc import Callable

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.lobby.lobby import Lobby
from conflict_tui.server.wire.identity import is_keyless
from conflict_tui.server.wire.limits import DAY, HOUR
from conflict_tui.server.wire.log import log

EMPTY_DAYS = 30
"""For which a visitor who has made nothing keeps their name and settings."""


class KeylessPlayers:
    """Absence is counted in the server's uptime."""

    def __init__(self, lobby: Lobby, is_connected: Callable[[str], bool]) -> None:
        self._lobby, self._limits, self._is_connected = lobby, lobby.limits, is_connected
        self._visits = lobby.database.visits

    def admit(self, player: str) -> None:
        """Notes a visit. Raises ConflictError for a new keyless player who is one too many."""
        is_new = is_keyless(player) and not self._lobby.folder.knows(player)
        if is_new and len(self._with_homes()) >= self._limits.max_guests:
            raise ConflictError(
                "This server has no room for more players without an ssh key "
                f"(limit: {self._limits.max_guests}). Connect with a key, or try again another day."
            )
        self.note_visit(player)

    def note_visit(self, player: str) -> None:
        if is_keyless(player):
            self._visits.put(player, self._lobby.uptime.now())

    async def expire_regularly(self) -> None:
        while True:
            await self.expire()
            await asyncio.sleep(HOUR)

    async def expire(self) -> None:
        lobby = self._lobby
        for player in {*self._with_homes(), *filter(is_keyless, lobby.accounts.all)}:
            try:
                if player not in self._visits:
                    self.note_visit(player)
                elif self._has_expired(player):
                    lobby.forget(player)
                    if lobby.folder.knows(player):
                        shutil.rmtree(lobby.folder.home(player))
                    log("expired", player=player)
            except OSError as error:
                log("expiry-failed", player=player, cause=error.strerror)
            await asyncio.sleep(0)

    def _has_expired(self, player: str) -> bool:
        lobby, days = self._lobby, (self._lobby.uptime.now() - self._visits[player]) / DAY
        if self._is_connected(player) or player in lobby.database.links:
            return False
        if 0 < self._limits.guest_days < days:
            under_way = any(shared.listing.full for shared in lobby.seating.unfinished(player))
            return not under_way and all(map(is_keyless, lobby.accounts.linked_to(player)))
        if days < EMPTY_DAYS or lobby.has_a_part(player):
            return False
        return lobby.folder.holds_nothing_made(player)

    def _with_homes(self) -> list[str]:
        homes = self._lobby.folder.root.glob("players/*")
        return [home.name for home in homes if is_keyless(home.name)]
