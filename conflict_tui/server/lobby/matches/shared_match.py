"""A match between players of the server. Its game is loaded only while it is in use."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from attrs import evolve, frozen

from conflict_tui.core.errors import ConflictError
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.match.match import Match, game_of, resume
from conflict_tui.match.transcript import AnyTranscript, Player
from conflict_tui.match.waiting import ChangeSignal, first_of
from conflict_tui.server.lobby.matches.clocks import Clocks
from conflict_tui.server.lobby.matches.match_files import MatchFiles
from conflict_tui.server.lobby.players.ladder import Ladder
from conflict_tui.server.lobby.store.database import Database
from conflict_tui.server.lobby.store.folder import ServerFolder
from conflict_tui.server.lobby.store.records import MatchListing, Result
from conflict_tui.server.lobby.store.write_behind import WriteBehind
from conflict_tui.server.wire.log import log, whereabouts
from conflict_tui.server.wire.summaries import UNSAVED, Standing
from conflict_tui.server.wire.variants import canonical, hosting, teams_of

FAULT = "Something went wrong on the server. The match goes on from its last move."
CALLED_OFF = "The match has been called off, with no result."
_PATIENCE = 2.0
"""Seconds for which play waits on a disk that has stalled."""


@frozen
class MatchServices:
    """What all shared matches use."""

    folder: ServerFolder
    database: Database
    clocks: Clocks
    ladder: Ladder
    on_change: Callable[["SharedMatch", MatchListing], None]
    """Gets a match that has changed, and its listing from before."""


class SharedMatch:
    """Memory is the truth, and the files follow it. It is also the Store of its LiveMatch."""

    def __init__(self, listing: MatchListing, services: MatchServices) -> None:
        self.listing = listing
        self.writer = WriteBehind(
            f"match/{listing.id}", self._write, services.database.unfinished, self._announce
        )
        self.present: Counter[str] = Counter()
        """The players and spectators who have it on their screens."""
        self.changes = ChangeSignal()
        self.live: LiveMatch | None = None
        self._services = services
        self._files = MatchFiles(services.folder, listing.id)
        self._transcript: AnyTranscript | None = None
        """The latest, while the game is loaded and for as long as it is not on disk."""
        self._written: AnyTranscript | None = None
        self._urgent_write: asyncio.Task[None] | None = None
        self._runner: asyncio.Task[None] | None = None
        self._loading = asyncio.Lock()
        self._users = 0
        self._deleted = False

    def update(self, listing: MatchListing, *, urgent: bool = True) -> None:
        """Changes the listing at once. `settled` waits for it to be stored."""
        before, self.listing = self.listing, listing
        self._store(urgent)
        self.changes.fire()
        if listing != before:
            self._services.on_change(self, before)

    def update_seat(self, player: str, /, *, urgent: bool = True, **changes: Any) -> None:
        if (held := self.listing.seat_of(player)) is not None:
            seats = self.listing.seats_with(evolve(held, **changes))
            self.update(evolve(self.listing, seats=seats), urgent=urgent)

    def call_off(self) -> None:
        standing = Standing(max(1, self.listing.standing.period), called_off=True)
        listing = self._services.clocks.moved_on(self.listing, standing)
        self.update(evolve(listing, ended=time.time()))
        log("match-called-off", match=listing.id)

    def delete(self) -> None:
        self._deleted = True
        self._store(urgent=True)

    @property
    def interrupted(self) -> bool:
        """At a start: whether its save may be ahead of its listing, or an AI has to move."""
        listing = self.listing
        if listing.standing.over or not listing.full:
            return False
        stamp = self._services.folder.save_stamp(listing.id)
        return not stamp or stamp != listing.save_stamp or self._ai_to_move

    @asynccontextmanager
    async def loaded(self) -> AsyncIterator[LiveMatch]:
        """Inside, the listing agrees with the game."""
        self._users += 1
        try:
            yield await self._ensure_loaded()
        finally:
            self._users -= 1
            self.changes.fire()

    @asynccontextmanager
    async def attended_by(self, player: str) -> AsyncIterator[LiveMatch]:
        async with self.loaded() as live:
            self.present[player] += 1
            if held := self.listing.seat_of(player):
                self.update(self._services.clocks.arrived(self.listing, held), urgent=False)
            self._note_presence(live, player)
            try:
                yield live
            finally:
                self.present -= Counter([player])
                self._note_presence(live, player)

    async def unload(self) -> None:
        """Even in the middle of an AI's turn."""
        if self._runner is not None:
            self._runner.cancel()
            await asyncio.wait([self._runner])

    @property
    def warning(self) -> str:
        """Not the cause itself, which may name the server's files."""
        return UNSAVED if self.writer.failure else ""

    def save(self, transcript: AnyTranscript) -> None:
        """Called after every change of the game. The listing follows in the same step."""
        moved = self._transcript is None or transcript.state is not self._transcript.state
        self._transcript, listing = transcript, self.listing
        if moved and not listing.standing.called_off:
            standing = _standing_of(transcript)
            if standing != listing.standing:
                listing = self._services.clocks.moved_on(listing, standing)
            if standing.over and not self.listing.standing.over:
                listing = evolve(listing, ended=time.time())
                self._conclude(listing)
        self.update(listing, urgent=moved)

    async def settled(self) -> None:
        if self._urgent_write is not None and not self._urgent_write.done():
            await asyncio.wait([self._urgent_write], timeout=_PATIENCE)

    def close(self) -> None:
        """The last save is queued already, and `_run` waits for it without blocking."""

    def _conclude(self, listing: MatchListing) -> None:
        winners, players = listing.standing.winners, {s.seat: s.player for s in listing.seats}
        log("match-over", match=listing.id, winners="+".join(winners) or "none")
        if listing.terms.rated:
            teams = teams_of(listing.game, listing.variant)
            result = Result(
                listing.game,
                tuple(tuple(players[seat] for seat in team) for team in teams),
                tuple(players[seat] for seat in winners),
                listing.ended,
            )
            self._services.ladder.count(listing.id, result)

    def _store(self, urgent: bool) -> None:
        if urgent:
            self._urgent_write = self.writer.now()
        else:
            self.writer.soon()

    async def _write(self) -> None:
        """The save and the Service Records, and then one transaction for listing and result.

        So a kill can only leave the files ahead, and the next start does whatever is left.
        """
        listing, transcript, deleted = self.listing, self._transcript, self._deleted
        folder, database, match = self._services.folder, self._services.database, listing.id
        if transcript is not None and transcript is not self._written:
            finished = listing.standing.over and not listing.standing.called_off
            news = finished and not (self._stored and self._stored.standing.over)
            await asyncio.to_thread(self._files.write, transcript, listing if news else None)
            self._written = transcript
        stamp = listing.save_stamp if transcript is None else folder.save_stamp(match)
        self.listing = evolve(self.listing, save_stamp=stamp)
        database.listings.put(match, None if deleted else evolve(listing, save_stamp=stamp))
        if listing.standing.over:
            self._services.ladder.store(match)
        if failure := await database.writer.flush():
            raise ConflictError(failure)
        if deleted:
            await asyncio.to_thread(folder.delete_save, match)

    @property
    def _stored(self) -> MatchListing | None:
        return self._services.database.listings.get(self.listing.id)

    def _note_presence(self, live: LiveMatch, player: str) -> None:
        seats = self.listing.seats
        live.mark_away(tuple(s.seat for s in seats if s.player and s.player not in self.present))
        self.update_seat(player, urgent=False, visited=time.time())
        self._announce()

    def _announce(self) -> None:
        self.changes.fire()
        self._services.on_change(self, self.listing)

    async def _ensure_loaded(self) -> LiveMatch:
        async with self._loading:
            if self.live is None and self._runner is not None:
                await asyncio.wait([self._runner])
            if self.listing.standing.called_off:
                raise ConflictError(CALLED_OFF)
            if self.live is None:
                match = resume(self._transcript) if self._transcript else await self._load()
                self.save(match.transcript())
                self.live = LiveMatch(match, self)
                self._runner = asyncio.create_task(self._run(self.live))
            return self.live

    async def _load(self) -> Match:
        try:
            return await asyncio.to_thread(self._read, self._stored)
        except ConflictError as error:
            log("match-unreadable", match=self.listing.id, cause=error)
            raise ConflictError("The server cannot read this match. Its log says why.") from None

    def _read(self, stored: MatchListing | None) -> Match:
        if (transcript := self._files.read(stored)) is not None:
            return resume(evolve(transcript, setup=canonical(transcript.setup)))
        listing = self.listing
        players = {held.seat: Player(held.name, held.level) for held in listing.seats}
        game = hosting(listing.game).new_game(listing.variant, listing.terms.deal)
        return Match.start(game, players)

    async def _run(self, live: LiveMatch) -> None:
        """Keeps the game loaded while anyone uses it, or an AI has a move to make."""
        try:
            async with live:
                try:
                    while self._users or self._ai_to_move:
                        changes = self.changes
                        # The first raises what an AI has raised.
                        await first_of(
                            live.changed(live.changes.version), changes.after(changes.version)
                        )
                finally:
                    self.live = None
                    self.changes.fire()
        except Exception as error:
            log("match-failed", match=self.listing.id, error=whereabouts(error))
        if not await self.writer.flush():
            self._transcript = self._written = None
            self._files.drop_cache()

    @property
    def _ai_to_move(self) -> bool:
        people = {held.seat for held in self.listing.seats if held.player}
        return not people.issuperset(self.listing.standing.awaited)


def _standing_of(transcript: AnyTranscript) -> Standing:
    game, state = game_of(transcript), transcript.state
    awaited = game.awaited(state)
    out = hosting(game.id).seats_out(state) if awaited else ()
    return Standing(game.period(state), awaited, game.winners(state), out)
