"""What a seat can decide."""

from collections.abc import Mapping

from attrs import field, frozen

from conflict_tui.core.frozen import freeze

Staffing = Mapping[str, tuple[str, ...]]
"""The specialists in each building."""


@frozen
class Order:
    """One action. `target` is a side, a side actor, a site or a building, if it takes one."""

    action: str
    target: str | None = None


@frozen
class Bid:
    amount: int


@frozen
class Pick:
    specialist: str


def _frozen_staffing(staffing: Staffing) -> Staffing:
    return freeze({building: tuple(staff) for building, staff in staffing.items()})


@frozen
class Assign:
    """The whole staffing for the week. Whoever is left out stays in reserve."""

    staffing: Staffing = field(converter=_frozen_staffing)


def _as_tuple(orders: tuple[Order, ...] | list[Order]) -> tuple[Order, ...]:
    return tuple(orders)


@frozen
class Plan:
    orders: tuple[Order, ...] = field(default=(), converter=_as_tuple)


def _frozen_orders(orders: Mapping[str, Order]) -> Mapping[str, Order]:
    return freeze(orders)


@frozen
class SidePlans:
    """The world seat's proposal: an order for each activated side actor."""

    orders: Mapping[str, Order] = field(converter=_frozen_orders)


@frozen
class Resign:
    pass


Decision = Bid | Pick | Assign | Plan | SidePlans | Resign
