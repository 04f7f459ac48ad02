"""What a review finds. Chances run from 0 to 1, and a ceasefire is half a win."""

from attrs import frozen

from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.rules.events import Event
from conflict_tui.conflict2026.rules.tables import SIDES

LEAST_SWING = 0.05
"""Of a turning point."""


@frozen
class WeekReview:
    """How one week moved Israel's chance of winning."""

    week: int
    before: float
    expected: float
    """Once both sides had decided, and before anything was rolled."""
    after: float
    key_event: Event | None
    """In a week that swung, the roll or the order that did most for the side that gained."""

    @property
    def swing(self) -> float:
        return self.after - self.before

    @property
    def choices(self) -> float:
        return self.expected - self.before

    @property
    def dice(self) -> float:
        return self.after - self.expected

    @property
    def gainer(self) -> str:
        return SIDES[self.swing < 0]


@frozen
class Mistake:
    week: int
    move: int
    """Its place among the week's moves."""
    side: str
    phase: str
    played: Decision
    better: Decision
    chance: float
    """The side's chance of winning with what it played, as far as it could know."""
    cost: float
    """How much higher that was with the better decision."""
    reason: str = ""


@frozen
class Review:
    weeks: tuple[WeekReview, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    """Costliest first."""
    is_rough: bool = False
    """Whether the scenario lies outside what the network was trained on."""
    done: float = 0.0
    """The share of the work that is finished."""
    waiting: bool = False
