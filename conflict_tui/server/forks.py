"""Child processes, forked from a server that has already imported the game."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["conflict_tui.server.preload"])
# Starting a process waits for the fork, and polls every other one without a lock: so all of
# multiprocessing is used from one thread, which is not the event loop's.
_THREAD = ThreadPoolExecutor(1, "forks")


class Child:
    def __init__(self, process: BaseProcess) -> None:
        self._process = process
        self._running = True
        assert process.pid is not None
        self.pid = process.pid

    @classmethod
    async def start(cls, target: Callable[..., object], *arguments: object) -> "Child":
        process = _CONTEXT.Process(target=target, args=arguments)
        await asyncio.wrap_future(_THREAD.submit(process.start))
        return cls(process)

    def send(self, number: signal.Signals) -> None:
        if self._running:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def wait(self) -> int:
        """The exit status, negative for a signal."""
        loop, ended = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(self._process.sentinel, ended.set)
        try:
            await ended.wait()
        finally:
            loop.remove_reader(self._process.sentinel)
        self._running = False
        return await asyncio.wrap_future(_THREAD.submit(self._reap))

    def _reap(self) -> int:
        self._process.join()
        status = self._process.exitcode or 0
        self._process.close()
        return status


async def warm_up() -> None:
    """Starts the fork server, so that the first player does not wait for its imports."""
    await (await Child.start(os.getpid)).wait()
