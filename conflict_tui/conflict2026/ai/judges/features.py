"""What the network sees of a board.

Features are named by role and never by id, and their knots are placed by the scenario's own prices
and goals. So one network serves a scenario under any deal, any names, and most edits.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from conflict_tui.conflict2026.ai.judges.gauges import Feature, Terms
from conflict_tui.conflict2026.ai.judges.roles import Role
from conflict_tui.conflict2026.model import rows
from conflict_tui.conflict2026.model.orders import chance_of
from conflict_tui.conflict2026.model.tabulation import Tabulation
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.tables import (
    BLOCKADE,
    CEASEFIRE_OFFER,
    ECONOMY,
    ENEMY,
    IDLE,
    SIDES,
    THIS_WEEK,
)
from conflict_tui.conflict2026.rules.victory import condition_key

_INDEX = (0, 10, 20, 30, 40, 52, 64, 76, 88, 94, 100)
_STOCK = (0, 1, 2, 3, 4, 5, 6, 7, 9, 12, 18)
_GAP = (-10, -4, 0, 1, 3, 6, 10, 15, 20, 26, 33, 41, 50, 60, 72, 85, 100, 120)
_COUNT = (0, 1, 2, 3, 4, 6, 9)
_FAR = 1000
"""Added to the gap of a path that is closed."""


def features_of(model: Tabulation, role: Role) -> list[Feature]:
    listed = [*_war(model, role), *_paths(model, role), *_packages(model, role)]
    for side in SIDES:
        for part in (_nation, _counters, _abroad):
            listed += part(model, role, side)
    return listed


def _one(name: str, slot: int, knots: Iterable[float], origin: float = 0) -> Feature:
    return Feature(name, ((slot, 1),), tuple(origin + knot for knot in knots))


def _figure(name: str, figure: float, knots: Sequence[float]) -> Feature:
    return Feature(name, (), tuple(knot - figure for knot in knots))


def in_hand(model: Tabulation, side: str, resource: str) -> Terms:
    """The stock, with next week's income once the plans have been carried out."""
    return tuple((model.slot(kind, side, resource), 1) for kind in ("stock", "coming"))


def spare(model: Tabulation, side: str, kind: str) -> Terms:
    """The specialists of a kind, less the slots that are meant for them."""
    scenario, slot = model.scenario, model.slot
    posts = [b for b in scenario.lookups.buildings[side] if scenario.buildings[b].staff[0] == kind]
    return (slot("specialists", side, kind), 1), *((slot("buildings", side, b), -1) for b in posts)


def _war(model: Tabulation, role: Role) -> Iterator[Feature]:
    scenario, slot = model.scenario, model.slot
    yield _one("resolved", rows.RESOLVED, (0, 1))
    yield _one("initiative", rows.INITIATIVE, (0, 1))
    yield _one("tie winner", rows.TIE_WINNER, (0, 1))
    yield _one("week", rows.WEEK, (1, 2, 3, 5, 8, 12, 17, 24))
    yield _one("escalation", rows.ESCALATION, range(0, 201, 40))
    for key, band in scenario.bands.items():
        if band.starts_at:
            name = f"band {role('bands', key)}"
            yield _one(name, rows.ESCALATION, (-20, -8, -1, 0), band.starts_at)
    offers = tuple((slot("counters", side, CEASEFIRE_OFFER), 1) for side in SIDES)
    yield Feature("both offer", offers, (1, 2))
    for actor in scenario.actors:
        yield _one(f"named {role('actors', actor)}", slot("named", "", actor), (0, 1))
    yield _figure("base income", scenario.rules.base_income, range(6))
    yield _figure("activation", scenario.rules.activation, range(0, 76, 15))


def _paths(model: Tabulation, role: Role) -> Iterator[Feature]:
    for key, path in model.scenario.paths.items():
        name, closed = role("paths", key), model.slot("closed", "", key)
        yield _one(f"{name} closed", closed, (0, 1))
        yield _one(f"{name} streak", model.slot("streak", "", key), (-2, -1), path.checks)
        for place, each in enumerate(path.conditions):
            terms = (model.slot(*condition_key(path, each)), -each.way), (closed, _FAR)
            knots = tuple(gap - each.way * each.goal for gap in _GAP)
            yield Feature(f"{name} {place} gap", terms, knots)


