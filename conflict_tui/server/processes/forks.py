"""Starts and watches child processes, through `fork_server`."""

import asyncio
import atexit
import os
import pickle
import signal
import socket
import subprocess
from collections.abc import Callable
from contextlib import suppress

from conflict_tui.core.errors import ConflictError
from conflict_tui.match.worker_pool import python_command, python_environment
from conflict_tui.server.processes import environment, fork_server
from conflict_tui.server.processes.fork_server import NUMBER
from conflict_tui.server.processes.sockets import readable, receive_exactly
from conflict_tui.server.wire.launch import CRASHED

_POLL_SECONDS = 0.2


class _ForkServerProcess:
    """Started when first needed, and again if it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._requests: socket.socket
        atexit.register(self._stop)

    def request(self, *sockets: socket.socket) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self._stop()
            self._process = self._start()
        socket.send_fds(self._requests, [b"\0"], [each.fileno() for each in sockets])
        return self._process

    def _start(self) -> subprocess.Popen[bytes]:
        self._requests, its_end = socket.socketpair()
        with its_end:
            return subprocess.Popen(
                python_command(fork_server.__name__, its_end.fileno()),
                stdin=subprocess.DEVNULL,
                pass_fds=[its_end.fileno()],
                cwd="/",
                # Textual reads TEXTUAL_* settings at import, and the host's are not the players'.
                env=python_environment(environment.from_server(os.environ)),
                start_new_session=True,  # Ctrl+C at the server's terminal is for the server.
            )

    def _stop(self) -> None:
        if self._process is not None:
            self._requests.close()
            self._process.kill()
            self._process.wait()


_FORK_SERVER = _ForkServerProcess()


class Child:
    def __init__(self, pid: int, report: socket.socket) -> None:
        self.pid = pid
        self._report = report
        self._running = True

    @classmethod
    async def start(
        cls, function: Callable[..., int], argument: object, *sockets: socket.socket
    ) -> "Child":
        """The child calls `function(argument, *sockets)`, and exits with the result."""
        report, its_end = socket.socketpair()
        try:
            report.setblocking(False)
            # macOS may lose a socket that is closed on its way, so it waits for the first word.
            with its_end:
                process = _FORK_SERVER.request(its_end, *sockets)
                while process.poll() is None:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(readable(report), _POLL_SECONDS)
                        break
            if not (pid := await _receive_number(report)):
                raise OSError("no process could be forked")
            call = pickle.dumps((function, argument))
            await asyncio.get_running_loop().sock_sendall(report, call)
            return cls(pid, report)
        except BaseException:
            report.close()
            raise

    def send(self, number: signal.Signals) -> None:
        if self._running:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def wait(self) -> int:
        """The exit status, negative for a signal."""
        with self._report:
            try:
                status = await _receive_number(self._report)
            except (OSError, EOFError):
                status = CRASHED  # It was killed, and the fork server is not there to say how.
        self._running = False
        return status


async def warm_up() -> None:
    """Starts the fork server and tries it, so that a server that cannot run games says so."""
    try:
        works = await (await Child.start(int, 0)).wait() == 0
    except (OSError, EOFError):
        works = False
    if not works:
        raise ConflictError("The process that starts games failed, so the server cannot run.")


async def _receive_number(report: socket.socket) -> int:
    number: int = NUMBER.unpack(await receive_exactly(report, NUMBER.size))[0]
    return number
