"""A child process's clients for the lobby and for a seat, which live in the server process."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import Any

from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.match.client import Snapshot
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.server import protocol
from conflict_tui.server.variants import canonical
from conflict_tui.storage.savable import decision_to_data

_LOST = "The connection to the server was lost."


class ServerLink:
    """Requests and their replies. `listen` must be running."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.on_notice: Callable[[str], None] = lambda text: None
        self.on_entries: Callable[[tuple[protocol.LobbyEntry, ...]], None] = lambda entries: None
        self.seat: RemoteClient | None = None
        self._reader = reader
        self._writer = writer
        self._numbers = count(1)
        self._waiting: dict[int, asyncio.Future[protocol.Reply]] = {}
        self._lost = False

    async def listen(self) -> None:
        """Returns when the parent has gone."""
        try:
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                while True:
                    body = await protocol.read_packed(self._reader)
                    self._take(protocol.unpack(body, self.seat and self.seat.setup))
        finally:
            self._lost = True
            self._take(protocol.Unseated(_LOST))
            for number in list(self._waiting):
                self._take(protocol.Reply(number, error=ConflictError(_LOST)))

    def tell(self, *words: protocol.Plain) -> int:
        """Sends a request without waiting for its reply."""
        number = next(self._numbers)
        if not self._lost:
            self._writer.write(protocol.request_line(number, *words))
        return number

    async def ask(self, *words: protocol.Plain) -> Any:
        if self._lost:
            raise ConflictError(_LOST)
        answer = self._waiting[self.tell(*words)] = asyncio.get_running_loop().create_future()
        reply = await answer
        if reply.error is not None:
            raise reply.error
        return reply.value

    def _take(self, message: protocol.Message) -> None:
        match message:
            case protocol.Reply(number):
                answer = self._waiting.pop(number, None)
                if answer is not None and not answer.cancelled():
                    answer.set_result(message)
            case protocol.Seated(setup):
                self.seat = RemoteClient(self, canonical(setup))
            case protocol.Update(snapshot) if self.seat is not None:
                self.seat.take(snapshot)
            case protocol.Unseated(reason) if self.seat is not None:
                self.seat.fail(reason)
            case protocol.LobbyEntries(entries):
                self.on_entries(entries)
            case protocol.ServerNotice(text):
                self.on_notice(text)


class RemoteClient:
    """The SeatClient for a match in the server process."""

    def __init__(self, link: ServerLink, setup: object) -> None:
        self.setup = setup
        self.snapshot: Snapshot[Any, Any]
        self._link = link
        self._events: tuple[object, ...] = ()
        self._failure = ""
        self._change = asyncio.Event()

    def take(self, update: Snapshot[Any, Any]) -> None:
        self._events += update.events
        self.snapshot = evolve(update, events=self._events)
        self._wake()

    def fail(self, reason: str) -> None:
        self._failure = reason
        self._wake()

    async def decide(self, decision: object) -> None:
        await self._link.ask("seat", "decide", decision_to_data(self.snapshot.game, decision))

    async def read_to(self, cursor: int) -> None:
        await self._link.ask("seat", "read_to", cursor)

    def end_tutorial(self) -> None:
        """A shared match has none: a tutorial runs in the player's own process."""

    async def changed(self, seen: Snapshot[Any, Any]) -> Snapshot[Any, Any]:
        while self.snapshot is seen:
            if self._failure:
                raise ConflictError(self._failure)
            await self._change.wait()
        return self.snapshot

    async def transcript(self) -> AnyTranscript:
        transcript: AnyTranscript = await self._link.ask("seat", "transcript")
        return transcript

    def _wake(self) -> None:
        self._change.set()
        self._change = asyncio.Event()


class RemoteLobby:
    """The parent's Lobby, for this child's player."""

    def __init__(self, link: ServerLink) -> None:
        self.entries: tuple[protocol.LobbyEntry, ...] = ()
        self.on_change: Callable[[tuple[protocol.LobbyEntry, ...]], None] = lambda entries: None
        self.moves_due = 0
        """How many matches waited for this player at the last count."""
        self._link = link
        link.on_entries = self._take

    @asynccontextmanager
    async def browsed(self) -> AsyncIterator[None]:
        """Keeps `entries` up to date meanwhile."""
        await self._link.ask("lobby", "browse", True)
        try:
            yield
        finally:
            self.on_change = lambda entries: None
            self._link.tell("lobby", "browse", False)

    async def own_entries(self) -> tuple[protocol.LobbyEntry, ...]:
        return tuple(await self._link.ask("lobby", "own"))

    async def count_moves_due(self) -> None:
        self.moves_due = sum(entry.your_move or entry.invited for entry in await self.own_entries())

    async def create(
        self, game: str, variant: str, holders: Sequence[str], public: bool
    ) -> protocol.LobbyEntry:
        return await self._entry("create", game, variant, list(holders), public)

    async def join(self, name: str) -> protocol.LobbyEntry:
        return await self._entry("join", name)

    async def rematch(self, name: str) -> protocol.LobbyEntry:
        return await self._entry("rematch", name)

    async def resign(self, name: str) -> None:
        await self._link.ask("lobby", "resign", name)

    async def leave(self, name: str) -> None:
        await self._link.ask("lobby", "leave", name)

    @asynccontextmanager
    async def seated(self, name: str) -> AsyncIterator[RemoteClient]:
        """The player's seat at a match, or a spectator's."""
        await self._link.ask("lobby", "sit", name)
        assert self._link.seat is not None
        try:
            yield self._link.seat
        finally:
            self._link.tell("lobby", "stand")

    def _take(self, entries: tuple[protocol.LobbyEntry, ...]) -> None:
        self.entries = entries
        self.on_change(entries)

    async def _entry(self, *words: protocol.Plain) -> protocol.LobbyEntry:
        entry: protocol.LobbyEntry = await self._link.ask("lobby", *words)
        return entry
