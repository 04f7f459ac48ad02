"""What the network sees of a board.

A feature is a weighted sum of slots, read off against a row of knots. The network has weights for
each knot, and between two knots it blends them. Knots are placed by the scenario's own prices and
goals, so one network serves a scenario under any deal.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from conflict_tui.conflict2026.ai.expert.kernel import rows
from conflict_tui.conflict2026.ai.expert.kernel.rules import chance_of
from conflict_tui.conflict2026.ai.expert.tabulation import Tabulation
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.state import BLOCKADE, CEASEFIRE_OFFER, IDLE
from conflict_tui.conflict2026.rules.tables import ECONOMY, ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import condition_key

Terms = tuple[tuple[int, int], ...]
"""Slots, each with its weight. A figure of the scenario itself has none."""

_INDEX = (0, 10, 20, 30, 40, 52, 64, 76, 88, 94, 100)
_STOCK = (0, 1, 2, 3, 4, 5, 6, 7, 9, 12, 18)
_GAP = (-10, -4, 0, 1, 3, 6, 10, 15, 20, 26, 33, 41, 50, 60, 72, 85, 100, 120)
_BLOWS = (0, 0.5, 1, 1.5, 2, 3, 4, 6)
_FAR = 1000
"""Added to the gap of a path that training has closed."""


class Feature(NamedTuple):
    name: str
    terms: Terms
    knots: tuple[float, ...]


def features_of(made: Tabulation) -> list[Feature]:
    listed = [*_war(made), *_paths(made), *_packages(made)]
    for side in SIDES:
        listed += [*_nation(made, side), *_abroad(made, side)]
    return listed


def _one(name: str, slot: int, knots: Iterable[float], origin: float = 0) -> Feature:
    return Feature(name, ((slot, 1),), tuple(origin + knot for knot in knots))


def _figure(name: str, figure: float, knots: Sequence[float]) -> Feature:
    return Feature(name, (), tuple(knot - figure for knot in knots))


def _war(made: Tabulation) -> Iterator[Feature]:
    scenario, slot = made.scenario, made.slot
    yield _one("resolved", rows.RESOLVED, (0, 1))
    yield _one("initiative", rows.INITIATIVE, (0, 1))
    yield _one("tie winner", rows.TIE_WINNER, (0, 1))
    yield _one("week", rows.WEEK, (1, 2, 3, 5, 8, 12, 17, 24))
    yield _one("escalation", rows.ESCALATION, range(0, 201, 40))
    for key, band in scenario.bands.items():
        if band.starts_at:
            yield _one(f"band {key}", rows.ESCALATION, (-20, -8, -1, 0), band.starts_at)
    offers = tuple((slot("status", side, CEASEFIRE_OFFER), 1) for side in SIDES)
    yield Feature("both offer", offers, (1, 2))
    for actor in scenario.actors:
        yield _one(f"named {actor}", slot("named", "", actor), (0, 1))
    yield _figure("base income", scenario.rules.base_income, range(6))
    yield _figure("activation", scenario.rules.activation, range(0, 76, 15))


def _paths(made: Tabulation) -> Iterator[Feature]:
    slot, own = made.slot, made.consequences[: made.tables.sides[-1].orders.stop]
    for key, path in made.scenario.paths.items():
        closed = slot("closed", "", key)
        yield _one(f"{key} closed", closed, (0, 1))
        yield _one(f"{key} streak", slot("streak", "", key), (-2, -1), path.checks)
        for condition in path.conditions:
            name, read = f"{key} {condition.what}", condition_key(path, condition)
            way = -1 if condition.kind == "relations" else 1
            terms, goal = ((slot(*read), way), (closed, _FAR)), way * condition.goal
            yield Feature(f"{name} gap", terms, tuple(goal + gap for gap in _GAP))
            blow = max(
                (-way * each.mean for order in own for each in order.success if each.key == read),
                default=1,
            )
            yield Feature(f"{name} blows", terms, tuple(goal + n * max(1, blow) for n in _BLOWS))


def _packages(made: Tabulation) -> Iterator[Feature]:
    slot, t, seen = made.slot, made.tables, set()
    start = slot.flatten(set_up(made.scenario))
    for (side, order), row, outcome in zip(made.orders, t.orders, made.consequences, strict=True):
        name, cost = f"{side} {order.action}", outcome.action.cost
        if row.is_package and name not in seen:
            seen.add(name)
            yield _figure(f"{name} damage", outcome.mean_damage, range(0, 61, 6))
            yield _figure(f"{name} chance", chance_of(t, start, row), range(15, 96, 10))
            yield _figure(f"{name} price", sum(cost.values()), range(5, 20, 2))
            for resource, amount in cost.items():
                terms = tuple((slot(kind, side, resource), 1) for kind in ("stock", "coming"))
                yield Feature(f"{name} {resource}", terms, tuple(range(amount - 3, amount + 4)))


def _nation(made: Tabulation, side: str) -> Iterator[Feature]:
    scenario, slot = made.scenario, made.slot
    buildings = {key: scenario.buildings[key] for key in scenario.lookups.buildings[side]}
    levels = {key: slot("buildings", side, key) for key in buildings}
    for index in scenario.indexes:
        yield _one(f"{side} index {index}", slot("indexes", side, index), _INDEX)
    step = scenario.rules.economy_per_budget
    for count in (1, 2):
        yield _one(f"{side} tax {count}", slot("indexes", side, ECONOMY), (-1, 0), count * step)
    for resource in scenario.resources:
        terms = tuple((slot(kind, side, resource), 1) for kind in ("stock", "coming"))
        yield Feature(f"{side} stock {resource}", terms, _STOCK)
        output = {levels[key]: each.produces.get(resource, 0) for key, each in buildings.items()}
        terms = tuple((level, amount) for level, amount in output.items() if amount)
        yield Feature(f"{side} capacity {resource}", terms, (0, 1, 2, 3, 4, 6, 9))
    for key in buildings:
        yield _one(f"{side} level {key}", levels[key], range(4))
        yield _one(f"{side} idle {key}", slot("status", side, IDLE + key), (0, 1))
    for kind in scenario.specialists:
        owned = slot("specialists", side, kind)
        yield _one(f"{side} has {kind}", owned, range(6))
        posts = [(levels[key], -1) for key, each in buildings.items() if each.staff[:1] == (kind,)]
        yield Feature(f"{side} spare {kind}", ((owned, 1), *posts), tuple(range(-3, 3)))
    yield _one(f"{side} blockade", slot("status", side, BLOCKADE), range(3))
    yield _one(f"{side} offer", slot("status", side, CEASEFIRE_OFFER), (0, 1))


def _abroad(made: Tabulation, side: str) -> Iterator[Feature]:
    scenario, slot, rules = made.scenario, made.slot, made.scenario.rules
    for actor in scenario.actors:
        yield _one(f"{side} relations {actor}", slot("relations", side, actor), range(11))
    for arena in scenario.lookups.arenas:
        own, rival = (slot("influence", each, arena) for each in (side, ENEMY[side]))
        yield _one(f"{side} influence {arena}", own, range(-5, 2), rules.control_influence)
        knots = tuple(range(rules.control_lead - 2, rules.control_lead + 3))
        yield Feature(f"{side} lead {arena}", ((own, 1), (rival, -1)), knots)
    for key in scenario.lookups.actions[side]:
        action = scenario.actions[key]
        if action.limit == "once_per_target":
            spent = [n for (_, whose, what), n in slot.known.items() if whose == side
                     and what.startswith(f"{key}:")]  # fmt: skip
            yield Feature(f"{side} used {key}", tuple((n, 1) for n in spent), (0, 2, 4, 6, 8, 12))
        for effect in action.on_success:
            if effect.do == "unlock":
                yield _one(f"{side} {key} {effect.what}", slot("status", side, effect.what), (0, 1))
