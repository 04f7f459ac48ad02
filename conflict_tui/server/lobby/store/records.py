"""What the server's database holds. A value at its default is not stored."""

from collections.abc import Iterator, Mapping

from attrs import field, frozen

from conflict_tui.core.frozen import EMPTY
from conflict_tui.server.wire.summaries import Standing, Terms
from conflict_tui.storage.files.problems import Problem
from conflict_tui.storage.saves.header import GameId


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
    unaware: bool = False
    """A live match began while the player was away. Their clock stands until they come to it."""
    timed_out: bool = False
    muted: bool = False
    """The player wants no messages from the others."""

    @property
    def taken(self) -> bool:
        return bool(self.level or (self.player and not self.invited))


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
    terms: Terms = field(factory=Terms)
    standing: Standing = field(factory=Standing)
    rematch: str = ""
    rematch_of: str = ""
    challenge: bool = False
    clock_since: float | None = None
    """The server's uptime at which the awaited seats' clocks started. None while they stand."""
    chat: tuple[ChatLine, ...] = ()
    ended: float = 0.0
    """In seconds since 1970."""
    save_stamp: str = ""
    """Of the save that this listing describes. Any other may be ahead of it."""

    def problems(self) -> Iterator[Problem]:
        if len(self.seats) < 2:
            yield Problem(("seats",), "must hold two seats or more")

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
class Result:
    """How a rated match ended. The ladder is worked out from these alone."""

    game: GameId
    teams: tuple[tuple[str, ...], ...]
    """Players' ids."""
    winners: tuple[str, ...]
    ended: float
    changes: Mapping[str, float] = EMPTY
    """What it added to each player's rating. Stored, so that no new formula rewrites the past."""
    struck: bool = False

    def problems(self) -> Iterator[Problem]:
        players = [player for team in self.teams for player in team]
        if len(self.teams) < 2 or not all(self.teams) or len(set(players)) < len(players):
            yield Problem(("teams",), "must hold two teams or more, of different players")
        if not {*self.winners, *self.changes} <= set(players):
            yield Problem((), "names a player who is in no team")
