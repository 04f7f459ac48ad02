"""What a scenario must mean beyond its types. Whatever passes here, the game can play.

These run on a scenario that may hold stand-ins for bad values, so they look nothing up on trust.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from attrs import asdict

from conflict_tui.conflict2026.newspaper.phrase_checks import phrase_faults
from conflict_tui.conflict2026.rules import tables as t
from conflict_tui.conflict2026.rules.lookups import effect_lists
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import MAX_RELATIONS, SIDES
from conflict_tui.conflict2026.scenarios import effect_checks
from conflict_tui.storage.files.problems import (
    MISSING,
    Faults,
    Key,
    Problem,
    as_problems,
    hint,
    quoted,
    under,
)

MAX_ENTRIES = {"sites": 2000, "paths": 40, "circumstances": 100, "cabinets": 60}
MAX_ENTRIES |= dict.fromkeys(("indexes", "resources", "specialists"), 20)
MAX_OTHER_ENTRIES = 300
MAX_NAME = 120

_ID = re.compile(r"[a-z][a-z0-9_]{0,59}")
_NAMED_ALIKE = (
    "sides", "actors", "sites", "buildings", "indexes", "resources", "specialists", "actions",
    "counters", "traits", "veterans", "side_actions",
)  # fmt: skip
"""Events and orders name these by id alone, so no two may share one."""
_SHORT_TEXTS = ("name", "short", "label", "adjective", "leader", "capital", "phrase", "area")
_RELIED_ON = (*(("sides", s) for s in SIDES), ("resources", t.BUDGET), ("indexes", t.ECONOMY))


def scenario_problems(scenario: Scenario) -> Iterator[Problem]:
    return as_problems(_scenario(scenario))


def _scenario(scenario: Scenario) -> Faults:
    yield from _names(scenario)
    for key, table in _tables(scenario):
        yield from under(key, _table(scenario, str(key[-1]), table))
    yield from _across_tables(scenario)
    yield from _cycles({name: sorted(each.needs) for name, each in scenario.buildings.items()})
    yield from under(("rules",), _rules(scenario, scenario.rules))
    if scenario.script:
        yield from under(("script",), _script(scenario, scenario.script))
    yield from under(("phrases",), phrase_faults(scenario))


def unlocks(scenario: Scenario) -> list[str]:
    return [e.what for _, effects in effect_lists(scenario) for e in effects if e.do == "unlock"]


def _tables(scenario: Scenario) -> Iterator[tuple[Key, Mapping[str, Any]]]:
    for name, table in asdict(scenario, recurse=False).items():
        if isinstance(table, Mapping) and name != "phrases":
            yield (name,), table
    yield ("rules", "severities"), scenario.rules.severities
    yield ("rules", "crisis_grades"), scenario.rules.crisis_grades


def _table(scenario: Scenario, kind: str, table: Mapping[str, Any]) -> Faults:
    if len(table) > (limit := MAX_ENTRIES.get(kind, MAX_OTHER_ENTRIES)):
        yield (f"has more than {limit} entries, which is the limit",)
    if not table and kind in ("specialists", "severities", "crisis_grades"):
        yield ("needs at least one entry",)
    for name, entry in table.items():
        if not _ID.fullmatch(name):
            cause = "an id is a letter from a to z, then up to 59 letters, digits or _"
            yield name, f"{cause}; any language can go in `name`"
        yield from under((name,), _names(entry))
        if kind in _ENTRY_CHECKS:
            yield from under((name,), _ENTRY_CHECKS[kind](scenario, name, entry))


def _names(entry: object) -> Faults:
    for name in _SHORT_TEXTS:
        if (text := getattr(entry, name, None)) is None:
            continue
        if len(text) > MAX_NAME or "\n" in text:
            yield name, f"must be one line of at most {MAX_NAME} characters"
        elif not text.strip() and (text or name not in ("label", "phrase")):
            yield name, "must not be blank"


def _across_tables(scenario: Scenario) -> Faults:
    owners = {t.WORLD: "the side actors' seat"}
    for kind in _NAMED_ALIKE:
        for name in getattr(scenario, kind):
            # A side action may be the side actors' version of a main player's action.
            if name in owners and (kind, owners[name]) != ("side_actions", "actions"):
                yield kind, name, f"this id is already used in {owners[name]}"
            owners.setdefault(name, kind)
    for table, name in _RELIED_ON:
        if name not in getattr(scenario, table):
            yield table, name, f"{MISSING}, and the rules rely on this id"
    for side in SIDES:
        if all(path.side not in (side, "") for path in scenario.paths.values()):
            yield "paths", f"needs a path by which {side} can win"
    for (_, lower), (name, band) in pairwise(scenario.bands.items()):
        if band.starts_at <= lower.starts_at:
            cause = f"must be above {lower.starts_at}, where the band before it starts"
            yield "bands", name, "starts_at", cause
    for name, actor in scenario.actors.items():
        role = scenario.roles.get(actor.role)
        weights = {**(role.actions if role else {}), **actor.actions}
        if weights and not any(weights.values()):
            key = ("actors", name) if actor.actions else ("roles", actor.role)
            yield *key, "actions", "every weight is 0, so none could be drawn"


def _cycles(needs: dict[str, list[str]]) -> Faults:
    while True:
        try:
            TopologicalSorter(needs).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][::-1]
        cause = f"the prerequisites form a cycle: {' needs '.join(map(quoted, cycle))}"
        yield "buildings", cycle[0], "needs", cycle[1], cause
        needs[cycle[0]].remove(cycle[1])


def _rules(scenario: Scenario, rules: t.Rules) -> Faults:
    if len(rules.coordination) != MAX_RELATIONS + 1:
        cause = f"needs {MAX_RELATIONS + 1} values, one for each level of relations from 0"
        yield "coordination", f"{cause}, and has {len(rules.coordination)}"
    for low, high in (("min_chance", "max_chance"), ("escalation", "max_escalation")):
        if getattr(rules, low) > getattr(rules, high):
            yield low, f"must not be above {high}"
    yield from effect_checks.effect_faults(scenario, rules, "none", "offer_breach")


def _script(scenario: Scenario, script: t.Script) -> Faults:
    if script.steps and "plan" not in script.steps:
        yield "steps", 'must include "plan"'
    for name in ("enemy", "guide", "defeats"):
        for place, cue in enumerate(getattr(script, name)):
            yield from under((name, place), effect_checks.measure_faults(scenario, cue, "only_if"))
            for at, order in enumerate(getattr(cue, "plan", ())):
                if order.target and not any(order.target in ids for _, ids in _tables(scenario)):
                    cause = f"{quoted(order.target)} is nothing to aim at"
                    yield name, place, "plan", at, "target", cause


def _side(scenario: Scenario, side: str, faction: t.Faction) -> Faults:
    if side not in SIDES:
        yield (f"the sides' ids are {' and '.join(SIDES)}, though their names can change",)
    for name, level in faction.buildings.items():
        building = scenario.buildings.get(name)
        if building and level and side not in building.sides:
            yield "buildings", name, "is not open to this side"
        elif building and level > building.max_level:
            yield "buildings", name, f"is above the building's max_level of {building.max_level}"


def _contest(_: Scenario, _name: str, contest: t.Contest) -> Faults:
    for part in ("attack", "defense"):
        yield from ((part, side, MISSING) for side in SIDES if side not in getattr(contest, part))
    if not contest.attack_indexes:
        yield "attack_indexes", "needs at least one index"


def _building(scenario: Scenario, _: str, building: t.Building) -> Faults:
    if not building.staff:
        yield "staff", "needs at least one kind of specialist"
    yield from under(("needs",), _levels_needed(scenario, building.needs, building.sides))


def _levels_needed(
    scenario: Scenario, levels: Mapping[str, int], sides: tuple[str, ...] | None = None
) -> Faults:
    for name, level in levels.items():
        needed = scenario.buildings.get(name)
        if needed and level > needed.max_level:
            yield name, f"can never be met: its max_level is {needed.max_level}"
        elif needed and level and sides is not None and set(sides).isdisjoint(needed.sides):
            yield name, "can never be met: only the other side can build it"


def _any_action(scenario: Scenario, _: str, action: t.Action) -> Faults:
    lists = ("on_launch", "on_success", "on_failure")
    yield from effect_checks.effect_faults(scenario, action, action.target, *lists)
    yield from under(("needs",), _needs(scenario, action.needs))
    if action.site_kinds and action.target not in ("site", "own_site"):
        yield "site_kinds", 'needs target = "site" or "own_site"'
    if action.contest and action.chance:
        yield "chance", "cannot be given together with a contest"
    if action.aim == "least_supported" and not action.aim_index:
        yield "aim_index", f'{MISSING}, and "least_supported" needs it'


def _main_action(scenario: Scenario, name: str, action: t.Action) -> Faults:
    if name in scenario.contests:
        yield ("this id is already used in contests",)
    if action.site_kinds and all(s.kind not in action.site_kinds for s in scenario.sites.values()):
        yield "site_kinds", "there is no such site to aim at"
    if action.points > scenario.rules.action_points:
        yield "points", "is more than the rules' action_points for a whole week"
    yield from _any_action(scenario, name, action)


def _needs(scenario: Scenario, needs: t.Needs) -> Faults:
    yield from effect_checks.measure_faults(scenario, needs, "only_if", "unless")
    yield from under(("buildings",), _levels_needed(scenario, needs.buildings))
    if needs.unlock and needs.unlock not in (granted := unlocks(scenario)):
        yield "unlock", f"no effect unlocks {quoted(needs.unlock)}{hint(needs.unlock, granted)}"
    if needs.arena in scenario.actors and scenario.actors[needs.arena].arena is None:
        yield "arena", f"{quoted(needs.arena)} has no arena"


def _repertoire(scenario: Scenario, _: str, holder: t.Role | t.Actor) -> Faults:
    for name in holder.actions:
        action = scenario.side_actions.get(name) or scenario.actions.get(name)
        if action and action.target in ("building", "own_site", "actor", "actor_or_enemy"):
            cause = f"a side actor cannot take an action whose target is {quoted(action.target)}"
            yield "actions", name, cause


def _actor(scenario: Scenario, name: str, actor: t.Actor) -> Faults:
    yield from _repertoire(scenario, name, actor)
    if (actor.lat is None) != (actor.lon is None):
        yield "lon" if actor.lon is None else "lat", MISSING


def _path(scenario: Scenario, _: str, path: t.VictoryPath) -> Faults:
    if not path.conditions:
        yield "conditions", "needs at least one condition"
    for place, condition in enumerate(path.conditions):
        table = {"index": "indexes", "counter": "counters"}.get(condition.kind, "actors")
        if condition.what not in (ids := getattr(scenario, table)):
            cause = f"{quoted(condition.what)} is not in {table}{hint(condition.what, ids)}"
            yield "conditions", place, "what", cause
        if condition.kind == "relations" and condition.goal > MAX_RELATIONS:
            yield "conditions", place, "goal", f"must be from 0 to {MAX_RELATIONS} for relations"


def _site(scenario: Scenario, _: str, site: t.Site) -> Faults:
    if site.holds and any(
        kind.populated for kind in effect_checks.known(scenario.site_kinds, [site.kind])
    ):
        yield "holds", "a place where people live holds nothing"
    yield from effect_checks.effect_faults(scenario, site, "site", "on_hit")


def _request(scenario: Scenario, _: str, request: t.Request) -> Faults:
    if not effect_checks.narrowed_by(request):
        yield ("needs one of actions, categories, site_kinds, targets or escalation",)
    for action in request.actions if request.wants == "some" else ():
        open_to = scenario.actions[action].sides if action in scenario.actions else SIDES
        for side in sorted(set(request.sides) - set(open_to)):
            yield "actions", f"asks {side} for {quoted(action)}, which that side cannot order"
    yield from effect_checks.effect_faults(scenario, request, "actor", "reward", "price")


_ENTRY_CHECKS: Mapping[str, Callable[[Scenario, str, Any], Faults]] = {
    "sides": _side,
    "contests": _contest,
    "paths": _path,
    "buildings": _building,
    "actions": _main_action,
    "side_actions": _any_action,
    "roles": _repertoire,
    "actors": _actor,
    "sites": _site,
    "bands": lambda scenario, _, band: effect_checks.effect_faults(
        scenario, band, "none", "on_entry"
    ),
    "counters": effect_checks.counter_faults,
    "traits": effect_checks.trait_faults,
    "veterans": effect_checks.trait_faults,
    "requests": _request,
}
"""By table. Each is given an entry's id, and the entry."""
