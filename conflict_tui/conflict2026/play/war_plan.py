"""The war plan: what a side's path needs next. It reads only what is public, so it is no advice."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from attrs import evolve

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.rules.consequences import Consequences
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.income import income
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.rules.path_needs import (
    build_order,
    buildings_for,
    level_cost,
    levels_built,
    movers,
    nearest_path,
    nearness,
)
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.playback import board_after
from conflict_tui.conflict2026.rules.prospects import aimed, faded, next_order, promise
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.script import first_cue
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.staffing import reserve, vacancies
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.victory import progress_now, readings
from conflict_tui.conflict2026.text import holdings
from conflict_tui.conflict2026.text.counters import (
    measure_name,
    raises,
    set_up_for,
    traits_of,
)
from conflict_tui.conflict2026.text.orders import (
    EFFECTS,
    action_facts,
    blow,
    is_populated,
    short_title,
)
from conflict_tui.conflict2026.text.wording import (
    amounts,
    counted,
    listed,
    one,
    percent,
    possessive,
)

_BEGUN, _FAR, _RIPE, _FAIR_CHANCE, _HEAVY_BLOW = 0.15, 0.5, 3, 0.3, 12
_CLEARLY, _MUCH_WEAKER = 0.1, 0.5
_WAIT = "Package next week"
_WITH_STEPS_OF_THEIR_OWN = ("resource", "specialist", "building", "plan_full", "points")


class Need(NamedTuple):
    words: str
    met: bool = False
    detail: str = ""
    order: Order | None = None
    """The order that would meet it."""
    short: str = ""

    @property
    def in_full(self) -> str:
        return f"{self.words} ({self.detail})" if self.detail and not self.met else self.words


def paths_of(context: StepContext, side: str) -> list[str]:
    return [key for key, path in context.scenario.paths.items() if path.side == side]


def marked_path(context: StepContext, side: str) -> str | None:
    """A mark is its player's secret."""
    marked = context.local.marked.get(side) if side == context.you and context.private else None
    return marked if marked in paths_of(context, side) else None


def path_of(context: StepContext, side: str) -> str | None:
    """Unless one is marked, the nearest; but a player's stays until another is clearly nearer."""
    held = _opened_on(context, side) if side == context.you else None
    return marked_path(context, side) or _nearest(context.scenario, context.board, side, held)


def _nearest(scenario: Scenario, board: Board, side: str, held: str | None) -> str | None:
    if (nearest := nearest_path(scenario, board, side)) and held:
        lead = nearness(scenario, board, nearest)[0] - nearness(scenario, board, held)[0]
        return nearest if lead >= _CLEARLY else held
    return nearest


def _opened_on(context: StepContext, side: str) -> str | None:
    """The side's path as the week opened. It is read from the events, so a resumed game agrees."""
    scenario, followed = context.scenario, context.local.followed
    if side not in followed:
        followed[side] = (start := set_up(scenario)), nearest_path(scenario, start, side)
    board, path = followed[side]
    while (week := board.week) < context.board.week:
        events = [event for event in context.snapshot.events if event.week == week]
        board = evolve(board_after(scenario, board, events), week=week + 1)
        followed[side] = board, (path := _nearest(scenario, board, side, path))
    return path


