"""Moves full garbage collections, which take several frames, into the player's pauses.

Python starts one after so many allocations, which a screen reaches every few keys although it
leaves little garbage. Here one runs only once memory has really grown.
"""

import asyncio
import gc
import sys

_PAUSE = 0.5
"""Seconds without a frame."""
_WORTH_IT, _OVERDUE = 90_000, 130_000
"""Blocks of memory gained since the last collection: about 6 MB and 9 MB.

A game's own screens, which are no garbage, take nearly the first."""
_FRAMES_BETWEEN_COUNTS = 4
"""Counting the blocks is itself slow."""
_NEVER = 1 << 30


class IdleCollector:
    def __init__(self) -> None:
        self._blocks: int | None = None
        self._frames = 0
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        """Turns Python's own full collections off. It still collects young objects."""
        gc.set_threshold(8000, 2, _NEVER)
        self._blocks = sys.getallocatedblocks()

    def after_frame(self) -> None:
        """Schedules a collection if memory has grown. The next frame postpones it."""
        self._frames += 1
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        elif self._frames % _FRAMES_BETWEEN_COUNTS:
            return
        gained = 0 if self._blocks is None else sys.getallocatedblocks() - self._blocks
        if gained > _WORTH_IT:
            delay = 0.005 if gained > _OVERDUE else _PAUSE
            self._timer = asyncio.get_running_loop().call_later(delay, self._collect)

    def _collect(self) -> None:
        gc.collect()
        self._timer = None
        self._blocks = sys.getallocatedblocks()
