"""The board in sentences: what the player cards and the Victory panel show."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from conflict_tui.conflict2026.play.briefing import Section
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.arenas import controlled, controller
from conflict_tui.conflict2026.rules.decisions import Staffing
from conflict_tui.conflict2026.rules.income import income
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.staffing import reserve
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.rules.victory import closest_path, progress, readings
from conflict_tui.conflict2026.text import holdings, outlook
from conflict_tui.conflict2026.text.wording import (
    amounts,
    blockade_cost,
    counted,
    listed,
    people,
    possessive,
)


def stock(scenario: Scenario, held: Mapping[str, int]) -> str:
    return amounts(scenario, held) if any(held.values()) else "nothing"


def posts(scenario: Scenario, staffing: Staffing) -> str:
    filled = (
        f"{people(scenario, Counter(staff))} in the {scenario.name_of(building)}"
        for building, staff in staffing.items()
        if staff
    )
    return "; ".join(filled) or "nobody"


def indexes(scenario: Scenario, board: Board, side: str) -> str:
    held = scenario.sides[side].indexes
    levels = board.nations[side].indexes.items()
    return ", ".join(f"{scenario.name_of(key)} {n}" for key, n in levels if n or held.get(key))


def status(scenario: Scenario, board: Board, first: str) -> Iterator[str]:
    holder = (
        f" {scenario.name_of(board.initiative)} has the initiative." if board.initiative else ""
    )
    escalation = " ".join(outlook.describe_escalation(scenario, board.escalation, first))
    yield f"Week {board.week}.{holder} {escalation}"
    for side in (first, ENEMY[first]):
        nation, name = board.nations[side], scenario.name_of(side)
        yield f"\n{name}: {indexes(scenario, board, side)}."
        yield f"Stock: {stock(scenario, nation.stock)}."
        yield f"Next week's income: {stock(scenario, income(scenario, board, side))}."
        yield f"At work: {posts(scenario, nation.staffing)}."
        yield f"In reserve: {people(scenario, reserve(nation))}."
        if arenas := controlled(scenario, board, side):
            yield f"Arenas controlled: {listed(map(scenario.name_of, arenas))}."
        if idle := outlook.idle_buildings(scenario, board, side):
            yield f"{idle}."
        if nation.blockade:
            weeks = counted(nation.blockade, "more week")
            yield f"{name} is blockaded for {weeks}{blockade_cost(scenario)}."
        if nation.offers_ceasefire:
            yield f"{possessive(name)} ceasefire offer stands."
    if damaged := [f"{scenario.name_of(site)} {left}" for site, left in board.sites.items()]:
        yield f"\nDamaged sites, out of 100: {', '.join(damaged)}."


def victory(scenario: Scenario, board: Board, first: str) -> Iterator[str]:
    yield "Each side needs one of its paths. This is how they stood at the latest check."
    for side in (first, ENEMY[first]):
        yield f"\n{possessive(scenario.name_of(side))} paths:"
        for key, path in scenario.paths.items():
            if path.side == side:
                track = board.tracks[key]
                now = holdings.path_standing(scenario, key, track.values, track.streak)
                yield f"{path.name} needs {holdings.describe_path(scenario, key)}. Now: {now}."


def race(scenario: Scenario, board: Board, first: str) -> Iterator[str]:
    """Each side's nearest victory."""
    for side in (first, ENEMY[first]):
        if key := closest_path(scenario, board, side):
            path, whose = scenario.paths[key], possessive(scenario.name_of(side))
            values = readings(board, path)
            if progress(scenario, path, values):
                now = holdings.path_standing(scenario, key, values, board.tracks[key].streak)
                yield f"{whose} nearest victory is {path.name}: {now}."
            else:
                yield f"{scenario.name_of(side)} has made no headway toward victory."


def warnings(context: StepContext) -> Iterator[str]:
    """What must not be missed before a bid or a plan."""
    scenario, board, side = context.scenario, context.board, context.side
    for enemy, paths in context.outlook.could_win.items():
        ways = listed(map(scenario.name_of, paths), "or")
        yield f"Warning: {scenario.name_of(enemy)} could win this week, by {ways}."
    for threat in context.outlook.threats_by(ENEMY[side]):
        yield f"{outlook.launch_warning(scenario, threat.launch, side)}. Type f for more."
    for each in (ENEMY[side], side):
        if board.nations[each].offers_ceasefire:
            yield outlook.ceasefire_offer(scenario, each, side)
    if board.request:
        yield " ".join(outlook.describe_request(scenario, board.request, side))


def sections(parts: Iterable[Section]) -> Iterator[str]:
    for title, entries in parts:
        yield f"\n{title}:"
        for entry in entries:
            told = (each.strip() for each in (entry.heading, *entry.details))
            yield " ".join(each if each[-1] in ".:" else f"{each}." for each in told if each)


def buildings(scenario: Scenario, board: Board, side: str) -> Iterator[str]:
    nation = board.nations[side]
    yield f"{possessive(scenario.name_of(side))} buildings:"
    for key, level in nation.buildings.items():
        building, staffed = scenario.buildings[key], len(nation.staffing.get(key, ()))
        line = f"{building.name}: " + (
            f"level {level}, {staffed} staffed." if level else "not built."
        )
        if level < building.max_level:
            cost = amounts(scenario, holdings.building_cost(scenario, key, level + 1))
            needs = "" if level else listed(holdings.building_needs(scenario, key))
            line += f" Level {level + 1} costs {cost}" + (f" and needs {needs}." if needs else ".")
        gives = "; ".join(holdings.building_gives(scenario, key)) or "nothing"
        yield f"{line} Staff: {holdings.building_staff(scenario, key)}. Gives {gives}."
    theirs = board.nations[ENEMY[side]].buildings
    built = listed(f"{scenario.name_of(key)} {level}" for key, level in theirs.items() if level)
    yield f"\n{scenario.name_of(ENEMY[side])} has {built or 'no buildings'}."


def relations(scenario: Scenario, board: Board, side: str) -> Iterator[str]:
    own, other, rules = board.nations[side], board.nations[ENEMY[side]], scenario.rules
    first, second = (possessive(scenario.name_of(each)) for each in (side, ENEMY[side]))
    yield (
        f"Each pair of figures is {first}, then {second}. Control of an arena takes "
        f"{rules.control_influence} influence and a lead of {rules.control_lead}."
    )
    for key, actor in scenario.actors.items():
        line = f"{actor.name}: relations {own.relations[key]} and {other.relations[key]}."
        if actor.arena:
            holder = controller(scenario, board, key)
            line += (
                f" Influence {own.influence[key]} and {other.influence[key]}; "
                f"{scenario.name_of(holder) if holder else 'nobody'} controls it."
                f" Reward: {holdings.arena_reward(scenario, key)}."
            )
        yield line
