"""What a seat can decide."""

from collections.abc import Mapping

from attrs import field, frozen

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


@frozen
class Assign:
    """The whole staffing for the week. Whoever is left out stays in reserve."""

    staffing: Staffing


def _as_tuple(orders: tuple[Order, ...] | list[Order]) -> tuple[Order, ...]:
    return tuple(orders)


@frozen
class Plan:
    orders: tuple[Order, ...] = field(default=(), converter=_as_tuple)


@frozen
class SidePlans:
    """The world seat's proposal: an order for each activated side actor."""

    orders: Mapping[str, Order]


@frozen
class Resign:
    pass


Decision = Bid | Pick | Assign | Plan | SidePlans | Resign