def needs(context: StepContext, path_id: str, plan: PlanBuilder | None = None) -> Iterator[Need]:
    """In the order in which to meet them. What the `plan` in the making holds counts as met.

    Every step asks for the first that is unmet, and the later ones are slow to work out.
    """
    scenario, board, side = context.scenario, context.board, context.scenario.paths[path_id].side
    board = board if context.before_the_plans else faded(scenario, board)
    plan = plan if plan and plan.side == side else PlanBuilder(scenario, board, side)
    script = context.local.script
    if script and script.side == side and (cue := first_cue(script.needs, plan)):
        yield Need(cue.text)
        return
    if not (orders := movers(scenario, board, path_id)):
        yield Need(scenario.paths[path_id].summary.rstrip(".") or "No one action moves it")
        return
    key, nation = orders[0].action, board.nations[side]
    action, planned = scenario.actions[key], any(each.action == key for each in plan.orders)
    if side == context.you:
        yield from _finishing_blow(plan, path_id, orders)
    for building, level in buildings_for(scenario, action.needs.buildings).items():
        if building in nation.buildings and level > scenario.sides[side].buildings.get(building, 0):
            yield _building(plan, building, level)
    for obstacle in PlanBuilder(scenario, board, side).missing(key):
        others = (rule for k, rule in scenario.counters.items() if k != obstacle.what)
        rest = listed(rule.name for rule in others if rule.path == path_id)
        if (
            obstacle.code == "shut"
            and scenario.counter_rule(obstacle.what).path == path_id
            and rest
        ):
            # The package has gone, and the path's other counters decide what comes of it.
            yield Need(f"Build up {rest} during the {scenario.name_of(obstacle.what)}")
        elif obstacle.code not in _WITH_STEPS_OF_THEIR_OWN:
            yield Need(f"{action.name} {explain(scenario, obstacle)}")
    if kind := action.needs.specialist:
        leader = one(scenario.name_of(kind))
        yield Need(f"Hire {leader}", bool(nation.specialists[kind]), "in the draft")
    yield from _supplies(plan, [r for r, n in action.cost.items() if n > nation.stock[r]])
    order, outcome = aimed(plan, orders[0])
    yield from _stock_and_set_up(plan, outcome, planned=planned)
    losses = {k: -n for k, n in outcome.boosts.items() if n < 0 and k in scenario.traits}
    if not planned and sum(losses.values()) > _MUCH_WEAKER * outcome.mean_damage:
        why = f"{listed(map(scenario.name_of, losses))} takes {sum(losses.values())} off it now"
        yield Need(f"Keep {action.name} for next week", detail=why, short=_WAIT)
    # At the assignment a line of its own says this, and follows each move.
    if kind and not (context.page.step is Step.ASSIGN and side == context.you):
        free = planned or plan.reserve[kind] > 0
        yield Need(f"Put {leader} in reserve", free, "at the assignment")
    facts = action_facts(scenario, key, side, order.target, outcome)
    named = {label: f"{label.lower()} " for label in ("Grows with", "Weakened by")}
    told = (named.get(f.label, "") + f.text for f in facts if f.label in EFFECTS)
    words = f"{'Launch' if key in scenario.lookups.packages[side] else 'Use'} {action.name}"
    short = f"{words} ({blow(outcome)} damage)" if outcome.damages else ""
    yield Need(words, planned, "; ".join(told), order, short)


def _stock_and_set_up(plan: PlanBuilder, outcome: Consequences, *, planned: bool) -> list[Need]:
    """Stock that neither income nor an order will make up comes first, since it takes longest."""
    scenario, cost = plan.scenario, outcome.action.cost
    lacking = {r: n - plan.stock[r] for r, n in cost.items() if n > plan.stock[r] and not planned}
    prepared = _set_up(plan, outcome, paid_for=not lacking)
    if not lacking:
        saved = [Need(f"Save {amounts(scenario, cost)}", True)] if cost else []
        return [need._replace(met=need.met or planned) for need in prepared] + saved
    coming = income(scenario, plan.board, plan.side)
    brief = f"Short of {amounts(scenario, lacking)}"
    short = Need(f"{brief} for {outcome.action.name}", short=brief)
    if not (scarce := {r: n for r, n in lacking.items() if coming[r] < n}):
        return [*prepared, short._replace(detail="due next week")]
    if source := _source(PlanBuilder(scenario, plan.board, plan.side), scarce):
        return [
            *prepared,
            short._replace(detail=f"try {scenario.name_of(source.action)}", order=source),
        ]
    return [short, *prepared]


def _source(plan: PlanBuilder, short: dict[str, int]) -> Order | None:
    """An order without a target that can be given now, and makes up one of these shortfalls."""
    for key in plan.scenario.lookups.actions[plan.side] if short else ():
        if plan.targets(key) == [None]:
            gains = (e for e in next_order(plan, Order(key)).success if e.side == plan.side)
            if any(e.what in short and e.at(0) >= short[e.what] for e in gains):
                return Order(key)
    return None


def _set_up(plan: PlanBuilder, outcome: Consequences, *, paid_for: bool) -> list[Need]:
    """What a package grows with, if anything, and an action that gives it."""
    scenario, side = plan.scenario, plan.side
    for effect in outcome.success:
        if effect.is_damage and effect.per:
            name = measure_name(scenario, effect.per, side, aimed=True).removesuffix(" there")
            rule = scenario.lookups.counters.get(counter := effect.per.measure.what)
            if rule and rule.fade >= rule.cap and not paid_for:
                break  # It would be gone again before the package could go.
            enough = min(rule.cap, _RIPE) if rule and not rule.fade else 1
            by = (k for k in scenario.lookups.actions[side] if raises(scenario, k, counter))
            first = next(map(scenario.name_of, by), "")
            words = "Win an arena" if counter == "arenas" else f"Build up {name}"
            return [Need(words, (effect.counted or 0) >= enough, first)]
    return []


