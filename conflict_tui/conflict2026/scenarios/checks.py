"""What a scenario must mean beyond its types. Whatever passes here, the game can play.

These run on a scenario that may hold stand-ins for bad values, so they look nothing up on trust.
"""

import re
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from attrs import fields

from conflict_tui.conflict2026.newspaper.phrase_checks import phrase_problems
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import BUDGET, ECONOMY, MAX_RELATIONS, SIDES, WORLD
from conflict_tui.conflict2026.scenarios.action_checks import action_problems
from conflict_tui.conflict2026.scenarios.trait_checks import measure_problems, trait_problems
from conflict_tui.storage.files.problems import MISSING, Key, Problem, hint, quoted

Problems = Iterator[Problem]

MAX_ENTRIES = {
    "sites": 2000,
    "indexes": 20,
    "resources": 20,
    "specialists": 20,
    "paths": 40,
    "circumstances": 100,
    "cabinets": 60,
}
MAX_OTHER_ENTRIES = 300
MAX_NAME = 120
_ID = re.compile(r"[a-z][a-z0-9_]{0,59}")
_NAMED_ALIKE = (
    "sides", "actors", "sites", "buildings", "indexes", "resources", "specialists", "actions",
    "counters", "traits", "veterans",
)  # fmt: skip
"""Events and orders name these by id alone, so no two may share one."""
_SHORT_TEXTS = ("name", "short", "label", "adjective", "leader", "capital", "phrase", "area")


def scenario_problems(scenario: Scenario) -> Problems:
    yield from _names(scenario, ())
    for check in (
        _entries,
        _essentials,
        _rules,
        _sides,
        _buildings,
        _actors,
        _paths,
        _sites,
        _bands,
        _requests,
        _script,
        trait_problems,
    ):
        yield from check(scenario)
    yield from action_problems(scenario)
    ids = {str(key[-1]): table for key, table in _tables(scenario)}
    for key, cause in phrase_problems(scenario.phrases, hint, ids):
        yield Problem(("phrases", *key), cause)


def _tables(scenario: Scenario) -> Iterator[tuple[Key, Mapping[str, Any]]]:
    for field in fields(Scenario):
        if isinstance(table := getattr(scenario, field.name), Mapping) and field.name != "phrases":
            yield (field.name,), table
    yield ("rules", "severities"), scenario.rules.severities
    yield ("rules", "crisis_grades"), scenario.rules.crisis_grades


def _entries(scenario: Scenario) -> Problems:
    for key, table in _tables(scenario):
        if len(table) > (limit := MAX_ENTRIES.get(str(key[0]), MAX_OTHER_ENTRIES)):
            yield Problem(key, f"has more than {limit} entries, which is the limit")
        for name, entry in table.items():
            if not _ID.fullmatch(name):
                cause = "an id is a letter from a to z, then up to 59 letters, digits or _"
                yield Problem((*key, name), f"{cause}; any language can go in `name`")
            yield from _names(entry, (*key, name))
    owners = {WORLD: "the side actors' seat"}
    for kind in (*_NAMED_ALIKE, "side_actions"):
        for name in getattr(scenario, kind):
            # A side action may be the side actors' version of a main player's action.
            if name in owners and (kind, owners[name]) != ("side_actions", "actions"):
                yield Problem((kind, name), f"this id is already used in {owners[name]}")
            owners.setdefault(name, kind)
    for name in scenario.contests.keys() & scenario.actions.keys():
        yield Problem(("actions", name), "this id is already used in contests")


def _names(entry: object, key: Key) -> Problems:
    for name in _SHORT_TEXTS:
        text = getattr(entry, name, None)
        if text is None:
            continue
        if len(text) > MAX_NAME or "\n" in text:
            yield Problem((*key, name), f"must be one line of at most {MAX_NAME} characters")
        elif not text.strip() and (text or name not in ("label", "phrase")):
            yield Problem((*key, name), "must not be blank")


def _essentials(scenario: Scenario) -> Problems:
    needed = [*(("sides", side) for side in SIDES), ("resources", BUDGET), ("indexes", ECONOMY)]
    for table, name in needed:
        if name not in getattr(scenario, table):
            yield Problem((table, name), f"{MISSING}, and the rules rely on this id")
    for side in scenario.sides:
        if side not in SIDES:
            cause = f"the sides' ids are {' and '.join(SIDES)}, though their names can change"
            yield Problem(("sides", side), cause)
    for key, entries in _tables(scenario):
        if not entries and key[-1] in ("specialists", "severities", "crisis_grades"):
            yield Problem(key, "needs at least one entry")


def _rules(scenario: Scenario) -> Problems:
    rules = scenario.rules
    if len(rules.coordination) != MAX_RELATIONS + 1:
        cause = f"needs {MAX_RELATIONS + 1} values, one for each level of relations from 0"
        yield Problem(("rules", "coordination"), f"{cause}, and has {len(rules.coordination)}")
    if rules.min_chance > rules.max_chance:
        yield Problem(("rules", "min_chance"), "must not be above max_chance")
    if rules.escalation > rules.max_escalation:
        yield Problem(("rules", "escalation"), "must not be above max_escalation")
    for name, contest in scenario.contests.items():
        for part, scores in (("attack", contest.attack), ("defense", contest.defense)):
            missing = (side for side in SIDES if side not in scores)
            yield from (Problem(("contests", name, part, side), MISSING) for side in missing)
        if not contest.attack_indexes:
            yield Problem(("contests", name, "attack_indexes"), "needs at least one index")


