"""A scenario as tables of numbers. A "slot" is a place on the flat board."""

from array import array
from typing import TypeAlias, TypeVar

from attrs import Factory, define, frozen

T = TypeVar("T")

Board: TypeAlias = "array[int]"
Plan = list[int]

UNLIMITED = 10**9
ZERO, FULL = 0, 1
"""Slots that always hold 0 and 100, for a row that has nothing else to read."""
NOWHERE = 2
"""A slot that is written and never read."""
WEEK, ESCALATION, INITIATIVE, TIE_WINNER = 3, 4, 5, 6
REQUEST = 7
"""0, or one more than the request's place in `Tables.requests`."""
HEEDED = 8
"""1 once an order of the sort that the request names has been given."""
RESOLVED = 9
"""1 where the board is to be judged as if the week's plans had been carried out."""
FIXED_SLOTS = 10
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
    """A counter that renews is raised to its amount, as far as this slot allows. Else ZERO."""
    plus: int
    measure: int
    """NONE if there is no `plus`."""
    boosted: int
    """The way in which a boost moves it: 1, -1 or 0."""


@frozen
class Measure:
    """A Probe. It reads the first of its Bonuses' slots, or counts those above 0 or controlled."""

    terms: Span
    counts: int
    over: int
    under: int
    each: int
    most: int


READS, TALLIES, CONTROLS = range(3)


@frozen
class Clause:
    """It runs if `holder` is above 0 and each of its measures, in `numbers`, counts 1 or more."""

    holder: int
    gates: Span
    boosts: Span
    changes: Span


@frozen
class Bonus:
    """A bonus that applies while the arena is controlled: `slot` and `rival` are the influences."""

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

    number: int
    side: int
    action: int
    points: int
    costs: Span
    needs: Span
    gates: Span
    """Measures, as in a Clause."""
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
    launch: Span
    """This and the next five are runs of Clauses."""
    success: Span
    holdings: Span
    failure: Span
    foiled: Span
    afterwards: Span
    subject: int
    """The slot of the figure that it damages or repairs."""
    rolls_severity: int
    is_own: int
    """0 in a side actor's hands."""
    is_package: int
    hinders: int
    """Whether it can take anything that an opponent's order needs."""
    repairs: int
    courts: int
    """Whether it wins influence."""
    unlocks: int
    """The slot of what it unlocks, or ZERO."""
    at_city: int
    feeds: int
    """1 if it raises a counter that serves a path, and 2 if it does so at its own site."""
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
    bid_won: Span
    bid_lost: Span
    bid: int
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
    serves: int
    """Where in `numbers` each order has a bit for every condition that it is aimed to advance."""
    sought: int
    """The order that an AI with this doctrine works toward, or NONE."""


@define
class Tables:
    action_points: int = 0
    max_actions: int = 0
    max_bid: int = 0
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
    """Of specialist. The veterans follow them in each run of slots, up to `recruits`."""
    recruits: int = 0
    council_seats: int = 0
    paths: int = 0
    market: int = 0
    """The first of the slots that count each kind of specialist on offer."""
    people: Span = Span()
    """The slots that the draft changes."""
    week_end: Span = Span()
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
    measures: list[Measure] = Factory(list)
    clauses: list[Clause] = Factory(list)
