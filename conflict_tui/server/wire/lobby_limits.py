"""The lobby's times and limits."""

from attrs import frozen

from conflict_tui.server.wire.limits import limit

MINUTE, HOUR, DAY = 60, 3600, 86400


@frozen
class LobbyLimits:
    """Each field is also an option of `conflict serve`."""

    live_seconds: int = limit(15 * MINUTE, "time on each clock at the start of a live match")
    move_seconds: int = limit(3 * DAY, "time for a move in a match by days")
    abandon_seconds: int = limit(14 * DAY, "time for a move before an untimed match is claimed")
    link_seconds: int = limit(10 * MINUTE, "life of a code that links a key or a browser")
    max_links: int = limit(8, "further keys and browsers for one player")
    max_messages: int = limit(10, "messages, challenges and rematch offers a minute")
