"""One ssh channel: checks its command, then relays between it and a `PlayerConnection`."""

import asyncio
from collections.abc import Callable

import asyncssh
from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.gateway.connection import HUNG_UP, PlayerConnection
from conflict_tui.server.gateway.context import ServerContext
from conflict_tui.server.gateway.status import status_text
from conflict_tui.server.lobby.lobby import BANNED
from conflict_tui.server.processes import environment
from conflict_tui.server.wire import commands, identity
from conflict_tui.server.wire.commands import Command
from conflict_tui.server.wire.identity import Identity
from conflict_tui.server.wire.launch import REFUSED, Launch
from conflict_tui.server.wire.log import log

# The event loop holds tasks weakly, and a game must outlive its channel in order to save.
_RUNNING: set[asyncio.Task[None]] = set()


class SshSession(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        context: ServerContext,
        who: Identity,
        address: str,
        on_start: Callable[[], None],
        on_finish: Callable[[], None],
    ) -> None:
        self._context, self._who, self._address = context, who, address
        self._on_start, self._on_finish = on_start, on_finish
        self._channel: asyncssh.SSHServerChannel[bytes]
        self._connection: PlayerConnection | None = None
        self._open = True

    @property
    def finished(self) -> bool:
        return not self._open and self._connection is None

    @property
    def backlog(self) -> int:
        # asyncssh ignores its transport's flow control, so a client that grants a huge window
        # and then reads nothing shows only in the transport's own buffer.
        transport = getattr(self._channel.get_extra_info("connection"), "_transport", None)
        unsent: int = transport.get_write_buffer_size() if transport else 0
        return unsent + self._channel.get_write_buffer_size()

    def write(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self._open = False
        if self._connection is not None:
            self._connection.end(HUNG_UP)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # It is refused once the channel is open, when the player can be told why.

    def subsystem_requested(self, subsystem: str) -> bool:
        log("refused", address=self._address, cause="subsystem")
        return False

    def session_started(self) -> None:
        try:
            command = commands.parse(self._channel.get_command() or "")
        except ConflictError as error:
            self._refuse("command", f"{error}\n\n{commands.USAGE}")
            return
        who = (
            self._who
            if command.guest_code is None
            else identity.guest(self._who.name, command.guest_code)
        )
        if command.name == "help":
            self._finish(commands.USAGE, 0)
        elif not (self._has_terminal or command.plain or command.name == "status"):
            self._refuse("no terminal", "The game needs a terminal: use `ssh -t`, or add --plain.")
        elif command.guest_code is not None and not self._context.lobby.knows(who):
            self._refuse("guest code", "Nothing is saved under that guest code.")
        elif command.name == "status":
            self._tell_status(who, command)
        else:
            self._begin(who, command)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._connection is not None:
            self._connection.type(data)

    def eof_received(self) -> bool:
        if self._connection is not None:
            self._connection.end_input()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._connection is not None:
            self._connection.resize(width, height)

    @property
    def _has_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    def _tell_status(self, who: Identity, command: Command) -> None:
        """It starts no process and stores nothing, so it never waits in line."""
        lobby = self._context.lobby
        player = lobby.accounts.player_for(who.credential)
        if lobby.bans.bars(player, self._address):
            self._refuse("banned", BANNED)
        elif who.guest_code and command.guest_code is None:
            self._refuse("guest code", "You have no key here. Add your code: status GUEST-CODE")
        else:
            if text := status_text(lobby.overview.own(player), as_json=command.json):
                self._say(text, encoding="ascii" if command.ascii else "utf-8")
            self._finish("", 0)

    def _begin(self, who: Identity, command: Command) -> None:
        context, channel = self._context, self._channel
        variables = {**channel.get_environment(), "TERM": channel.get_terminal_type() or "dumb"}
        launch = Launch(who, command, context.limits, environment.from_client(variables))
        launch = evolve(launch, piped=not self._has_terminal, web_address=context.web_address)
        size = channel.get_terminal_size()[:2]
        try:
            self._connection = PlayerConnection(self, launch, size, self._address)
        except ConflictError as error:
            self._refuse("no pseudo-terminal", str(error))
            return
        self._on_start()
        if who.guest_code:
            # Said first, so that it is still on the screen after a dropped line.
            self._say(f"You are a guest. Your code is {who.guest_code}.")
        task = asyncio.create_task(self._run(self._connection))
        _RUNNING.add(task)
        task.add_done_callback(_RUNNING.discard)

    async def _run(self, connection: PlayerConnection) -> None:
        ending = await self._context.receive(connection)
        self._connection, who = None, connection.who
        lines = [ending.message] if ending.message else []
        if who.guest_code and self._context.lobby.knows(who):
            lines.append(f"To go on, add this to your `ssh -t` command: resume {who.guest_code}")
        self._finish("\n".join(lines), ending.status)
        self._on_finish()

    def _refuse(self, cause: str, message: str) -> None:
        log("refused", address=self._address, cause=cause)
        self._finish(message, REFUSED)

    def _finish(self, message: str, status: int) -> None:
        if message:
            self._say(message, is_error=status != 0)
        self._channel.exit(status)

    def _say(self, message: str, *, is_error: bool = False, encoding: str = "ascii") -> None:
        text = (message + "\n").encode(encoding, "backslashreplace")
        if self._has_terminal:
            self.write(text.replace(b"\n", b"\r\n"))
        elif not is_error:
            self.write(text)
        elif not self._channel.is_closing():
            self._channel.write_stderr(text)
