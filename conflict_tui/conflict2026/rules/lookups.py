"""What follows from a scenario alone, worked out once so that a week resolves quickly."""

from collections.abc import Iterator, Mapping

from attrs import frozen

from conflict_tui.conflict2026.rules.tables import (
    BLOCKADE,
    EXCUSED,
    IDLE,
    THIS_WEEK,
    Action,
    CounterRule,
    Effect,
    Measure,
    Site,
    Tables,
    Trigger,
)
from conflict_tui.core.frozen import freeze

PACKAGE_COST = 6
"""An action that costs this many resources, or needs a specialist, is called a package."""

_WEEKLY = CounterRule("", cap=1000, fade=1000)
RULES_COUNTERS = {
    BLOCKADE: CounterRule("Blockade", cap=1000, fade=1),
    IDLE.rstrip(":"): _WEEKLY,
    THIS_WEEK.rstrip(":"): _WEEKLY,
    EXCUSED: CounterRule("", fade=1),
}

_EFFECT_LISTS = {
    "actions": ("on_launch", "on_success", "on_failure"),
    "side_actions": ("on_launch", "on_success", "on_failure"),
    "sites": ("on_hit",),
    "bands": ("on_entry",),
    "requests": ("reward", "price"),
}

Sources = tuple[tuple[str, int], ...]


@frozen
class Bonuses:
    """The buildings and arenas that bear on one action, each with its points."""

    attack: Sources
    defense: Sources
    arenas: Sources
    suppliers: tuple[str, ...]
    """Buildings that produce something other than Budget that the action costs."""


@frozen
class Lookups:
    alignment: Mapping[str, str]
    """The side that a strike on each site hurts; empty for a neutral site."""
    gauge: Mapping[str, str]
    """The index, or the actor's strength, that a strike on each site damages."""
    targets: Mapping[str, tuple[str, ...]]
    """The sites that each side may strike."""
    sites: Mapping[str, Mapping[str, tuple[str, ...]]]
    """By side and action, the sites that it can name."""
    targets_by_gauge: Mapping[str, Mapping[str, tuple[str, ...]]]
    homeland_by_gauge: Mapping[str, Mapping[str, tuple[str, ...]]]
    """The same, of the sites that the enemy itself owns."""
    actions: Mapping[str, tuple[str, ...]]
    """Each side's own actions."""
    packages: Mapping[str, tuple[str, ...]]
    buildings: Mapping[str, tuple[str, ...]]
    partners: Mapping[str, Mapping[str, tuple[str, ...]]]
    """By side and action, the actors that it can name when relations allow."""
    repertoire: Mapping[str, Mapping[str, int]]
    """Each side actor's actions, with their weights."""
    lockable: tuple[str, ...]
    """The actions that need an unlock in a side actor's hands."""
    arenas: tuple[str, ...]
    bonuses: Mapping[str, Bonuses]
    side_bonuses: Mapping[str, Bonuses]
    counters: Mapping[str, CounterRule]
    """The scenario's, its traits' and the rules' own."""
    triggers: tuple[tuple[str, Trigger], ...]
    """Each with the id of its trait or veteran, in the order in which they run."""
    measured: frozenset[str]
    """All that some measure reads. Only these are tallied through the week."""


def build_lookups(scenario: Tables) -> Lookups:
    sides = tuple(scenario.sides)
    alignment = {key: _alignment(scenario, site) for key, site in scenario.sites.items()}
    gauge = {key: _gauge(scenario, site, alignment[key]) for key, site in scenario.sites.items()}
    targets = {
        side: tuple(site for site, hurt in alignment.items() if hurt not in ("", side))
        for side in sides
    }
    homeland = {
        side: tuple(s for s in targets[side] if scenario.sites[s].owner in sides) for side in sides
    }
    for_side_actors = {**scenario.actions, **scenario.side_actions}
    traits = {**scenario.traits, **scenario.veterans}
    own_counters = {key: trait.counter for key, trait in traits.items() if trait.counter}
    return Lookups(
        counters=freeze({**scenario.counters, **own_counters, **RULES_COUNTERS}),
        triggers=tuple((key, each) for key, trait in traits.items() for each in trait.triggers),
        measured=frozenset(measure.what for measure in _measures_in(scenario)),
        alignment=freeze(alignment),
        gauge=freeze(gauge),
        targets=freeze(targets),
        sites=freeze({side: _sites(scenario, side, targets[side]) for side in sides}),
        targets_by_gauge=freeze({side: _by_gauge(targets[side], gauge) for side in sides}),
        homeland_by_gauge=freeze({side: _by_gauge(homeland[side], gauge) for side in sides}),
        actions=freeze(
            {s: tuple(k for k, a in scenario.actions.items() if s in a.sides) for s in sides}
        ),
        packages=freeze({side: _packages(scenario, side) for side in sides}),
        buildings=freeze(
            {s: tuple(k for k, b in scenario.buildings.items() if s in b.sides) for s in sides}
        ),
        partners=freeze(
            {
                side: freeze({k: _partners(scenario, side, a) for k, a in scenario.actions.items()})
                for side in sides
            }
        ),
        repertoire=freeze(
            {
                key: freeze({**scenario.roles[actor.role].actions, **actor.actions})
                for key, actor in scenario.actors.items()
            }
        ),
        lockable=tuple(key for key, action in for_side_actors.items() if action.needs.unlock),
        arenas=tuple(key for key, actor in scenario.actors.items() if actor.arena is not None),
        bonuses=freeze({k: _bonuses(scenario, k, a) for k, a in scenario.actions.items()}),
        side_bonuses=freeze({k: _bonuses(scenario, k, a) for k, a in for_side_actors.items()}),
    )


