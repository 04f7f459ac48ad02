"""The judge that needs no training: it reads from the tables how much work each path has left.

Work is counted in resources. It is the path's gap at the price of its best order, less what the
side has laid by for that order: stock, buildings, specialists and counters.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from conflict_tui.conflict2026.ai.judges.features import in_hand, spare
from conflict_tui.conflict2026.ai.judges.gauges import FINE, Feature, FoldedJudge, Gauges, Terms
from conflict_tui.conflict2026.model.orders import chance_of
from conflict_tui.conflict2026.model.tabulation import Tabulation, every_change
from conflict_tui.conflict2026.rules.effects import Key
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.tables import (
    BUDGET,
    SIDES,
    Action,
    Condition,
    VictoryPath,
)
from conflict_tui.conflict2026.rules.triggers import clauses_at
from conflict_tui.conflict2026.rules.victory import condition_key, full_gap

Curve = tuple[Terms, Sequence[float], Sequence[float]]
"""A sum of slots, some values of it, and the work that is left at each."""

_UNIT = 64
_CLOSED = 40
_OTHER_PATHS = 0.1
"""The weight of a side's mean path, beside its nearest."""
_SURENESS = 0.6
_USUAL_COUNT, _WEEKS_OF_DRAIN = 2, 5
_SAVED, _MONEY, _SPARE = 0.9, 0.5, 0.1
"""The work saved by a unit of stock that the best order uses, of Budget, and of any other."""
_WEEKS_TO_SAVE, _SHORTAGE, _OUTPUT = 1.6, 8.0, 0.6
"""Output should pay for the best order in so many weeks. Each unit short of that adds work."""
_ARENA = 0.5


def estimate(model: Tabulation) -> FoldedJudge:
    paths = list(model.scenario.paths.items())
    features, weights = [], []
    for column, (key, path) in enumerate(paths):
        for terms, knots, work in _curves(model, key, path):
            features.append(Feature("", terms, tuple(knots)))
            weights.append(np.zeros((len(knots), len(paths)), np.int32))
            weights[-1][:, column] = np.rint((np.array(work) - min(work)) * _UNIT)
    columns = [[n for n, (_, path) in enumerate(paths) if path.side == side] for side in SIDES]

    def head(layers: NDArray[np.float32], _: NDArray[np.intc]) -> NDArray[np.float64]:
        israel, iran = (
            (own.min(axis=1) + _OTHER_PATHS * own.sum(axis=1) / own.shape[1]) / (_UNIT * FINE)
            for own in (layers[:, each].astype(np.float64) for each in columns)
        )
        return np.asarray(_SURENESS * (iran - israel) / np.sqrt(israel + iran + 1))

    return FoldedJudge(Gauges(features), weights, np.zeros(len(paths)), head)


def _line(slot: int, top: float, saving: float) -> Curve:
    return ((slot, 1),), (0, top), (0, -saving * top)


def _curves(model: Tabulation, key: str, path: VictoryPath) -> Iterator[Curve]:
    scenario, slot, side = model.scenario, model.slot, path.side
    yield _line(slot("closed", "", key), 1, -_CLOSED)
    yield _line(slot("streak", "", key), path.checks, 4)
    engines, arena_worth = [], 0.0
    for condition in path.conditions:
        read, gap = condition_key(path, condition), full_gap(scenario, path, condition)
        stored = _stored_points(model, read, condition)
        price, action = _best_order(model, side, read, condition, stored)
        engines.append((price * gap, action))
        goal, terms = -condition.way * condition.goal, ((slot(*read), -condition.way),)
        yield terms, (goal - 10, goal, goal + 100), (0, 3 * price, 103 * price)
        for (kind, whose, what), points in stored.items():
            if kind == "arenas":
                arena_worth = points * price
            elif kind == "counters" and (rule := scenario.counter_rule(what)).fade < rule.cap:
                yield _line(slot(kind, whose, what), min(rule.cap, 20), points * price)
    yield from _means(model, side, max(engines, key=lambda each: each[0])[1])
    for index in scenario.indexes:
        yield _line(slot("indexes", side, index), 100, 0.04)
    for veteran in scenario.veterans:
        yield _line(slot("specialists", side, veteran), 1, 3)
    for name, actor in scenario.actors.items():
        if actor.arena:
            worth = arena_worth + _ARENA * (1 + 2 * sum(actor.arena.income.values()))
            least = max(2, scenario.rules.control_influence)
            own = ((slot("influence", side, name), 1),)
            yield own, (0, least - 1, least), (0, -0.6 * worth, -worth)


