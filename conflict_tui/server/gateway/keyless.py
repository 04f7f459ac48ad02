"""Limits how many players without an ssh key a server keeps, and for how long.

Guests and browsers cost nothing to create, so their folders would otherwise pile up for ever.
"""

import asyncio
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.wire.limits import Limits
from conflict_tui.server.wire.log import log
from conflict_tui.storage.hosting import ServerFolder

_KEYLESS = ("guest-", "web-")
_DAY = 24 * 3600
_SWEEP_SECONDS = 3600


class KeylessPlayers:
    """A player's last visit is the time at which their folder last changed."""

    def __init__(
        self,
        folder: ServerFolder,
        limits: Limits,
        must_keep: Callable[[str], bool],
        forget: Callable[[str], None],
    ) -> None:
        """Both functions take a player's id. `forget` frees what is kept outside their folder."""
        self._folder = folder
        self._limits = limits
        self._must_keep = must_keep
        self._forget = forget

    def admit(self, player: str) -> None:
        """Notes a visit. Raises ConflictError for a new keyless player who is one too many."""
        if not player.startswith(_KEYLESS):
            return
        if self._folder.knows(player):
            with suppress(OSError):
                os.utime(self._folder.home(player))
        elif len(self._homes()) >= self._limits.max_guests:
            raise ConflictError(
                "This server has no room for more players without an ssh key "
                f"(limit: {self._limits.max_guests}). Connect with a key, or try again another day."
            )

    async def expire_regularly(self) -> None:
        while True:
            try:
                await self.expire()
            except OSError as error:
                log("expiry-failed", cause=error.strerror)
            await asyncio.sleep(_SWEEP_SECONDS)

    async def expire(self) -> None:
        # Time before this server first had an expiry counts against nobody.
        since = self._folder.root / "expiry-began"
        if not since.exists():
            since.touch()
        oldest = time.time() - self._limits.guest_days * _DAY
        if since.stat().st_mtime > oldest:
            return
        for home in self._homes():
            with suppress(FileNotFoundError):
                if home.stat().st_mtime < oldest and not self._must_keep(home.name):
                    self._forget(home.name)
                    shutil.rmtree(home)
                    log("expired", player=home.name)
            await asyncio.sleep(0)

    def _homes(self) -> list[Path]:
        homes = self._folder.root.glob("players/*")
        return [home for home in homes if home.name.startswith(_KEYLESS)]
