"""One connected player: runs their game in a child process, relays its terminal, applies limits."""

import asyncio
import signal
import socket
from collections.abc import Mapping
from typing import Protocol

from attrs import frozen

from conflict_tui.server import child, environment, protocol
from conflict_tui.server.commands import Command
from conflict_tui.server.forks import Child
from conflict_tui.server.identity import Identity
from conflict_tui.server.launch import REFUSED, Launch
from conflict_tui.server.limits import Limits, TokenBucket
from conflict_tui.server.lobby import Lobby
from conflict_tui.server.log import log
from conflict_tui.server.request_handler import RequestHandler
from conflict_tui.server.terminal import PseudoTerminal
from conflict_tui.storage.hosting import ServerFolder

MAX_BACKLOG = 1 << 18
GRACE_SECONDS = 8
_POLL_SECONDS = 0.1
_COST_OF_A_RESIZE = 128
_END_OF_INPUT = b"\x04\x04"  # Twice, since the first only flushes an unfinished line.
# Turns off the mouse, pasting, focus, keyboard and resize modes; leaves the alternate screen.
_RESTORE_TERMINAL = (
    b"\x1b[?2026l\x1b[?1000l\x1b[?1003l\x1b[?1006l\x1b[?1015l\x1b[?1016l\x1b[?2004l\x1b[?1004l"
    b"\x1b[?2048l\x1b[<u\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
)


class ClientTerminal(Protocol):
    """The player's own terminal, reached over ssh or a websocket."""

    @property
    def backlog(self) -> int:
        """Bytes that were written and that the client has not yet taken."""

    def write(self, data: bytes) -> None: ...


@frozen
class Ending:
    """Why a connection ended."""

    cause: str
    """For the log."""
    message: str = ""
    """For the player."""
    status: int = 0


HUNG_UP = Ending("hung-up")
SHUTDOWN = Ending("shutdown", "The server is shutting down. Your games are saved. Goodbye.")
_CRASH = Ending("crash", "Sorry: the game stopped unexpectedly. Your last decision is saved.", 1)


