"""A first-come, first-served queue of jobs over a bounded number of worker processes."""

import asyncio
import atexit
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from conflict_tui.match import worker

Process = subprocess.Popen[bytes]


def python_command(module: str, *arguments: object) -> list[str]:
    return [sys.executable, "-P", "-m", module, *map(str, arguments)]


def python_environment(variables: Mapping[str, str]) -> dict[str, str]:
    """For a Python process that finds the same modules as this one, and computes on one core."""
    return {
        **variables,
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
    }


class WorkerPool:
    """Workers start when first needed. Threads talk to them, so any event loop may use a pool."""

    def __init__(
        self,
        size: int,
        command: Sequence[str] = tuple(python_command(worker.__name__)),
        variables: Mapping[str, str] = os.environ,
    ) -> None:
        self._command = command
        self._variables = variables
        self._threads = ThreadPoolExecutor(size, "jobs")
        self._idle: list[Process] = []
        atexit.register(self._stop_idle_workers)

    async def run(self, job: bytes) -> bytes:
        cancelled = Future[None]()
        try:
            return await asyncio.wrap_future(self._threads.submit(self._run, job, cancelled))
        except asyncio.CancelledError:
            cancelled.set_result(None)
            raise

    def _run(self, job: bytes, cancelled: Future[None]) -> bytes:
        try:
            process = self._idle_worker() or self._start_worker()
        except OSError:
            return b""
        at_work = [process]
        cancelled.add_done_callback(lambda _: [*map(subprocess.Popen.kill, at_work)])
        with suppress(OSError, EOFError):
            answer = _ask(process, job)
            at_work.clear()  # First, so that a later cancellation cannot kill an idle worker.
            if not cancelled.done():
                self._idle.append(process)
                return answer
        _stop(process)
        return b""

    def _idle_worker(self) -> Process | None:
        with suppress(IndexError):
            while (process := self._idle.pop()).poll() is not None:
                _stop(process)
            return process
        return None

    def _start_worker(self) -> Process:
        return subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=python_environment(self._variables),
        )

    def _stop_idle_workers(self) -> None:
        while process := self._idle_worker():
            _stop(process)


def _ask(process: Process, job: bytes) -> bytes:
    assert process.stdin is not None and process.stdout is not None
    process.stdin.write(worker.framed(job))
    process.stdin.flush()
    return worker.read_frame(process.stdout)


def _stop(process: Process) -> None:
    with suppress(OSError), process:
        process.kill()
