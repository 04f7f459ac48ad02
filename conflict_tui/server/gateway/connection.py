"""One connected player: runs their game in a child process, relays its terminal, applies limits."""

import asyncio
import signal
import socket
from contextlib import ExitStack
from typing import Protocol

from attrs import evolve, frozen

from conflict_tui.core.control_characters import spell_controls
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.wording import counted
from conflict_tui.match import jobs
from conflict_tui.server.gateway.capacity import Capacity, LoadMeter
from conflict_tui.server.gateway.terminal import PseudoTerminal
from conflict_tui.server.lobby.lobby import Lobby
from conflict_tui.server.lobby.request_handler import RequestHandler
from conflict_tui.server.processes import child, job_relay
from conflict_tui.server.processes.forks import Child
from conflict_tui.server.wire import protocol
from conflict_tui.server.wire.identity import Identity, is_keyless
from conflict_tui.server.wire.launch import REFUSED, Launch
from conflict_tui.server.wire.limits import TokenBucket
from conflict_tui.server.wire.log import log
from conflict_tui.ui.terminal.capabilities import encoding_of

NO_ROOM = "The server could not start a game for you. Please try again later."
MAX_BACKLOG = 1 << 18
GRACE_SECONDS = 8
_POLL_SECONDS = 0.1
_UNNOTICED_WAIT = 1.5
_CTRL_C = b"\x03"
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
SHUTDOWN = Ending("shutdown", "The server is shutting down.")
_CRASH = Ending("crash", "Sorry: the game stopped unexpectedly.", 1)


class PlayerConnection:
    def __init__(
        self, client: ClientTerminal, launch: Launch, size: tuple[int, int], address: str
    ) -> None:
        """Raises ConflictError if the system has no terminal to spare."""
        self.launch, self.address, self._client = launch, address, client
        self._limits = limits = launch.limits
        self._loop = asyncio.get_running_loop()
        self._input_budget = TokenBucket(limits.max_input_rate, self._loop.time())
        self._active_at = self._loop.time()
        self._ending: Ending | None = None
        self._child: Child | None = None
        self._requests: RequestHandler | None = None
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._oversized = self._closed = self._told_to_wait = False
        try:
            self._terminal = PseudoTerminal(self._relay_output, launch.command.plain, launch.piped)
        except OSError:
            raise ConflictError(NO_ROOM) from None
        self.resize(*size)

    @property
    def who(self) -> Identity:
        return self.launch.who

    async def run(self, lobby: Lobby, capacity: Capacity) -> Ending:
        """Waits for room, and runs the child to its end."""
        try:
            with capacity.joined(self, self.who.id, lobby.is_awaited(self.who.id)):
                await self._wait_for_room(capacity)
                if self._ending is not None:
                    return self._ending
                home, terminal = lobby.folder.make_home(self.who.id), self._terminal.path
                launch = evolve(self.launch, home=home, terminal=terminal)
                status = await self._run_child(launch, lobby, capacity.meter)
        finally:
            self._closed = True
            for timer in self._timers.values():
                timer.cancel()
            self._terminal.close()
        if 0 <= status <= REFUSED:
            return self._ending or Ending("quit", status=status)
        if not self.launch.command.plain:
            self._client.write(_RESTORE_TERMINAL)
        if self._ending is None:
            log("child-died", player=self.who.id, status=status)
        return self._ending or _CRASH

    def type(self, data: bytes) -> None:
        if not self.charge(len(data)):
            return
        self._active_at = self._loop.time()
        if self.launch.piped or not self._told_to_wait:
            self._terminal.type(data)
        elif _CTRL_C in data:  # Other keys pressed while waiting must not reach the game.
            self.end(HUNG_UP)

    def notify(self, text: str) -> None:
        """Shows a notice over the player's screen, or as a line where there is no screen."""
        if self._requests is None or self.launch.command.plain:
            variables, only_ascii = self.launch.environment, self.launch.command.ascii
            line = spell_controls(text).encode(
                "ascii" if only_ascii else encoding_of(variables), "replace"
            )
            self._relay_output(line + (b"\n" if self.launch.piped else b"\r\n"))
        else:
            self._requests.tell(text)

    def end_input(self) -> None:
        if self.launch.command.plain:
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
        self.end(Ending("flood", f"Input came too fast ({limit}).", 1))
        return False

    def end(self, ending: Ending) -> None:
        """Asks the child to save and exit, and kills it if it does not."""
        if self._ending is None and not self._closed:
            self._ending = ending
            self._terminal.resume_output()  # A child that is blocked in a write could not exit.
            self._stop_child()

    async def _wait_for_room(self, capacity: Capacity) -> None:
        seconds, since, told = self._limits.wait_seconds, self._loop.time(), 0
        while self._ending is None and (place := capacity.place_of(self)):
            waited = self._loop.time() - since
            if waited > seconds:
                message = (
                    f"The server is too busy for another player (limit: {self._limits.max_load}% "
                    f"of its processor, after {seconds} seconds' wait). Please try again later."
                )
                self.end(Ending("busy", message, 1))
            elif waited > _UNNOTICED_WAIT and place != told:
                if not told:
                    log("waiting", player=self.who.id, load=f"{capacity.meter.percent:.0f}")
                self.notify(f"The server is busy. Please wait: you are number {place} in line.")
                self._told_to_wait, told = True, place
            await asyncio.sleep(_POLL_SECONDS)
        self._told_to_wait = False

    async def _run_child(self, launch: Launch, lobby: Lobby, meter: LoadMeter) -> int:
        with ExitStack() as sockets:
            ours, theirs = zip(*(socket.socketpair() for _ in range(3)), strict=True)
            requests, quick, slow = map(sockets.enter_context, ours)
            with theirs[0], theirs[1], theirs[2]:
                self._child = await Child.start(child.main, launch, *theirs)
            reader, writer = await asyncio.open_connection(
                sock=requests, limit=protocol.MAX_REQUEST
            )
            sockets.callback(writer.transport.abort)
            self._requests = RequestHandler(self.who, lobby, reader, writer)
            tasks = [
                asyncio.create_task(self._requests.serve()),
                asyncio.create_task(job_relay.relay(quick, jobs.queue(slow=False))),
                asyncio.create_task(job_relay.relay(slow, jobs.queue(slow=True))),
            ]
            log("play", player=self.who.id, command=self.launch.command.name, pid=self._child.pid)
            self._warn_if_oversized()
            if (days := self._limits.guest_days) and is_keyless(self.who.id):
                self.notify(
                    f"Without an ssh key, your games are deleted after {counted(days, 'day')} away."
                )
            self._watch_idleness()
            if self._ending is not None:
                self._stop_child()
            try:
                with meter.watching(self._child.pid):
                    return await self._child.wait()
            finally:
                # The child's last request, such as a crash report, may still be unread.
                await asyncio.wait(tasks, timeout=GRACE_SECONDS)
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)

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
            self.end(Ending("idle", f"You were idle too long (limit: {seconds} seconds).", 1))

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
            self.end(Ending("stalled", message, 1))
        else:
            self._timers["stall"] = self._loop.call_later(
                _POLL_SECONDS, self._wait_for_client, since
            )
