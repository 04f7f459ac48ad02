"""What the expert makes of a seat's position, and of each decision open to it.

Every value is the seat's own chance of winning, from 0 to 1, with a ceasefire as half a win.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from conflict_tui.conflict2026.ai.expert.doctrines import keep_to
from conflict_tui.conflict2026.ai.expert.kernel import mixing, preparation, rows
from conflict_tui.conflict2026.ai.expert.kernel.rules import looking_ahead
from conflict_tui.conflict2026.ai.expert.kernel.search import Effort, Search, resolve, search
from conflict_tui.conflict2026.ai.expert.model import EFFORT, model_for
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Pick, Plan
from conflict_tui.conflict2026.rules.staffing import restaffed
from conflict_tui.conflict2026.rules.state import Phase, View
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.core.dice import MAX_SEED, Roller

_TIE_BREAK = 0.002
"""The spread, in log odds, of the leanings that choose among orders that are worth the same."""


class Candidate(NamedTuple):
    decision: Decision
    value: float
    """Against the opponent's mix of bids or plans."""
    share: float
    """How often the expert would make it."""


def win_chance(view: View) -> float:
    """In any phase, from the board alone, in about a millisecond."""
    if outcome := view.board.outcome:
        return 0.5 if outcome.winner is None else float(outcome.winner == view.side)
    return Analysis(view).chance


