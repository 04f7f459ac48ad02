"""The clocks of a shared match. A seat's clock runs while the game awaits its decision.

A live clock covers the whole game, and gains time with each week or round. Any other covers one
move. The time is kept in the listing, so these functions give a changed copy of that.
"""

from time import monotonic

from attrs import evolve

from conflict_tui.server.lobby.store.database import Database
from conflict_tui.server.lobby.store.records import ListedSeat, MatchListing
from conflict_tui.server.wire.limits import MINUTE, Limits
from conflict_tui.server.wire.summaries import Standing
from conflict_tui.server.wire.variants import hosting

LIVE_GRANT = 5 * MINUTE
STORED_EVERY = 30
"""Seconds. A kill gives the players back at most this much."""


class Uptime:
    """The seconds for which the server has run, over all its starts. Clocks run on these."""

    def __init__(self, database: Database) -> None:
        self._table = database.uptime
        clocks = [listing.clock_since or 0.0 for listing in database.listings.values()]
        self._zero = monotonic() - max([self._table.get("seconds", 0.0), *clocks])

    def now(self) -> float:
        return monotonic() - self._zero

    def as_monotonic(self, uptime: float) -> float:
        return self._zero + uptime

    def store(self) -> None:
        self._table.put("seconds", self.now())


class Clocks:
    def __init__(self, limits: Limits, uptime: Uptime) -> None:
        self._limits, self._uptime = limits, uptime

    def allowance(self, listing: MatchListing) -> int:
        """Seconds on a full clock."""
        limits = self._limits
        return {
            "live": limits.live_seconds,
            "days": limits.move_seconds,
            "untimed": limits.abandon_seconds,
        }[listing.terms.pace]

    def reading(self, listing: MatchListing, held: ListedSeat) -> tuple[float, float | None]:
        """The seconds left when the clock last stood and, if it runs, when they run out."""
        left = max(0.0, self.allowance(listing) - held.seconds_used)
        if listing.clock_since is None or not _runs(listing, held):
            return left, None
        return left, self._uptime.as_monotonic(listing.clock_since + left)

    def stopped(self, listing: MatchListing) -> MatchListing:
        if listing.clock_since is None:
            return listing
        elapsed, most = self._uptime.now() - listing.clock_since, float(self.allowance(listing))
        seats = tuple(
            evolve(held, seconds_used=min(most, held.seconds_used + elapsed))
            if _runs(listing, held)
            else held
            for held in listing.seats
        )
        return evolve(listing, seats=seats, clock_since=None)

    def started(self, listing: MatchListing) -> MatchListing:
        if listing.clock_since is not None or not listing.standing.under_way:
            return listing
        return evolve(listing, clock_since=self._uptime.now())

    def arrived(self, listing: MatchListing, held: ListedSeat) -> MatchListing:
        """With a player at the table."""
        if held.unaware:
            listing = self.stopped(listing)
            listing = evolve(listing, seats=listing.seats_with(evolve(held, unaware=False)))
        return self.started(listing)

    def after_restart(self, listing: MatchListing) -> MatchListing:
        """A live match's players were cut off, so its clocks stand until one of them is back."""
        return self.stopped(listing) if listing.terms.pace == "live" else self.started(listing)

    def moved_on(self, listing: MatchListing, standing: Standing) -> MatchListing:
        """The listing at a new standing, with the time charged to those who were awaited."""
        listing = self.stopped(listing)
        periods = max(0, standing.period - max(1, listing.standing.period))

        def used(held: ListedSeat) -> float:
            if listing.terms.pace == "live":
                return held.seconds_used - periods * hosting(listing.game).live_increment
            # Not at each decision: some, such as offering an alliance, could be repeated for ever.
            return 0.0 if periods or held.seat not in standing.awaited else held.seconds_used

        seats = tuple(evolve(held, seconds_used=used(held)) for held in listing.seats)
        return self.started(evolve(listing, seats=seats, standing=standing))

    def granted(self, listing: MatchListing, seats: set[str]) -> MatchListing:
        """With five more minutes for these seats if the match is live, or else a full clock."""
        listing = self.stopped(listing)
        live = listing.terms.pace == "live"
        used = float(self.allowance(listing) - LIVE_GRANT) if live else 0.0
        new = tuple(evolve(s, seconds_used=used) if s.seat in seats else s for s in listing.seats)
        return self.started(evolve(listing, seats=new))


def _runs(listing: MatchListing, held: ListedSeat) -> bool:
    return bool(held.player) and not held.unaware and held.seat in listing.standing.awaited
