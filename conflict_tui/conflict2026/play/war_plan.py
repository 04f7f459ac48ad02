"""The war plan: what a side's path needs next. It reads only what is public, so it is no advice."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.rules.consequences import Consequences
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.income import fade_counters, income
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.rules.odds import odds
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
from conflict_tui.conflict2026.rules.prospects import at_best, damage_chances, next_order
from conflict_tui.conflict2026.rules.staffing import reserve, vacancies
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.victory import progress_now, readings, shortfall
from conflict_tui.conflict2026.text import holdings
from conflict_tui.conflict2026.text.counters import measure_name, set_up_by, set_up_for, traits_of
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
_CLEARLY = 0.1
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
    scenario, board, followed = context.scenario, context.board, context.local.followed
    if (nearest := nearest_path(scenario, board, side)) and side == context.you:
        now, old = (nearness(scenario, board, k)[0] for k in (nearest, followed.get(side, nearest)))
        if side not in followed or now - old >= _CLEARLY:
            followed[side] = nearest
        nearest = followed[side]
    return marked_path(context, side) or nearest


def faded(context: StepContext) -> Board:
    """Without what expires with the week."""
    fade_counters(ledger := Ledger(context.scenario, context.board, ("counters",)))
    return ledger.board


def needs(context: StepContext, path_id: str, plan: PlanBuilder | None = None) -> Iterator[Need]:
    """In the order in which to meet them. What the `plan` in the making holds counts as met.

    Every step asks for the first that is unmet, and the later ones are slow to work out.
    """
    scenario, board, side = context.scenario, context.board, context.scenario.paths[path_id].side
    if not (orders := movers(scenario, board, path_id)):
        return
    board = board if context.before_the_plans else faded(context)
    plan = plan if plan and plan.side == side else PlanBuilder(scenario, board, side)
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
    order, outcome = at_best(plan, orders[0])
    set_up, ripe = _set_up(plan, outcome)
    lacking = {r: n - plan.stock[r] for r, n in action.cost.items() if n > plan.stock[r]}
    if set_up and not (ripe or planned):
        yield Need(f"Build up {set_up}", short=f"Build up {set_up.partition(' (')[0]}")
    if lacking and not planned:
        coming = income(scenario, board, side)
        due = "due next week" if all(coming[r] >= n for r, n in lacking.items()) else ""
        short = f"Short of {amounts(scenario, lacking)}"
        words = f"{short}; meanwhile, {set_up}" if set_up else short
        scarce = {r: n for r, n in lacking.items() if coming[r] < n}
        if source := _source(plan, scarce):
            words = f"{short}: try {scenario.name_of(source.action)}"
        yield Need(words, False, due, source, short)
    elif action.cost:
        yield Need(f"Save {amounts(scenario, action.cost)}", True)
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


def _source(plan: PlanBuilder, short: dict[str, int]) -> Order | None:
    """An order without a target that can be given now, and makes up one of these shortfalls."""
    for key in plan.scenario.lookups.actions[plan.side] if short else ():
        if plan.targets(key) == [None]:
            gains = (e for e in next_order(plan, Order(key)).success if e.side == plan.side)
            if any(e.what in short and e.at(0) >= short[e.what] for e in gains):
                return Order(key)
    return None


def _set_up(plan: PlanBuilder, outcome: Consequences) -> tuple[str, bool]:
    """What would still add to a package, with an action that gives it; and if there is enough."""
    scenario, side = plan.scenario, plan.side
    for effect in outcome.success:
        if effect.is_damage and effect.per:
            name = measure_name(scenario, effect.per, side, aimed=True).removesuffix(" there")
            rule = scenario.lookups.counters.get(effect.per.measure.what)
            if not rule or rule.fade:
                return ("", True) if effect.counted else (name, False)
            own = scenario.lookups.actions[side]
            by = (k for k in own if any(name in each for each in set_up_by(scenario, k, side)))
            name += f" ({scenario.name_of(key)})" if (key := next(by, None)) else ""
            held = effect.counted or 0
            return name if held < rule.cap else "", held >= min(rule.cap, _RIPE)
    return "", True


def _finishing_blow(plan: PlanBuilder, path_id: str, orders: list[Order]) -> Iterator[Need]:
    """The order that is likeliest to meet the path's last condition, if it has a fair chance."""
    scenario, board, path = plan.scenario, plan.board, plan.scenario.paths[path_id]
    left = zip(path.conditions, map(shortfall, path.conditions, readings(board, path)), strict=True)
    gaps, chances = {condition.what: gap for condition, gap in left if gap}, dict[Order, float]()
    if len(gaps) != 1 or progress_now(scenario, board, path_id) < _FAR:
        return
    what, gap = gaps.popitem()
    for order in (Order(o.action, t) for o in orders for t in plan.targets(o.action)):
        aimed = scenario.lookups.gauge.get(order.target or "", what) == what
        if aimed and not is_populated(scenario, order.target):
            tried = next_order(plan, order), odds(scenario, board, plan.side, order).chance
            totals = damage_chances(board, plan.side, [tried]).get(what, {})
            chances[order] = sum(chance for total, chance in totals.items() if total >= gap)
    best = max(chances, key=chances.__getitem__, default=None)
    if best and chances[best] >= _FAIR_CHANCE:
        words = f"{short_title(scenario, plan.side, best)} could finish it"
        yield Need(words, detail=f"{chances[best]:.0%}", order=best)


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