class Analysis:
    """Of a game that is not over. The same view and dice always give the same answers.

    With a `path`, the seat thinks as if it could win on that one only.
    """

    def __init__(
        self, view: View, dice: Roller | None = None, effort: Effort = EFFORT, path: str = ""
    ) -> None:
        self._view, self._effort, self._side = view, effort, SIDES.index(view.side)
        self._seed = (dice or Roller(view.board.week)).below(MAX_SEED)
        model = model_for(view.scenario)
        self._made, self._t, self._judge = model.prepared, model.prepared.tables, model.judge
        self._board = self._made.slot.flatten(view.board)
        self._impartial = [0.0] * len(self._t.orders)
        if path:
            keep_to(self._t, self._board, list(view.scenario.paths).index(path))

    @cached_property
    def chance(self) -> float:
        """The value of the position, without a search of the plans."""
        t, judge, board = self._t, self._judge, self._board.copy()
        if self._view.phase is Phase.BID:
            table, counts = self._bids(self._effort._replace(rounds=0))
            mixes = mixing.solve(table, *counts)
            worths = mixing.payoffs_against(table, 0, counts[0], mixes[1])
            return self._own(mixing.mean_of(worths, mixes[0]))
        if self._view.phase is Phase.DRAFT:
            preparation.finish_draft(t, judge, board, SIDES.index(self._view.awaited[0]))
        elif self._view.phase is Phase.SIDE_PLANS:
            board = looking_ahead(t, board)
        return self._own(judge.value(board))

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The decisions that it weighed for the seat, best first."""
        match self._view.phase:
            case Phase.BID:
                found = self._bid_candidates()
            case Phase.DRAFT:
                found = self._pick_candidates()
            case Phase.ASSIGN:
                found = self._staffing_candidates()
            case _:
                found = self._plan_candidates(self._plans, self._side)
        return sorted(found, key=lambda each: (-each.value, -each.share))

    @cached_property
    def enemy_plans(self) -> list[Candidate]:
        """In the plan phase, what it expects of the opponent, with the opponent's values."""
        return [each for each in self._plan_candidates(self._plans, 1 - self._side) if each.share]

    def value_of(self, decision: Decision) -> float:
        """Any legal decision of the kind that is due, on the same scale as the candidates."""
        if isinstance(decision, Plan):
            return self._plan_value(decision)
        if isinstance(decision, Assign):
            return self._staffing_value(decision)
        return next(each.value for each in self.candidates if each.decision == decision)

    def choice(self) -> Decision:
        """A draw from its mix."""
        if self._view.phase is Phase.ASSIGN:
            return self._staffing(self._board.copy(), self._side)
        shares = [each.share for each in self.candidates]
        return self.candidates[mixing.draw(Roller(self._seed, 1 << 32), shares)].decision

    def _own(self, israels: float) -> float:
        return 1 - israels if self._side else israels

    def _bids(self, effort: Effort) -> tuple[list[float], tuple[int, int]]:
        t, board, dice = self._t, self._board, Roller(self._seed)
        table = preparation.bid_table(t, self._judge, board, self._impartial, effort, dice)
        israels, irans = (preparation.highest_bid(t, board, side) + 1 for side in range(2))
        return table, (israels, irans)

    def _bid_candidates(self) -> list[Candidate]:
        (table, counts), side = self._bids(self._effort), self._side
        habits = list(self._view.past_bids.get(ENEMY[self._view.side], ()))
        worths = mixing.payoffs_against(
            table, side, counts[side], mixing.solve(table, *counts)[1 - side]
        )
        shares = mixing.adapted(table, *counts, side, habits)
        return [Candidate(Bid(n), worths[n], shares[n]) for n in range(counts[side])]

    def _pick_candidates(self) -> list[Candidate]:
        names, kinds = (
            list(self._view.scenario.specialists),
            preparation.on_offer(self._t, self._board),
        )
        values = preparation.pick_values(self._t, self._judge, self._board, self._side)
        best = mixing.best_of(values)
        return [Candidate(Pick(names[k]), values[n], float(n == best)) for n, k in enumerate(kinds)]

    def _staffing(self, board: rows.Board, side: int, kept: list[int] | None = None) -> Assign:
        """Also writes it on `board`. Without `kept`, it chooses whom to keep in reserve."""
        t, judge, scenario = self._t, self._judge, self._view.scenario
        prices = preparation.resource_prices(t, judge, self._board, side)
        if kept is None:
            kept = preparation.kept_in_reserve(t, judge, self._board, side, prices, self._impartial)
        seats = preparation.staff(t, board, side, prices, kept)
        buildings, kinds = scenario.lookups.buildings[SIDES[side]], list(scenario.specialists)
        staffing: dict[str, tuple[str, ...]] = {}
        for post, kind in sorted(zip(seats[::2], seats[1::2], strict=True)):
            staffing[buildings[post]] = (*staffing.get(buildings[post], ()), kinds[kind])
        return Assign(staffing)

    def _staffing_candidates(self) -> list[Candidate]:
        t, side, chosen = self._t, self._side, self.choice()
        needed = {t.orders[n].specialist for n in preparation.within_reach(t, self._board, side)}
        decisions = [chosen]
        for spared in (rows.NONE, *sorted(needed)):
            kept = [int(kind == spared) for kind in range(t.kinds)]
            if (decision := self._staffing(self._board.copy(), side, kept)) not in decisions:
                decisions.append(decision)
        return [Candidate(each, self.value_of(each), float(each is chosen)) for each in decisions]

    def _staffing_value(self, decision: Assign) -> float:
        staffed = restaffed(self._view.board, {self._view.side: decision.staffing})
        board = self._made.slot.flatten(staffed)
        self._staffing(board, 1 - self._side)
        found = self._plan_candidates(self._search(board), self._side)
        return sum(each.value * each.share for each in found)

    def _search(self, board: rows.Board) -> Search:
        dice = Roller(self._seed)
        leanings = [_TIE_BREAK * (dice.fraction() - 0.5) for _ in self._t.orders]
        return search(self._t, self._judge, board, leanings, self._effort, dice)

    @cached_property
    def _plans(self) -> Search:
        return self._search(self._board)

    def _plan_candidates(self, found: Search, side: int) -> list[Candidate]:
        plans, shares = found.plans[side], found.mixes[side]
        worths = mixing.payoffs_against(found.table, side, len(plans), found.mixes[1 - side])
        return [Candidate(self._as_plan(p), worths[n], shares[n]) for n, p in enumerate(plans)]

    def _as_plan(self, numbers: Sequence[int]) -> Plan:
        return Plan([self._made.orders[number][1] for number in numbers])

    def _plan_value(self, plan: Plan) -> float:
        found, side, total = self._plans, self._side, 0.0
        own = [self._made.orders.index((self._view.side, order)) for order in plan.orders]
        for other, share in zip(found.plans[1 - side], found.mixes[1 - side], strict=True):
            if share:
                israels, irans = (other, own) if side else (own, other)
                value = resolve(self._t, self._judge, found.board, israels, irans, found.luck)
                total += share * self._own(value)
        return total
