"""The `random` level: any legal decision, with no aim."""

from conflict_tui.conflict2026.rules.decisions import (
    Assign,
    Bid,
    Decision,
    Order,
    Pick,
    Plan,
    Staffing,
)
from conflict_tui.conflict2026.rules.initiative import highest_bid
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.staffing import placed, reserve, vacancies
from conflict_tui.conflict2026.rules.state import Phase, View
from conflict_tui.core.dice import Roller


class RandomPlay:
    def decide(self, view: View, dice: Roller) -> Decision:
        match view.phase:
            case Phase.BID:
                return Bid(dice.below(highest_bid(view.scenario, view.board, view.side) + 1))
            case Phase.DRAFT:
                return Pick(dice.choice(view.board.market))
            case Phase.ASSIGN:
                return Assign(_staffing(view, dice))
        return Plan(_orders(view, dice))


def _staffing(view: View, dice: Roller) -> Staffing:
    """Keeps last week's posts, and gives each idle specialist a vacancy or leaves them idle."""
    staffing = view.nation.staffing
    for kind, idle in reserve(view.nation).items():
        for _ in range(idle):
            if not (slots := vacancies(view.scenario, view.nation, staffing, kind)):
                break
            if building := dice.choice([*slots, None]):
                staffing = placed(staffing, building, kind)
    return staffing


def _orders(view: View, dice: Roller) -> list[Order]:
    """Draws an open action, then one of its open targets, until nothing more fits."""
    builder = PlanBuilder(view.scenario, view.board, view.side)
    # A plan only uses things up, so an action that is closed once stays closed.
    actions = list(view.scenario.lookups.actions[view.side])
    while actions and builder.points and len(builder.orders) < view.scenario.rules.max_actions:
        action = dice.choice(actions)
        if builder.can_attempt(action) and (order := _aim(builder, action, dice)):
            builder.add(order)
        else:
            actions.remove(action)
    return builder.orders


def _aim(builder: PlanBuilder, action: str, dice: Roller) -> Order | None:
    targets = list(builder.candidates(action))
    while targets:
        target = targets.pop(dice.below(len(targets)))
        if builder.can_aim(action, target):
            return Order(action, target)
    return None
