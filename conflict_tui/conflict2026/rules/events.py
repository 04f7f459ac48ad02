"""What happened, as facts without prose. All events are public."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from attrs import frozen

from conflict_tui.conflict2026.rules.decisions import Order, Staffing
from conflict_tui.conflict2026.rules.state import Track

ChangeKind = Literal[
    "indexes", "stock", "buildings", "specialists", "relations", "influence", "status",
    "strengths", "sites", "turns", "escalation",
]  # fmt: skip


@frozen
class Change:
    """One number on the board. `kind` is its field in the Nation of `side`, or in the Board."""

    kind: ChangeKind
    side: str
    """Empty for strengths, sites, turns and escalation."""
    what: str
    before: int
    after: int

    @property
    def delta(self) -> int:
        return self.after - self.before


@frozen
class Obstacle:
    """A reason why an order cannot be given or carried out.

    resource, specialist, building: `amount` more of `what` is needed (for a building, that level).
    arena: control of `what`, or of any arena if that is empty. unlock: `what` is still locked.
    relations: they must reach `amount` with `what`. The others say all in their name.
    """

    code: Literal[
        "unknown_action", "faction", "points", "plan_full", "resource", "specialist", "building",
        "arena", "unlock", "relations", "no_target", "bad_target", "destroyed", "max_level",
        "repeated", "used", "offer_stands", "already_unlocked", "not_activated",
    ]  # fmt: skip
    what: str = ""
    amount: int = 0


@frozen
class GameBegan:
    type: ClassVar[str] = "game_start"
    week: int
    flavor: int
    """Chooses among the speeches and the wordings of the news. It says nothing of the dice."""


@frozen
class WeekBegan:
    """Step 1: income, production, mended sites and the new market."""

    type: ClassVar[str] = "week_start"
    week: int
    market: tuple[str, ...]
    changes: tuple[Change, ...]


@frozen
class BidsRevealed:
    type: ClassVar[str] = "bids"
    week: int
    bids: Mapping[str, int]
    initiative: str
    changes: tuple[Change, ...]


@frozen
class Drafted:
    type: ClassVar[str] = "draft"
    week: int
    side: str
    specialist: str
    changes: tuple[Change, ...]


@frozen
class Staffed:
    type: ClassVar[str] = "staffing"
    week: int
    staffing: Mapping[str, Staffing]


@frozen
class PlansRevealed:
    type: ClassVar[str] = "plans"
    week: int
    plans: Mapping[str, tuple[Order, ...]]


@frozen
class ActionResolved:
    type: ClassVar[str] = "action"
    week: int
    actor: str
    side: str
    """The side that the actor is, or acts for."""
    action: str
    target: str | None = None
    chance: int | None = None
    """None if nothing was rolled."""
    success: bool = False
    severity: str | None = None
    damage: int = 0
    """The scalable damage rolled, before an index's floor cuts it short."""
    expected: float = 0.0
    """The same on average, misses included."""
    risk: int = 0
    paid: tuple[Change, ...] = ()
    changes: tuple[Change, ...] = ()
    obstacle: Obstacle | None = None
    """Why it had become invalid. Nothing was then paid or rolled."""


@frozen
class ActorsActivated:
    type: ClassVar[str] = "activation"
    week: int
    named: tuple[str, ...]
    rolled: tuple[str, ...]


@frozen
class SidePlanRejected:
    type: ClassVar[str] = "side_plan_rejected"
    week: int
    actor: str
    order: Order
    obstacle: Obstacle


@frozen
class CrisisRolled:
    type: ClassVar[str] = "crisis_roll"
    week: int
    chance: int
    crisis: str | None = None
    side: str | None = None
    grade: str | None = None
    cause_actor: str | None = None
    cause_action: str | None = None
    changes: tuple[Change, ...] = ()


@frozen
class WeekEnded:
    """Step 10: the victory check."""

    type: ClassVar[str] = "week_end"
    week: int
    escalation: int
    indexes: Mapping[str, Mapping[str, int]]
    tracks: Mapping[str, Track]


@frozen
class GameEnded:
    type: ClassVar[str] = "game_end"
    week: int
    winner: str | None = None
    path: str | None = None
    """None with a winner means that the other side resigned."""
    completed: tuple[str, ...] = ()


Event = (
    GameBegan | WeekBegan | BidsRevealed | Drafted | Staffed | PlansRevealed | ActionResolved
    | ActorsActivated | SidePlanRejected | CrisisRolled | WeekEnded | GameEnded
)  # fmt: skip
