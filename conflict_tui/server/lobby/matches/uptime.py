"""The seconds for which the server has run, over all its starts. Match clocks run on these."""

from functools import partial
from time import monotonic

from conflict_tui.server.lobby.pending_writes import PendingWrites
from conflict_tui.server.wire.log import log
from conflict_tui.storage.files.problems import BadFile
from conflict_tui.storage.hosting import ServerFolder
from conflict_tui.storage.server_files import UPTIME, StoredUptime

STORED_EVERY = 30
"""Seconds. A kill gives the players back at most this much."""


class Uptime:
    def __init__(self, folder: ServerFolder, writes: PendingWrites, at_least: float) -> None:
        """`at_least` is the latest uptime that any other file mentions."""
        self._folder, self._writes = folder, writes
        try:
            at_least = max(at_least, folder.read(UPTIME).seconds)
        except BadFile as error:
            log("uptime-unreadable", cause=error)
        self._zero = monotonic() - at_least

    def now(self) -> float:
        return monotonic() - self._zero

    def as_monotonic(self, uptime: float) -> float:
        return self._zero + uptime

    def store(self) -> None:
        stored = StoredUptime(self.now())
        self._writes.put("uptime", partial(self._folder.write, UPTIME, "", stored))
