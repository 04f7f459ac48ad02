"""Checks a scenario's counters, measures and triggers."""

from collections.abc import Iterator, Mapping

from attrs import fields

from conflict_tui.conflict2026.rules.lookups import RULES_COUNTERS
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import (
    BLOCKADE,
    CEASEFIRE_OFFER,
    ORDER_MOMENTS,
    READINGS,
    CounterRule,
    Measure,
    OrderFilter,
)
from conflict_tui.storage.files.problems import Key, Problem, hint, quoted

MAX_TRIGGERS = 12
_WATCHING = fields(OrderFilter)


def counters_in(scenario: Scenario) -> Mapping[str, CounterRule]:
    traits = {**scenario.traits, **scenario.veterans}
    return {**scenario.counters, **{key: t.counter for key, t in traits.items() if t.counter}}


def measure_problems(scenario: Scenario, measure: Measure, key: Key) -> Iterator[Problem]:
    counters, what = counters_in(scenario), measure.what
    tables = (scenario.indexes, scenario.resources, scenario.buildings, scenario.actors)
    known = [*counters, BLOCKADE, CEASEFIRE_OFFER, *READINGS, *scenario.actions]
    known += [name for table in tables for name in table]
    if what not in known:
        yield Problem((*key, "what"), f"{quoted(what)} is nothing to count{hint(what, known)}")
    elif measure.at in scenario.sites and what != "condition":
        kinds = counters[what].site_kinds if what in counters else ()
        if scenario.sites[measure.at].kind not in kinds:
            yield Problem((*key, "at"), f"{quoted(what)} is not kept at {quoted(measure.at)}")
    if measure.over and measure.under:
        yield Problem((*key, "under"), "cannot be given together with over")


def trait_problems(scenario: Scenario) -> Iterator[Problem]:
    for name, counter in counters_in(scenario).items():
        table = next(t for t in ("counters", "traits", "veterans") if name in getattr(scenario, t))
        if name in (*RULES_COUNTERS, CEASEFIRE_OFFER, *READINGS):
            yield Problem((table, name), f"the rules keep {quoted(name)} for themselves")
        kinds = [scenario.site_kinds.get(kind) for kind in counter.site_kinds]
        if any(kind and kind.populated for kind in kinds):
            yield Problem((table, name), "nothing is counted at a place where people live")
    for table in ("traits", "veterans"):
        for name, trait in getattr(scenario, table).items():
            if not 0 < len(trait.triggers) <= MAX_TRIGGERS:
                yield Problem((table, name, "triggers"), f"needs from 1 to {MAX_TRIGGERS} triggers")
            for place, trigger in enumerate(trait.triggers):
                key = (table, name, "triggers", place)
                for number, measure in enumerate(trigger.only_if):
                    yield from measure_problems(scenario, measure, (*key, "only_if", number))
                watching = [f.name for f in _WATCHING if getattr(trigger, f.name) != f.default]
                watching += ["by"] if trigger.by != "self" else []
                if watching and trigger.when not in ORDER_MOMENTS:
                    cause = f'is about an order, and when = "{trigger.when}" watches none'
                    yield Problem((*key, watching[0]), cause)