def _finishing_blow(plan: PlanBuilder, path_id: str, orders: list[Order]) -> Iterator[Need]:
    """The order that is likeliest to meet the path's last condition, if it has a fair chance."""
    scenario, gauge = plan.scenario, plan.scenario.lookups.gauge
    if progress_now(scenario, plan.board, path_id) < _FAR:
        return
    goals = [None, *(condition.what for condition in scenario.paths[path_id].conditions)]
    blows = [
        Order(order.action, target)
        for order in orders
        for target in plan.targets(order.action)
        if gauge.get(target or "") in goals and not is_populated(scenario, target)
    ]
    best = max(blows, key=partial(promise, plan), default=None)
    if best and (chance := promise(plan, best)[0]) >= _FAIR_CHANCE:
        words = f"{short_title(scenario, plan.side, best)} could finish it"
        short = f"{scenario.name_of(best.action)} could finish it"
        yield Need(words, detail=f"{chance:.0%} if unanswered", order=best, short=short)


def _building(plan: PlanBuilder, key: str, level: int) -> Need:
    scenario, following = plan.scenario, plan.next_level(key)
    name, met = scenario.name_of(key), following > level
    words = f"Build {name} {level if met else following}"
    cost = amounts(scenario, level_cost(scenario, key, following))
    detail = f"{cost}, on the way to level {level}" if following < level else cost
    return Need(words, met, detail, build_order(scenario, plan.side, key), f"Build {name}")


def _supplies(plan: PlanBuilder, resources: list[str]) -> Iterator[Need]:
    """Where to get what is short and does not come in."""
    scenario, levels = plan.scenario, plan.nation.buildings
    paid = income(scenario, plan.board, plan.side)
    for resource in resources:
        makers = [key for key in levels if scenario.buildings[key].produces.get(resource)]
        if makers and not paid[resource]:
            key = max(makers, key=lambda each: bool(levels[each]))
            if not levels[key]:
                yield _building(plan, key, 1)
            staff = one(holdings.building_staff(scenario, key))
            why = f"with {staff}, for {scenario.name_of(resource)}"
            yield Need(f"Staff the {scenario.name_of(key)}", False, why)


def open_step(context: StepContext, plan: PlanBuilder) -> Order | None:
    """The first of the war plan's orders that can go into the plan now."""
    path = path_of(context, plan.side)
    steps = takewhile(lambda need: need.short != _WAIT, needs(context, path, plan)) if path else ()
    unmet = (need.order for need in steps if not need.met)
    return next((order for order in unmet if order and not plan.obstacles(order)), None)


def plan_actions(context: StepContext) -> list[str]:
    """The war plan's actions: its open steps, whatever sets its package up, and the package."""
    scenario, path = context.scenario, path_of(context, context.side)
    if not (path and (package := package_of(context, context.side))):
        return []
    *earlier, _ = needs(context, path)
    steps = [need.order.action for need in earlier if need.order and not need.met]
    counters = [key for key, rule in scenario.lookups.counters.items() if rule.path == path]
    own = (key for key in scenario.lookups.actions[context.side] if key != package)
    set_ups = (key for key in own if any(raises(scenario, key, each) for each in counters))
    ready = all(need.met for need in earlier)
    return list(dict.fromkeys([*steps, *[package] * ready, *set_ups, package]))


def package_of(context: StepContext, side: str) -> str | None:
    """The action that the side's war plan leads to."""
    path = path_of(context, side)
    orders = movers(context.scenario, context.board, path) if path else []
    return orders[0].action if orders else None


def has_leader_ready(context: StepContext, side: str, action: str) -> bool:
    """Until the week's assignment is made, one who has a slot to go to does not count."""
    scenario, nation = context.scenario, context.board.nations[side]
    if not (kind := scenario.actions[action].needs.specialist):
        return True
    posts = vacancies(scenario, nation, nation.staffing, kind)
    return reserve(nation)[kind] > len(posts) * (context.page.step is not Step.PLAN)


def is_pressing(context: StepContext, side: str, order: Order) -> bool:
    """Whether a side is pursuing a package, or the enemy has one ready that would hit hard."""
    scenario, board, own = context.scenario, context.board, side == context.you
    kind = scenario.actions[order.action].needs.specialist
    if kind and not (own or board.nations[side].specialists[kind]):
        return False
    for path in paths_of(context, side):
        done = progress_now(scenario, board, path)
        shown = own or done >= _BEGUN or levels_built(scenario, board, path)
        pursued = done >= _FAR or (shown and path == path_of(context, side))
        if pursued and any(each.action == order.action for each in movers(scenario, board, path)):
            return True
    heavy = aimed(PlanBuilder(scenario, board, side), order)[1].mean_damage >= _HEAVY_BLOW
    return heavy and not own and has_leader_ready(context, side, order.action)


def planners(context: StepContext) -> list[str]:
    """The sides that have a war plan, the player's first. One without actions builds nothing."""
    return [side for side in context.sides if context.scenario.lookups.actions[side]]


