"""What one server allows, and the counting that enforces it."""

import ipaddress
from collections import Counter

from attrs import field, frozen

from conflict_tui.core.errors import ConflictError

# A paste may arrive all at once, so the input rate is an average over this long.
BURST_SECONDS = 8
MINUTE, HOUR, DAY = 60, 3600, 86400


def limit(default: int, meaning: str) -> int:
    """A field with its line of `conflict serve --help`."""
    return field(default=default, metadata={"help": meaning})


@frozen
class Limits:
    """Each field is also an option of `conflict serve`."""

    max_connections: int = limit(128, "connections in all")
    max_per_address: int = limit(16, "connections from one address")
    max_load: int = limit(70, "percent of all cores in use above which newcomers wait")
    wait_seconds: int = limit(60, "time for which a newcomer waits before being refused")
    ai_processes: int = limit(2, "processes in which the AIs think")
    login_seconds: int = limit(30, "time to log in and ask for a game")
    idle_seconds: int = limit(3600, "time without a key or a click")
    stall_seconds: int = limit(60, "time for which a client may leave its output unread")
    max_columns: int = limit(400, "width of a window")
    max_rows: int = limit(150, "height of a window")
    max_input_rate: int = limit(16384, "bytes of input a second")
    max_saves: int = limit(50, "saved games for one player")
    max_matches: int = limit(20, "unfinished matches for one player")
    max_guests: int = limit(5000, "players without an ssh key whose games are kept")
    guest_days: int = limit(0, "days of uptime after which an absent one's games go; 0 is never")
    live_seconds: int = limit(15 * MINUTE, "time on each clock at the start of a live match")
    move_seconds: int = limit(3 * DAY, "time for a move in a match by days")
    abandon_seconds: int = limit(14 * DAY, "time for a move before an untimed match is claimed")
    link_seconds: int = limit(10 * MINUTE, "life of a code that links a key or a browser")
    max_links: int = limit(8, "further keys and browsers for one player")
    max_messages: int = limit(10, "messages, challenges and rematch offers a minute")

    def window(self, columns: int, rows: int) -> tuple[int, int]:
        """The size at which to draw. A client that does not know its size sends zero."""
        return (
            min(columns if columns > 0 else 80, self.max_columns),
            min(rows if rows > 0 else 24, self.max_rows),
        )


class Admissions:
    """Counts the open connections, ssh and browser together."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._open: Counter[str] = Counter()

    def enter(self, address: str) -> None:
        limits, origin = self._limits, _origin(address)
        if self._open.total() >= limits.max_connections:
            raise ConflictError(
                f"The server is full (limit: {limits.max_connections} connections). "
                "Please try again later."
            )
        if self._open[origin] >= limits.max_per_address:
            raise ConflictError(
                f"Too many connections from your address (limit: {limits.max_per_address}). "
                "Close one and try again."
            )
        self._open[origin] += 1

    def leave(self, address: str) -> None:
        # In-place subtraction also forgets an address whose count reaches zero.
        self._open -= Counter([_origin(address)])


def _origin(address: str) -> str:
    """What counts as one address: an IPv4 address, or the IPv6 /64 that one household gets."""
    parsed = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
    return str(parsed)


class TokenBucket:
    """Limits a rate: the bucket refills steadily, and holds `BURST_SECONDS`' worth."""

    def __init__(self, rate: int, now: float) -> None:
        self._rate = rate
        self.capacity = rate * BURST_SECONDS
        self._left = float(self.capacity)
        self._filled_at = now

    def spend(self, amount: int, now: float) -> bool:
        refill = (now - self._filled_at) * self._rate
        self._left = min(self.capacity, self._left + refill) - amount
        self._filled_at = now
        return self._left >= 0
