"""A match between players of the server. Its game is loaded only while it is in use."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from attrs import evolve, frozen

from conflict_tui.core.errors import ConflictError
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.match.match import Match, game_of, resume
from conflict_tui.match.transcript import AnyTranscript, Player
from conflict_tui.server.lobby.change_signal import ChangeSignal
from conflict_tui.server.lobby.matches.clocks import Clocks
from conflict_tui.server.lobby.matches.match_files import Finish, MatchFiles
from conflict_tui.server.lobby.pending_writes import PendingWrites
from conflict_tui.server.lobby.players.ladder import Ladder
from conflict_tui.server.wire.log import log, whereabouts
from conflict_tui.server.wire.variants import canonical, hosting, teams_of
from conflict_tui.storage.hosting import ServerFolder
from conflict_tui.storage.server_files import MatchListing, Result, Standing

FAULT = "Something went wrong on the server. The match goes on from its last move."
CALLED_OFF = "The match has been called off, with no result."
UNSAVED = "The server cannot save, and keeps trying. If it stops, recent moves are lost."


@frozen
class MatchServices:
    """What all shared matches use."""

    folder: ServerFolder
    writes: PendingWrites
    clocks: Clocks
    ladder: Ladder
    on_change: Callable[["SharedMatch", MatchListing], None]
    """Gets a match that has changed, and its listing from before."""


class SharedMatch:
    """Memory is the truth, and the files follow it. It is also the Store of its LiveMatch."""

    def __init__(self, listing: MatchListing, services: MatchServices, *, stored: bool) -> None:
        """`stored` says whether `listing` was read from disk."""
        self.listing = listing
        self.write_key = f"match/{listing.id}"
        self.present: Counter[str] = Counter()
        """The players and spectators who have it on their screens."""
        self.changes = ChangeSignal()
        self.live: LiveMatch | None = None
        self._services = services
        self._files = MatchFiles(services.folder, listing.id, listing if stored else None)
        self._transcript: AnyTranscript | None = None
        """The latest, while the game is loaded and for as long as it is not on disk."""
        self._finish: Finish | None = None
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

    def update_seat(self, player: str, *, urgent: bool = True, **changes: Any) -> None:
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
            if self.listing.seat_of(player):
                self.update(self._services.clocks.started(self.listing), urgent=False)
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
        return UNSAVED if self._services.writes.failure(self.write_key) else ""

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
                self._conclude(listing, transcript)
        self.update(evolve(listing, in_use=not listing.standing.over), urgent=moved)

    async def settled(self) -> None:
        await self._services.writes.attempted(self.write_key)

    def close(self) -> None:
        """The last save is queued already, and `_run` waits for it without blocking."""

    def _conclude(self, listing: MatchListing, transcript: AnyTranscript) -> None:
        winners, players = listing.standing.winners, {s.seat: s.player for s in listing.seats}
        log("match-over", match=listing.id, winners="+".join(winners) or "none")
        result = None
        if listing.terms.rated:
            teams = teams_of(listing.game, listing.variant)
            result = Result(
                listing.game,
                tuple(tuple(players[seat] for seat in team) for team in teams),
                tuple(players[seat] for seat in winners),
                listing.ended,
            )
        counts = result is not None and self._services.ladder.count(listing.id, result)
        self._finish = Finish(transcript, result if counts else None)

    def _store(self, urgent: bool) -> None:
        if self._deleted:
            write = partial(self._files.delete, self.listing, self._finish)
        else:
            write = partial(self._files.write, self.listing, self._transcript, self._finish)
        self._services.writes.put(self.write_key, write, urgent=urgent)

    def _note_presence(self, live: LiveMatch, player: str) -> None:
        seats = self.listing.seats
        live.mark_away(tuple(s.seat for s in seats if s.player and s.player not in self.present))
        self.update_seat(player, urgent=False, visited=time.time())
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
            return await asyncio.to_thread(self._read)
        except ConflictError as error:
            log("match-unreadable", match=self.listing.id, cause=error)
            raise ConflictError("The server cannot read this match. Its log says why.") from None

    def _read(self) -> Match:
        if (transcript := self._files.read()) is not None:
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
                    while self._users or self._ai_to_move(live.match):
                        await self._next_change(live)
                finally:
                    self.live = None
                    self.changes.fire()
        except Exception as error:
            log("match-failed", match=self.listing.id, error=whereabouts(error))
        finally:
            self.update(evolve(self.listing, in_use=self._ai_to_move(live.match)))
        if not await self._services.writes.flush([self.write_key]):
            self._transcript = self._finish = None
            self._files.drop_cache()

    def _ai_to_move(self, match: Match) -> bool:
        return any(not match.players[seat].is_human for seat in self.listing.standing.awaited)

    async def _next_change(self, live: LiveMatch) -> None:
        """Raises what an AI has raised."""
        game = asyncio.create_task(live.changed(live.version))
        other = asyncio.create_task(self.changes.after(self.changes.version))
        try:
            await asyncio.wait([game, other], return_when=asyncio.FIRST_COMPLETED)
            if game.done():
                game.result()
        finally:
            game.cancel()
            other.cancel()


def _standing_of(transcript: AnyTranscript) -> Standing:
    game, state = game_of(transcript), transcript.state
    awaited = game.awaited(state)
    out = hosting(game.id).seats_out(state) if awaited else ()
    return Standing(game.period(state), awaited, game.winners(state), out)
