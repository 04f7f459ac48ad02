"""The advisor: what `normal` would do in the player's seat, and why, in one line."""

from collections.abc import Iterator

from attrs import frozen

from conflict_tui.conflict2026.ai import bidding, development
from conflict_tui.conflict2026.ai.counterplay import Counterplay
from conflict_tui.conflict2026.ai.greedy import GreedyAgent
from conflict_tui.conflict2026.ai.path_estimates import estimate_paths
from conflict_tui.conflict2026.ai.planner import PlanDraft, PlannedOrder
from conflict_tui.conflict2026.ai.position_values import PositionValues
from conflict_tui.conflict2026.ai.valuation import OrderValuation
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Pick, Plan
from conflict_tui.conflict2026.rules.escalation import next_band
from conflict_tui.conflict2026.rules.forecast import forecast
from conflict_tui.conflict2026.rules.market import uncovered_slots
from conflict_tui.conflict2026.rules.preemption import launches
from conflict_tui.conflict2026.rules.staffing import reserve, restaffed, vacancies
from conflict_tui.conflict2026.rules.state import View
from conflict_tui.conflict2026.rules.tables import MAX_INDEX
from conflict_tui.conflict2026.text.wording import in_sentence
from conflict_tui.core.dice import Roller
from conflict_tui.core.wording import capital

_CLEAR_LEAD = 0.18
_NEAR_A_BAND = 3
_PURSUE = "pursue"
_LINE = 76
"""A reason takes no further clause that would make it longer than this."""


@frozen
class Advice:
    decision: Decision
    reason: str


def advise(view: View) -> Advice:
    """The same view always gets the same advice."""
    decision = GreedyAgent(_players_path(view)).decide(view, Roller(view.board.week))
    return Advice(decision, explain(view, decision))


def explain(view: View, decision: Decision) -> str:
    """What speaks for a legal decision, whoever chose it, in one line."""
    position = GreedyAgent(_players_path(view)).position_values(view)
    if isinstance(decision, Bid):
        return _why_bid(position, decision.amount)
    if isinstance(decision, Pick):
        return _why_pick(position, decision.specialist)
    if isinstance(decision, Assign):
        return _why_posts(position, decision)
    assert isinstance(decision, Plan)
    draft = PlanDraft(OrderValuation(position))
    for order in decision.orders:
        option = position.estimates.model.option_for(view.side, order)
        draft.add(option, order, draft.profit(option))
    return _why_plan(draft)


def _players_path(view: View) -> str:
    """The side's first path, until the player has clearly gone further on another."""
    paths = estimate_paths(view.scenario, view.board).by_side[view.side]
    if not paths:
        return ""
    furthest = max(paths, key=lambda estimate: estimate.done)
    return (furthest if furthest.done >= paths[0].done + _CLEAR_LEAD else paths[0]).model.path


def _why_bid(position: PositionValues, amount: int) -> str:
    decisive = bidding.running_order_worth(position) > bidding.first_pick_worth(position)
    if amount and decisive:
        counterplay = Counterplay(position, staffed=False)
        if counterplay.theirs and counterplay.best_foil(counterplay.theirs):
            return f"Go first, and you can foil {counterplay.theirs.option.action.name}."
        if counterplay.own and counterplay.exposure:
            return f"Go first, and nothing can foil your {counterplay.own.option.action.name}."
        return "This week may decide the war, and the initiative wins a tie."
    if amount:
        best = development.recruits(position, position.board.market)[0][1]
        return f"First pick is worth paying for: you want the {position.scenario.name_of(best)}."
    if not development.spare_budget(position):
        return "You have no Budget to spare for a bid this week."
    if not bidding.sure_bid(position):
        return "The tie is yours and the other side has nothing to bid."
    return "Picking second costs little this week, so keep the Budget."


def _why_pick(position: PositionValues, kind: str) -> str:
    scenario, nation, package = position.scenario, position.nation, position.package
    name = scenario.name_of(kind)
    if package and package.action.needs.specialist == kind and not nation.specialists[kind]:
        return f"{package.action.name} cannot go without this {name}."
    for key in uncovered_slots(scenario, nation):
        building = scenario.buildings[key]
        if kind in building.staff:
            made = " and ".join(map(scenario.name_of, building.produces))
            return f"Your {building.name} has a free slot" + (f" to make {made}." if made else ".")
    if len(set(position.board.market)) == 1:
        return "There is nobody else to choose."
    theirs = uncovered_slots(scenario, position.board.nations[position.enemy])
    if any(kind in scenario.buildings[key].staff for key in theirs):
        return f"It keeps the {name} from {scenario.name_of(position.enemy)}, who has a free slot."
    return f"Nobody here fits a free slot; the {name} is the best to build for."


def _why_posts(position: PositionValues, decision: Assign) -> str:
    scenario, nation = position.scenario, position.nation
    idle = reserve(nation, decision.staffing)
    staffed = restaffed(position.board, {position.side: decision.staffing})
    for launch in launches(scenario, staffed, position.side, staffed=True):
        action = scenario.actions[launch.order.action]
        kind = action.needs.specialist
        if (
            launch.this_week
            and kind
            and idle[kind]
            and vacancies(scenario, nation, decision.staffing, kind)
        ):
            return f"Keep one {scenario.name_of(kind)} in reserve for {action.name}."
    if not decision.staffing:
        return "None of your specialists fits a slot yet."
    return "Staffed slots produce next week; these make what you need most."


