"""What the search makes of a seat's position, and of each decision open to it.

Every value is the seat's own chance of winning, from 0 to 1, with a ceasefire as half a win.
"""

from bisect import bisect
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from conflict_tui.conflict2026.ai.judges.choice import judged
from conflict_tui.conflict2026.ai.ladder import EXPERT
from conflict_tui.conflict2026.ai.reasons import Comparison
from conflict_tui.conflict2026.ai.search import bidding, draft, mixing, staffing
from conflict_tui.conflict2026.ai.search.habits import NEVER_BIDS, Level, keep_to, set_biases
from conflict_tui.conflict2026.ai.search.judging import as_value, worth_of
from conflict_tui.conflict2026.ai.search.plans import Search, resolve, search
from conflict_tui.conflict2026.ai.trials import Trial, model_trials
from conflict_tui.conflict2026.model import rows
from conflict_tui.conflict2026.model.orders import highest_bid, looking_ahead, pay_bids, settle
from conflict_tui.conflict2026.model.primitives import copied
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Pick, Plan
from conflict_tui.conflict2026.rules.path_needs import nearest_path
from conflict_tui.conflict2026.rules.staffing import checked_council, restaffed
from conflict_tui.conflict2026.rules.state import Phase, View
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.core.dice import MAX_SEED, Roller

_TRIALS = 40


class Candidate(NamedTuple):
    decision: Decision
    value: float
    """Against the opponent's mix of bids or plans."""
    share: float
    """How often the level would make it."""


def win_chance(view: View) -> float:
    """In any phase, from the board alone, in about a millisecond."""
    if outcome := view.board.outcome:
        return 0.5 if outcome.winner is None else float(outcome.winner == view.side)
    return Analysis(view).chance


def _spread(mix: mixing.Mix) -> list[int]:
    """A choice for each trial, each as often as its share."""
    totals = list(accumulate(mix))
    return [bisect(totals, (trial + 0.5) / _TRIALS) for trial in range(_TRIALS)]