def _measures_in(scenario: Tables) -> Iterator[Measure]:
    for _, effects in effect_lists(scenario):
        yield from (effect.per for effect in effects if effect.per)
    for action in scenario.actions.values():
        yield from (*action.needs.only_if, *action.needs.unless)
    for trait in (*scenario.traits.values(), *scenario.veterans.values()):
        yield from (measure for trigger in trait.triggers for measure in trigger.only_if)


def effect_lists(scenario: Tables) -> Iterator[tuple[tuple[str | int, ...], tuple[Effect, ...]]]:
    """Every list of effects in the scenario, with its key."""
    yield ("rules", "offer_breach"), scenario.rules.offer_breach
    for table, lists in _EFFECT_LISTS.items():
        for key, entry in getattr(scenario, table).items():
            yield from (((table, key, name), getattr(entry, name)) for name in lists)
    for table in ("traits", "veterans"):
        for key, trait in getattr(scenario, table).items():
            for place, trigger in enumerate(trait.triggers):
                yield (table, key, "triggers", place, "effects"), trigger.effects


def _sites(scenario: Tables, side: str, targets: tuple[str, ...]) -> Mapping[str, tuple[str, ...]]:
    own = tuple(key for key, site in scenario.sites.items() if site.owner == side)
    return freeze(
        {
            key: tuple(
                site
                for site in (targets if action.target == "site" else own)
                if not action.site_kinds or scenario.sites[site].kind in action.site_kinds
            )
            for key, action in scenario.actions.items()
            if action.target in ("site", "own_site")
        }
    )


def _packages(scenario: Tables, side: str) -> tuple[str, ...]:
    return tuple(
        key
        for key, action in scenario.actions.items()
        if side in action.sides
        and (action.needs.specialist or sum(action.cost.values()) >= PACKAGE_COST)
    )


def _alignment(scenario: Tables, site: Site) -> str:
    """Eligibility follows the owner, wherever the site stands."""
    return site.owner if site.owner in scenario.sides else scenario.actors[site.owner].side


def _gauge(scenario: Tables, site: Site, hurt: str) -> str:
    owner, kind = scenario.actors.get(site.owner), scenario.site_kinds[site.kind]
    if owner is not None and owner.territory.damages:
        return owner.territory.damages
    return kind.index_for.get(hurt, kind.index)


def _by_gauge(sites: tuple[str, ...], gauge: Mapping[str, str]) -> Mapping[str, tuple[str, ...]]:
    gauges = dict.fromkeys(gauge[site] for site in sites)
    return freeze({each: tuple(s for s in sites if gauge[s] == each) for each in gauges})


def _partners(scenario: Tables, side: str, action: Action) -> tuple[str, ...]:
    wanted, found = action.partners, []
    for key, actor in scenario.actors.items():
        hostile = actor.side not in ("", side)
        trades = actor.kind == "country" and (not hostile or actor.trades_with_both)
        if (
            (not wanted.only or key in wanted.only)
            and (not wanted.roles or actor.role in wanted.roles)
            and (not wanted.with_arena or actor.arena is not None)
            and (not wanted.trading or trades)
            and not (wanted.on_speaking_terms and hostile and actor.kind == "armed_group")
        ):
            found.append(key)
    return tuple(found)


def _bonuses(scenario: Tables, key: str, action: Action) -> Bonuses:
    named = {action.contest, key}
    alike = named | {name for name, c in scenario.contests.items() if c.category == action.category}

    def sources(tables: Mapping[str, Mapping[str, int]], keys: set[str] = alike) -> Sources:
        points = {name: sum(table.get(each, 0) for each in keys) for name, table in tables.items()}
        return tuple((name, amount) for name, amount in points.items() if amount)

    buildings = scenario.buildings
    return Bonuses(
        attack=sources({name: building.attack for name, building in buildings.items()}),
        defense=sources({name: building.defense for name, building in buildings.items()}, named),
        arenas=sources({k: a.arena.attack for k, a in scenario.actors.items() if a.arena}),
        suppliers=tuple(
            name
            for name, building in buildings.items()
            if any(made != "budget" and made in action.cost for made in building.produces)
        ),
    )