def _why_plan(draft: PlanDraft) -> str:
    position, steps = draft.position, draft.steps
    answers = position.board.nations[position.enemy].offers_ceasefire
    if answers and any(step.option.offers_ceasefire for step in steps):
        return "You are unlikely to win this war; a ceasefire is better than defeat."
    profits = dict(_cautions(draft))
    for step in steps:
        purpose = _timing(draft, step) or _counter(draft, step) or _purpose(position, step)
        profits[purpose] = profits.get(purpose, 0.0) + step.profit
    # Why an order stands first matters most, since a player may move it; and then the path.
    timed = {_timing(draft, step) for step in steps}
    clauses = sorted(
        profits, key=lambda c: (c not in timed, not c.startswith(_PURSUE), -profits[c])
    )
    package = position.package
    if (
        package
        and position.savings()
        and not any(package.action.name in c for c in clauses)
        and all(step.option is not package for step in steps)
    ):
        clauses.insert(1, f"save for {package.action.name}")
    line, *others = clauses or ["keep your stock: nothing is worth its cost this week"]
    for clause in others:
        if len(line) + len(clause) + 3 <= _LINE:
            line += f"; {clause}"
    return f"{capital(line)}."


def _cautions(draft: PlanDraft) -> Iterator[tuple[str, float]]:
    """What the plan does by holding back, each with a rough worth."""
    scenario, board, valuation = draft.position.scenario, draft.position.board, draft.valuation
    ahead = forecast(scenario, board, draft.position.side, [step.order for step in draft.steps])
    if ahead.heeds_request and valuation.request:
        actor = scenario.requests[valuation.request.request].actor
        yield f"heed {in_sentence(scenario, actor)}", valuation.request_stake
    above = next_band(scenario, board.escalation)
    if above and 0 < scenario.bands[above].starts_at - ahead.escalation <= _NEAR_A_BAND:
        yield f"stay short of {scenario.bands[above].name}", 1.0


def _timing(draft: PlanDraft, step: PlannedOrder) -> str:
    """Why an order has to come early, if it has to."""
    position, counterplay, option = draft.position, draft.valuation.counterplay, step.option
    first, has_initiative = step is draft.steps[0], position.board.initiative == position.side
    if counterplay.theirs and counterplay.stops(option, counterplay.theirs) and has_initiative:
        return f"strike first to foil {counterplay.theirs.option.action.name}"
    if first and option.is_package and counterplay.exposure:
        why = "before they can foil it" if has_initiative else "which can be foiled"
        return f"open with {option.action.name}, {why}"
    return ""


def _counter(draft: PlanDraft, step: PlannedOrder) -> str:
    """The purpose of an order that hinders the enemy or guards a package, if it is one."""
    position, option = draft.position, step.option
    if option.offers_ceasefire:
        return "make them pay for attacking through an offer"
    package = position.package
    if package and (key := step.order.target) in package.action.needs.buildings and key:
        spare = position.nation.buildings[key] >= package.action.needs.buildings[key]
        return f"{'keep a margin' if spare else 'prepare'} for {package.action.name}"
    goal = position.goal.point_worth if position.goal else {}
    taken = option.takes_on(position.board)
    if taken and not any(key in goal for key, _ in option.success):
        what = next(iter(taken))
        verb = "drain" if what in position.scenario.resources else "idle"
        return f"{verb} their {position.scenario.name_of(what)}"
    return ""


def _purpose(position: PositionValues, step: PlannedOrder) -> str:
    scenario, option = position.scenario, step.option
    name = scenario.name_of
    if option.action.target == "building":
        building = scenario.buildings[step.order.target or ""]
        if building.produces and not (building.attack or building.defense):
            return f"build for weekly {name(next(iter(building.produces)))}"
        return f"build the {building.name}" + (" for better odds" if building.attack else "")
    for estimate, way, verb in ((position.goal, 1, _PURSUE), (position.threat, -1, "hold off")):
        if estimate is None or (way < 0 and estimate.done < _CLEAR_LEAD):
            continue
        if any(way * n * estimate.point_worth.get(k, 0) > 0 for k, n in option.success):
            return f"{verb} {name(estimate.model.path)}"
    for (kind, whose, what), amount in option.success:
        if kind == "strengths":
            return f"{'strengthen' if amount > 0 else 'weaken'} {name(what)}"
        if kind == "stock" and amount > 0:
            return f"raise {name(what)} at once"
        if kind == "influence" and what in position.nation.influence:
            return f"court {in_sentence(scenario, what)}"
        if kind == "indexes" and (amount > 0) == (whose == position.side):
            if amount < 0:
                return f"wear down their {name(what)}"
            if position.nation.indexes[what] + amount <= MAX_INDEX:
                return f"restore {name(what)}"
    if (target := step.order.target) in scenario.actors and target is not None:
        return f"work on {in_sentence(scenario, target)}"
    return f"use {option.action.name}"