class Analysis:
    """Of a game that is not over. The same view and dice always give the same answers.

    With a `path`, the seat thinks as if it could win on that one only.
    """

    def __init__(
        self, view: View, dice: Roller | None = None, level: Level = EXPERT, path: str = ""
    ) -> None:
        self._view, self._level, self._side = view, level, SIDES.index(view.side)
        self._seed = (dice or Roller(view.board.week)).below(MAX_SEED)
        found = judged(view.scenario)
        self._model, self._tables, self._judge = found.model, found.model.tables, found.judge
        self._path = list(view.scenario.paths).index(path) if path else rows.NONE
        self._path_id, self._staffing_values = path, dict[bytes, float]()
        self._board = self._model.slot.flatten(view.board)
        keep_to(self._tables, self._board, self._side, self._path)

    @cached_property
    def chance(self) -> float:
        """The value of the position, without a search of the plans."""
        tables, judge, board = self._tables, self._judge, copied(self._board)
        if self._view.phase is Phase.BID:
            table, counts = self._bids(self._level._replace(rounds=0))
            mixes = mixing.solve(table, *counts)
            values = mixing.payoffs_against(table, 0, counts[0], mixes[1])
            return self._own(mixing.mean_of(values, mixes[0]))
        for side in range(2):
            draft.trim_council(tables, judge, board, side)
        if self._view.phase is Phase.DRAFT:
            draft.finish_draft(tables, judge, board, SIDES.index(self._view.awaited[0]))
        elif self._view.phase is Phase.SIDE_PLANS:
            board[rows.REQUEST] = 0
            settle(tables, board := looking_ahead(tables, board))
        return self._own(as_value(worth_of(judge, board)))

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
            return self._staffing(copied(self._board), self._side)
        if self._view.phase is Phase.BID and self._level.bidding == NEVER_BIDS:
            return Bid(0)
        shares = [each.share for each in self.candidates]
        return self.candidates[mixing.draw(Roller(self._seed, 1 << 32), shares)].decision

    def reason(self, better: Decision, worse: Decision) -> str:
        """What most sets one decision above another, as a clause. Nothing if they end alike."""
        view, gain = self._view, self.value_of(better) - self.value_of(worse)
        path = self._path_id or nearest_path(view.scenario, view.board, view.side)
        comparison = Comparison(self._model, view.side, self._trials(better), self._trials(worse))
        return comparison.reason(self._judge, gain, path)

    def _trials(self, decision: Decision) -> list[Trial]:
        """The boards to which it leads, on the same dice and enemy choices as any other."""
        tables, judge, side, board = self._tables, self._judge, self._side, copied(self._board)
        match decision:
            case Bid(amount):
                rivals = _spread(self._expected_bids)
                boards = {rival: copied(board) for rival in rivals}
                for rival, after in boards.items():
                    pay_bids(tables, after, *((rival, amount) if side else (amount, rival)))
                    draft.finish_draft(tables, judge, after, after[rows.INITIATIVE])
                return [Trial(boards[rival]) for rival in rivals]
            case Pick(recruit):
                draft.recruit(tables, judge, board, side, self._model.slot.recruits.index(recruit))
                draft.finish_draft(tables, judge, board, 1 - side)
                for each in range(2):
                    self._staffing(board, each)
                return [Trial(looking_ahead(tables, board))]
            case Assign():
                return [Trial(looking_ahead(tables, self._staffed(decision)))]
        assert isinstance(decision, Plan)
        found, own = self._plans, self._numbers(decision)
        others = (found.plans[1 - side][place] for place in _spread(found.mixes[1 - side]))
        return model_trials(tables, found.board, [(o, own) if side else (own, o) for o in others])

    def _own(self, value: float) -> float:
        return 1 - value if self._side else value

    @cached_property
    def _bias(self) -> list[float]:
        """It expects none of its own habits of the opponent."""
        bias, dice = [0.0] * len(self._tables.orders), Roller(self._seed, 1 << 33)
        set_biases(self._tables, self._board, self._side, self._level, self._path, dice, bias)
        set_biases(self._tables, self._board, 1 - self._side, EXPERT, rows.NONE, dice, bias)
        return bias

    def _bids(self, level: Level) -> tuple[list[float], tuple[int, int]]:
        tables, board, bias = self._tables, self._board, self._bias if level.rounds > 1 else []
        table = bidding.bid_table(tables, self._judge, board, bias, level, Roller(self._seed))
        return table, (highest_bid(tables, board, 0) + 1, highest_bid(tables, board, 1) + 1)

    @cached_property
    def _bid_table(self) -> tuple[list[float], tuple[int, int]]:
        return self._bids(self._level)

    @cached_property
    def _expected_bids(self) -> mixing.Mix:
        table, counts = self._bid_table
        return mixing.solve(table, *counts)[1 - self._side]

    def _bid_candidates(self) -> list[Candidate]:
        (table, counts), side = self._bid_table, self._side
        habits = list(self._view.past_bids.get(ENEMY[self._view.side], ()))
        values = mixing.payoffs_against(table, side, counts[side], self._expected_bids)
        shares = bidding.bid_mix(self._tables, self._board, side, self._level, table, habits)
        return [Candidate(Bid(n), values[n], shares[n]) for n in range(counts[side])]

    def _pick_candidates(self) -> list[Candidate]:
        names, picks = self._model.slot.recruits, draft.on_offer(self._tables, self._board)
        worths = draft.pick_worths(self._tables, self._judge, self._board, self._side)
        best = mixing.best_of(worths)
        return [
            Candidate(Pick(names[pick]), as_value(worths[n]), float(n == best))
            for n, pick in enumerate(picks)
        ]

    def _staffing(self, board: rows.Board, side: int, kept: list[int] | None = None) -> Assign:
        """Also writes it on `board`. Without `kept`, it chooses whom to keep in reserve."""
        tables, judge, scenario = self._tables, self._judge, self._view.scenario
        draft.trim_council(tables, judge, board, side)
        prices = staffing.resource_prices(tables, judge, board, side)
        if kept is None:
            kept = staffing.kept_in_reserve(tables, judge, board, side, prices, self._bias)
        seats = staffing.staff(tables, board, side, prices, kept)
        buildings, kinds = scenario.lookups.buildings[SIDES[side]], self._model.slot.recruits
        posts: dict[str, tuple[str, ...]] = {}
        for post, kind in sorted(zip(seats[::2], seats[1::2], strict=True)):
            posts[buildings[post]] = (*posts.get(buildings[post], ()), kinds[kind])
        slot = self._model.slot
        council = [key for key in scenario.veterans if board[slot("specialists", SIDES[side], key)]]
        return Assign(posts, tuple(council) or None)

    def _staffing_candidates(self) -> list[Candidate]:
        tables, side, chosen = self._tables, self._side, self.choice()
        reached = staffing.within_reach(tables, self._board, side)
        decisions = [chosen]
        for spared in (rows.NONE, *sorted({tables.orders[n].specialist for n in reached})):
            kept = [int(kind == spared) for kind in range(tables.kinds)]
            if (decision := self._staffing(copied(self._board), side, kept)) not in decisions:
                decisions.append(decision)
        return [Candidate(each, self.value_of(each), float(each is chosen)) for each in decisions]

    def _staffed(self, decision: Assign) -> rows.Board:
        view, slot = self._view, self._model.slot
        board = slot.flatten(restaffed(view.board, {view.side: decision.staffing}))
        keep_to(self._tables, board, self._side, self._path)
        seated = checked_council(view.scenario, view.nation, decision.council)
        for veteran in view.scenario.veterans:
            board[slot("specialists", view.side, veteran)] = veteran in seated
        self._staffing(board, 1 - self._side)
        return board

    def _staffing_value(self, decision: Assign) -> float:
        board = self._staffed(decision)
        if (key := board.tobytes()) not in self._staffing_values:
            found = self._plan_candidates(self._search(board), self._side)
            self._staffing_values[key] = sum(each.value * each.share for each in found)
        return self._staffing_values[key]

    def _search(self, board: rows.Board) -> Search:
        dice = Roller(self._seed)
        return search(self._tables, self._judge, board, self._side, self._bias, self._level, dice)

    @cached_property
    def _plans(self) -> Search:
        return self._search(self._board)

    def _plan_candidates(self, found: Search, side: int) -> list[Candidate]:
        plans, shares = found.plans[side], found.mixes[side]
        values = mixing.payoffs_against(found.table, side, len(plans), found.mixes[1 - side])
        return [Candidate(self._as_plan(p), values[n], shares[n]) for n, p in enumerate(plans)]

    def _as_plan(self, numbers: Sequence[int]) -> Plan:
        return Plan([self._model.orders[number][1] for number in numbers])

    def _numbers(self, plan: Plan) -> rows.Plan:
        return [self._model.orders.index((self._view.side, order)) for order in plan.orders]

    def _plan_value(self, plan: Plan) -> float:
        found, side, own, total = self._plans, self._side, self._numbers(plan), 0.0
        for other, share in zip(found.plans[1 - side], found.mixes[1 - side], strict=True):
            if share:
                israel_plan, iran_plan = (other, own) if side else (own, other)
                value = resolve(
                    self._tables, self._judge, found.board, israel_plan, iran_plan, found.rolls
                )
                total += share * self._own(value)
        return total
