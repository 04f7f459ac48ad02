"""Everything that a match is made of, frozen: this is what a save holds."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from attrs import frozen

from conflict_tui.core.frozen import EMPTY

SetupT = TypeVar("SetupT")
StateT = TypeVar("StateT")
DecisionT = TypeVar("DecisionT")
EventT = TypeVar("EventT")

PRACTICE_SUFFIX, BRANCH_MARK = "-practice", "-of-"


@frozen
class Player:
    """Who sits in a seat: a person, or an AI if `level` is set."""

    name: str = ""
    level: str = ""
    doctrine: str = ""
    seed: int = 0
    """An AI's own random stream. The game's dice cannot be worked out from it."""

    @property
    def is_human(self) -> bool:
        return not self.level


@frozen
class Move(Generic[DecisionT]):
    seat: str
    decision: DecisionT


@frozen
class Chapter(Generic[StateT, DecisionT, EventT]):
    """One week or round: how it opened, what was decided in it, and what that led to.

    The move that ends a week also begins the next, so the last events may be the next week's.
    """

    opening: StateT
    moves: tuple[Move[DecisionT], ...] = ()
    events: tuple[EventT, ...] = ()


@frozen
class Transcript(Generic[SetupT, StateT, DecisionT, EventT]):
    id: str
    """Stays the same through every save and copy, so that a game is recorded once."""
    game: str
    setup: SetupT
    players: Mapping[str, Player]
    state: StateT
    chapters: tuple[Chapter[StateT, DecisionT, EventT], ...]
    cursors: Mapping[str, int]
    """How many of the events each seat has read."""
    started: str
    """ISO 8601, in UTC."""
    practice: bool = False
    tutorial: bool = False
    handicap: int = 0
    """How many of the career's handicaps the player bears. They are already in `setup`."""
    daily: str = ""
    """The date, if this is a daily game."""
    advised: tuple[str, ...] = ()
    """The seats that have asked the advisor."""
    own_scenario: bool = False
    """Whether the player brought the scenario, so that the game adds nothing to a career."""
    goals: Mapping[str, str] = EMPTY
    """The way to win that each seat has marked as its own. It is that seat's secret."""
    drafts: Mapping[str, DecisionT] = EMPTY
    """The decisions that people have begun and not confirmed. Each is its seat's secret."""

    @property
    def origin(self) -> str:
        """The id of the game that this is a branch or a practice copy of, or else its own."""
        return self.id.removesuffix(PRACTICE_SUFFIX).rpartition(BRANCH_MARK)[2]

    @property
    def events(self) -> tuple[EventT, ...]:
        return tuple(event for chapter in self.chapters for event in chapter.events)

    @property
    def humans(self) -> tuple[str, ...]:
        return tuple(seat for seat, player in self.players.items() if player.is_human)

    @property
    def decisions(self) -> list[DecisionT]:
        """Those that people have made."""
        humans = self.humans
        return [m.decision for chapter in self.chapters for m in chapter.moves if m.seat in humans]


AnyTranscript = Transcript[Any, Any, Any, Any]
