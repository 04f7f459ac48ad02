"""Checks that each action's effects fit one another, its target and the scenario."""

import re
from collections.abc import Collection, Iterator

from conflict_tui.conflict2026.rules.lookups import RULES_COUNTERS, effect_lists
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import CEASEFIRE_OFFER, ORDER_MOMENTS, Action, Effect
from conflict_tui.conflict2026.scenarios.trait_checks import counters_in, measure_problems
from conflict_tui.storage.files.problems import MISSING, Key, Problem, hint, quoted

Problems = Iterator[Problem]

MAX_EFFECTS = 50
_NAMES = {
    "damage": ("indexes", "actors"),
    "index": ("indexes",),
    "resource": ("resources",),
    "relations": ("actors",),
    "influence": ("actors",),
    "strength": ("actors",),
    "build": ("buildings",),
    "idle": ("buildings",),
}
"""The tables in which an effect's `what` is found."""
_HIT, _ORDER = "hit", "order"
"""In place of a kind of target, for a trigger that watches a hit, or an order otherwise."""
_AT_ACTORS = ("actor", "actor_or_enemy", _HIT, _ORDER)
_FALLS_BACK_ON = {
    "relations": _AT_ACTORS,
    "influence": _AT_ACTORS,
    "strength": _AT_ACTORS,
    "build": ("building",),
}
"""The kinds of target that stand in for a `what` that is left out."""
_WITHOUT_AMOUNT = ("build", "offer_ceasefire", "unlock")


def action_problems(scenario: Scenario) -> Problems:
    actions = [
        ((table, name), action)
        for table in ("actions", "side_actions")
        for name, action in getattr(scenario, table).items()
    ]
    lists = list(effect_lists(scenario))
    for key, effects in lists:
        if len(effects) > MAX_EFFECTS:
            yield Problem(key, f"has more than {MAX_EFFECTS} effects, which is the limit")
            continue
        for place, effect in enumerate(effects):
            yield from _effect(scenario, effect, _target_for(scenario, key), (*key, place))
    granted = [effect.what for _, effects in lists for effect in effects if effect.do == "unlock"]
    for key, action in actions:
        yield from _action(scenario, action, granted, key)


def _target_for(scenario: Scenario, key: Key) -> str:
    """The kind of target that the effects in one list have."""
    table = str(key[0])
    if table in ("actions", "side_actions"):
        return str(getattr(scenario, table)[key[1]].target)
    if table in ("traits", "veterans"):
        when = getattr(scenario, table)[key[1]].triggers[key[3]].when
        return _HIT if when == "hit" else _ORDER if when in ORDER_MOMENTS else "none"
    return {"sites": "site", "requests": "actor"}.get(table, "none")


def _action(scenario: Scenario, action: Action, granted: Collection[str], key: Key) -> Problems:
    needs = action.needs
    for name in ("only_if", "unless"):
        for place, measure in enumerate(getattr(needs, name)):
            yield from measure_problems(scenario, measure, (*key, "needs", name, place))
    if action.site_kinds and action.target not in ("site", "own_site"):
        yield Problem((*key, "site_kinds"), 'needs target = "site" or "own_site"')
    if needs.unlock and needs.unlock not in granted:
        cause = f"no effect unlocks {quoted(needs.unlock)}{hint(needs.unlock, granted)}"
        yield Problem((*key, "needs", "unlock"), cause)
    if needs.arena in scenario.actors and scenario.actors[needs.arena].arena is None:
        yield Problem((*key, "needs", "arena"), f"{quoted(needs.arena)} has no arena")
    for name, level in needs.buildings.items():
        if name in scenario.buildings and level > (highest := scenario.buildings[name].max_level):
            cause = f"can never be met: its max_level is {highest}"
            yield Problem((*key, "needs", "buildings", name), cause)
    if action.contest and action.chance:
        yield Problem((*key, "chance"), "cannot be given together with a contest")
    if action.aim == "least_supported" and not action.aim_index:
        yield Problem((*key, "aim_index"), f'{MISSING}, and "least_supported" needs it')
    if key[0] == "actions" and action.points > scenario.rules.action_points:
        yield Problem((*key, "points"), "is more than the rules' action_points for a whole week")


def _effect(scenario: Scenario, effect: Effect, target: str, key: Key) -> Problems:
    do = effect.do
    if do in ("damage", "strike") and key[-2] != "on_success":
        yield Problem((*key, "do"), f'"{do}" belongs in on_success; "index" is a fixed change')
    elif do == "strike" and target != "site":
        yield Problem((*key, "do"), '"strike" needs an action with target = "site"')
    elif do == "boost" and target != _HIT:
        yield Problem((*key, "do"), '"boost" belongs in a trigger with when = "hit"')
    if bool(effect.plus) != bool(effect.per):
        given, absent = ("plus", "per") if effect.plus else ("per", "plus")
        yield Problem((*key, absent), f"{MISSING}, and {given} needs it")
    elif effect.per and (do in _WITHOUT_AMOUNT or effect.what == "arenas"):
        yield Problem((*key, "per"), "has no meaning for this effect")
    elif effect.per:
        yield from measure_problems(scenario, effect.per, (*key, "per"))
    if do in ("damage", "strike", "blockade", "idle") and effect.amount < 1:
        yield Problem((*key, "amount"), f'must be at least 1 for "{do}"')
    elif do in _WITHOUT_AMOUNT and effect.amount:
        yield Problem((*key, "amount"), f'has no meaning for "{do}"')
    if effect.fixed and do not in ("damage", "strike"):
        yield Problem((*key, "fixed"), f'has no meaning for "{do}", which is fixed already')
    if cause := _fault_in_what(scenario, effect, target):
        yield Problem((*key, "what"), cause)


def _fault_in_what(scenario: Scenario, effect: Effect, target: str) -> str:
    do, what = effect.do, effect.what
    if do == "unlock":
        if what in (*RULES_COUNTERS, CEASEFIRE_OFFER, *counters_in(scenario)):
            return f"the rules keep {quoted(what)} for themselves"
        return "" if re.fullmatch(r"[a-z][a-z0-9_]*", what) else "must be an id for the unlock"
    if do == "counter" and what not in (counters := counters_in(scenario)):
        return f"{quoted(what)} is not in counters{hint(what, counters)}"
    if do == "counter" or (do, what) == ("influence", "arenas"):
        return ""
    if do not in _NAMES:
        return f'has no meaning for "{do}"' if what else ""
    tables = " or ".join(_NAMES[do])
    if not what:
        stands_in = target in _FALLS_BACK_ON.get(do, ())
        return "" if stands_in else f'{MISSING}: here "{do}" needs an id from {tables}'
    if not any(what in getattr(scenario, table) for table in _NAMES[do]):
        known = [name for table in _NAMES[do] for name in getattr(scenario, table)]
        return f"{quoted(what)} is not in {tables}{hint(what, known)}"
    if do == "influence" and scenario.actors[what].arena is None:
        return f"{quoted(what)} has no arena"
    return ""
