"""Buildings, specialists, arenas and victory paths in words, read from their data."""

from collections.abc import Iterator, Mapping, Sequence

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import ENEMY, Condition, VictoryPath
from conflict_tui.conflict2026.text.wording import (
    amounts,
    bonus_name,
    gauge_name,
    in_sentence,
    listed,
    possessive,
)


def building_needs(scenario: Scenario, building: str) -> list[str]:
    needs = scenario.buildings[building].needs
    return [f"{scenario.name_of(key)} {level}" for key, level in needs.items()]


def building_staff(scenario: Scenario, building: str) -> str:
    return listed(map(scenario.name_of, scenario.buildings[building].staff), "or")


def building_gives(scenario: Scenario, building: str) -> list[str]:
    """Its production first, then each bonus."""
    data, gives = scenario.buildings[building], []
    if data.produces:
        gives.append(f"{amounts(scenario, data.produces)} a week for each staffed slot")
    gives += [f"+{n} success a level in {what}" for n, what in _bonuses(scenario, data.attack)]
    gives += [f"+{n} defense a level in {what}" for n, what in _bonuses(scenario, data.defense)]
    gives += [
        f"+{amounts(scenario, reward)} from each {scenario.name_of(action)} while staffed"
        for action, reward in data.rewards.items()
    ]
    if data.coordination:
        gives.append(f"+{data.coordination} success for proxies for each staffed slot")
    return gives


def _bonuses(scenario: Scenario, table: Mapping[str, int]) -> Iterator[tuple[int, str]]:
    """Equal bonuses go together: 6, "Air, Missile and Drone contests"."""
    for points in dict.fromkeys(table.values()):
        keys = [key for key in table if table[key] == points]
        if all(key in scenario.contests for key in keys):
            yield points, f"{listed(scenario.contests[key].name for key in keys)} contests"
        else:
            yield points, listed(bonus_name(scenario, key) for key in keys)


def arena_reward(scenario: Scenario, actor: str) -> str:
    """What control of an actor's arena is worth; empty if it has none."""
    arena = scenario.actors[actor].arena
    if arena is None:
        return ""
    rewards = [f"+{n} success in {what}" for n, what in _bonuses(scenario, arena.attack)]
    if arena.income:
        rewards.append(f"+{amounts(scenario, arena.income)} a week")
    return "; ".join(rewards) or "no reward"


def specialist_uses(scenario: Scenario, side: str, kind: str) -> tuple[list[str], list[str]]:
    """The buildings that this kind can staff, and the actions that it unlocks from reserve."""
    lookups = scenario.lookups
    return (
        [key for key in lookups.buildings[side] if kind in scenario.buildings[key].staff],
        [key for key in lookups.actions[side] if scenario.actions[key].needs.specialist == kind],
    )


def describe_path(
    scenario: Scenario, path_id: str, now: Sequence[int] = (), streak: int = 0
) -> str:
    """Its terms, perhaps beside its figures: "Iran's Government at 15 or less (now 40)"."""
    path = scenario.paths[path_id]
    terms = listed(
        _condition(scenario, path, each) + (f" (now {now[place]})" if now else "")
        for place, each in enumerate(path.conditions)
    )
    held = f", for {path.checks} checks in a row" + f" ({streak} so far)" * bool(streak)
    return terms + held * (path.checks > 1)


def _condition(scenario: Scenario, path: VictoryPath, condition: Condition) -> str:
    own, enemy = (possessive(scenario.name_of(side)) for side in (path.side, ENEMY[path.side]))
    label = {
        "index": f"{enemy} {scenario.name_of(condition.what)}",
        "relations": f"{own} relations with {in_sentence(scenario, condition.what)}",
    }.get(condition.kind, gauge_name(scenario, condition.what))
    way = " or more" if condition.way > 0 else " or less" * bool(condition.goal)
    return f"{label} at {condition.goal}{way}"
