"""The server's matches: who may create, join, watch, resign and ask for another."""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import describe
from conflict_tui.server import codes
from conflict_tui.server.identity import Identity
from conflict_tui.server.limits import Limits
from conflict_tui.server.log import log
from conflict_tui.server.protocol import LobbyEntry, SeatSummary
from conflict_tui.server.shared_match import SharedMatch
from conflict_tui.server.variants import ME, OPEN, seats_of
from conflict_tui.storage.hosting import ListedSeat, MatchListing, ServerFolder

OTHERS_SHOWN = 100


class Lobby:
    """Every refusal is a ConflictError. A match is named by its id or by its invitation code."""

    def __init__(self, folder: ServerFolder, limits: Limits) -> None:
        self.listeners: set[Callable[[], None]] = set()
        self._folder = folder
        self._limits = limits
        self._matches: dict[str, SharedMatch] = {}
        for listing in folder.listings():
            if isinstance(listing, MatchListing):
                self._add(listing)
            else:
                log("listing-unreadable", cause=listing)

    async def recover(self) -> None:
        """After a restart, lets the AIs move and brings each listing up to date with its save."""
        for shared in list(self._matches.values()):
            if shared.listing.full and not shared.listing.standing.over:
                with suppress(ConflictError):  # It has been logged, and the others go on.
                    async with shared.loaded():
                        log("match-resumed", match=shared.listing.id)

    async def close(self) -> None:
        await asyncio.gather(*(shared.close() for shared in self._matches.values()))

    def entries(self, who: Identity) -> tuple[LobbyEntry, ...]:
        """The player's own matches, and then the latest that are open to all."""
        latest = sorted(self._matches.values(), key=lambda shared: -shared.listing.visited)
        own = [shared for shared in latest if _holds(shared.listing, who)]
        others = [
            shared
            for shared in latest
            if _listed_publicly(shared.listing) and not _holds(shared.listing, who)
        ]
        return tuple(_entry(shared, who) for shared in own + others[:OTHERS_SHOWN])

    def own_entries(self, who: Identity) -> tuple[LobbyEntry, ...]:
        return tuple(_entry(s, who) for s in self._matches.values() if _holds(s.listing, who))

    def find(self, who: Identity, name: str) -> SharedMatch:
        """A private match opens only to its players and to its code."""
        shared = self._matches.get(name)
        if shared and (shared.listing.public or shared.listing.seat_of(who.id)):
            return shared
        code = codes.tidy(name)
        for shared in self._matches.values():
            if shared.listing.code == code:
                return shared
        raise ConflictError("No match has that invitation code, or it is no longer there.")

    async def create(
        self, who: Identity, game: str, variant: str, holders: Sequence[str], public: bool
    ) -> LobbyEntry:
        """`holders` has, for each seat, ME, OPEN or an AI's level."""
        seat_ids = seats_of(game, variant)
        if len(holders) != len(seat_ids) or not set(holders) <= {ME, OPEN, *describe(game).levels}:
            raise ConflictError("Those are not this game's seats.")
        if holders.count(ME) != 1:
            raise ConflictError("Take one seat yourself.")
        if OPEN not in holders:
            raise ConflictError("Leave a seat open for another person.")
        seats = tuple(
            _taken_by(who, seat)
            if holder == ME
            else ListedSeat(seat, level="" if holder == OPEN else holder)
            for seat, holder in zip(seat_ids, holders, strict=True)
        )
        shared = self._new_match(who, game, variant, seats, public)
        await shared.update_listing()
        return _entry(shared, who)

    async def join(self, who: Identity, name: str) -> LobbyEntry:
        """Takes the player's seat or a free one. With neither, the match is theirs to watch."""
        shared = self.find(who, name)
        free = (held for held in shared.listing.seats if not (held.player or held.level))
        held = shared.listing.seat_of(who.id) or next(free, None)
        if held is not None and not held.taken:
            if not held.invited:
                self._check_match_limit(who)
            log("match-joined", match=shared.listing.id, player=who.id, seat=held.seat)
            await shared.update_listing(seats=shared.listing.seats_with(_taken_by(who, held.seat)))
            if shared.listing.full:
                async with shared.loaded():
                    log("match-started", match=shared.listing.id)
        return _entry(shared, who)

    async def resign(self, who: Identity, name: str) -> None:
        shared, held = self._own(who, name)
        if not shared.listing.full or shared.listing.standing.over:
            raise ConflictError("That match is not under way.")
        async with shared.loaded() as live:
            live.decide(held.seat, live.match.game.resignation())
        log("match-resigned", match=shared.listing.id, player=who.id)

    async def rematch(self, who: Identity, name: str) -> LobbyEntry:
        """Offers the same game with everyone one seat along, or accepts the offer that stands."""
        shared, _ = self._own(who, name)
        old = shared.listing
        if not old.standing.over:
            raise ConflictError("A rematch can be offered when the match is over.")
        if old.rematch in self._matches:
            return await self.join(who, old.rematch)
        seats = tuple(
            evolve(holder, seat=held.seat, gone=False, invited=holder.player not in ("", who.id))
            for held, holder in zip(old.seats, (old.seats[-1], *old.seats[:-1]), strict=True)
        )
        new = self._new_match(who, old.game, old.variant, seats, old.public)
        await asyncio.gather(new.update_listing(), shared.update_listing(rematch=new.listing.id))
        return _entry(new, who)

    async def leave(self, who: Identity, name: str) -> None:
        """Gives up a seat before play, declines a rematch, or forgets a finished match."""
        shared, held = self._own(who, name)
        listing = shared.listing
        if listing.full and not listing.standing.over:
            raise ConflictError("That match is under way. Resign it first.")
        left = evolve(held, gone=True) if listing.full else ListedSeat(held.seat)
        seats = listing.seats_with(left)
        called_off = any(other.invited for other in listing.seats)
        if not called_off and any(other.player and not other.gone for other in seats):
            await shared.update_listing(seats=seats)
            return
        del self._matches[listing.id]
        self._notify_listeners()
        log("match-removed", match=listing.id)
        await shared.delete()

    def _own(self, who: Identity, name: str) -> tuple[SharedMatch, ListedSeat]:
        shared = self.find(who, name)
        held = shared.listing.seat_of(who.id)
        if held is None:
            raise ConflictError("You have no seat in that match.")
        return shared, held

    def _check_match_limit(self, who: Identity) -> None:
        if len(self.own_entries(who)) >= self._limits.max_matches:
            raise ConflictError(
                f"Your lobby is full (limit: {self._limits.max_matches} matches). "
                "Remove a finished one, or resign one, first."
            )

    def _new_match(
        self, who: Identity, game: str, variant: str, seats: tuple[ListedSeat, ...], public: bool
    ) -> SharedMatch:
        self._check_match_limit(who)
        code = codes.new_code(codes.INVITATION_GROUPS)
        listing = MatchListing(secrets.token_hex(8), game, variant, seats, code, public)
        log("match-created", match=listing.id, game=game, variant=variant, player=who.id)
        return self._add(listing)

    def _add(self, listing: MatchListing) -> SharedMatch:
        shared = self._matches[listing.id] = SharedMatch(
            listing, self._folder, self._notify_listeners
        )
        return shared

    def _notify_listeners(self) -> None:
        for listener in self.listeners:
            listener()


def _holds(listing: MatchListing, who: Identity) -> bool:
    held = listing.seat_of(who.id)
    return held is not None and not held.gone


def _listed_publicly(listing: MatchListing) -> bool:
    """A rematch that is only on offer has no seat for anyone else, and nothing to watch."""
    offered = any(held.invited for held in listing.seats)
    return listing.public and not (offered or listing.standing.over)


def _taken_by(who: Identity, seat: str) -> ListedSeat:
    return ListedSeat(seat, who.id, who.name, visited=time.time())


def _entry(shared: SharedMatch, who: Identity) -> LobbyEntry:
    listing = shared.listing
    own = listing.seat_of(who.id)
    return LobbyEntry(
        id=listing.id,
        game=listing.game,
        variant=listing.variant,
        seats=tuple(
            SeatSummary(held.seat, held.name, held.level, held.taken, held.player in shared.present)
            for held in listing.seats
        ),
        public=listing.public,
        visited=own.visited if own else 0.0,
        standing=listing.standing,
        seat=own.seat if own else None,
        code=listing.code if own else "",
        spectators=sum(listing.seat_of(player) is None for player in shared.present),
    )