def open_step(context: StepContext, plan: PlanBuilder, within: int | None = None) -> Order | None:
    """The first order that can go into the plan now, `within` so many of the war plan's steps."""
    path = path_of(context, plan.side)
    unmet = (need.order for need in needs(context, path, plan) if not need.met) if path else ()
    return next(
        (order for order in islice(unmet, within) if order and not plan.obstacles(order)), None
    )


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
    heavy = at_best(PlanBuilder(scenario, board, side), order)[1].mean_damage >= _HEAVY_BLOW
    return heavy and not own and has_leader_ready(context, side, order.action)


def standing(context: StepContext, side: str, plan: PlanBuilder | None = None) -> Entry:
    """A side's path, how far it has come, and what it needs next."""
    scenario, board, path = context.scenario, context.board, path_of(context, side)
    done = progress_now(scenario, board, path) if path else 0
    lead = Entry(f"{scenario.name_of(side)} ({percent(done)}%)", tone=side)
    if not path or (side != context.you and not (done or levels_built(scenario, board, path))):
        begun = any(any(set_up_for(scenario, board, key)) for key in paths_of(context, side))
        words = "no progress yet" if begun else "has shown no path yet"
        entry = Entry(words, tone="muted", lead=lead)
        return _with_set_up(context, side, entry, (entry.heading,))
    name, moved = scenario.name_of(path), movers(scenario, board, path)
    need = next((each for each in needs(context, path, plan) if not each.met), None)
    if (streak := board.tracks[path].streak) or done >= 1:
        left = scenario.paths[path].checks - streak
        holding = left > 0 and scenario.paths[path].checks > 1
        need = Need(f"Hold it for {counted(left, 'more check')}" if holding else "Nothing more")
    need = need or Need("It is in your plan" if moved else "No one action moves it")
    entry = Entry(f"{name}. Next: {need.in_full}", lead=lead, key="w" * (side == context.you))
    return _with_set_up(
        context,
        side,
        entry,
        sorted((need.in_full, need.words, need.short), key=len, reverse=True),
        name,
    )


def _with_set_up(
    context: StepContext, side: str, entry: Entry, wordings: Sequence[str], name: str = ""
) -> Entry:
    """Adds what a side's paths have set up. Short of room, that replaces the path's `name`."""
    scenario, path = context.scenario, path_of(context, side)
    paths = sorted(paths_of(context, side), key=lambda key: key != path)
    if context.local.spare:  # Its figures have a line of their own.
        paths = []
    each, brief = (
        [words for key in paths for words in set_up_for(scenario, context.board, key, brief=b)]
        for b in (False, True)
    )
    fewer = (parts[:kept] for kept in range(len(each), 0, -1) for parts in (each, brief))
    fronts = [" · ".join(filter(None, parts)) for parts in ([name, *each], *fewer, [name])]
    short = [f"{front} ▸ " * bool(front) + words for front in fronts for words in wordings if words]
    heading = f"{entry.heading}. Set up: {'; '.join(each)}" if each else entry.heading
    return evolve(entry, heading=heading, short=tuple(short))


def war_plans(context: StepContext, plan: PlanBuilder | None = None) -> list[Section]:
    """The player's first."""
    sides = context.sides[:1] if context.local.spare else context.sides
    paths = (path_of(context, side) for side in sides)
    return [_war_plan(context, path, plan) for path in paths if path]


def _war_plan(context: StepContext, key: str, plan: PlanBuilder | None) -> Section:
    scenario, board, path = context.scenario, context.board, context.scenario.paths[key]
    goal = holdings.path_standing(scenario, key, readings(board, path), board.tracks[key].streak)
    how = [trait.summary for trait in traits_of(scenario, key) if path.side == context.you]
    entries, steps = [Entry(goal, (path.summary, *how), path.side)], [*needs(context, key, plan)]
    following = next((need for need in steps if not need.met), None)
    for need in steps:
        tone, mark = (
            ("good", "✓") if need.met else ("accent", "▸") if need is following else ("", "·")
        )
        entries.append(Entry(need.in_full, tone=tone, mark=mark, note="done" if need.met else ""))
    others = [scenario.name_of(order.action) for order in movers(scenario, board, key)[1:]]
    if others and path.side == context.you:
        entries.append(Entry(f"Meanwhile these move it too: {listed(others)}.", tone="muted"))
    whose = "Your" if path.side == context.you else possessive(scenario.name_of(path.side))
    chosen = "marked" if marked_path(context, path.side) else "the nearest"
    return Section(f"{whose} war plan: {path.name}", entries, chosen)
