"""The state of a game, and the part of it that a seat sees."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import field, frozen

from conflict_tui.conflict2026.rules.decisions import Decision, Staffing
from conflict_tui.conflict2026.rules.scenario import MAX_CONDITION, RiskKind, Scenario
from conflict_tui.core.dice import Dice
from conflict_tui.core.frozen import EMPTY

BLOCKADE, CEASEFIRE_OFFER = "blockade", "ceasefire_offer"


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
    indexes: Mapping[str, int]
    stock: Mapping[str, int]
    buildings: Mapping[str, int]
    """The level of every building open to this side, 0 if not built."""
    specialists: Mapping[str, int]
    """All that it has drafted, at work or in reserve."""
    relations: Mapping[str, int]
    influence: Mapping[str, int]
    status: Mapping[str, int] = EMPTY
    """Weeks of blockade, a standing ceasefire offer, unlocks, and `action:target` once used."""
    staffing: Staffing = EMPTY

    @property
    def blockade(self) -> int:
        return self.status.get(BLOCKADE, 0)

    @property
    def offers_ceasefire(self) -> bool:
        return bool(self.status.get(CEASEFIRE_OFFER))


@frozen
class Track:
    """A victory path as it stood at the latest check."""

    values: tuple[int, ...]
    """One for each of the path's conditions."""
    streak: int = 0
    """Checks in a row at which they all held."""


@frozen
class Outcome:
    """A victory has a winner and a path, a resignation a winner alone, a ceasefire neither."""

    winner: str | None = None
    path: str | None = None
    completed: tuple[str, ...] = ()
    """Every track that either side completed at the last check."""


@frozen
class Board:
    """Everything that both players can see."""

    week: int
    escalation: int
    nations: Mapping[str, Nation]
    strengths: Mapping[str, int]
    """Of the side actors. Hezbollah's is its Military."""
    tracks: Mapping[str, Track]
    sites: Mapping[str, int] = EMPTY
    """The condition of each damaged site."""
    turns: Mapping[str, int] = EMPTY
    """How often each side actor that alternates has acted."""
    market: tuple[str, ...] = ()
    initiative: str | None = None
    """None until the week's bids are revealed."""
    outcome: Outcome | None = None

    def condition(self, site: str) -> int:
        return self.sites.get(site, MAX_CONDITION)


@frozen
class Risk:
    """What one of the week's actions added to the chance of a crisis."""

    side: str
    actor: str
    action: str
    kind: RiskKind
    points: int


@frozen
class Aftermath:
    """What the main plans leave for the side actors and the crisis roll."""

    activated: tuple[str, ...] = ()
    risks: tuple[Risk, ...] = ()
    escalated: Mapping[str, int] = EMPTY
    """The escalation that each side's actions added."""


@frozen
class State:
    board: Board
    phase: Phase
    awaited: tuple[str, ...]
    dice: Dice = field(repr=False)
    sealed: Mapping[str, Decision] = field(default=EMPTY, repr=False)
    """A bid, assignment or plan that is waiting for the other side's."""
    aftermath: Aftermath = Aftermath()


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

    @property
    def side(self) -> str:
        """The seat, for code that only a player runs."""
        if self.seat is None:
            raise ValueError("a spectator has no side")
        return self.seat

    @property
    def nation(self) -> Nation:
        return self.board.nations[self.side]
