"""Lets newcomers in only while the processor has room, so that those playing stay fast.

The load is measured, not assumed, so the same setting suits a fast machine and a slow one.
"""

import asyncio
import os
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from statistics import fmean

import psutil

SAMPLE_SECONDS = 1.0
RETURN_SECONDS = 120
"""A player who comes back within this time, as after a dropped line, does not wait."""
_SAMPLES_KEPT = 10
_START_SECONDS = 0.2
"""Processor time reserved for a new player's first screen, until the next sample."""
_MAX_CORES_A_PLAYER = 0.25
"""The scheduler favours the others over a busy player, who must not lock newcomers out either."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class LoadMeter:
    """Processor use by the server and its players. AI workers yield to both, so do not count."""

    def __init__(self) -> None:
        self._seconds: dict[psutil.Process, float] = {}
        """Each player's processor time at the last sample."""
        self._own_seconds = self._sampled_at = self._reserved = 0.0
        self._samples: deque[float] = deque(maxlen=_SAMPLES_KEPT)
        self._timer: asyncio.TimerHandle | None = None

    @property
    def percent(self) -> float:
        """Of all cores: the last sample or the recent mean, whichever is higher."""
        cores = max(self._samples[-1], fmean(self._samples)) if self._samples else 0
        return 100 * (cores + self._reserved / SAMPLE_SECONDS) / usable_cores()

    def reserve_start(self) -> None:
        self._reserved += _START_SECONDS
        if self._timer is None:
            self._schedule()

    @contextmanager
    def watching(self, pid: int) -> Iterator[None]:
        process = None
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            self._seconds[process] = 0.0
        if self._timer is None:
            self._schedule()
        try:
            yield
        finally:
            if process is not None:
                del self._seconds[process]

    def _schedule(self) -> None:
        self._own_seconds, self._sampled_at = time.process_time(), time.monotonic()
        self._timer = asyncio.get_running_loop().call_later(SAMPLE_SECONDS, self._sample)

    def _sample(self) -> None:
        elapsed = time.monotonic() - self._sampled_at
        cores = (time.process_time() - self._own_seconds) / elapsed
        for process, before in self._seconds.items():
            with suppress(psutil.Error):
                now = self._seconds[process] = sum(process.cpu_times()[:2])
                if before:  # The first sample holds their start, which will not recur.
                    cores += min((now - before) / elapsed, _MAX_CORES_A_PLAYER)
        self._samples.append(cores)
        self._reserved, self._timer = 0.0, None
        if self._seconds:
            self._schedule()
        else:
            self._samples.clear()


class Capacity:
    """The line in which newcomers wait, first come first served."""

    def __init__(self, max_load: int) -> None:
        self.meter = LoadMeter()
        self._max_load = max_load
        self._line: list[object] = []
        self._playing: set[object] = set()
        self._left_at: dict[str, float] = {}

    @contextmanager
    def joined(self, connection: object, player: str, awaited: bool = False) -> Iterator[None]:
        """For as long as a connection waits or plays. One whom a match awaits does not wait."""
        left_at = self._left_at.pop(player, None)
        if awaited or (left_at is not None and time.monotonic() - left_at < RETURN_SECONDS):
            self._start(connection)
        else:
            self._line.append(connection)
        try:
            yield
        finally:
            if connection in self._playing:
                self._playing.remove(connection)
                self._note_leaving(player)
            else:
                self._line.remove(connection)

    def place_of(self, connection: object) -> int:
        """Its place in line, from 1, after letting in all for whom there is room. 0 is in."""
        while self._line and (not self._playing or self.meter.percent < self._max_load):
            self._start(self._line.pop(0))
        return 0 if connection in self._playing else self._line.index(connection) + 1

    def _start(self, connection: object) -> None:
        self._playing.add(connection)
        self.meter.reserve_start()

    def _note_leaving(self, player: str) -> None:
        now = time.monotonic()
        recent = {who: at for who, at in self._left_at.items() if at > now - RETURN_SECONDS}
        self._left_at = recent | {player: now}
