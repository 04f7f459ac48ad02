"""The seconds for which the server has run, over all its starts. Match clocks run on these."""

from time import monotonic

from conflict_tui.server.lobby.store.database import Database

STORED_EVERY = 30
"""Seconds. A kill gives the players back at most this much."""


class Uptime:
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
