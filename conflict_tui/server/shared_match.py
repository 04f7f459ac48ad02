"""A match between players of the server. Its game is loaded only while it is in use."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any

from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.match.match import Match, resume
from conflict_tui.match.transcript import AnyTranscript, Player
from conflict_tui.server.log import log, whereabouts
from conflict_tui.server.variants import canonical, hosting
from conflict_tui.storage.autosave import Autosave
from conflict_tui.storage.hosting import ListedSeat, MatchListing, ServerFolder, Standing
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.saves import DamagedSave, read_save

# One thread, so that a listing's writes reach the disk in the order in which they were made.
_LISTING_WRITER = ThreadPoolExecutor(1, "listings")


class SharedMatch:
    def __init__(
        self, listing: MatchListing, folder: ServerFolder, on_change: Callable[[], None]
    ) -> None:
        self.listing = listing
        self.present: Counter[str] = Counter()
        """The players and spectators who have it on their screens."""
        self._folder = folder
        self._on_change = on_change
        self._live: LiveMatch | None = None
        self._runner: asyncio.Task[None] | None = None
        self._loading = asyncio.Lock()
        self._users = 0
        self._released = asyncio.Event()
        self._deleted = False

    async def update_listing(self, **changes: Any) -> None:
        """Changes the listing at once, and returns when that is on disk."""
        self.listing = evolve(self.listing, **changes)
        self._on_change()
        if not self._deleted:
            await self._write(self._folder.write_listing, self.listing)

    async def delete(self) -> None:
        self._deleted = True
        await self._write(self._folder.delete_match, self.listing.id)

    @asynccontextmanager
    async def loaded(self) -> AsyncIterator[LiveMatch]:
        self._users += 1
        try:
            yield await self._ensure_loaded()
        finally:
            self._users -= 1
            self._released.set()

    @asynccontextmanager
    async def attended_by(self, player: str) -> AsyncIterator[LiveMatch]:
        async with self.loaded() as live:
            self.present[player] += 1
            live.mark_away(self._absent())
            try:
                await self.update_listing(seats=self._visited_by(player))
                yield live
            finally:
                self.present -= Counter([player])
                live.mark_away(self._absent())
                self.listing = evolve(self.listing, seats=self._visited_by(player))
                self._on_change()

    async def close(self) -> None:
        """Saves and unloads the game, even in the middle of an AI's turn."""
        if self._runner is not None:
            self._runner.cancel()
            await asyncio.wait([self._runner])

    def _absent(self) -> tuple[str, ...]:
        seats = self.listing.seats
        return tuple(c.seat for c in seats if c.player and c.player not in self.present)

    def _visited_by(self, player: str) -> tuple[ListedSeat, ...]:
        return tuple(
            evolve(held, visited=time.time()) if held.player == player else held
            for held in self.listing.seats
        )

    async def _ensure_loaded(self) -> LiveMatch:
        async with self._loading:
            if self._live is None:
                if self._runner is not None:
                    await asyncio.wait([self._runner])  # Its last save must be written first.
                live = LiveMatch(
                    await self._load(), Autosave(self._folder.save_path(self.listing.id))
                )
                await self._update_standing(live.match)
                self._live = live
                self._runner = asyncio.create_task(self._run(live))
            return self._live

    async def _load(self) -> Match:
        try:
            return await asyncio.to_thread(self._read)
        except ConflictError as error:
            log("match-unreadable", match=self.listing.id, cause=error)
            raise ConflictError("The server cannot read this match. Its log says why.") from None

    def _read(self) -> Match:
        listing, path = self.listing, self._folder.save_path(self.listing.id)
        # Period 1 and no file: the server was killed before the match's first save.
        if listing.standing.period <= 1 and not path.exists():
            players = {held.seat: Player(held.name, held.level) for held in listing.seats}
            return Match.start(hosting(listing.game).new_game(listing.variant), players)
        try:
            transcript = read_save(path).transcript
        except DamagedSave as damage:
            if damage.previous is None:
                raise
            log("match-restored", match=listing.id, copy=damage.previous.name)
            transcript = read_save(damage.previous).transcript
        return resume(evolve(transcript, setup=canonical(transcript.setup)))

    async def _run(self, live: LiveMatch) -> None:
        """Keeps the game loaded while anyone uses it, or an AI has a move to make."""
        match = live.match
        try:
            async with live:
                try:
                    while True:
                        version = live.version
                        await self._update_standing(match)
                        thinking = any(not match.players[seat].is_human for seat in match.awaited)
                        if live.version == version and not (self._users or thinking):
                            break
                        await self._changed_or_released(live, version)
                finally:
                    self._live = None
        except Exception as error:
            log("match-failed", match=self.listing.id, error=whereabouts(error))
        finally:
            # A match that was deleted while loaded has been saved again since.
            await (self.delete() if self._deleted else self.update_listing())

    async def _changed_or_released(self, live: LiveMatch, version: int) -> None:
        self._released.clear()
        change = asyncio.create_task(live.changed(version))
        released = asyncio.create_task(self._released.wait())
        try:
            await asyncio.wait([change, released], return_when=asyncio.FIRST_COMPLETED)
            if change.done():
                change.result()
        finally:
            change.cancel()
            released.cancel()

    async def _update_standing(self, match: Match) -> None:
        standing = Standing(match.period, match.awaited, match.game.winners(match.state))
        if standing == self.listing.standing:
            return
        if standing.over:
            # Before the listing says so: a restart reopens only the matches that are not over.
            await asyncio.to_thread(self._record, match.transcript())
            log("match-over", match=self.listing.id, winners="+".join(standing.winners) or "none")
        self.listing = evolve(self.listing, standing=standing)
        self._on_change()

    def _record(self, transcript: AnyTranscript) -> None:
        for held in self.listing.seats:
            if held.player:
                try:
                    Profile(self._folder.home(held.player)).record(transcript, held.seat)
                except (ConflictError, OSError) as error:
                    log("record-failed", match=self.listing.id, player=held.player, cause=error)

    async def _write(self, write: Callable[[Any], None], subject: object) -> None:
        try:
            await asyncio.wrap_future(_LISTING_WRITER.submit(write, subject))
        except OSError as error:
            log("write-failed", match=self.listing.id, cause=error.strerror)