def _packages(model: Tabulation, role: Role) -> Iterator[Feature]:
    start, seen = model.slot.flatten(set_up(model.scenario)), set()
    for row in model.tables.orders:
        (side, order), outcome = model.orders[row.number], model.consequences[row.number]
        name, cost = f"{side} {role('actions', order.action)}", outcome.action.cost
        if row.is_package and name not in seen:
            seen.add(name)
            yield _figure(f"{name} damage", outcome.mean_damage, range(0, 61, 6))
            yield _figure(f"{name} chance", chance_of(model.tables, start, row), range(15, 96, 10))
            yield _figure(f"{name} price", sum(cost.values()), range(5, 20, 2))
            for resource, amount in cost.items():
                terms, knots = in_hand(model, side, resource), tuple(range(amount - 3, amount + 4))
                yield Feature(f"{name} {role('resources', resource)}", terms, knots)


def _nation(model: Tabulation, role: Role, side: str) -> Iterator[Feature]:
    scenario, slot = model.scenario, model.slot
    buildings = {key: scenario.buildings[key] for key in scenario.lookups.buildings[side]}
    levels = {key: slot("buildings", side, key) for key in buildings}
    for index in scenario.indexes:
        yield _one(f"{side} index {role('indexes', index)}", slot("indexes", side, index), _INDEX)
    step = scenario.rules.economy_per_budget
    for count in (1, 2):
        yield _one(f"{side} tax {count}", slot("indexes", side, ECONOMY), (-1, 0), count * step)
    for resource in scenario.resources:
        name = role("resources", resource)
        yield Feature(f"{side} stock {name}", in_hand(model, side, resource), _STOCK)
        output = {levels[key]: each.produces.get(resource, 0) for key, each in buildings.items()}
        terms = tuple((level, amount) for level, amount in output.items() if amount)
        yield Feature(f"{side} capacity {name}", terms, _COUNT)
    for key in buildings:
        name = role("buildings", key)
        yield _one(f"{side} level {name}", levels[key], range(4))
        yield _one(f"{side} idle {name}", slot("counters", side, IDLE + key), (0, 1))
    for kind in scenario.specialists:
        name = role("specialists", kind)
        yield _one(f"{side} has {name}", slot("specialists", side, kind), range(6))
        yield Feature(f"{side} spare {name}", spare(model, side, kind), tuple(range(-3, 3)))
    for key in scenario.veterans:
        yield _one(f"{side} seats {role('veterans', key)}", slot("specialists", side, key), (0, 1))


def _counters(model: Tabulation, role: Role, side: str) -> Iterator[Feature]:
    """Those that last, and that one of the sides can raise. Counters at sites are also summed."""
    scenario, slot, tables = model.scenario, model.slot, model.tables
    yield _one(f"{side} blockade", slot("counters", side, BLOCKADE), range(3))
    yield _one(f"{side} offer", slot("counters", side, CEASEFIRE_OFFER), (0, 1))
    yield _one(f"{side} bid", slot("counters", side, THIS_WEEK + "bid"), range(4))
    raised = {
        each.slot for each in tables.changes if max(tables.numbers[each.first], each.plus) > 0
    }
    summed = defaultdict[str, list[tuple[int, int]]](list)
    for (kind, whose, key), number in list(slot.known.items()):
        if (kind, whose) == ("counters", side) and number in raised:
            counter, _, about = key.partition(":")
            name, rule = (
                role("counters", counter) or role("veterans", counter),
                scenario.counter_rule(key),
            )
            if name and rule.fade < rule.cap:
                yield _one(f"{side} {name} {role('sites', about)}", number, _COUNT)
            if about and (used := role("actions", counter) or (rule.fade < rule.cap and name)):
                summed[used].append((number, 1))
    for name, terms in summed.items():
        yield Feature(f"{side} used {name}", tuple(terms), (0, 2, 4, 6, 8, 12))
    for row in rows.part(tables.orders, tables.sides[SIDES.index(side)].orders):
        if row.unlocks and row.action != tables.orders[row.number - 1].action:
            name = role("actions", model.orders[row.number][1].action)
            yield _one(f"{side} unlocked {name}", row.unlocks, (0, 1))


def _abroad(model: Tabulation, role: Role, side: str) -> Iterator[Feature]:
    scenario, slot, rules = model.scenario, model.slot, model.scenario.rules
    for actor in scenario.actors:
        name = f"{side} relations {role('actors', actor)}"
        yield _one(name, slot("relations", side, actor), range(11))
    for arena in scenario.lookups.arenas:
        name = role("actors", arena)
        own, rival = (slot("influence", each, arena) for each in (side, ENEMY[side]))
        yield _one(f"{side} influence {name}", own, range(-5, 4), rules.control_influence)
        knots = tuple(range(rules.control_lead - 2, rules.control_lead + 3))
        yield Feature(f"{side} lead {name}", ((own, 1), (rival, -1)), knots)
