"""A child process's clients for the lobby and for a seat, which live in the server process."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import Any, Literal

from attrs import asdict, evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.match.client import Snapshot
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.match.waiting import ChangeSignal
from conflict_tui.server.wire import protocol
from conflict_tui.server.wire.summaries import (
    LobbyEntry,
    MatchStatus,
    OwnLobby,
    PublicLobby,
    Tables,
    Terms,
)
from conflict_tui.storage.saves.savable import decision_to_data

MatchVerb = Literal["look", "join", "rematch", "resign", "leave", "claim", "grant", "say", "mute"]
AccountVerb = Literal["objection", "link-code", "link", "unlink"]
_LOST = "The connection to the server was lost."


class ServerLink:
    """Requests and their replies. `listen` must be running."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.on_notice: Callable[[protocol.ServerNotice], None] = lambda notice: None
        self.on_lobby: Callable[[OwnLobby | PublicLobby], None] = lambda part: None
        self.seat: RemoteClient | None = None
        self.closing: Callable[[], bool] = lambda: False
        """Whether this process is ending, so that its screens must not be told of any change."""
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
        if self.closing():
            return
        match message:
            case protocol.Reply(number):
                answer = self._waiting.pop(number, None)
                if answer is not None and not answer.cancelled():
                    answer.set_result(message)
            case protocol.Seated():
                self.seat = RemoteClient(self, message.setup)
            case Snapshot() if self.seat is not None:
                self.seat.take(message)
            case protocol.Unseated(reason) if self.seat is not None:
                self.seat.fail(reason)
            case MatchStatus() if self.seat is not None:
                self.seat.take_status(message)
            case OwnLobby() | PublicLobby():
                self.on_lobby(message)
            case protocol.ServerNotice():
                self.on_notice(message)


class RemoteClient:
    """The SeatClient for a match in the server process."""

    def __init__(self, link: ServerLink, setup: object) -> None:
        self.setup = setup
        self.snapshot: Snapshot[Any, Any]
        self.status: MatchStatus
        self.on_status: Callable[[], None] = lambda: None
        self.deciding = False
        self._link = link
        self._events: tuple[object, ...] = ()
        self._failure = ""
        self._changes = ChangeSignal()

    def take(self, update: Snapshot[Any, Any]) -> None:
        self._events += update.events
        self.snapshot = evolve(update, events=self._events)
        self._changes.fire()

    def take_status(self, status: MatchStatus) -> None:
        self.status = status
        self.on_status()

    def fail(self, reason: str) -> None:
        self._failure = reason
        self._changes.fire()

    async def decide(self, decision: object) -> None:
        self.deciding = True
        try:
            await self._link.ask("seat", "decide", decision_to_data(self.snapshot.game, decision))
        finally:
            self.deciding = False

    async def read_to(self, cursor: int) -> None:
        await self._link.ask("seat", "read_to", cursor)

    def keep_draft(self, decision: object | None) -> None:
        data = None if decision is None else decision_to_data(self.snapshot.game, decision)
        self._link.tell("seat", "draft", data)

    def mark_goal(self, goal: str) -> None:
        self._link.tell("seat", "goal", goal)

    def note_advice(self) -> None:
        self._link.tell("seat", "note_advice")

    async def changed(self, seen: Snapshot[Any, Any]) -> Snapshot[Any, Any]:
        while self.snapshot is seen:
            if self._failure:
                raise ConflictError(self._failure)
            await self._changes.after(self._changes.version)
        return self.snapshot

    async def transcript(self) -> AnyTranscript:
        transcript: AnyTranscript = await self._link.ask("seat", "transcript")
        return transcript


class RemoteLobby:
    """The server's lobby, for this child's player. A match is named by its id or its code."""

    def __init__(self, link: ServerLink) -> None:
        self.own = OwnLobby()
        self.public = PublicLobby()
        self.on_change: Callable[[], None] = lambda: None
        self.on_own: Callable[[], None] = lambda: None
        self._link = link
        link.on_lobby = self._take

    @property
    def entries(self) -> tuple[LobbyEntry, ...]:
        """The player's own matches, and then those that are open to join or to watch."""
        return self.own.entries + self._others(self.public.entries)

    @property
    def recent(self) -> tuple[LobbyEntry, ...]:
        return self._others(self.public.recent)

    @asynccontextmanager
    async def browsed(self) -> AsyncIterator[None]:
        """Keeps `own` and `public` up to date meanwhile."""
        await self._link.ask("lobby", "browse", True)
        try:
            yield
        finally:
            self.on_change = lambda: None
            self._link.tell("lobby", "browse", False)

    async def refresh_own(self) -> None:
        self._take(await self._link.ask("lobby", "own"))

    async def tables(self) -> Tables:
        tables: Tables = await self._link.ask("lobby", "tables")
        return tables

    async def create(
        self,
        game: str,
        variant: str,
        holders: Sequence[str],
        public: bool,
        terms: Terms | None = None,
        opponent: str = "",
    ) -> LobbyEntry:
        proposal = game, variant, list(holders), public, asdict(terms or Terms()), opponent
        return await self._entry("lobby", "create", *proposal)

    async def ask_of(self, match: str, verb: MatchVerb, *words: protocol.Plain) -> LobbyEntry:
        """Gives the match as it then stands, or its rematch."""
        return await self._entry("match", match, verb, *words)

    async def rename(self, name: str) -> None:
        """Or links, as `link` does, if a player without a name gives a link code."""
        self._take(await self._link.ask("account", "rename", name))

    async def ask_of_account(self, verb: AccountVerb, *words: protocol.Plain) -> Any:
        """After `link` the server ends this process, which is confined to the old folder."""
        return await self._link.ask("account", verb, *words)

    @asynccontextmanager
    async def seated(self, match: str) -> AsyncIterator[RemoteClient]:
        """The player's seat at a match, or a spectator's."""
        await self._link.ask("lobby", "sit", match)
        assert self._link.seat is not None
        try:
            yield self._link.seat
        finally:
            if not self._link.closing():  # A dropped line is no leave-taking.
                self._link.tell("lobby", "stand")

    def _others(self, entries: tuple[LobbyEntry, ...]) -> tuple[LobbyEntry, ...]:
        own = {entry.id for entry in self.own.entries}
        return tuple(entry for entry in entries if entry.id not in own)

    def _take(self, part: OwnLobby | PublicLobby) -> None:
        if isinstance(part, OwnLobby):
            self.own = part
            self.on_own()
        else:
            self.public = part
        self.on_change()

    async def _entry(self, *words: protocol.Plain) -> LobbyEntry:
        entry: LobbyEntry = await self._link.ask(*words)
        return entry
