"""The tables that a whole week needs beyond a search's: the market, side actors and crises."""

from attrs import Factory, define, frozen

from conflict_tui.conflict2026.model.rows import Amount, Span

AIMS = ("any", "closest_path", "most_escalatory", "least_supported")
ANY, CLOSEST_PATH, MOST_ESCALATORY, LEAST_SUPPORTED = range(4)
TARGETS = ("none", "friend", "enemy", "site")
NOBODY, FRIEND, FOE, SITE = range(4)


@frozen
class Pair:
    """A slot for each side."""

    israel: int
    iran: int


@frozen
class Actor:
    named: int
    relations: Pair
    backs: int
    """The side that it always backs, or NONE for both."""
    by_relations: int
    alternates: int
    turns: int
    coordinated: int
    channels: Span
    choices: Span


@frozen
class Choice:
    """One of a side actor's actions, with its targets when it acts for Israel and for Iran."""

    weight: int
    target: int
    aim: int
    compared: Pair
    unlock: Pair
    israel: Span
    iran: Span


@frozen
class Target:
    site: int
    gauge: int
    is_usual: int
    """0 for a site that is struck only on a victory path."""
    order: int
    variants: int
    """In `numbers`, two orders for each count of bands reached: the second against an escalator."""


@frozen
class Risk:
    """What an order adds to the crisis roll."""

    points: int
    kind: int
    is_airborne: int
    proxy_relations: int


@frozen
class Crisis:
    follows: int
    needs_hit: int
    proxy_relations: int
    israel: Span
    iran: Span


@frozen
class Condition:
    """For measuring progress. It holds when `way` times the slot is at most `goal`."""

    slot: int
    way: int
    goal: int
    full_gap: int


@frozen
class Path:
    side: int
    conditions: Span
    advances: int
    """Where in `numbers` each order's advance along it begins."""


@define
class World:
    market_share: int = 0
    package_demand: int = 0
    market_base_weight: int = 0
    market_demand_weight: int = 0
    site_repair: int = 0
    neutral_relations: int = 0
    activation: int = 0
    crisis_base: int = 0
    escalation_per_crisis_point: int = 0
    max_crisis: int = 0
    crisis_side_weight: int = 0
    request_chance: int = 0
    veterans_every: int = 0
    veterans_offered: int = 0
    week_start: Span = Factory(Span)
    """A run of the tables' clauses."""
    fades: Span = Factory(Span)
    """A run of `losses`."""
    sites: Span = Factory(Span)
    """This and the other spans are runs of `numbers`."""
    indexes: Span = Factory(Span)
    grades: Span = Factory(Span)
    crisis_shares: Span = Factory(Span)
    request_ids: Span = Factory(Span)
    actor_count: int = 0
    crisis_count: int = 0
    path_count: int = 0
    actors: list[Actor] = Factory(list)
    choices: list[Choice] = Factory(list)
    targets: list[Target] = Factory(list)
    risks: list[Risk] = Factory(list)
    crises: list[Crisis] = Factory(list)
    losses: list[Amount] = Factory(list)
    paths: list[Path] = Factory(list)
    conditions: list[Condition] = Factory(list)
    numbers: list[int] = Factory(list)
