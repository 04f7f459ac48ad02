"""The small files in a server's folder: what each kind holds, where it is, and its format."""

from typing import Any, Generic, Literal, TypeVar

from attrs import field, frozen

from conflict_tui.storage.files.versions import FileFormat
from conflict_tui.storage.saves.header import GameId

T = TypeVar("T")
Pace = Literal["untimed", "live", "days"]


@frozen
class Terms:
    """What the players of a match have agreed to. A rematch keeps them."""

    pace: Pace = "untimed"
    rated: bool = False
    advisor: bool = True
    """Whether the advisor and the chance of winning may be shown. Never in a rated match."""
    deal: bool = False


@frozen
class ListedSeat:
    """A seat of a shared match: an AI's if `level` is set, else a player's, else free."""

    seat: str
    player: str = ""
    name: str = ""
    """The player's name when they took the seat."""
    level: str = ""
    invited: bool = False
    """Kept for a player who has not yet accepted the challenge or the rematch."""
    visited: float = 0.0
    """When the player last had the match on screen, in seconds since 1970."""
    gone: bool = False
    """The player has taken the match off their list."""
    seconds_used: float = 0.0
    """Of the seat's clock, up to the listing's `clock_since`."""
    timed_out: bool = False
    muted: bool = False
    """The player wants no messages from the others."""

    @property
    def taken(self) -> bool:
        return bool(self.level or (self.player and not self.invited))


@frozen
class Standing:
    """Where a match stands, so that the lobby need not open its save. Period 0 is before play."""

    period: int = 0
    awaited: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()
    out: tuple[str, ...] = ()
    """The seats that have left a game which the others play on."""
    called_off: bool = False

    @property
    def over(self) -> bool:
        return self.period > 0 and not self.awaited

    @property
    def under_way(self) -> bool:
        return bool(self.awaited)


@frozen
class ChatLine:
    seat: str
    text: str
    at: float
    """In seconds since 1970."""


@frozen
class MatchListing:
    id: str
    game: GameId
    variant: str
    seats: tuple[ListedSeat, ...]
    code: str = field(repr=False)
    public: bool
    terms: Terms = Terms()
    standing: Standing = Standing()
    rematch: str = ""
    rematch_of: str = ""
    challenge: bool = False
    clock_since: float | None = None
    """The server's uptime at which the awaited seats' clocks started. None while they stand."""
    chat: tuple[ChatLine, ...] = ()
    ended: float = 0.0
    """In seconds since 1970."""
    in_use: bool = False
    """The save may be ahead of this listing, so the next start has to open it."""

    @property
    def full(self) -> bool:
        return all(held.taken for held in self.seats)

    @property
    def on_offer(self) -> bool:
        return any(held.invited for held in self.seats)

    @property
    def visited(self) -> float:
        return max(held.visited for held in self.seats)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(held.player for held in self.seats if held.player)

    def seats_with(self, new: ListedSeat) -> tuple[ListedSeat, ...]:
        return tuple(new if held.seat == new.seat else held for held in self.seats)

    def seat_of(self, player: str) -> ListedSeat | None:
        return next((held for held in self.seats if held.player == player), None)


@frozen
class DailyScore:
    day: str
    points: int
    verdict: str
    advised: bool = False


@frozen
class Account:
    name: str = ""
    linked: tuple[str, ...] = ()
    """The ids of the further keys and browsers that log in as this player."""
    daily: DailyScore | None = None


@frozen
class Result:
    """How a rated match ended. The ladder is worked out from these alone."""

    game: GameId
    teams: tuple[tuple[str, ...], ...]
    """Players' ids."""
    winners: tuple[str, ...]
    ended: float


@frozen
class BanList:
    players: tuple[str, ...] = ()
    addresses: tuple[str, ...] = ()


@frozen
class StoredUptime:
    seconds: float = 0.0


@frozen
class FileKind(Generic[T]):
    holds: type[T]
    pattern: str
    """The path within the server's folder. A `*` stands for the id."""
    format: FileFormat = field(factory=FileFormat)


def _listing_1_to_2(listing: dict[str, Any]) -> None:
    """Format 1 was not written after each move, so any of its matches may have moved on."""
    listing["in_use"] = True
    if "chairs" in listing:
        listing["seats"] = listing.pop("chairs")


LISTING = FileKind(MatchListing, "matches/*/listing.toml", FileFormat((_listing_1_to_2,)))
ACCOUNT = FileKind(Account, "accounts/*.toml")
RESULT = FileKind(Result, "results/*.toml")
BANS = FileKind(BanList, "bans.toml")
UPTIME = FileKind(StoredUptime, "uptime.toml")
