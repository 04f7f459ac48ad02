"""What a seat can decide. `type` names the kind of decision in a save."""

from collections.abc import Mapping
from typing import ClassVar

from attrs import field, frozen

from conflict_tui.conflict2026.rules.tables import (
    BuildingId,
    Level,
    RecruitId,
    SpecialistId,
    VeteranId,
)
from conflict_tui.core.frozen import freeze
from conflict_tui.core.schema import Id

Staffing = Mapping[BuildingId, tuple[SpecialistId, ...]]
"""The specialists in each building."""


@frozen
class Order:
    """One action. `target` is a side, a side actor, a site or a building, if it takes one."""

    action: Id
    target: Id | None = None


@frozen
class Bid:
    type: ClassVar[str] = "bid"
    amount: Level


@frozen
class Pick:
    type: ClassVar[str] = "pick"
    specialist: RecruitId


def _frozen_staffing(staffing: Staffing) -> Staffing:
    return freeze({building: tuple(staff) for building, staff in staffing.items()})


def _frozen_council(council: tuple[str, ...] | list[str] | None) -> tuple[str, ...] | None:
    return None if council is None else tuple(council)


@frozen
class Assign:
    """The whole staffing for the week. Whoever is left out stays in reserve."""

    type: ClassVar[str] = "assign"
    staffing: Staffing = field(converter=_frozen_staffing)
    council: tuple[VeteranId, ...] | None = field(default=None, converter=_frozen_council)
    """The veterans who stay. The others go home. None keeps as many as there are seats."""


def _as_tuple(orders: tuple[Order, ...] | list[Order]) -> tuple[Order, ...]:
    return tuple(orders)


@frozen
class Plan:
    type: ClassVar[str] = "plan"
    orders: tuple[Order, ...] = field(default=(), converter=_as_tuple)


def _frozen_orders(orders: Mapping[str, Order]) -> Mapping[str, Order]:
    return freeze(orders)


@frozen
class SidePlans:
    """The world seat's proposal: an order for each activated side actor."""

    type: ClassVar[str] = "side_plans"
    orders: Mapping[str, Order] = field(converter=_frozen_orders)


@frozen
class Resign:
    type: ClassVar[str] = "resign"
    on_time: bool = False
    """A server has made this decision, for a player whose clock ran out."""


Decision = Bid | Pick | Assign | Plan | SidePlans | Resign
