"""One match that the server holds for several people. Its table is open only while in use."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Any

from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import resume
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import AnyTranscript, Player
from conflict_tui.server.log import log, whereabouts
from conflict_tui.server.variants import canonical, new_game
from conflict_tui.storage.autosave import Autosave
from conflict_tui.storage.hosting import Chair, MatchListing, ServerFolder, Standing
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.saves import DamagedSave, read_save

# One thread, so that a listing's writes reach the disk in the order in which they were made.
_CLERK = ThreadPoolExecutor(1, "listings")


class SharedMatch:
    def __init__(
        self, listing: MatchListing, folder: ServerFolder, on_change: Callable[[], None]
    ) -> None:
        self.listing = listing
        self.sitters: Counter[str] = Counter()
        """The players and spectators who have it on their screens."""
        self._folder = folder
        self._on_change = on_change
        self._table: LiveMatch | None = None
        self._keeper: asyncio.Task[None] | None = None
        self._door = asyncio.Lock()
        self._users = 0
        self._left = asyncio.Event()
        self._deleted = False

    async def amend(self, **changes: Any) -> None:
        """Changes the listing at once, and returns when that is on disk."""
        self.listing = evolve(self.listing, **changes)
        self._on_change()
        if not self._deleted:
            await self._file(self._folder.write_listing, self.listing)

    async def delete(self) -> None:
        self._deleted = True
        await self._file(self._folder.delete_match, self.listing.id)

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[LiveMatch]:
        self._users += 1
        try:
            yield await self._open()
        finally:
            self._users -= 1
            self._left.set()

    @asynccontextmanager
    async def attended_by(self, player: str) -> AsyncIterator[LiveMatch]:
        async with self.opened() as table:
            self.sitters[player] += 1
            table.mark_away(self._absent())
            try:
                await self.amend(chairs=self._visited_by(player))
                yield table
            finally:
                self.sitters -= Counter([player])
                table.mark_away(self._absent())
                self.listing = evolve(self.listing, chairs=self._visited_by(player))
                self._on_change()

    async def close(self) -> None:
        """Saves and closes the table, even in the middle of an AI's turn."""
        if self._keeper is not None:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])

    def _absent(self) -> tuple[str, ...]:
        chairs = self.listing.chairs
        return tuple(c.seat for c in chairs if c.player and c.player not in self.sitters)

    def _visited_by(self, player: str) -> tuple[Chair, ...]:
        return tuple(
            evolve(chair, visited=time.time()) if chair.player == player else chair
            for chair in self.listing.chairs
        )

    async def _open(self) -> LiveMatch:
        async with self._door:
            if self._table is None:
                if self._keeper is not None:
                    await asyncio.wait([self._keeper])  # Its last save must be written first.
                table = LiveMatch(
                    await self._load(), Autosave(self._folder.save_path(self.listing.id))
                )
                await self._take_standing(table.match)
                self._table = table
                self._keeper = asyncio.create_task(self._keep(table))
            return self._table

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
            players = {chair.seat: Player(chair.name, chair.level) for chair in listing.chairs}
            return Match.start(new_game(listing.game, listing.variant), players)
        try:
            transcript = read_save(path).transcript
        except DamagedSave as damage:
            if damage.previous is None:
                raise
            log("match-restored", match=listing.id, copy=damage.previous.name)
            transcript = read_save(damage.previous).transcript
        return resume(evolve(transcript, setup=canonical(transcript.setup)))

    async def _keep(self, table: LiveMatch) -> None:
        """Holds the table open while anyone uses it, or an AI has a move to make."""
        match = table.match
        try:
            async with table:
                try:
                    while True:
                        version = table.version
                        await self._take_standing(match)
                        thinking = any(not match.players[seat].is_human for seat in match.awaited)
                        if table.version == version and not (self._users or thinking):
                            break
                        await self._change_or_departure(table, version)
                finally:
                    self._table = None
        except Exception as error:
            log("match-failed", match=self.listing.id, error=whereabouts(error))
        finally:
            # A match that was deleted with its table open has been saved again since.
            await (self.delete() if self._deleted else self.amend())

    async def _change_or_departure(self, table: LiveMatch, version: int) -> None:
        self._left.clear()
        change = asyncio.create_task(table.changed(version))
        departure = asyncio.create_task(self._left.wait())
        try:
            await asyncio.wait([change, departure], return_when=asyncio.FIRST_COMPLETED)
            if change.done():
                change.result()
        finally:
            change.cancel()
            departure.cancel()

    async def _take_standing(self, match: Match) -> None:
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
        for chair in self.listing.chairs:
            if chair.player:
                try:
                    Profile(self._folder.home(chair.player)).record(transcript, chair.seat)
                except (ConflictError, OSError) as error:
                    log("record-failed", match=self.listing.id, player=chair.player, cause=error)

    async def _file(self, write: Callable[[Any], None], subject: object) -> None:
        try:
            await asyncio.wrap_future(_CLERK.submit(write, subject))
        except OSError as error:
            log("write-failed", match=self.listing.id, cause=error.strerror)
