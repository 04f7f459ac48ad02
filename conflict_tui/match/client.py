"""How a screen talks to a match, whether that runs in this process or in a server."""

from collections.abc import Mapping
from typing import Any, Generic, Protocol, TypeVar

from attrs import frozen

from conflict_tui.match.transcript import AnyTranscript, Player

ViewT = TypeVar("ViewT")
EventT = TypeVar("EventT")
DecisionT_contra = TypeVar("DecisionT_contra", contravariant=True)


@frozen
class Snapshot(Generic[ViewT, EventT]):
    """All that one seat may know of a match at one moment."""

    game: str
    seat: str | None
    """None for a spectator."""
    view: ViewT
    awaited: tuple[str, ...]
    """Empty once the game is over."""
    events: tuple[EventT, ...]
    cursor: int
    """How many of the events this seat has read."""
    opening: ViewT
    """The view at the start of the week or round that holds the first unread event."""
    opening_at: int
    """How many events came before `opening`."""
    players: Mapping[str, Player]
    """Without their seeds, and without doctrines until the game is over."""
    practice: bool = False
    handicap: int = 0
    daily: str = ""
    own_scenario: bool = False
    advised: bool = False
    """Whether this seat has asked the advisor."""
    goal: str = ""
    """The way to win that this seat has marked as its own. The game may know of no such thing."""
    notice: str = ""
    """Trouble that does not stop play, such as a save that could not be written."""
    away: tuple[str, ...] = ()
    """The seats of people who have left a shared match for now."""
    advisor: bool = True
    """Whether the advisor and the chance of winning may be shown. A shared match can bar them."""
    resigning: str = ""
    """What resigning would do now, if it is not to lose the game."""
    draft: object | None = None
    """The unconfirmed decision of this seat when the snapshot was made. It may be illegal."""


class SeatClient(Protocol[ViewT, DecisionT_contra, EventT]):
    @property
    def snapshot(self) -> Snapshot[ViewT, EventT]:
        """The latest. It is the same object until something changes."""

    async def decide(self, decision: DecisionT_contra) -> None:
        """Returns once `snapshot` shows the decision. Raises IllegalDecision."""

    async def read_to(self, cursor: int) -> None:
        """Marks the first `cursor` events as read."""

    def keep_draft(self, decision: DecisionT_contra | None) -> None:
        """Remembers a decision in the making, for when the seat comes back. None forgets it."""

    def mark_goal(self, goal: str) -> None:
        """Remembers the way to win that the seat has chosen. An empty one forgets it."""

    def note_advice(self) -> None:
        """Notes, for the Service Record, that this seat has asked the advisor."""

    async def changed(self, seen: Snapshot[ViewT, EventT]) -> Snapshot[ViewT, EventT]:
        """Waits for a snapshot other than `seen`. Raises ConflictError if play cannot go on."""

    async def transcript(self) -> AnyTranscript:
        """The whole game, for the replay. Raises ConflictError until the game is over."""


AnyClient = SeatClient[Any, Any, Any]
