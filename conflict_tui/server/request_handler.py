"""Answers one child process's requests, always on behalf of that child's player."""

import asyncio
from contextlib import AsyncExitStack, suppress

from conflict_tui.core.errors import ConflictError, IllegalDecision
from conflict_tui.server import protocol
from conflict_tui.server.identity import Identity
from conflict_tui.server.lobby import Lobby
from conflict_tui.server.log import log, whereabouts
from conflict_tui.server.seat_feed import FAULT, SeatFeed
from conflict_tui.storage.savable import decision_from_data

# A busy lobby is sent to each player at most this often.
_LOBBY_PERIOD = 0.25


class RequestHandler:
    def __init__(
        self,
        who: Identity,
        lobby: Lobby | None,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
    ) -> None:
        """A browser's child gets no lobby."""
        self._who = who
        self._lobby = lobby
        self._reader = reader
        self._writer = writer
        self._feed: SeatFeed | None = None
        self._in_match = AsyncExitStack()
        self._browsing = AsyncExitStack()

    def tell(self, notice: str) -> None:
        if not self._writer.is_closing():
            self._writer.write(protocol.pack(protocol.ServerNotice(notice)))

    async def serve(self) -> None:
        """Returns when the child has gone, or has sent something that no child would."""
        try:
            async with self._in_match, self._browsing:
                while line := await self._reader.readline():
                    reply = await self._reply(*protocol.parse_request(line))
                    self._writer.write(protocol.pack(reply, self._feed and self._feed.setup))
                    await self._writer.drain()
        except ValueError:
            log("bad-request", player=self._who.id)
        except ConnectionError:
            pass
        finally:
            self._writer.close()

    async def _reply(self, number: int, words: list[object]) -> protocol.Reply:
        try:
            return protocol.Reply(number, await self._answer(words))
        except ConflictError as error:
            kind = IllegalDecision if isinstance(error, IllegalDecision) else ConflictError
            return protocol.Reply(number, error=kind(str(error)))
        except Exception as error:
            log("request-failed", player=self._who.id, error=whereabouts(error))
            return protocol.Reply(number, error=ConflictError(FAULT))

    async def _answer(self, words: list[object]) -> object:
        match words:
            case ["crashed", str(place)]:
                log("crash", player=self._who.id, error=place)
            case ["seat", *rest] if self._feed is not None:
                return await self._answer_for_seat(self._feed, rest)
            case ["lobby", *rest] if self._lobby is not None:
                return await self._answer_for_lobby(self._lobby, rest)
            case _:
                raise ConflictError("The server does not offer that.")
        return None

    async def _answer_for_seat(self, feed: SeatFeed, words: list[object]) -> object:
        client = feed.client
        match words:
            case ["decide", data]:
                await client.decide(_decision(client.snapshot.game, data))
            case ["read_to", int(cursor)]:
                await client.read_to(int(cursor))
            case ["transcript"]:
                return await client.transcript()
            case _:
                raise ConflictError("The server does not offer that.")
        await feed.flush()
        return None

    async def _answer_for_lobby(self, lobby: Lobby, words: list[object]) -> object:
        who = self._who
        match words:
            case ["browse", bool(looking)]:
                await self._browsing.aclose()
                if looking:
                    self._browse(lobby)
            case ["own"]:
                return lobby.own_entries(who)
            case ["create", str(game), str(variant), list(holders), bool(public)]:
                return await lobby.create(who, game, variant, list(map(str, holders)), public)
            case ["join", str(name)]:
                return await lobby.join(who, name)
            case ["rematch", str(name)]:
                return await lobby.rematch(who, name)
            case ["resign", str(name)]:
                await lobby.resign(who, name)
            case ["leave", str(name)]:
                await lobby.leave(who, name)
            case ["sit", str(name)]:
                await self._enter_match(lobby, name)
            case ["stand"]:
                await self._exit_match()
            case _:
                raise ConflictError("The server does not offer that.")
        return None

    async def _enter_match(self, lobby: Lobby, name: str) -> None:
        await self._exit_match()
        shared = lobby.find(self._who, name)
        if not shared.listing.full:
            raise ConflictError("That match is still waiting for players.")
        live = await self._in_match.enter_async_context(shared.attended_by(self._who.id))
        # The seat follows from who the player is. A child never names one.
        held = shared.listing.seat_of(self._who.id)
        seat = held.seat if held else None
        self._feed = SeatFeed(live, seat, self._writer)
        await self._feed.flush()
        self._in_match.callback(asyncio.create_task(self._feed.follow()).cancel)
        log("match-entered", match=shared.listing.id, player=self._who.id, seat=seat or "spectator")

    async def _exit_match(self) -> None:
        self._feed = None
        await self._in_match.aclose()

    def _browse(self, lobby: Lobby) -> None:
        changed, shown = asyncio.Event(), lobby.entries(self._who)
        self._writer.write(protocol.pack(protocol.LobbyEntries(shown)))
        lobby.listeners.add(changed.set)
        self._browsing.callback(lobby.listeners.discard, changed.set)
        self._browsing.callback(
            asyncio.create_task(self._send_changes(lobby, changed, shown)).cancel
        )

    async def _send_changes(
        self, lobby: Lobby, changed: asyncio.Event, shown: tuple[protocol.LobbyEntry, ...]
    ) -> None:
        with suppress(ConnectionError):
            while await changed.wait():
                changed.clear()
                if (entries := lobby.entries(self._who)) != shown:
                    shown = entries
                    self._writer.write(protocol.pack(protocol.LobbyEntries(entries)))
                    await self._writer.drain()
                await asyncio.sleep(_LOBBY_PERIOD)


def _decision(game: str, data: object) -> object:
    try:
        return decision_from_data(game, data)
    except ConflictError as error:
        raise IllegalDecision(str(error)) from None
