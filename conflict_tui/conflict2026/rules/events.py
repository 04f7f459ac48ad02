"""What happened, as facts without prose. All events are public."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import frozen

from conflict_tui.conflict2026.rules.decisions import Order, Staffing
from conflict_tui.conflict2026.rules.state import Amount, Asked, SignedAmount, Tally, Track, Week
from conflict_tui.conflict2026.rules.tables import (
    ActorId,
    Count,
    IndexId,
    Level,
    PathId,
    Percent,
    RecruitId,
    SideActionId,
    SideId,
    SideOrActorId,
    TraitId,
)
from conflict_tui.core.frozen import EMPTY
from conflict_tui.core.schema import Between, Id, IdOf

ChangeKind = Literal[
    "indexes", "stock", "buildings", "specialists", "relations", "influence", "counters",
    "strengths", "sites", "turns", "escalation",
]  # fmt: skip


@frozen
class Change:
    """One number on the board. `kind` is its field in the Nation of `side`, or in the Board."""

    kind: ChangeKind
    side: Id
    """Empty for strengths, sites, turns and escalation."""
    what: Id
    before: Amount
    after: Amount
    trait: TraitId = ""
    """The trait or veteran that caused it."""

    @property
    def delta(self) -> int:
        return self.after - self.before


@frozen
class Obstacle:
    """A reason why an order cannot be given or carried out.

    resource, specialist, building: `amount` more of `what` is needed (for a building, that level).
    idled: the building `what` is below level `amount` for the week.
    arena: control of `what`, or of any arena if that is empty. unlock: `what` is still locked.
    shut: the counter or reading `what` stands in the way.
    relations: they must reach `amount` with `what`. The others say all in their name.
    """

    code: Literal[
        "unknown_action", "faction", "points", "plan_full", "resource", "specialist", "building",
        "arena", "unlock", "relations", "no_target", "bad_target", "destroyed", "max_level",
        "repeated", "used", "offer_stands", "already_unlocked", "not_activated", "idled", "shut",
    ]  # fmt: skip
    what: Id = ""
    amount: SignedAmount = 0


@frozen
class GameBegan:
    type: ClassVar[str] = "game_start"
    week: Week
    flavor: Annotated[int, Between(0, 2**31)]
    """Chooses among the speeches and the wordings of the news. It says nothing of the dice."""


@frozen
class WeekBegan:
    """Step 1: income, production, mended sites and the new market."""

    type: ClassVar[str] = "week_start"
    week: int
    market: tuple[RecruitId, ...]
    changes: tuple[Change, ...]
    request: Asked | None = None


@frozen
class BidsRevealed:
    type: ClassVar[str] = "bids"
    week: int
    bids: Mapping[SideId, Level]
    initiative: SideId
    changes: tuple[Change, ...]


@frozen
class Drafted:
    type: ClassVar[str] = "draft"
    week: int
    side: SideId
    specialist: RecruitId
    changes: tuple[Change, ...]


@frozen
class Staffed:
    type: ClassVar[str] = "staffing"
    week: int
    staffing: Mapping[SideId, Staffing]
    changes: tuple[Change, ...] = ()
    """The veterans who went home."""


@frozen
class PlansRevealed:
    type: ClassVar[str] = "plans"
    week: int
    plans: Mapping[str, tuple[Order, ...]]


@frozen
class ActionResolved:
    type: ClassVar[str] = "action"
    week: int
    actor: SideOrActorId
    side: SideId
    """The side that the actor is, or acts for."""
    action: SideActionId
    target: Annotated[str, IdOf("sides", "actors", "sites", "buildings")] | None = None
    chance: Percent | None = None
    """None if nothing was rolled."""
    success: bool = False
    severity: Annotated[str, IdOf("severities")] | None = None
    damage: Annotated[int, Between(0, 10**6)] = 0
    """The scalable damage rolled, before an index's floor cuts it short."""
    expected: Annotated[float, Between(0, 10**6)] = 0.0
    """The same on average, misses included."""
    risk: Tally = 0
    paid: tuple[Change, ...] = ()
    changes: tuple[Change, ...] = ()
    obstacle: Obstacle | None = None
    """Why it had become invalid. Nothing was then paid or rolled."""
    foiled_by: Order | None = None
    """The opponent's earlier order that caused the obstacle, if one did."""
    entered: tuple[Annotated[str, IdOf("bands")], ...] = ()
    """The bands of escalation that it entered. A main side's price for that is in `changes`."""
    breached: bool = False
    """Whether it went through a standing ceasefire offer, at a price that is in `changes`."""
    boosts: Mapping[TraitId, SignedAmount] = EMPTY
    """What each trait added to its damage or repair."""

    @property
    def order(self) -> Order:
        return Order(self.action, self.target)


@frozen
class RequestJudged:
    """After both plans have run."""

    type: ClassVar[str] = "request"
    week: Week
    asked: Asked
    heeded: bool
    changes: tuple[Change, ...] = ()


@frozen
class ActorsActivated:
    type: ClassVar[str] = "activation"
    week: int
    named: tuple[ActorId, ...]
    rolled: tuple[ActorId, ...]


@frozen
class SidePlanRejected:
    type: ClassVar[str] = "side_plan_rejected"
    week: int
    actor: Id
    order: Order
    obstacle: Obstacle


@frozen
class CrisisRolled:
    type: ClassVar[str] = "crisis_roll"
    week: int
    chance: Percent
    crisis: Annotated[str, IdOf("crises")] | None = None
    side: SideId | None = None
    grade: Annotated[str, IdOf("crisis_grades")] | None = None
    cause_actor: SideOrActorId | None = None
    cause_action: SideActionId | None = None
    changes: tuple[Change, ...] = ()


@frozen
class WeekEnded:
    """Step 10: the victory check."""

    type: ClassVar[str] = "week_end"
    week: int
    escalation: Count
    indexes: Mapping[SideId, Mapping[IndexId, Percent]]
    tracks: Mapping[PathId, Track]
    changes: tuple[Change, ...] = ()
    """By triggers, before the check."""


@frozen
class GameEnded:
    type: ClassVar[str] = "game_end"
    week: int
    winner: SideId | None = None
    path: PathId | None = None
    """None with a winner means that the other side resigned, or lost on time."""
    completed: tuple[PathId, ...] = ()
    on_time: bool = False


Event = (
    GameBegan | WeekBegan | BidsRevealed | Drafted | Staffed | PlansRevealed | ActionResolved
    | RequestJudged | ActorsActivated | SidePlanRejected | CrisisRolled | WeekEnded | GameEnded
)  # fmt: skip
