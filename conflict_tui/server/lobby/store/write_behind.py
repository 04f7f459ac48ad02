"""Memory is the truth and the disk follows it, so that play goes on while the disk is full."""

import asyncio
from collections.abc import Awaitable, Callable

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.wire.log import log, whereabouts
from conflict_tui.storage.files.problems import reason

RETRY_SECONDS = 2.0
_GATHER_SECONDS = 0.5
"""A write that nobody waits for is held this long, in case more changes follow."""


class WriteBehind:
    """Runs `write`, which stores whatever has changed: one at a time, and until it succeeds."""

    def __init__(
        self,
        what: str,
        write: Callable[[], Awaitable[None]],
        unfinished: set["WriteBehind"],
        on_trouble: Callable[[], None],
    ) -> None:
        """It is in `unfinished` while it has work. `on_trouble` follows a change of `failure`."""
        self.what, self.failure = what, ""
        self._write, self._unfinished, self._on_trouble = write, unfinished, on_trouble
        self._timer: asyncio.TimerHandle | None = None
        self._latest: asyncio.Task[None] | None = None
        self._begun, self._closed = True, False

    def soon(self) -> None:
        self._unfinished.add(self)
        if self._timer is None and not self._closed:
            delay = RETRY_SECONDS if self.failure else _GATHER_SECONDS
            self._timer = asyncio.get_running_loop().call_later(delay, self.now)

    def now(self) -> asyncio.Task[None]:
        """The next attempt to begin. All who ask before it does share it."""
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        self._unfinished.add(self)
        if self._latest is None or self._begun:
            self._latest, self._begun = asyncio.create_task(self._attempt(self._latest)), False
        return self._latest

    async def flush(self) -> str:
        """Gives the cause, if what has changed is still not written after another attempt."""
        if self in self._unfinished:
            await asyncio.shield(self.now())
        return self.failure

    async def close(self) -> None:
        """Makes a last attempt."""
        self._closed = True
        await self.flush()

    async def _attempt(self, previous: asyncio.Task[None] | None) -> None:
        if previous is not None:
            await previous
        self._begun, failure = True, ""
        try:
            await self._write()
        except OSError as error:
            failure = reason(error)
        except Exception as error:  # What is in memory outranks any fault in writing it down.
            failure = str(error) if isinstance(error, ConflictError) else whereabouts(error)
        if failure != self.failure:
            self.failure = failure
            if failure:
                log("write-failed", what=self.what, cause=failure)
            else:
                log("write-recovered", what=self.what)
            self._on_trouble()
        if failure:
            self.soon()
        elif self._timer is None and self._latest is asyncio.current_task():
            self._unfinished.discard(self)
