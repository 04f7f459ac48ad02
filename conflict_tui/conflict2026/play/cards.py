"""A side's card, with its Status, Buildings and Relations views, and both cards in brief."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.play.war_plan import package_of, path_of
from conflict_tui.conflict2026.rules.arenas import controls
from conflict_tui.conflict2026.rules.income import income
from conflict_tui.conflict2026.rules.staffing import reserve, veterans_of
from conflict_tui.conflict2026.rules.tables import (
    BLOCKADE,
    BUDGET,
    CEASEFIRE_OFFER,
    IDLE,
    MAX_INDEX,
    MAX_RELATIONS,
    SIDES,
)
from conflict_tui.conflict2026.text.counters import is_shown
from conflict_tui.conflict2026.text.wording import (
    blockade_cost,
    counted,
    listed,
    people,
    possessive,
    shortened,
)

Stock = Mapping[str, int]
_SHAKY, _FAILING = 50, 25


def view(context: StepContext, side: str, name: str, left: Stock | None = None) -> list[Section]:
    if name == "Status":
        return status(context, side, left)
    return staff(context, side) if name == "Buildings" else [relations(context, side)]


def status(context: StepContext, side: str, left: Stock | None = None) -> list[Section]:
    """`left` is the stock that a plan in the making would leave."""
    scenario, nation = context.scenario, context.board.nations[side]
    coming = income(scenario, context.board, side)
    held = [
        evolve(each, note=f"{each.note} (+{coming[key]})")
        for key, each in stock(context, side, left).items()
    ]
    states = [*conditions(context, side), _in_reserve(context, side)]
    if council := listed(map(scenario.name_of, veterans_of(scenario, nation))):
        states.append(Entry(council, tone="info", lead=Entry("Council:", tone="muted")))
    indexes = list(gauges(context, side).values())
    return [Section("", indexes), Section("Stock", held, "and income"), Section("", states)]


def gauges(context: StepContext, side: str) -> dict[str, Entry]:
    """A side's indexes, any ally that the enemy can win by, and relations that its path needs."""
    scenario, board, moved = context.scenario, context.board, context.moved
    held = [key for key in scenario.indexes if scenario.sides[side].indexes.get(key)]
    goals = (each for p in scenario.paths.values() if p.side != side for each in p.conditions)
    values = {key: board.nations[side].indexes[key] for key in held}
    values |= {each.what: board.strengths[each.what] for each in goals if each.kind == "strength"}
    found = {
        key: Entry(
            name := scenario.name_of(key),
            tone="bad" if value <= _FAILING else "warning" if value <= _SHAKY else side,
            note=str(value),
            share=value / MAX_INDEX,
            moved=moved["indexes", side, key] or moved["strengths", "", key],
            short=(shortened(name),),
        )
        for key, value in values.items()
    }
    path = scenario.paths.get(path_of(context, side) or "")
    for key in (each.what for each in path.conditions if each.kind == "relations") if path else ():
        ties = str(board.nations[side].relations[key])
        found[f"relations:{key}"] = Entry(f"{scenario.name_of(key)} relations", note=ties)
    return found


def stock(context: StepContext, side: str, left: Stock | None = None) -> dict[str, Entry]:
    """What the player's plan has spent from is lit."""
    held = context.board.nations[side].stock
    return {
        key: Entry(
            context.scenario.name_of(key),
            tone="accent" if amount != held[key] else "text" if amount else "muted",
            note=str(amount),
        )
        for key, amount in (left if left and side == context.you else held).items()
    }


def conditions(context: StepContext, side: str) -> Iterator[Entry]:
    """What holds for a side for now."""
    scenario = context.scenario
    for what, amount in context.board.nations[side].counters.items():
        if what == BLOCKADE:
            words = f"Blockaded for {counted(amount, 'week')}{blockade_cost(scenario)}"
            yield Entry(words, tone="bad")
        elif what == CEASEFIRE_OFFER:
            yield Entry("Offers a ceasefire", tone="info")
        elif what.startswith(IDLE):
            yield Entry(f"{scenario.name_of(what.removeprefix(IDLE))} idled", tone="bad")
        elif ":" not in what and what not in scenario.lookups.counters:
            yield Entry(scenario.name_of(what), tone="good")


def _in_reserve(context: StepContext, side: str) -> Entry:
    scenario, idle = context.scenario, reserve(context.board.nations[side])
    names = people(scenario, {kind: idle[kind] for kind in scenario.specialists})
    return Entry(names, lead=Entry("In reserve:", tone="muted"))


def staff(context: StepContext, side: str) -> list[Section]:
    nation, name = context.board.nations[side], context.scenario.name_of
    built = [
        Entry(
            name(key),
            tone="bad" if nation.working_level(key) < level else "text",
            note=f"{len(nation.staffing.get(key, ()))} of {level}",
        )
        for key, level in nation.buildings.items()
        if level
    ]
    unbuilt = [Entry(name(key), tone="muted") for key, n in nation.buildings.items() if not n]
    idle = Section("", [_in_reserve(context, side)])
    return [Section("Staffed slots", built), idle, Section("Not built", unbuilt)]


def relations(context: StepContext, side: str) -> Section:
    entries = [
        evolve(
            context.who(actor),
            note=f"{'★ ' * controls(context.scenario, context.board, side, actor)}{value}",
            share=value / MAX_RELATIONS,
            moved=context.moved["relations", side, actor],
        )
        for actor, value in context.board.nations[side].relations.items()
    ]
    whose = possessive(context.scenario.name_of(side))
    return Section(f"{whose} relations", entries, f"0 to {MAX_RELATIONS}")


def in_brief(context: StepContext, left: Stock | None = None) -> Iterator[Entry]:
    """A line for each side: its indexes, and its stock while that is still to be spent.

    A guided war has only the figures that are in use.
    """
    for side in SIDES:
        figures = gauges(context, side)
        if context.guided:
            figures |= stock(context, side, left)
            figures = {key: figures[key] for key in _in_use(context, side) if key in figures}
        else:
            figures |= stock(context, side, left) if context.before_the_plans else {}
            figures = {key: evolve(each, share=None) for key, each in figures.items()}
        counters = context.board.nations[side].counters.items() if context.local.spare else ()
        built_up = (
            Entry(context.scenario.name_of(key), tone="accent", note=str(amount))
            for key, amount in counters
            if is_shown(context.scenario, key)
        )
        yield evolve(context.who(side), facts=(*figures.values(), *built_up))


def _in_use(context: StepContext, side: str) -> list[str]:
    """In a small war, the indexes and whatever can be spent. In a whole one, the war plan's."""
    scenario, lookups = context.scenario, context.scenario.lookups
    path, package = path_of(context, context.side), package_of(context, context.side)
    if path and package and not context.local.spare:
        goals = [each.what for each in scenario.paths[path].conditions if each.kind == "index"]
        return list(scenario.actions[package].cost) if side == context.side else goals
    costs = [{BUDGET: 1}] * bool(scenario.rules.max_bid)
    costs += [dict(scenario.buildings[key].cost) for key in lookups.buildings[side]]
    costs += [dict(scenario.actions[key].cost) for key in lookups.actions[side]]
    return [*scenario.indexes, *(key for cost in costs for key in cost)]
