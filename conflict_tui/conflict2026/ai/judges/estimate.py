"""The judge that needs no training: it reads from the tables how much work each path has left.

Work is counted in resources. It is the path's gap at the price of its best order, less the stock
and counters laid by for that order, and it takes longer for each building or specialist missing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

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

_UNIT, _CLOSED, _WHOLE_WAR = 64, 60, 60
_USUAL_COUNT, _WEEKS_OF_DRAIN = 2, 5


class Prices(NamedTuple):
    """What the estimate counts each thing for. All but the first two are work."""

    sureness: float = 0.4
    """The worth of a lead, for the work that both sides have left."""
    other_paths: float = 0.3
    """The weight of a side's mean path, beside its nearest."""
    saved: float = 0.9
    """A unit of stock for the best order, and then for the one after."""
    saved_next: float = 0.8
    money: float = 0.4
    spare: float = 0.35
    indexes: float = 0.1
    shortage: float = 7.0
    """For each unit of the best order's cost that a week's output does not cover."""
    output: float = 2.0
    revenue: float = 3.0
    prerequisite: float = 5.0
    unstaffed: float = 0.7
    in_reserve: float = 1.2
    arena: float = 1.5
    arena_income: float = 3.0
    veteran: float = 3.0


PRICES = Prices()


def estimate(model: Tabulation) -> FoldedJudge:
    """Each path has two columns: its work, and the means that it lacks, which multiply the work."""
    paths = list(model.scenario.paths.items())
    features, weights = [], []
    for number, (key, path) in enumerate(paths):
        curves, action = _work(model, key, path)
        for column, listed in enumerate((curves, _lacks(model, path.side, action))):
            for terms, knots, work in listed:
                features.append(Feature("", terms, tuple(knots)))
                weights.append(np.zeros((len(knots), 2 * len(paths)), np.int32))
                weights[-1][:, 2 * number + column] = np.rint((np.array(work) - min(work)) * _UNIT)
    sides = [[n for n, (_, path) in enumerate(paths) if path.side == side] for side in SIDES]

    def head(layers: NDArray[np.float32], _: NDArray[np.intc]) -> NDArray[np.float64]:
        sums = layers.astype(np.float64) / (_UNIT * FINE)
        left = np.rint(sums[:, ::2] * (_WHOLE_WAR + sums[:, 1::2]) * _UNIT)
        israel, iran = (
            left[:, own].min(axis=1) + PRICES.other_paths * left[:, own].sum(axis=1) / len(own)
            for own in sides
        )
        lead = (iran - israel) / np.sqrt((israel + iran + 1) * _WHOLE_WAR * _UNIT)
        return np.asarray(PRICES.sureness * lead)

    return FoldedJudge(Gauges(features), weights, np.zeros(2 * len(paths)), head)


def _line(slot: int, top: float, saving: float) -> Curve:
    return ((slot, 1),), (0, top), (0, -saving * top)


def _work(model: Tabulation, key: str, path: VictoryPath) -> tuple[list[Curve], Action | None]:
    """Also returns the action that has most of the work to do."""
    scenario, slot, side, engines = model.scenario, model.slot, path.side, []
    curves = [_line(slot("closed", "", key), 1, -_CLOSED), _line(slot("streak", "", key), 1, 4)]
    for condition in path.conditions:
        read, gap = condition_key(path, condition), full_gap(scenario, path, condition)
        stored = _stored_points(model, read, condition)
        price, action = _best_order(model, side, read, condition, stored)
        engines.append((price * gap, action))
        goal, terms = -condition.way * condition.goal, ((slot(*read), -condition.way),)
        curves.append((terms, (goal - 10, goal, goal + 100), (0, 3 * price, 103 * price)))
        for (kind, whose, what), points in stored.items():
            if kind == "arenas":
                least = max(1, scenario.rules.control_influence)
                curves.append(_line(slot("influence", whose, what), least, points * price / least))
            elif kind == "counters" and (rule := scenario.counter_rule(what)).fade < rule.cap:
                curves.append(_line(slot(kind, whose, what), min(rule.cap, 20), points * price))
    action = max(engines, key=lambda each: each[0])[1]
    for resource in scenario.resources:
        cost = action.cost.get(resource, 0) if action and resource != BUDGET else 0
        rest, used = PRICES.money if resource == BUDGET else PRICES.spare, cost or 3
        first, second = (PRICES.saved, PRICES.saved_next) if cost else (rest, rest)
        saved = np.cumsum([0, first * used, second * used, rest * 2])
        knots = (0, used, 2 * used, 2 * used + 4)
        curves.append((in_hand(model, side, resource), knots, (-saved).tolist()))
    return curves, action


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


def _lacks(model: Tabulation, side: str, action: Action | None) -> Iterator[Curve]:
    """Buildings, specialists, arenas and strength at home, above all what the action needs."""
    scenario, slot, cost = model.scenario, model.slot, action.cost if action else {}
    buildings = {key: scenario.buildings[key] for key in scenario.lookups.buildings[side]}
    needed = Counter(action.needs.buildings if action else {})
    for _ in buildings:
        for key in list(needed):
            needed |= Counter(scenario.buildings[key].needs)
    for key, level in needed.items():
        if level and key in buildings:
            yield _line(slot("buildings", side, key), level, PRICES.prerequisite)
    for resource in scenario.resources:
        wanted = 0 if resource == BUDGET else cost.get(resource, 0) + (resource in cost)
        each = PRICES.revenue if resource == BUDGET else PRICES.output
        made = range(max(4, wanted + 1))
        work = [PRICES.shortage * max(0, wanted - n) ** 2 / (wanted + 1) - each * n for n in made]
        makers = [
            (key, b.produces[resource]) for key, b in buildings.items() if resource in b.produces
        ]
        yield tuple((slot("buildings", side, key), n) for key, n in makers), made, work
    for kind in scenario.specialists:
        useful = any(b.staff[0] == kind and cost.keys() & b.produces for b in buildings.values())
        short = PRICES.unstaffed * (1 + useful)
        waiting = PRICES.in_reserve if action and action.needs.specialist == kind else 0.3
        yield spare(model, side, kind), (-3, -1, 0, 1), (4 * short, short, 0, -waiting)
    for index in scenario.indexes:
        yield _line(slot("indexes", side, index), 100, PRICES.indexes)
    for veteran in scenario.veterans:
        yield _line(slot("specialists", side, veteran), 1, PRICES.veteran)
    for name, actor in scenario.actors.items():
        if actor.arena:
            worth = PRICES.arena + PRICES.arena_income * sum(actor.arena.income.values())
            least = max(2, scenario.rules.control_influence)
            own = ((slot("influence", side, name), 1),)
            yield own, (0, least - 1, least), (0, -0.6 * worth, -worth)
