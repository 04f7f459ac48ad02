"""Spans of time in words."""

from math import ceil

from conflict_tui.server.wire.lobby_limits import DAY, HOUR, MINUTE

_UNITS = ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))


def clock_face(seconds: float) -> str:
    """As "2d 5h", "3h 20m" or "4:07". It shows 0:00 only when no time is left."""
    whole = ceil(seconds)
    if whole >= DAY:
        return f"{whole // DAY}d {whole % DAY // HOUR}h"
    if whole >= HOUR:
        return f"{whole // HOUR}h {whole % HOUR // MINUTE}m"
    return f"{whole // MINUTE}:{whole % MINUTE:02}"


def span(seconds: int) -> str:
    """Exactly, in the largest unit that fits: "14 days", "150 seconds"."""
    size, unit = next((size, unit) for size, unit in _UNITS if seconds % size == 0)
    count = seconds // size
    return f"{count} {unit}{'' if count == 1 else 's'}"


def roughly(seconds: float) -> str:
    """Rounded down, for a list that is not redrawn every second."""
    size = next((size for size, _ in _UNITS[:-1] if seconds >= size), None)
    return "under a minute" if size is None else span(int(seconds // size * size))
