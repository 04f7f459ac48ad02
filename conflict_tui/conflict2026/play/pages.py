"""The board as pages to look up: the victory paths, the councils, buildings and arenas."""

from collections.abc import Iterator

from attrs import evolve

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.play.war_plan import path_of, paths_of
from conflict_tui.conflict2026.rules.arenas import controller
from conflict_tui.conflict2026.rules.events import WeekEnded
from conflict_tui.conflict2026.rules.path_needs import level_cost
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.staffing import veterans_of
from conflict_tui.conflict2026.rules.state import Nation
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.rules.victory import progress
from conflict_tui.conflict2026.text import holdings
from conflict_tui.conflict2026.text.counters import set_up_for
from conflict_tui.conflict2026.text.wording import (
    amounts,
    capital,
    counted,
    percent,
    possessive,
    signed,
)


def victory(context: StepContext) -> list[Section]:
    checks = context.history(WeekEnded)
    when = f"at the check of week {checks[-1].week}" if checks else "before the first check"
    ties = Entry(
        "Initiative settles a tie. Two standing ceasefire offers end the war.", tone="muted"
    )
    sides = [
        Section(f"{context.scenario.name_of(side)} wins by", paths(context, side), when)
        for side in context.sides
    ]
    return [*sides, Section("", [ties])]


def paths(context: StepContext, side: str) -> list[Entry]:
    """Each one's terms, its progress at the latest check, and how much of that came then."""
    scenario, checks, found = context.scenario, context.history(WeekEnded), []
    for key in paths_of(context, side):
        path, track = scenario.paths[key], context.board.tracks[key]
        done = progress(scenario, path, track.values)
        before = progress(scenario, path, checks[-2].tracks[key].values) if checks[1:] else 0
        gain = percent(done) - percent(before) if checks else 0
        note = f"{percent(done)}%" + (f" ({signed(gain)})" if gain else "")
        terms = holdings.describe_path(scenario, key, track.values, track.streak)
        mark = "★" if track.streak >= path.checks else ""
        tone = "warning" if track.streak and not mark else side
        set_up = tuple(
            Entry(each, tone="info") for each in set_up_for(scenario, context.board, key)
        )
        found.append(
            Entry(path.name, (terms,), tone, note=note, share=done, mark=mark, facts=set_up)
        )
    return found


def at_the_check(context: StepContext, side: str) -> list[Section]:
    """Only a side's own path has its terms."""
    own = context.scenario.name_of(path_of(context, side) or "")
    entries = [e if e.heading == own else evolve(e, details=()) for e in paths(context, side)]
    return [Section("", entries)]


def councils(context: StepContext) -> list[Section]:
    """The player's first."""
    scenario = context.scenario
    return [
        Section(
            f"{possessive(scenario.name_of(side))} council",
            [veteran(scenario, nation, key) for key in held],
            f"{len(held)} for {counted(scenario.rules.council_seats, 'seat')}",
        )
        for side in context.sides
        for nation in [context.board.nations[side]]
        if (held := veterans_of(scenario, nation))
    ]


def veteran(scenario: Scenario, nation: Nation, key: str) -> Entry:
    """With their trait, and any counter of their own."""
    trait = scenario.veterans[key]
    banked = f"{trait.counter.name} {nation.counters.get(key, 0)}" if trait.counter else ""
    return Entry(trait.name, (trait.summary,), "info", note=banked)


def buildings(context: StepContext, side: str) -> Section:
    """The tree: each building hangs under the first one that it needs."""
    scenario, own = context.scenario, context.board.nations[side].buildings
    parent = {
        key: next((k for k in scenario.buildings[key].needs if k in own), None) for key in own
    }

    def branch(above: str | None, depth: int) -> Iterator[Entry]:
        for key in (key for key in own if parent[key] == above):
            yield _building(context, side, key, "  " * (depth - 1) + ("└─" if depth else ""))
            yield from branch(key, depth + 1)

    return Section(f"{possessive(scenario.name_of(side))} buildings", list(branch(None, 0)))


def _building(context: StepContext, side: str, key: str, mark: str) -> Entry:
    scenario, nation = context.scenario, context.board.nations[side]
    building, level = scenario.buildings[key], nation.buildings[key]
    staffed = len(nation.staffing.get(key, ()))
    state = f"level {level} of {building.max_level}, {staffed} staffed" if level else "not built"
    facts = [
        Entry(f"needs {scenario.name_of(need)} {least}", tone="bad")
        for need, least in building.needs.items()
        if nation.buildings.get(need, 0) < least
    ]
    if level < building.max_level:
        facts.append(
            Entry(
                f"level {level + 1} costs {amounts(scenario, level_cost(scenario, key, level + 1))}"
            )
        )
    facts.append(Entry(f"takes {holdings.building_staff(scenario, key)}", tone="info"))
    facts += [Entry(words, tone="muted") for words in holdings.building_gives(scenario, key)]
    return Entry(
        building.name, tone=side if level else "muted", note=state, facts=tuple(facts), mark=mark
    )


def arenas(context: StepContext) -> list[Section]:
    scenario, rules, name = context.scenario, context.scenario.rules, context.scenario.name_of
    terms = (
        f"Control takes {rules.control_influence} influence, and {rules.control_lead} more than "
        "the enemy. Meetings, campaigns and trade earn influence."
    )
    entries = []
    for key in scenario.lookups.arenas:
        holder, nations = controller(scenario, context.board, key), context.board.nations
        held = Entry(f"{name(holder)} controls it", tone=holder, mark="★") if holder else None
        reward = Entry(capital(holdings.arena_reward(scenario, key)), tone="muted")
        note = ", ".join(f"{name(side)} {nations[side].influence[key]}" for side in SIDES)
        entries.append(
            evolve(context.who(key), note=note, facts=(held, reward) if held else (reward,))
        )
    return [Section("", [Entry(terms, tone="muted")]), Section("Arenas", entries, "influence")]