def _stored_points(
    model: Tabulation, read: Key, condition: Condition
) -> dict[tuple[str, ...], float]:
    """For each number that some amount reads, how far one more of it will move the condition."""
    weekly = clauses_at(model.scenario, "week") + clauses_at(model.scenario, "week_end")
    uses = {e: 0.7 for outcome in model.consequences for e in outcome.success if e.per}
    uses |= {e: 1 if c.gates else _WEEKS_OF_DRAIN for c in weekly for e in c.adjustments}
    points: dict[tuple[str, ...], float] = {}
    for each, times in uses.items():
        if each.per and each.key == read:
            measure, kind, whose, keys, tallies = each.per
            share = 0.4 if tallies and kind == "counters" else 1 / measure.each
            for what in keys:
                points[kind, whose, what] = condition.way * each.plus * times * share
    return points


def _best_order(
    model: Tabulation,
    side: str,
    read: Key,
    condition: Condition,
    stored: dict[tuple[str, ...], float],
) -> tuple[float, Action | None]:
    """The fewest resources for a point, with an action point as one, and the action at that price.

    A package is taken for the best wherever it helps, since small orders soon run out of targets.
    """
    board, offers = model.slot.flatten(set_up(model.scenario)), []
    for row, outcome in zip(model.tables.orders, model.consequences, strict=True):
        if outcome.side == side and not row.at_city:
            points = (
                sum(
                    condition.way * (each.mean + _USUAL_COUNT * each.plus)
                    if each.key == read
                    else max(0, stored.get(each.key, 0) * each.mean)
                    for each in every_change(outcome)
                )
                * chance_of(model.tables, board, row)
                / 100
            )
            if points > 0:
                price = (sum(outcome.action.cost.values()) + 1) / points
                offers.append((not row.is_package, min(price, 3), row.number))
    if not offers:
        return 3, None
    _, price, number = min(offers)
    return price, model.consequences[number].action


def _means(model: Tabulation, side: str, action: Action | None) -> Iterator[Curve]:
    """Stock, buildings and specialists, each worth more if the action needs it."""
    scenario, slot, cost = model.scenario, model.slot, action.cost if action else {}
    needed, output = Counter(action.needs.buildings if action else {}), Counter[str]()
    for _ in scenario.buildings:
        for key in list(needed):
            needed |= Counter(scenario.buildings[key].needs)
    buildings = {key: scenario.buildings[key] for key in scenario.lookups.buildings[side]}
    for resource in scenario.resources:
        used, rest = max(2, cost.get(resource, 0)), _MONEY if resource == BUDGET else _SPARE
        first = _SAVED if resource in cost and resource != BUDGET else rest
        saved = np.cumsum([0, first * used, (3 * first + rest) / 4 * used, rest * 2])
        yield in_hand(model, side, resource), (0, used, 2 * used, 2 * used + 4), (-saved).tolist()
        makers = {
            key: b.produces[resource] for key, b in buildings.items() if resource in b.produces
        }
        wanted = 1 if resource == BUDGET else cost.get(resource, 0) / _WEEKS_TO_SAVE
        short = [max(0, wanted - made) for made in range(8)]
        work = [
            _SHORTAGE * n * (0.5 + n / (wanted + 1)) - _OUTPUT * made
            for made, n in enumerate(short)
        ]
        yield tuple((slot("buildings", side, key), n) for key, n in makers.items()), range(8), work
        for key in makers:
            kind = buildings[key].staff[0]
            output[kind] = max(output[kind], 1 + round(_SHORTAGE * min(1, wanted) / 3))
    for key, level in needed.items():
        if level and key in buildings:
            yield _line(slot("buildings", side, key), level, 3 + sum(buildings[key].cost.values()))
    for kind in scenario.specialists:
        waiting = 3 if action and action.needs.specialist == kind else 0.3
        yield (
            spare(model, side, kind),
            (-2, -1, 0, 1),
            (3 * output[kind], output[kind], 0, -waiting),
        )
