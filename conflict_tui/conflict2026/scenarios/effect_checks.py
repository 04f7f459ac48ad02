"""Checks the scenario language: effects, measures, counters and triggers."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import fields

from conflict_tui.conflict2026.rules import tables as t
from conflict_tui.conflict2026.rules.lookups import RULES_COUNTERS
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.storage.files.problems import MISSING, Faults, hint, quoted, under

MAX_EFFECTS, MAX_TRIGGERS = 50, 12
AT_LEAST_ONE = ("damage", "strike", "blockade", "idle")
"""The effects whose amount is 1 or more."""

_NAMES = {
    "damage": ("indexes", "actors"),
    "index": ("indexes",),
    "resource": ("resources",),
    **dict.fromkeys(("relations", "influence", "strength"), ("actors",)),
    **dict.fromkeys(("build", "idle"), ("buildings",)),
}
"""The tables in which an effect's `what` is found."""
_HIT, _ORDER = "hit", "order"
"""In place of a kind of target, for a trigger that watches a hit, or an order otherwise."""
_STAND_INS = {"actors": ("actor", "actor_or_enemy", _HIT, _ORDER), "buildings": ("building",)}
"""The kinds of target that stand in for a `what` that is left out."""
_WITHOUT_AMOUNT = ("build", "offer_ceasefire", "unlock")
_KEPT = (*RULES_COUNTERS, t.CEASEFIRE_OFFER)


def effect_faults(scenario: Scenario, holder: Any, target: str, *lists: str) -> Faults:
    """Of the holder's lists with these names, whose effects have that kind of target."""
    for name in lists:
        if len(effects := getattr(holder, name)) > MAX_EFFECTS:
            yield name, f"has more than {MAX_EFFECTS} effects, which is the limit"
            continue
        for place, effect in enumerate(effects):
            yield from under((name, place), _effect(scenario, effect, target, name))


def measure_faults(scenario: Scenario, holder: Any, *lists: str) -> Faults:
    for name in lists:
        for place, measure in enumerate(getattr(holder, name)):
            yield from under((name, place), _measure(scenario, measure))


def counter_faults(scenario: Scenario, name: str, counter: t.CounterRule) -> Faults:
    if name in (*_KEPT, *t.READINGS):
        yield (f"the rules keep {quoted(name)} for themselves",)
    if any(kind.populated for kind in known(scenario.site_kinds, counter.site_kinds)):
        yield ("nothing is counted at a place where people live",)


def trait_faults(scenario: Scenario, name: str, trait: t.Trait) -> Faults:
    if trait.counter:
        yield from counter_faults(scenario, name, trait.counter)
    if not 0 < len(trait.triggers) <= MAX_TRIGGERS:
        yield "triggers", f"needs from 1 to {MAX_TRIGGERS} triggers"
    for place, trigger in enumerate(trait.triggers):
        yield from under(("triggers", place), _trigger(scenario, trigger))


def narrowed_by(orders: t.OrderFilter) -> list[str]:
    return [f.name for f in fields(t.OrderFilter) if getattr(orders, f.name) != f.default]


def known(table: Mapping[str, Any], names: Iterable[str]) -> Iterator[Any]:
    """The entries that there are. A wrong id has been reported already."""
    return (table[name] for name in names if name in table)


def _counters(scenario: Scenario) -> Mapping[str, t.CounterRule]:
    traits = {**scenario.traits, **scenario.veterans}.items()
    return {**scenario.counters, **{key: each.counter for key, each in traits if each.counter}}


def _trigger(scenario: Scenario, trigger: t.Trigger) -> Faults:
    target = _HIT if trigger.when == "hit" else _ORDER
    if trigger.when not in t.ORDER_MOMENTS:
        target, watching = "none", narrowed_by(trigger)
        if watching or trigger.by != "self":
            cause = f'is about an order, and when = "{trigger.when}" watches none'
            yield (*watching, "by")[0], cause
    yield from measure_faults(scenario, trigger, "only_if")
    yield from effect_faults(scenario, trigger, target, "effects")


def _measure(scenario: Scenario, measure: t.Measure) -> Faults:
    counters, what = _counters(scenario), measure.what
    countable = [*counters, t.BLOCKADE, t.CEASEFIRE_OFFER, *t.READINGS, *scenario.actions]
    countable += [*scenario.indexes, *scenario.resources, *scenario.buildings, *scenario.actors]
    if what not in countable:
        yield "what", f"{quoted(what)} is nothing to count{hint(what, countable)}"
    elif measure.at in scenario.sites and what != "condition":
        kinds = counters[what].site_kinds if what in counters else ()
        if scenario.sites[measure.at].kind not in kinds:
            yield "at", f"{quoted(what)} is not kept at {quoted(measure.at)}"
    if measure.over and measure.under:
        yield "under", "cannot be given together with over"


def _effect(scenario: Scenario, effect: t.Effect, target: str, within: str) -> Faults:
    do = effect.do
    if do in ("damage", "strike") and within != "on_success":
        yield "do", f'"{do}" belongs in on_success; "index" is a fixed change'
    elif do == "strike" and target != "site":
        yield "do", '"strike" needs an action with target = "site"'
    elif do == "boost" and target != _HIT:
        yield "do", '"boost" belongs in a trigger with when = "hit"'

    if bool(effect.plus) != bool(effect.per):
        given, absent = ("plus", "per") if effect.plus else ("per", "plus")
        yield absent, f"{MISSING}, and {given} needs it"
    elif effect.per and (do in _WITHOUT_AMOUNT or effect.what == "arenas"):
        yield "per", "has no meaning for this effect"
    elif effect.per:
        yield from under(("per",), _measure(scenario, effect.per))

    if do in AT_LEAST_ONE and effect.amount < 1:
        yield "amount", f'must be at least 1 for "{do}"'
    elif do in _WITHOUT_AMOUNT and effect.amount:
        yield "amount", f'has no meaning for "{do}"'
    if effect.fixed and do not in ("damage", "strike"):
        yield "fixed", f'has no meaning for "{do}", which is fixed already'
    if cause := _fault_in_what(scenario, do, effect.what, target):
        yield "what", cause


def _fault_in_what(scenario: Scenario, do: str, what: str, target: str) -> str:
    if do == "unlock":
        if what in (*_KEPT, *_counters(scenario)):
            return f"the rules keep {quoted(what)} for themselves"
        return "" if re.fullmatch(r"[a-z][a-z0-9_]*", what) else "must be an id for the unlock"
    if do == "counter" and what not in (counters := _counters(scenario)):
        return f"{quoted(what)} is not in counters{hint(what, counters)}"
    if do == "counter" or (do, what) == ("influence", "arenas"):
        return ""
    if do not in _NAMES:
        return f'has no meaning for "{do}"' if what else ""
    tables = " or ".join(_NAMES[do])
    if not what:
        stands_in = do != "idle" and target in _STAND_INS.get(tables, ())
        return "" if stands_in else f'{MISSING}: here "{do}" needs an id from {tables}'
    ids = [name for table in _NAMES[do] for name in getattr(scenario, table)]
    if what not in ids:
        return f"{quoted(what)} is not in {tables}{hint(what, ids)}"
    if do == "influence" and scenario.actors[what].arena is None:
        return f"{quoted(what)} has no arena"
    return ""
