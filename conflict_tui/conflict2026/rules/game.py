"""Conflict 2026 as a Game: it checks each decision, keeps it sealed, and moves the week on."""

from collections.abc import Mapping
from typing import Any, ClassVar

from attrs import evolve, frozen

from conflict_tui.conflict2026.rules import week
from conflict_tui.conflict2026.rules.decisions import (
    Assign,
    Bid,
    Decision,
    Pick,
    Plan,
    Resign,
    SidePlans,
)
from conflict_tui.conflict2026.rules.events import GameBegan
from conflict_tui.conflict2026.rules.initiative import check_bid
from conflict_tui.conflict2026.rules.planning import check_plan, is_order
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.staffing import checked_council, checked_staffing
from conflict_tui.conflict2026.rules.state import Outcome, Phase, State, View
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, WORLD
from conflict_tui.core.dice import Dice, derive_seed
from conflict_tui.core.errors import IllegalDecision
from conflict_tui.core.frozen import freeze

_DUE: Mapping[Phase, type] = {
    Phase.BID: Bid,
    Phase.DRAFT: Pick,
    Phase.ASSIGN: Assign,
    Phase.PLAN: Plan,
    Phase.SIDE_PLANS: SidePlans,
}


@frozen
class Conflict2026:
    scenario: Scenario

    id: ClassVar[str] = "conflict-2026"
    seats: ClassVar[tuple[str, ...]] = (*SIDES, WORLD)

    @property
    def setup(self) -> Scenario:
        return self.scenario

    def start(self, seed: int) -> week.Result:
        before = State(board=set_up(self.scenario), phase=Phase.BID, awaited=SIDES, dice=Dice(seed))
        state, events = week.begin_week(self.scenario, before)
        return state, (GameBegan(1, derive_seed(seed, "flavor") % 2**31), *events)

    def awaited(self, state: State) -> tuple[str, ...]:
        return state.awaited

    def period(self, state: State) -> int:
        return state.board.week

    def winners(self, state: State) -> tuple[str, ...]:
        outcome = state.board.outcome
        return (outcome.winner,) if outcome and outcome.winner else ()

    def resignation(self, on_time: bool = False) -> Decision:
        return Resign(on_time)

    def view(self, state: State, seat: str | None) -> View:
        return View(
            scenario=self.scenario,
            seat=seat,
            board=state.board,
            phase=state.phase,
            awaited=state.awaited,
            sealed=None if seat is None else state.sealed.get(seat),
            aftermath=state.aftermath,
            past_bids=state.past_bids,
        )

    def apply(self, state: State, seat: str, decision: Decision) -> week.Result:
        scenario, board = self.scenario, state.board
        if not state.awaited:
            raise IllegalDecision("The game is over.")
        if isinstance(decision, Resign) and seat in SIDES:
            return week.end_game(state, Outcome(ENEMY[seat], on_time=decision.on_time))
        if seat not in state.awaited:
            raise IllegalDecision(f"No decision is due from {scenario.name_of(seat)}.")
        if not isinstance(decision, due := _DUE[state.phase]):
            raise IllegalDecision(f"The decision now due is {due.__name__}, not {decision!r}.")

        match decision:
            case Pick(specialist):
                if specialist not in board.market:
                    raise IllegalDecision(f"There is no {specialist!r} in the market.")
                return week.draft(scenario, state, seat, specialist)
            case SidePlans(orders):
                if not all(map(is_order, orders.values())):
                    raise IllegalDecision("Side plans map each actor to one order.")
                return week.finish_week(scenario, state, orders)
            case Bid(amount):
                check_bid(scenario, board, seat, amount)
            case Assign(staffing, council):
                checked_council(scenario, board.nations[seat], council)
                decision = Assign(
                    checked_staffing(scenario, board.nations[seat], staffing), council
                )
            case Plan(orders):
                check_plan(scenario, board, seat, orders)
        return self._seal(state, seat, decision)

    def _seal(self, state: State, seat: str, decision: Decision) -> week.Result:
        """The first side's decision waits unseen; the second side's reveals both."""
        rival = ENEMY[seat]
        if rival in state.awaited:
            return evolve(state, awaited=(rival,), sealed=freeze({seat: decision})), ()
        both: dict[str, Any] = {side: state.sealed.get(side, decision) for side in SIDES}
        if state.phase is Phase.BID:
            return week.reveal_bids(self.scenario, state, {s: d.amount for s, d in both.items()})
        if state.phase is Phase.ASSIGN:
            return week.reveal_staffing(self.scenario, state, both)
        return week.resolve_plans(self.scenario, state, {s: d.orders for s, d in both.items()})
