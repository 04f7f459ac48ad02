"""The state of a game, and the part of it that a seat sees.

The ranges and kinds of id in these types are checked when a save is opened, and at no other time.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated

from attrs import field, frozen

from conflict_tui.conflict2026.rules.decisions import Decision, Staffing
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import (
    BLOCKADE,
    CEASEFIRE_OFFER,
    IDLE,
    MAX_CONDITION,
    ActorId,
    BuildingId,
    IndexId,
    Level,
    PathId,
    Percent,
    RecruitId,
    Relations,
    ResourceId,
    RiskKind,
    SideActionId,
    SideId,
    SideOrActorId,
    SiteId,
)
from conflict_tui.core.dice import Dice
from conflict_tui.core.frozen import EMPTY
from conflict_tui.core.schema import Between, IdOf

Week = Annotated[int, Between(1, 10_000)]
Tally = Annotated[int, Between(0, 10_000)]
Amount = Annotated[int, Between(0, 10**9)]
SignedAmount = Annotated[int, Between(-(10**9), 10**9)]
PastBids = Mapping[SideId, tuple[Level, ...]]
"""Each side's revealed bids, oldest first: the last `BIDS_KEPT` of them."""
BIDS_KEPT = 12


class Phase(StrEnum):
    """The steps of the week at which the rules wait for a decision."""

    BID = "bid"
    DRAFT = "draft"
    ASSIGN = "assign"
    PLAN = "plan"
    SIDE_PLANS = "side_plans"
    OVER = "over"


@frozen
class Nation:
    indexes: Mapping[IndexId, Percent]
    stock: Mapping[ResourceId, Amount]
    buildings: Mapping[BuildingId, Level]
    """The level of every building open to this side, 0 if not built."""
    specialists: Mapping[RecruitId, Tally]
    """All that it has drafted, at work or in reserve; and 1 for each veteran that it holds."""
    relations: Mapping[ActorId, Relations]
    influence: Mapping[ActorId, Amount]
    counters: Mapping[str, Amount] = EMPTY
    """Those above 0, by id, or by `id:what` for one that is about a site, building or partner."""
    staffing: Staffing = EMPTY

    def built_of(self, building: str, levels: int) -> int:
        """As many of these levels as it has built, and so could have idled."""
        return min(levels, self.buildings.get(building, 0))

    def working_level(self, building: str) -> int:
        """Its level, less any that a hit has idled."""
        return max(0, self.buildings.get(building, 0) - self.counters.get(IDLE + building, 0))

    @property
    def blockade(self) -> int:
        return self.counters.get(BLOCKADE, 0)

    @property
    def offers_ceasefire(self) -> bool:
        return bool(self.counters.get(CEASEFIRE_OFFER))


@frozen
class Track:
    """A victory path as it stood at the latest check."""

    values: tuple[Percent, ...]
    """One for each of the path's conditions."""
    streak: Tally = 0
    """Checks in a row at which they all held."""


@frozen
class Outcome:
    """A victory has a winner and a path, a resignation a winner alone, a ceasefire neither."""

    winner: SideId | None = None
    path: PathId | None = None
    completed: tuple[PathId, ...] = ()
    """Every track that either side completed at the last check."""
    on_time: bool = False


@frozen
class Asked:
    """The week's request, and the side that it was put to."""

    request: Annotated[str, IdOf("requests")]
    side: SideId


@frozen
class Board:
    """Everything that both players can see."""

    week: Week
    escalation: Amount
    nations: Mapping[SideId, Nation]
    strengths: Mapping[ActorId, Percent]
    """Of the side actors. Hezbollah's is its Military."""
    tracks: Mapping[PathId, Track]
    sites: Mapping[SiteId, Percent] = EMPTY
    """The condition of each damaged site."""
    turns: Mapping[ActorId, Amount] = EMPTY
    """How often each side actor that alternates has acted."""
    market: tuple[RecruitId, ...] = ()
    initiative: SideId | None = None
    """None until the week's bids are revealed."""
    outcome: Outcome | None = None
    request: Asked | None = None

    def condition(self, site: str) -> int:
        return self.sites.get(site, MAX_CONDITION)


@frozen
class Risk:
    """What one of the week's actions added to the chance of a crisis."""

    side: SideId
    actor: SideOrActorId
    action: SideActionId
    kind: RiskKind
    points: Annotated[int, Between(1, 10_000)]
    hit: bool = False
    """Whether it was an attack by air, missile or drone that hit."""


@frozen
class Aftermath:
    """What the main plans leave for the side actors and the crisis roll."""

    activated: tuple[ActorId, ...] = ()
    risks: tuple[Risk, ...] = ()
    escalated: Mapping[SideId, SignedAmount] = EMPTY
    """The escalation that each side's actions added."""


@frozen
class State:
    board: Board
    phase: Phase
    awaited: tuple[Annotated[str, IdOf("seats")], ...]
    dice: Dice = field(repr=False)
    sealed: Mapping[SideId, Decision] = field(default=EMPTY, repr=False)
    """A bid, assignment or plan that is waiting for the other side's."""
    aftermath: Aftermath = Aftermath()
    past_bids: PastBids = EMPTY


@frozen
class View:
    """A seat's knowledge: the state without the dice and without the opponent's sealed decision."""

    scenario: Scenario
    seat: str | None
    board: Board
    phase: Phase
    awaited: tuple[str, ...]
    sealed: Decision | None = None
    aftermath: Aftermath = Aftermath()
    past_bids: PastBids = EMPTY

    @property
    def side(self) -> str:
        """The seat, for code that only a player runs."""
        if self.seat is None:
            raise ValueError("a spectator has no side")
        return self.seat

    @property
    def nation(self) -> Nation:
        return self.board.nations[self.side]
