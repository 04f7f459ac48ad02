"""The `easy` and `normal` levels: they follow a path and judge each decision as it comes."""

from attrs import evolve, frozen

from conflict_tui.conflict2026.ai import bidding, development
from conflict_tui.conflict2026.ai.planner import (
    PlannedOrder,
    best_draft,
    in_running_order,
)
from conflict_tui.conflict2026.ai.position_values import PositionValues
from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.conflict2026.ai.valuation import OrderValuation
from conflict_tui.conflict2026.ai.weights import NORMAL, HeuristicWeights
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Pick, Plan, Staffing
from conflict_tui.conflict2026.rules.staffing import reserve, restaffed, vacancies
from conflict_tui.conflict2026.rules.state import Phase, View
from conflict_tui.core.dice import Roller


@frozen
class GreedyAgent:
    doctrine: str = ""
    """The victory path that it sets out on."""
    weights: HeuristicWeights = NORMAL

    def decide(self, view: View, dice: Roller) -> Decision:
        if view.phase is Phase.DRAFT and len(set(view.board.market)) == 1:
            return Pick(view.board.market[0])
        if view.phase in (Phase.BID, Phase.DRAFT) and dice.chance(self.weights.mistake_percent):
            return RandomPlay().decide(view, dice)
        position = self.position_values(view)
        if view.phase is Phase.BID:
            return Bid(bidding.bid(position, dice, view.past_bids.get(position.enemy, ())))
        if view.phase is Phase.DRAFT:
            return Pick(development.recruits(position, view.board.market)[0][1])
        if view.phase is Phase.ASSIGN:
            return Assign(self.staffing(view, position))
        return Plan([step.order for step in self.plan(position, dice)])

    def position_values(self, view: View) -> PositionValues:
        return PositionValues(view.scenario, view.board, view.side, self.weights, self.doctrine)

    def plan(self, position: PositionValues, dice: Roller) -> list[PlannedOrder]:
        """A package for which the one idle specialist has been kept from work is launched."""
        package, nation = position.package, position.nation
        kind = package.action.needs.specialist if package else ""
        kept = (
            kind
            and reserve(nation)[kind] == 1
            and vacancies(position.scenario, nation, nation.staffing, kind)
        )
        return in_running_order(
            best_draft(OrderValuation(position), dice, package if kept else None)
        )

    def staffing(self, view: View, position: PositionValues) -> Staffing:
        """A specialist is kept from work only for a package that would then be launched."""
        if kind := development.needed_in_reserve(position):
            staffing = development.posts(position, kind)
            ahead = evolve(view, board=restaffed(view.board, {view.side: staffing}))
            steps = best_draft(
                OrderValuation(self.position_values(ahead)), Roller(view.board.week)
            ).steps
            if any(step.option.action.needs.specialist == kind for step in steps):
                return staffing
        return development.posts(position, "")
