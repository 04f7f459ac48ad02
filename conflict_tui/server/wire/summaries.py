"""Matches, people and ladders as a player is shown them. None holds a player's id."""

from time import monotonic
from typing import Literal, get_args

from attrs import field, frozen

Activity = Literal["here", "in the lobby", "watching", "in a match"]
ACTIVITIES: tuple[Activity, ...] = get_args(Activity)
PHRASES = ("Hello, and good luck.", "Well played.", "Back in a moment.", "I must go for now.",
           "Good game.", "Thank you.")  # fmt: skip
MAX_MESSAGE = 160
UNSAVED = "The server cannot save, and keeps trying. If it stops, recent moves are lost."
ONLY_CALLS_OFF = "This early, it only calls the match off, with no result."
Pace = Literal["untimed", "live", "days"]
Row = tuple[str, ...]
Tables = dict[str, tuple[Row, list[Row]]]
"""By title: the names of the columns that follow rank and player, and the rows."""


@frozen
class Terms:
    """What the players of a match have agreed to. A rematch keeps them."""

    pace: Pace = "untimed"
    rated: bool = False
    advisor: bool = True
    """Whether the advisor and the chance of winning may be shown. Never in a rated match."""
    deal: bool = False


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
class SeatSummary:
    seat: str
    name: str
    level: str
    taken: bool
    present: bool
    rating: str = ""
    seconds: float = 0.0
    """On the seat's clock when it last stood."""
    runs_out: float | None = None
    """While the clock runs. By `time.monotonic`, which all processes of a machine share."""
    timed_out: bool = False

    @property
    def seconds_left(self) -> float:
        return self.seconds if self.runs_out is None else max(0.0, self.runs_out - monotonic())


@frozen
class LobbyEntry:
    """A match as one player's lobby shows it."""

    id: str
    game: str
    variant: str
    seats: tuple[SeatSummary, ...]
    public: bool
    terms: Terms
    allowance: int
    """Seconds on a full clock."""
    visited: float
    standing: Standing
    seat: str | None
    """The player's own, if they have one."""
    code: str = field(repr=False)
    """Empty for anyone who has no seat."""
    spectators: int = 0
    challenge: bool = False
    ended: float = 0.0

    @property
    def result_unseen(self) -> bool:
        """Whether it was decided while the player was elsewhere."""
        return bool(self.seat) and self.ended > self.visited and not self.standing.called_off

    @property
    def started(self) -> bool:
        return self.standing.period > 0

    @property
    def barely_begun(self) -> bool:
        """In its first week or round, a resignation or a claim calls a match off."""
        return self.standing.period <= 1

    @property
    def playing(self) -> bool:
        """Whether the player still has a part in a game that is under way."""
        return self.standing.under_way and self.seat not in (None, *self.standing.out)

    @property
    def your_move(self) -> bool:
        return self.seat in self.standing.awaited

    @property
    def invited(self) -> bool:
        return any(held.seat == self.seat and not held.taken for held in self.seats)

    @property
    def seat_offered(self) -> str | None:
        """The seat that the player would take by joining."""
        if self.seat is not None:
            return self.seat if self.invited else None
        return next((held.seat for held in self.seats if not (held.name or held.level)), None)

    @property
    def needs_attention(self) -> bool:
        return self.your_move or self.invited or self.claimable

    @property
    def on_offer(self) -> bool:
        return any(held.name and not held.taken for held in self.seats)

    @property
    def late(self) -> tuple[SeatSummary, ...]:
        """The people who owe a move and have no time left."""
        awaited = self.standing.awaited
        return tuple(s for s in self.seats if s.seat in awaited and s.name and not s.seconds_left)

    @property
    def late_opponents(self) -> tuple[SeatSummary, ...]:
        return tuple(held for held in self.late if held.seat != self.seat) if self.playing else ()

    @property
    def claimable(self) -> bool:
        """A player who is out of time too must move before claiming a win."""
        late = self.late_opponents
        return bool(late) and (self.barely_begun or len(late) == len(self.late))


@frozen
class Person:
    name: str
    activity: Activity


@frozen
class PublicLobby:
    """What everyone in the lobby is shown."""

    entries: tuple[LobbyEntry, ...] = ()
    recent: tuple[LobbyEntry, ...] = ()
    people: tuple[Person, ...] = ()
    unnamed: int = 0
    """How many more are connected."""
    cannot_save: bool = False


@frozen
class OwnLobby:
    entries: tuple[LobbyEntry, ...] = ()
    name: str = ""
    links: int = 0
    """How many further keys and browsers the player has."""


@frozen
class Said:
    seat: str
    name: str
    text: str


@frozen
class MatchStatus:
    """All that a player or a spectator is shown of a shared match, beside the game itself."""

    entry: LobbyEntry
    rematch: LobbyEntry | None
    chat: tuple[Said, ...]
    muted: bool
    unread: tuple[Said, ...] = field(default=(), eq=False)
