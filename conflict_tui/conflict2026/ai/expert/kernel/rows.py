"""A scenario as tables of numbers. A "slot" is a place on the flat board."""

from typing import TypeVar

from attrs import Factory, define, frozen

T = TypeVar("T")

Board = list[int]
Plan = list[int]

UNLIMITED = 10**9
ZERO, FULL = 0, 1
"""Slots that always hold 0 and 100, for a row that has nothing else to read."""
NOWHERE = 2
"""A slot that is written and never read."""
WEEK, ESCALATION, INITIATIVE, TIE_WINNER = 3, 4, 5, 6
REQUEST = 7
"""0, or one more than the request's place in `Tables.requests`."""
RESOLVED = 8
"""1 where the board is to be judged as if the week's plans had been carried out."""
FIXED_SLOTS = 9
NONE = -1


@frozen
class Span:
    """A run of rows in one of the lists of `Tables`."""

    start: int = 0
    stop: int = 0


def part(rows: list[T], span: Span) -> list[T]:
    return rows[span.start : span.stop]


@frozen
class Amount:
    slot: int
    amount: int


@frozen
class Cost:
    slot: int
    amount: int
    per_level: int


@frozen
class Need:
    """Met if `slot` less `minus` comes to `least`."""

    slot: int
    minus: int
    least: int


@frozen
class Change:
    """An Adjustment. Its amounts are in `numbers`: one, or one for each severity and their mean."""

    slot: int
    first: int
    rolled: int
    ceiling: int
    raises: int
    """A status is raised to its amount and not added to, as far as this slot allows. Else ZERO."""


@frozen
class Bonus:
    """Something due while `slot` passes a test: an arena's against `rival`, or being staffed."""

    slot: int
    rival: int
    paid_to: int
    amount: int


@frozen
class Odds:
    """The terms of an order's chance. `attack` is 0 where the chance is `flat`."""

    flat: int
    attack: int
    powers: Span
    defense: int
    guard: int
    share: int
    suppliers: Span
    buildings: Span
    arenas: Span
    shields: Span
    proxy_relations: int
    channels: Span


@frozen
class Order:
    """An action with its target, in the hands of one side or side actor."""

    side: int
    action: int
    points: int
    costs: Span
    needs: Span
    needs_arena: int
    level: int
    """The slot of the building that it raises."""
    specialist: int
    """The kind that it needs in reserve."""
    exclusive: int
    """Two orders with the same number here cannot share a plan."""
    odds: int
    site: int
    named: int
    """The slot that marks the side actor whom it activates."""
    breach: int
    """The slot of the ceasefire offer that it would breach."""
    launch: Span
    success: Span
    holdings: Span
    failure: Span
    rewards: Span
    rolls_severity: int
    is_own: int
    """0 in a side actor's hands."""
    is_package: int
    takes_stock: int
    escalation: int
    rank: int
    """Lower ranks go earlier in a plan."""


@frozen
class Post:
    """A building, as a place of work."""

    level: int
    idle: int
    staffed: int
    kinds: Span
    produces: Span
    """Amounts, each with a resource's number for its slot."""


@frozen
class Side:
    """`stock`, `coming`, `specialists` and `reserve` are the first of a run of slots."""

    orders: Span
    posts: Span
    arenas: Span
    bands: Span
    breach_price: Span
    stock: int
    coming: int
    specialists: int
    reserve: int
    budget: int
    economy: int
    blockade: int
    offer: int


@frozen
class Band:
    starts_at: int
    price: Span


@frozen
class Request:
    side: int
    matches: int
    """Where in `numbers` a 0 or a 1 for each order begins."""
    if_matched: Span
    if_not: Span


@frozen
class Track:
    """A victory path. `closed` is a slot that rules it out, for a side that keeps to another."""

    side: int
    checks: int
    streak: int
    closed: int
    needs: Span


@frozen
class Gauge:
    """A weighted sum of slots that the network reads, with a row of weights for each value."""

    low: int
    high: int
    first_row: int


@frozen
class Step:
    """What one change to a slot does to one gauge."""

    gauge: int
    weight: int
    slot: int
    amount: int
    ceiling: int


@frozen
class Outcomes:
    """The moves that sum up an order: it fails, or succeeds with a low or a high severity."""

    miss: int
    low: int
    high: int


@define
class Tables:
    action_points: int = 0
    max_actions: int = 0
    max_bid: int = 0
    holds_last_order: int = 0
    base_income: int = 0
    economy_per_budget: int = 0
    staff_bonus: int = 0
    max_staff_bonus: int = 0
    min_chance: int = 0
    max_chance: int = 0
    max_coordination: int = 0
    control_influence: int = 0
    control_lead: int = 0
    severities: int = 0
    resources: int = 0
    budget: int = 0
    """Its number among the resources."""
    kinds: int = 0
    paths: int = 0
    market: int = 0
    """The first of the slots that count each kind of specialist on offer."""
    slots_read: int = 0
    """No gauge reads a slot from this one on."""
    coordination: Span = Span()
    blockade: Span = Span()
    sides: list[Side] = Factory(list)
    orders: list[Order] = Factory(list)
    odds: list[Odds] = Factory(list)
    posts: list[Post] = Factory(list)
    bands: list[Band] = Factory(list)
    requests: list[Request] = Factory(list)
    tracks: list[Track] = Factory(list)
    numbers: list[int] = Factory(list)
    amounts: list[Amount] = Factory(list)
    costs: list[Cost] = Factory(list)
    needs: list[Need] = Factory(list)
    changes: list[Change] = Factory(list)
    bonuses: list[Bonus] = Factory(list)
    gauges: list[Gauge] = Factory(list)
    readers: list[Span] = Factory(list)
    """For each slot, the Amounts that give a gauge and the slot's weight in it."""
    steps: list[Step] = Factory(list)
    moves: list[Span] = Factory(list)
    """A move is a run of steps."""
    outcomes: list[Outcomes] = Factory(list)
    first_outcomes: list[int] = Factory(list)
    """For each order. More follow: for each level built already, or for a damaged site."""
