"""Answers one child process's requests, always on behalf of that child's player."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress

from conflict_tui.core.errors import ConflictError, IllegalDecision
from conflict_tui.server.lobby.lobby import Lobby
from conflict_tui.server.lobby.matches.seat_feed import SeatFeed
from conflict_tui.server.lobby.matches.shared_match import SharedMatch
from conflict_tui.server.lobby.players.presence import Session
from conflict_tui.server.wire import protocol
from conflict_tui.server.wire.identity import Identity
from conflict_tui.server.wire.log import log, whereabouts
from conflict_tui.server.wire.summaries import Activity, LobbyEntry, OwnLobby, Terms
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.schema import read
from conflict_tui.storage.saves.savable import decision_from_data

_NOT_OFFERED = "The server does not offer that."
_FAULT = "Something went wrong on the server. Its log says where."


class RequestHandler:
    def __init__(
        self,
        who: Identity,
        lobby: Lobby,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
    ) -> None:
        self._who, self._player = who, who.id
        self._lobby = lobby
        self._reader = reader
        self._writer = writer
        self._session = Session(who.id, self._pass_on)
        self._feed: SeatFeed | None = None
        self._last_match: SharedMatch | None = None
        self._in_match = AsyncExitStack()
        self._browsing = AsyncExitStack()

    def tell(self, notice: str) -> None:
        self._send(protocol.ServerNotice(notice))

    async def serve(self) -> None:
        """Returns when the child has gone, or has sent something that no child would."""
        try:
            with self._lobby.presence.connected(self._session):
                async with self._in_match, self._browsing:
                    while line := await self._reader.readline():
                        reply = await self._reply(*protocol.parse_request(line))
                        self._writer.write(protocol.pack(reply, self._feed and self._feed.setup))
                        await self._writer.drain()
        except ValueError:
            log("bad-request", player=self._player)
        except ConnectionError:
            pass
        finally:
            self._writer.close()
            if self._feed is not None and (shared := self._feed.shared).listing.standing.over:
                # The player was cut off at the ending, so Resume leads back to it.
                shared.update_seat(self._player, urgent=False, visited=shared.listing.ended - 1)
                self._lobby.presence.notify(self._player, "")

    def _send(self, message: protocol.Message) -> None:
        if not self._writer.is_closing():
            self._writer.write(protocol.pack(message))

    def _pass_on(self, news: str) -> None:
        if self._session.activity == "here":
            self._send(self._lobby.overview.own(self._player))
        if news:
            self._send(protocol.ServerNotice(news, warning=False))

    async def _reply(self, number: int, words: list[object]) -> protocol.Reply:
        try:
            return protocol.Reply(number, await self._answer(words))
        except ConflictError as error:
            known = (IllegalDecision, protocol.NameNeeded)
            kind = next((kind for kind in known if isinstance(error, kind)), ConflictError)
            return protocol.Reply(number, error=kind(str(error)))
        except Exception as error:
            log("request-failed", player=self._player, error=whereabouts(error))
            return protocol.Reply(number, error=ConflictError(_FAULT))

    async def _answer(self, words: list[object]) -> object:
        lobby, player = self._lobby, self._player
        match words:
            case ["crashed", str(place)]:
                log("crash", player=self._player, error=place)
            case ["unsaved"]:
                log("write-lost", what=f"game/{self._player}")
                lobby.unsaved_games.add(player)
            case _ if lobby.accounts.player_for(self._who.credential) != player:
                raise ConflictError("This key or browser is now another player's. Connect again.")
            case ["seat", *rest] if self._feed is not None:
                return await self._answer_for_seat(self._feed, rest)
            case ["lobby", *rest]:
                return await self._answer_for_lobby(rest)
            case ["match", str(name), *rest]:
                return await self._answer_for_match(self._find(name), rest)
            case ["account", "rename", str(name)]:
                lobby.rename(self._who, name)
                await lobby.database.writer.flush()
                return lobby.overview.own(player)
            case ["account", "objection"]:
                return lobby.accounts.objection(player, self._who.login_name)
            case ["account", "link-code"]:
                return lobby.accounts.new_link_code(player), lobby.limits.link_seconds
            case ["account", "link", str(code)]:
                lobby.link(self._who, code)
            case ["account", "unlink"]:
                await lobby.unlink_others(self._who)
            case _:
                raise ConflictError(_NOT_OFFERED)
        return None

    async def _answer_for_seat(self, feed: SeatFeed, words: list[object]) -> object:
        client = feed.client
        await feed.shared.settled()
        if feed.ending:
            raise ConflictError(feed.ending)
        match words:
            case ["decide", data]:
                decision = _decision(client.snapshot.game, data)
                if feed.seat and isinstance(decision, type(feed.game.resignation())):
                    await self._lobby.in_play.resign(self._player, feed.shared)
                    if feed.ending:
                        raise ConflictError(feed.ending)
                else:
                    await client.decide(decision)
            case ["read_to", int(cursor)]:
                await client.read_to(int(cursor))
            case ["draft", data]:
                client.keep_draft(None if data is None else _decision(client.snapshot.game, data))
            case ["goal", str(goal)]:
                client.mark_goal(goal)
            case ["note_advice"]:
                client.note_advice()
            case ["transcript"]:
                return await client.transcript()
            case _:
                raise ConflictError(_NOT_OFFERED)
        await feed.flush()
        return None

    async def _answer_for_lobby(self, words: list[object]) -> object:
        lobby = self._lobby
        match words:
            case ["browse", bool(looking)]:
                await self._browsing.aclose()
                if looking:
                    self._browse()
            case ["own"]:
                return lobby.overview.own(self._player)
            case ["tables"]:
                return await lobby.tables(self._player)
            case ["create", str(game), str(variant), list(seats), bool(public), terms, str(name)]:
                proposal = game, variant, list(map(str, seats)), public, _terms(terms), name
                return await self._entry(lobby.seating.create(self._player, *proposal))
            case ["sit", str(name)]:
                await self._enter_match(name)
            case ["stand"]:
                await self._exit_match()
            case _:
                raise ConflictError(_NOT_OFFERED)
        return None

    async def _answer_for_match(self, shared: SharedMatch, words: list[object]) -> LobbyEntry:
        lobby, player = self._lobby, self._player
        if words not in (["look"], ["join"]) and shared.listing.seat_of(player) is None:
            raise ConflictError("You have no seat in that match.")
        match words:
            case ["look"]:
                pass
            case ["join"]:
                await lobby.seating.join(player, shared)
            case ["rematch"]:
                shared = await lobby.seating.rematch(player, shared)
            case ["leave"]:
                lobby.seating.leave(player, shared)
            case ["resign"]:
                await lobby.in_play.resign(player, shared)
            case ["claim"]:
                await lobby.in_play.claim(player, shared)
            case ["grant"]:
                lobby.in_play.grant(player, shared)
            case ["say", str(text)] if lobby.holds_code(text, self._who):
                raise ConflictError("That holds a code which would let others play as its owner.")
            case ["say", str(text)]:
                lobby.in_play.say(player, shared, text)
            case ["mute", bool(muted)]:
                shared.update_seat(player, muted=muted)
            case _:
                raise ConflictError(_NOT_OFFERED)
        return await self._entry(shared)

    def _find(self, name: str) -> SharedMatch:
        """A spectator may follow a private match into its rematch."""
        if self._last_match is not None and name == self._last_match.listing.rematch:
            rematch = self._lobby.matches.get(name)
            if rematch is not None and rematch.listing.full:
                return rematch
        return self._lobby.matches.find(self._player, name)

    async def _entry(self, shared: SharedMatch) -> LobbyEntry:
        await shared.settled()
        return self._lobby.overview.entry(shared, self._player)

    async def _enter_match(self, name: str) -> None:
        await self._exit_match()
        lobby, player, shared = self._lobby, self._player, self._find(name)
        if not shared.listing.full:
            raise ConflictError("That match is still waiting for players.")
        held = shared.listing.seat_of(player)
        live = await self._in_match.enter_async_context(shared.attended_by(player))
        read_until = held.visited if held else time.time()
        feed = self._feed = SeatFeed(shared, live, player, lobby.overview, self._writer, read_until)
        self._last_match = shared
        await feed.flush()
        self._in_match.callback(asyncio.create_task(feed.follow()).cancel)
        activity: Activity = "in a match" if held else "watching"
        lobby.presence.set_activity(self._session, activity, shared.listing.id)
        self._in_match.callback(lobby.presence.set_activity, self._session, "here")
        log("match-entered", match=shared.listing.id, player=player, seat=feed.seat or "spectator")

    async def _exit_match(self) -> None:
        self._feed = None
        await self._in_match.aclose()

    def _browse(self) -> None:
        lobby = self._lobby
        lobby.presence.set_activity(self._session, "in the lobby")
        self._browsing.callback(lobby.presence.set_activity, self._session, "here")
        public, own = lobby.public(fresh=True), lobby.overview.own(self._player)
        self._send(own)
        self._writer.write(public)
        sending = self._send_changes(lobby.published.version, public, own)
        self._browsing.callback(asyncio.create_task(sending).cancel)

    async def _send_changes(self, version: int, sent_public: bytes, sent_own: OwnLobby) -> None:
        lobby = self._lobby
        with suppress(ConnectionError):
            while True:
                await lobby.published.after(version)
                version = lobby.published.version
                public, own = lobby.public(fresh=False), lobby.overview.own(self._player)
                if own != sent_own:
                    self._send(own)
                if public != sent_public:
                    self._writer.write(public)
                sent_public, sent_own = public, own
                await self._writer.drain()


def _decision(game: str, data: object) -> object:
    try:
        return decision_from_data(game, data)
    except ConflictError as error:
        raise IllegalDecision(str(error)) from None


def _terms(data: object) -> Terms:
    reading = Reading()
    terms = read(Terms, data, reading)
    if reading.problems:
        raise ConflictError(f"Those are not a match's terms: {reading.problems[0]}")
    return terms
