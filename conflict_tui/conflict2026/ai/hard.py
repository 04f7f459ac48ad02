"""The `hard` level. It judges by weights fitted in self-play, and searches every decision."""

from collections.abc import Mapping
from functools import cache

from attrs import frozen

from conflict_tui.conflict2026.ai import bidding, development
from conflict_tui.conflict2026.ai.position_values import PositionValues
from conflict_tui.conflict2026.ai.search import PlanSearch
from conflict_tui.conflict2026.ai.weights import HARD, NORMAL, HeuristicWeights
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Pick, Plan, Staffing
from conflict_tui.conflict2026.rules.initiative import bid_winner, highest_bid
from conflict_tui.conflict2026.rules.market import without
from conflict_tui.conflict2026.rules.staffing import restaffed
from conflict_tui.conflict2026.rules.state import Phase, View
from conflict_tui.core.dice import Roller

_PLANS = 150
_PLANS_PER_STAFFING = 12
_BID_GUESSES = 12
_DRAFT_DEPTH = 7


@frozen
class HardAgent:
    doctrine: str = ""
    weights: HeuristicWeights = HARD

    def decide(self, view: View, dice: Roller) -> Decision:
        own = PositionValues(view.scenario, view.board, view.side, self.weights, self.doctrine)
        if view.phase is Phase.PLAN:
            return Plan([step.order for step in PlanSearch(own, dice).best(_PLANS)[1]])
        if view.phase is Phase.ASSIGN:
            return Assign(self._staffing(own, dice))
        theirs = PositionValues(view.scenario, view.board, own.enemy, NORMAL)
        draft = _Draft(own, theirs)
        if view.phase is Phase.DRAFT:
            return Pick(draft.play(first=True)[1])
        return Bid(_bid(own, theirs, draft.play(first=True)[0] - draft.play(first=False)[0], dice))

    def _staffing(self, own: PositionValues, dice: Roller) -> Staffing:
        """Weighs a week's production against the plan that each specialist in reserve allows."""
        nation, scenario = own.nation, own.scenario
        wanted = [
            action.needs.specialist
            for action in scenario.actions.values()
            if own.side in action.sides and nation.specialists.get(action.needs.specialist)
            if all(nation.stock[resource] >= n for resource, n in action.cost.items())
        ]
        choices = [development.posts(own, kind) for kind in dict.fromkeys(("", *wanted))]
        choices = [choice for place, choice in enumerate(choices) if choice not in choices[:place]]

        def worth(staffing: Staffing) -> float:
            made = sum(
                development.weekly_output(own, scenario.buildings[key]) * len(staff)
                for key, staff in staffing.items()
            )
            plan = PlanSearch(own.on(restaffed(own.board, {own.side: staffing})), dice)
            return (
                made * min(1.0, own.horizon / self.weights.closing_weeks) * self.weights.spare_cost
                + plan.best(_PLANS_PER_STAFFING)[0]
            )

        return max(choices, key=worth) if len(choices) > 1 else choices[0]


class _Draft:
    """Plays the rest of the draft out, each side taking what serves it best."""

    def __init__(self, own: PositionValues, theirs: PositionValues) -> None:
        self._market = own.board.market
        self._denial = own.weights.denial
        self._worths = {True: self._by_kind(own), False: self._by_kind(theirs)}
        self._from = cache(self._best)

    def _by_kind(self, position: PositionValues) -> Mapping[str, list[float]]:
        worths: dict[str, list[float]] = {}
        for worth, kind in development.recruits(position, self._market, denial=0.0):
            worths.setdefault(kind, []).append(worth)
        return worths

    def play(self, first: bool) -> tuple[float, str]:
        """What the draft is worth to this side, and the next pick."""
        return self._from(self._market, (), first)

    def _best(self, left: tuple[str, ...], own: tuple[str, ...], turn: bool) -> tuple[float, str]:
        lines = []
        if len(self._market) - len(left) < _DRAFT_DEPTH:
            for kind in dict.fromkeys(left):
                mine = own.count(kind)
                held = mine if turn else self._market.count(kind) - left.count(kind) - mine
                gain = self._worths[turn][kind][held] * (1 if turn else -self._denial)
                taken = tuple(sorted((*own, kind))) if turn else own
                lines.append((gain + self._from(without(left, kind), taken, not turn)[0], kind))
        return (max if turn else min)(lines, default=(0.0, ""))


def _bid(own: PositionValues, theirs: PositionValues, first_pick: float, dice: Roller) -> int:
    """The best answer to the bids that the enemy's position suggests, or to any other."""
    scenario, board = own.scenario, own.board
    guesses = bidding.likely_bids(theirs, _BID_GUESSES)
    guesses += range(highest_bid(scenario, board, own.enemy) + 1)
    prize = (first_pick + bidding.running_order_worth(own)) / bidding.budget_price(own)
    prize *= own.weights.bid_share * (0.75 + dice.fraction() / 2)

    def gain(amount: int) -> float:
        bids = ({own.side: amount, own.enemy: guess} for guess in guesses)
        wins = sum(bid_winner(scenario, board.week, each) == own.side for each in bids)
        return prize * wins / len(guesses) - amount

    return max(range(bidding.sure_bid(own) + 1), key=gain)
