"""Spans of time in words."""

from math import ceil

from conflict_tui.core.wording import counted
from conflict_tui.server.wire.limits import DAY, HOUR, MINUTE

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
    return counted(seconds // size, unit)


def roughly(seconds: float) -> str:
    """Rounded down, for a list that is not redrawn every second."""
    size = next((size for size, _ in _UNITS[:-1] if seconds >= size), None)
    return "under a minute" if size is None else span(int(seconds // size * size))


def closely(seconds: float) -> str:
    """In its two largest units, to be read aloud: "14 minutes 5 seconds"."""
    whole = int(seconds)
    place = next((at for at, (size, _) in enumerate(_UNITS[:-1]) if whole >= size), None)
    if place is None:
        return counted(whole, "second")
    (size, unit), (smaller, part) = _UNITS[place : place + 2]
    rest = whole % size // smaller
    return counted(whole // size, unit) + (f" {counted(rest, part)}" if rest else "")