def standing(context: StepContext, side: str, plan: PlanBuilder | None = None) -> Entry:
    """A side's path, how far it has come, what it has set up, and what it needs next."""
    scenario, board, path = context.scenario, context.board, path_of(context, side)
    done = progress_now(scenario, board, path) if path else 0
    who = scenario.name_of(side)
    entry = Entry("", lead=Entry(f"{who} ({percent(done)}%)", tone=side), gist=who)
    spare, own = context.local.spare, side == context.you
    if not path or not (own or spare or done or levels_built(scenario, board, path)):
        entry = evolve(entry, tone="muted")
        return _worded(entry, "", set_ups(context, side, path), ["no path yet"])
    need = next((each for each in needs(context, path, plan) if not each.met), None)
    if (streak := board.tracks[path].streak) or done >= 1:
        left = scenario.paths[path].checks - streak
        holding = left > 0 and scenario.paths[path].checks > 1
        need = Need(f"Hold it for {counted(left, 'more check')}" if holding else "Complete")
    need = need or Need("It is in your plan")
    wordings = sorted(filter(None, (need.in_full, need.words, need.short)), key=len, reverse=True)
    entry = evolve(entry, key="w" * (own and len(planners(context)) > 1))
    if not (spare and (script := context.local.script)):
        return _worded(entry, scenario.name_of(path), set_ups(context, side, path), wordings)
    # A small war has the goal for a path, and its figures on a line of their own.
    lead = Entry("Goal:", tone="accent") if own else Entry(f"{who}:", tone=side)
    return _worded(evolve(entry, lead=lead), script.goal * own, ([], []), wordings)


def set_ups(context: StepContext, side: str, path: str | None) -> tuple[list[str], list[str]]:
    """What a side has set up, in full and in brief. Its path's comes first, or alone if marked."""
    scenario = context.scenario
    board = faded(scenario, context.board) if context.page.step is Step.VICTORY else context.board
    paths = sorted(paths_of(context, side), key=lambda key: key != path)
    paths = paths[:1] if marked_path(context, side) else paths
    full = [words for key in paths for words in set_up_for(scenario, board, key)]
    brief = (words for key in paths for words in set_up_for(scenario, board, key, brief=True))
    return full, [*brief] if full else []


def _worded(
    entry: Entry, name: str, set_up_words: tuple[list[str], list[str]], wordings: Sequence[str]
) -> Entry:
    """Short of room, what is set up replaces the path's `name`."""
    each = set_up_words[0]
    fewer = (parts[:kept] for kept in range(len(each), 0, -1) for parts in set_up_words)
    fronts = [" · ".join(filter(None, parts)) for parts in ([name, *each], *fewer, [name])]
    short = [f"{front} ▸ " * bool(front) + words for front in fronts for words in wordings]
    heading = f"{name}. Next: " * bool(name) + wordings[0]
    heading += f". Set up: {'; '.join(each)}" * bool(each)
    return evolve(entry, heading=heading, short=tuple(short), gist=f"{entry.gist}: {wordings[-1]}")


def war_plans(context: StepContext, plan: PlanBuilder | None = None) -> list[Section]:
    paths = (path_of(context, side) for side in planners(context))
    return [_war_plan(context, path, plan) for path in paths if path]


def _war_plan(context: StepContext, key: str, plan: PlanBuilder | None) -> Section:
    scenario, board, path = context.scenario, context.board, context.scenario.paths[key]
    own, entries, steps = path.side == context.you, [], [*needs(context, key, plan)]
    following = next((need for need in steps if not need.met), None)
    for need in steps:
        tone, mark = (
            ("good", "✓") if need.met else ("accent", "▸") if need is following else ("", "·")
        )
        entries.append(Entry(need.in_full, tone=tone, mark=mark, note="done" if need.met else ""))
    whose = "Your" if own else possessive(scenario.name_of(path.side))
    if context.local.spare and (script := context.local.script):
        return Section(f"{whose} war plan", [Entry(script.goal, tone=path.side)] * own + entries)
    goal = holdings.describe_path(scenario, key, readings(board, path), board.tracks[key].streak)
    how = [trait.summary for trait in traits_of(scenario, key) if own]
    entries.insert(0, Entry(goal, (path.summary, *how), path.side))
    if own and (others := [scenario.name_of(o.action) for o in movers(scenario, board, key)[1:]]):
        entries.append(Entry(f"Meanwhile these move it too: {listed(others)}.", tone="muted"))
    chosen = "marked" if marked_path(context, path.side) else "the nearest"
    return Section(f"{whose} war plan: {path.name}", entries, chosen)
