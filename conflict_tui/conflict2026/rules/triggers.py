"""Which triggers watch a moment of the week or an order, and what each would do."""

from functools import lru_cache
from typing import NamedTuple

from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import Adjustment, all_adjustments, applicable
from conflict_tui.conflict2026.rules.measures import Probe, present, probe
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import (
    ENEMY,
    SIDES,
    THIS_WEEK,
    Measure,
    OrderFilter,
    Trigger,
    When,
)


class Boost(NamedTuple):
    amount: int
    plus: int
    per: Probe | None


class Clause(NamedTuple):
    """A trigger in one side's hands. It runs if every gate counts 1 or more."""

    gates: tuple[Probe, ...]
    adjustments: tuple[Adjustment, ...]
    boosts: tuple[Boost, ...] = ()
    trait: str = ""


def matches(scenario: Scenario, wanted: OrderFilter, actor: str, order: Order) -> bool:
    if wanted.actions and order.action not in wanted.actions:
        return False
    site = scenario.sites.get(order.target or "")
    sorts, categories, escalation = _marks(scenario, actor, order.action)
    return (
        wanted.sort in sorts
        and (not wanted.categories or not categories.isdisjoint(wanted.categories))
        and (not wanted.site_kinds or (site is not None and site.kind in wanted.site_kinds))
        and (not wanted.targets or (site.owner if site else order.target) in wanted.targets)
        and (not wanted.escalation or escalation >= wanted.escalation)
    )


@lru_cache(maxsize=64)
def _marks(scenario: Scenario, actor: str, key: str) -> tuple[set[str], set[str], int]:
    """An action's sorts, its categories and its escalation."""
    action = scenario.action_of(actor, key)
    sorts = {
        "any": True,
        "package": key in scenario.lookups.packages.get(actor, ()),
        "strike": action.strikes,
        "attack": action.attacks,
        "repair": action.repairs,
    }
    categories: set[str] = {action.category}
    if action.category == "strategic" and action.risk_kind == "military" and action.risk:
        categories.add("military")  # A raid or a barrage is no less military for being large.
    return {sort for sort, is_one in sorts.items() if is_one}, categories, action.escalation


def at_city(scenario: Scenario, order: Order) -> bool:
    site = scenario.sites.get(order.target or "")
    return site is not None and scenario.site_kinds[site.kind].populated


@lru_cache(maxsize=64)
def clauses_at(
    scenario: Scenario, when: When, sides: tuple[str, ...] = SIDES
) -> tuple[Clause, ...]:
    """Those that run when a week begins or ends, or a bid is won or lost."""
    return tuple(
        clause
        for trait, trigger in scenario.lookups.triggers
        if trigger.when == when
        for side in sides
        for clause in _clause(scenario, trait, trigger, side, None)
    )


def clauses_on(scenario: Scenario, when: When, actor: str, side: str, order: Order) -> list[Clause]:
    """Those that an order sets off, on either side. One against a city sets off none."""
    if at_city(scenario, order):
        return []
    own, other = ("self", "enemy") if actor == side else ("ally", "enemy_ally")
    watchers = {own: side, other: ENEMY[side]}
    return [
        clause
        for trait, trigger in scenario.lookups.triggers
        if trigger.when == when and trigger.by in watchers
        if matches(scenario, trigger, actor, order)
        for clause in _clause(scenario, trait, trigger, watchers[trigger.by], order.target)
    ]


def _clause(
    scenario: Scenario, key: str, trigger: Trigger, side: str, target: str | None
) -> list[Clause]:
    if side not in (scenario.traits.get(key) or scenario.veterans[key]).sides:
        return []
    measures = list(trigger.only_if)
    if trigger.week:
        measures += [
            Measure("week", over=trigger.week - 1),
            Measure("week", under=trigger.week + 1),
        ]
    gates = [present("specialists", side, key)] if key in scenario.veterans else []
    gates += [probe(scenario, measure, side, target) for measure in measures]
    changes = all_adjustments(scenario, trigger.effects, side, target)
    boosts = [
        Boost(each.amount, each.plus, probe(scenario, each.per, side, target) if each.per else None)
        for each in applicable(scenario, trigger.effects, target)
        if each.do == "boost"
    ]
    return [Clause(tuple(gates), tuple(a._replace(trait=key) for a in changes), tuple(boosts), key)]


def tally(scenario: Scenario, side: str, reading: str, amount: int = 1) -> list[Adjustment]:
    """Notes what a side has done this week, if any measure asks."""
    if reading not in scenario.lookups.measured:
        return []
    return [Adjustment("counters", side, THIS_WEEK + reading, (amount,))]
