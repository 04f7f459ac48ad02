"""Writes the server's files on threads, and tries a failed write again until it succeeds."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from attrs import Factory, define

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.wire.log import log, whereabouts
from conflict_tui.storage.files.problems import reason

RETRY_SECONDS = 2.0
_GATHER_SECONDS = 0.5
"""A write that nobody waits for is held this long, in case a newer one replaces it."""
_PATIENCE = 2.0
"""Seconds for which play waits on a disk that has stalled."""
_THREADS = ThreadPoolExecutor(4, "writes")

Write = Callable[[], None]


@define
class _Pending:
    write: Write | None = None
    failure: str = ""
    hurry: asyncio.Event = Factory(asyncio.Event)
    next_attempt: asyncio.Event = Factory(asyncio.Event)
    awaited_attempt: asyncio.Event | None = None
    """Set once the latest urgent write has been tried."""


class PendingWrites:
    """A key names one thing that is stored. Its writes run in order, and only the latest counts."""

    def __init__(self, on_trouble: Callable[[str], None]) -> None:
        """`on_trouble` gets a key whose writes have begun to fail, or to succeed again."""
        self._on_trouble = on_trouble
        self._pending: dict[str, _Pending] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def failures(self) -> dict[str, str]:
        """The cause, for each key whose latest attempt failed."""
        return {key: pending.failure for key, pending in self._pending.items() if pending.failure}

    def failure(self, key: str) -> str:
        return self._pending[key].failure if key in self._pending else ""

    def put(self, key: str, write: Write, *, urgent: bool = True) -> None:
        if key not in self._pending:
            self._pending[key] = _Pending()
            task = asyncio.create_task(self._keep_trying(key))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        pending = self._pending[key]
        pending.write = write
        if urgent:
            pending.awaited_attempt = pending.next_attempt
            pending.hurry.set()

    async def attempted(self, key: str) -> None:
        """Returns once the latest urgent write has succeeded or failed, or the disk has stalled."""
        pending = self._pending.get(key)
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                while pending and (attempt := pending.awaited_attempt) and not attempt.is_set():
                    await attempt.wait()

    async def flush(self, keys: Iterable[str]) -> dict[str, str]:
        """Tries these at once, and gives the cause for each that is still not written."""
        waiting = {key: self._pending[key] for key in keys if key in self._pending}
        attempts = [pending.next_attempt for pending in waiting.values()]
        for pending in waiting.values():
            pending.hurry.set()
        for attempt in attempts:
            await attempt.wait()
        return {key: pending.failure for key, pending in waiting.items() if pending.failure}

    async def close(self) -> dict[str, str]:
        """Makes a last attempt at everything, and gives the cause for each key that is lost."""
        lost = await self.flush(list(self._pending))
        for task in self._tasks:
            task.cancel()
        for key, cause in lost.items():
            log("write-lost", what=key, cause=cause)
        return lost

    async def _keep_trying(self, key: str) -> None:
        pending = self._pending[key]
        while pending.write is not None:
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS if pending.failure else _GATHER_SECONDS):
                    await pending.hurry.wait()
            pending.hurry.clear()
            write, attempt = pending.write, pending.next_attempt
            pending.write, pending.next_attempt = None, asyncio.Event()
            failure = await asyncio.wrap_future(_THREADS.submit(_failure_of, write))
            if failure:
                pending.write = pending.write or write
            if failure != pending.failure:
                pending.failure = failure
                _log_change(key, failure)
                self._on_trouble(key)
            attempt.set()
        del self._pending[key]
        pending.next_attempt.set()


def _failure_of(write: Write) -> str:
    try:
        write()
    except OSError as error:
        return reason(error)
    except ConflictError as error:
        return str(error)
    except Exception as error:  # What is in memory outranks any fault in writing it down.
        return whereabouts(error)
    return ""


def _log_change(key: str, failure: str) -> None:
    if failure:
        log("write-failed", what=key, cause=failure)
    else:
        log("write-recovered", what=key)