class PlayerConnection:
    def __init__(
        self,
        client: ClientTerminal,
        who: Identity,
        command: Command,
        limits: Limits,
        size: tuple[int, int] | None,
    ) -> None:
        """`size` is None if the client has no terminal."""
        self.who = who
        self._client = client
        self._command = command
        self._limits = limits
        self._loop = asyncio.get_running_loop()
        self._input_budget = TokenBucket(limits.max_input_rate, self._loop.time())
        self._active_at = self._loop.time()
        self._ending: Ending | None = None
        self._child: Child | None = None
        self._requests: RequestHandler | None = None
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._oversized = False
        self._closed = False
        self._piped = size is None
        self._terminal = PseudoTerminal(self._relay_output, lines=command.plain, piped=self._piped)
        self.resize(*(size or (0, 0)))

    async def run(
        self, folder: ServerFolder, lobby: Lobby | None, variables: Mapping[str, str]
    ) -> Ending:
        """Runs the child until it exits. `variables` is the client's environment."""
        try:
            launch = Launch(
                self.who,
                folder.make_home(self.who.id),
                self._command,
                environment.from_client(variables),
                self._terminal.path,
                self._limits,
                lobby is not None,
                self._piped,
            )
            status = await self._run_child(launch, lobby)
        finally:
            self._closed = True
            for timer in self._timers.values():
                timer.cancel()
            self._terminal.close()
        if 0 <= status <= REFUSED:
            return self._ending or Ending("quit", status=status)
        if not self._command.plain:
            self._client.write(_RESTORE_TERMINAL)
        if self._ending is None:
            log("child-died", player=self.who.id, status=status)
        return self._ending or _CRASH

    def type(self, data: bytes) -> None:
        if self.charge(len(data)):
            self._active_at = self._loop.time()
            self._terminal.type(data)

    def end_input(self) -> None:
        if self._command.plain:
            self.type(_END_OF_INPUT)
        else:
            self.end(HUNG_UP)

    def resize(self, columns: int, rows: int) -> None:
        if not self.charge(_COST_OF_A_RESIZE):
            return
        limits, was_oversized = self._limits, self._oversized
        self._terminal.resize(*limits.window(columns, rows))
        self._oversized = columns > limits.max_columns or rows > limits.max_rows
        if not was_oversized:
            self._warn_if_oversized()

    def charge(self, cost: int) -> bool:
        """Counts input against the rate. False means that it must be dropped."""
        if self._ending is not None or self._closed:
            return False
        input_budget = self._input_budget
        affordable = input_budget.spend(cost, self._loop.time())
        if affordable and self._terminal.unread_input <= input_budget.capacity:
            return True
        limit = f"limit: {self._limits.max_input_rate} bytes a second"
        self.end(Ending("flood", f"Input came too fast ({limit}). Your games are saved.", 1))
        return False

    def end(self, ending: Ending) -> None:
        """Asks the child to save and exit, and kills it if it does not."""
        if self._ending is None and not self._closed:
            self._ending = ending
            self._terminal.resume_output()  # A child that is blocked in a write could not exit.
            self._stop_child()

    async def _run_child(self, launch: Launch, lobby: Lobby | None) -> int:
        parent_end, child_end = socket.socketpair()
        reader, writer = await asyncio.open_connection(sock=parent_end, limit=protocol.MAX_REQUEST)
        self._requests = RequestHandler(self.who, lobby, reader, writer)
        serving = asyncio.create_task(self._requests.serve())
        try:
            with child_end:
                self._child = await Child.start(child.main, launch, child_end)
            log("play", player=self.who.id, command=self._command.name, pid=self._child.pid)
            self._warn_if_oversized()
            self._watch_idleness()
            if self._ending is not None:
                self._stop_child()
            return await self._child.wait()
        finally:
            # The child's last request, such as a crash report, may still be unread.
            await asyncio.wait([serving], timeout=GRACE_SECONDS)
            serving.cancel()

    def _stop_child(self) -> None:
        if self._child is not None:
            self._child.send(signal.SIGTERM)
            self._timers["kill"] = self._loop.call_later(
                GRACE_SECONDS, self._child.send, signal.SIGKILL
            )

    def _warn_if_oversized(self) -> None:
        if self._oversized and self._requests is not None:
            limits = self._limits
            self._requests.tell(
                f"Your window is larger than this server allows "
                f"(limit: {limits.max_columns} by {limits.max_rows}), so part of it stays empty."
            )

    def _watch_idleness(self) -> None:
        seconds = self._limits.idle_seconds
        deadline = self._active_at + seconds
        if self._loop.time() < deadline:
            self._timers["idle"] = self._loop.call_at(deadline, self._watch_idleness)
        else:
            message = f"You were idle too long (limit: {seconds} seconds). Your games are saved."
            self.end(Ending("idle", message, 1))

    def _relay_output(self, data: bytes) -> None:
        if self._ending is None and not self._closed:
            self._client.write(data)
            if self._client.backlog > MAX_BACKLOG:
                self._terminal.pause_output()
                self._wait_for_client(self._loop.time())
        elif self._client.backlog <= MAX_BACKLOG:
            self._client.write(data)

    def _wait_for_client(self, since: float) -> None:
        """Polls until a slow client catches up. Meanwhile only its own child is blocked."""
        seconds = self._limits.stall_seconds
        if self._client.backlog <= MAX_BACKLOG:
            self._terminal.resume_output()
        elif self._loop.time() - since > seconds:
            message = f"Your terminal stopped reading (limit: {seconds} seconds)."
            self.end(Ending("stalled", f"{message} Your games are saved.", 1))
        else:
            self._timers["stall"] = self._loop.call_later(
                _POLL_SECONDS, self._wait_for_client, since
            )
