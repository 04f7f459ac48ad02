"""How long ago something happened. Unlike a time of day, that is true in every time zone."""

from datetime import UTC, datetime

_UNITS = (("year", 365 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))


def age(time: datetime, *, short: bool = False) -> str:
    """Such as "5 minutes ago", or "5m ago" if `short`."""
    seconds = (datetime.now(UTC) - time).total_seconds()
    for unit, length in _UNITS:
        if (count := int(seconds // length)) > 0:
            return f"{count}{unit[0]} ago" if short else f"{count} {unit}{'s' * (count > 1)} ago"
    return "now" if short else "just now"
