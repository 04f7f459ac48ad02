"""The enemy of a scripted war."""

from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Order, Pick, Plan
from conflict_tui.conflict2026.rules.initiative import highest_bid
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.script import first_cue
from conflict_tui.conflict2026.rules.state import Phase, View


def scripted(view: View) -> Decision | None:
    """None where the script leaves the decision to the AI."""
    scenario, board, side = view.scenario, view.board, view.side
    plan, script = PlanBuilder(scenario, board, side), scenario.script
    if not script or side == script.side or not (week := first_cue(script.enemy, plan)):
        return None
    if view.phase is Phase.BID:
        return Bid(min(week.bid, highest_bid(scenario, board, side)))
    if view.phase is Phase.DRAFT:
        return Pick(board.market[0])
    if view.phase is Phase.ASSIGN:
        return Assign(view.nation.staffing)
    for each in week.plan:
        if targets := [t for t in plan.targets(each.action) if each.target in ("", t)]:
            plan.add(Order(each.action, targets[0]))
    return Plan(plan.orders)
