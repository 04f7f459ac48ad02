"""The `easy` and `normal` levels: they follow a path and judge each decision as it comes."""

from attrs import evolve, frozen

from conflict_tui.conflict2026.ai import bidding, development
from conflict_tui.conflict2026.ai.appraisal import Appraisal
from conflict_tui.conflict2026.ai.planner import (
    PlannedOrder,
    best_draft,
    in_running_order,
)
from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.conflict2026.ai.valuation import Valuation
from conflict_tui.conflict2026.ai.weights import NORMAL, Style
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Pick, Plan, Staffing
from conflict_tui.conflict2026.rules.staffing import reserve, restaffed, vacancies
from conflict_tui.conflict2026.rules.state import Phase, View
from conflict_tui.core.dice import Roller


@frozen
class Strategist:
    doctrine: str = ""
    """The victory path that it sets out on."""
    style: Style = NORMAL

    def decide(self, view: View, dice: Roller) -> Decision:
        if view.phase is Phase.DRAFT and len(set(view.board.market)) == 1:
            return Pick(view.board.market[0])
        if view.phase in (Phase.BID, Phase.DRAFT) and dice.chance(self.style.slips):
            return RandomPlay().decide(view, dice)
        appraisal = self.appraise(view)
        if view.phase is Phase.BID:
            return Bid(self.bid(appraisal, dice))
        if view.phase is Phase.DRAFT:
            return Pick(development.recruits(appraisal, view.board.market)[0][1])
        if view.phase is Phase.ASSIGN:
            return Assign(self.staffing(view, appraisal))
        return Plan([step.order for step in self.plan(appraisal, dice)])

    def appraise(self, view: View) -> Appraisal:
        return Appraisal(view.scenario, view.board, view.side, self.style, self.doctrine)

    def bid(self, appraisal: Appraisal, dice: Roller) -> int:
        return bidding.bid(appraisal, dice)

    def plan(self, appraisal: Appraisal, dice: Roller) -> list[PlannedOrder]:
        """A package for which the one idle specialist has been kept from work is launched."""
        package, nation = appraisal.package, appraisal.nation
        kind = package.action.needs.specialist if package else ""
        kept = (
            kind
            and reserve(nation)[kind] == 1
            and vacancies(appraisal.scenario, nation, nation.staffing, kind)
        )
        return in_running_order(best_draft(Valuation(appraisal), dice, package if kept else None))

    def staffing(self, view: View, appraisal: Appraisal) -> Staffing:
        """A specialist is kept from work only for a package that would then be launched."""
        if kind := development.needed_in_reserve(appraisal):
            staffing = development.posts(appraisal, kind)
            ahead = evolve(view, board=restaffed(view.board, {view.side: staffing}))
            steps = best_draft(Valuation(self.appraise(ahead)), Roller(view.board.week)).steps
            if any(step.option.action.needs.specialist == kind for step in steps):
                return staffing
        return development.posts(appraisal, "")