def _sides(scenario: Scenario) -> Problems:
    for side, faction in scenario.sides.items():
        for name, level in faction.buildings.items():
            key, building = ("sides", side, "buildings", name), scenario.buildings.get(name)
            if building and level and side not in building.sides:
                yield Problem(key, "is not open to this side")
            elif building and level > building.max_level:
                yield Problem(key, f"is above the building's max_level of {building.max_level}")


def _buildings(scenario: Scenario) -> Problems:
    needs = {name: set(building.needs) for name, building in scenario.buildings.items()}
    for name, building in scenario.buildings.items():
        if not building.staff:
            yield Problem(("buildings", name, "staff"), "needs at least one kind of specialist")
        for other, level in building.needs.items():
            key, needed = ("buildings", name, "needs", other), scenario.buildings.get(other)
            if needed and level > needed.max_level:
                yield Problem(key, f"can never be met: its max_level is {needed.max_level}")
            elif needed and level and not set(building.sides) & set(needed.sides):
                yield Problem(key, "can never be met: only the other side can build it")
    while cycle := _cycle({name: sorted(needed) for name, needed in needs.items()}):
        cause = f"the prerequisites form a cycle: {' needs '.join(map(quoted, cycle))}"
        yield Problem(("buildings", cycle[0], "needs", cycle[1]), cause)
        needs[cycle[0]].remove(cycle[1])


def _cycle(needs: Mapping[str, list[str]]) -> list[str]:
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def _actors(scenario: Scenario) -> Problems:
    actions = {**scenario.actions, **scenario.side_actions}
    for table in ("roles", "actors"):
        for name, holder in getattr(scenario, table).items():
            for action in holder.actions:
                aims_at = actions[action].target if action in actions else ""
                if aims_at in ("building", "own_site", "actor", "actor_or_enemy"):
                    cause = f"a side actor cannot take an action whose target is {quoted(aims_at)}"
                    yield Problem((table, name, "actions", action), cause)
    for name, actor in scenario.actors.items():
        role = scenario.roles.get(actor.role)
        weights = {**(role.actions if role else {}), **actor.actions}
        if weights and not any(weights.values()):
            key = ("actors", name) if actor.actions else ("roles", actor.role)
            yield Problem((*key, "actions"), "every weight is 0, so none could be drawn")
        if (actor.lat is None) != (actor.lon is None):
            yield Problem(("actors", name, "lon" if actor.lon is None else "lat"), MISSING)


def _paths(scenario: Scenario) -> Problems:
    for side in SIDES:
        if all(path.side not in (side, "") for path in scenario.paths.values()):
            yield Problem(("paths",), f"needs a path by which {side} can win")
    for name, path in scenario.paths.items():
        if not path.conditions:
            yield Problem(("paths", name, "conditions"), "needs at least one condition")
        for place, condition in enumerate(path.conditions):
            key: Key = ("paths", name, "conditions", place)
            table = {"index": "indexes", "counter": "counters"}.get(condition.kind, "actors")
            if condition.what not in (known := getattr(scenario, table)):
                cause = f"{quoted(condition.what)} is not in {table}{hint(condition.what, known)}"
                yield Problem((*key, "what"), cause)
            if condition.kind == "relations" and condition.goal > MAX_RELATIONS:
                yield Problem((*key, "goal"), f"must be from 0 to {MAX_RELATIONS} for relations")


def _sites(scenario: Scenario) -> Problems:
    for name, site in scenario.sites.items():
        if site.holds and (kind := scenario.site_kinds.get(site.kind)) and kind.populated:
            yield Problem(("sites", name, "holds"), "a place where people live holds nothing")
    for name, action in scenario.actions.items():
        kinds = {site.kind for site in scenario.sites.values()}
        if action.site_kinds and kinds.isdisjoint(action.site_kinds):
            yield Problem(("actions", name, "site_kinds"), "there is no such site to aim at")


def _bands(scenario: Scenario) -> Problems:
    for (_, lower), (name, band) in pairwise(scenario.bands.items()):
        if band.starts_at <= lower.starts_at:
            cause = f"must be above {lower.starts_at}, where the band before it starts"
            yield Problem(("bands", name, "starts_at"), cause)


def _script(scenario: Scenario) -> Problems:
    if (script := scenario.script) and script.steps and "plan" not in script.steps:
        yield Problem(("script", "steps"), 'must include "plan"')
    for table in ("enemy", "guide", "defeats"):
        for place, cue in enumerate(getattr(script, table, ())):
            key: Key = ("script", table, place)
            for at, measure in enumerate(cue.only_if):
                yield from measure_problems(scenario, measure, (*key, "only_if", at))
            for at, order in enumerate(getattr(cue, "plan", ())):
                if order.target and not any(order.target in t for _, t in _tables(scenario)):
                    cause = f"{quoted(order.target)} is nothing to aim at"
                    yield Problem((*key, "plan", at, "target"), cause)


def _requests(scenario: Scenario) -> Problems:
    for name, request in scenario.requests.items():
        filters = (request.actions, request.categories, request.site_kinds, request.targets)
        if not any(filters) and not request.escalation and request.sort == "any":
            cause = "needs one of actions, categories, site_kinds, targets or escalation"
            yield Problem(("requests", name), cause)
        for action in request.actions if request.wants == "some" else ():
            open_to = scenario.actions[action].sides if action in scenario.actions else SIDES
            for side in sorted(set(request.sides) - set(open_to)):
                cause = f"asks {side} for {quoted(action)}, which that side cannot order"
                yield Problem(("requests", name, "actions"), cause)
