"""The week from one decision to the next. Each function takes decisions already checked."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from conflict_tui.conflict2026.rules import events, resolution
from conflict_tui.conflict2026.rules.crisis import roll_crisis
from conflict_tui.conflict2026.rules.decisions import Assign, Order
from conflict_tui.conflict2026.rules.events import Event
from conflict_tui.conflict2026.rules.income import fade_counters, mend_sites, pay_income
from conflict_tui.conflict2026.rules.initiative import bid_winner, first_player
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.market import draw_market, draw_veterans, without
from conflict_tui.conflict2026.rules.requests import draw_request, heeds, request_result
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.side_actors import activate, side_obstacle
from conflict_tui.conflict2026.rules.staffing import checked_council, restaffed, veterans_of
from conflict_tui.conflict2026.rules.state import BIDS_KEPT, Aftermath, Board, Outcome, Phase, State
from conflict_tui.conflict2026.rules.tables import BUDGET, ENEMY, SIDES, WORLD
from conflict_tui.conflict2026.rules.triggers import clauses_at, tally
from conflict_tui.conflict2026.rules.victory import check_tracks, judge
from conflict_tui.core.frozen import EMPTY, freeze

Result = tuple[State, tuple[Event, ...]]


def begin_week(scenario: Scenario, state: State) -> Result:
    week, dice = state.board.week + 1, state.dice.roller()
    board = evolve(state.board, week=week)
    ledger = Ledger(scenario, board)
    pay_income(ledger)
    fade_counters(ledger)
    mend_sites(ledger)
    ledger.fire(clauses_at(scenario, "week"))
    market = draw_market(scenario, ledger.board, dice) + draw_veterans(scenario, board, dice)
    request = draw_request(scenario, board.request, dice)
    began = events.WeekBegan(week, market, ledger.take_changes(), request)
    board = ledger.close(market=market, initiative=None, request=request)
    return _next(state, board, Phase.BID, SIDES, dice=dice.dice(), aftermath=Aftermath()), (began,)


def reveal_bids(scenario: Scenario, state: State, bids: Mapping[str, int]) -> Result:
    """Budget is taken only now, or the opponent could read a bid from it."""
    ledger, week = Ledger(scenario, state.board), state.board.week
    for side in SIDES:
        ledger.add("stock", side, BUDGET, -bids[side])
        ledger.apply(tally(scenario, side, "bid", bids[side]))
    winner = bid_winner(scenario, week, bids)
    ledger.apply(tally(scenario, winner, "initiative"))
    ledger.fire(clauses_at(scenario, "bid_won", (winner,)))
    ledger.fire(clauses_at(scenario, "bid_lost", (ENEMY[winner],)))
    revealed = events.BidsRevealed(week, freeze(bids), winner, ledger.take_changes())
    past = {side: (*state.past_bids.get(side, ()), bids[side])[-BIDS_KEPT:] for side in SIDES}
    board = ledger.close(initiative=winner)
    return _next(state, board, Phase.DRAFT, (winner,), past_bids=freeze(past)), (revealed,)


def draft(scenario: Scenario, state: State, side: str, specialist: str) -> Result:
    ledger = Ledger(scenario, state.board, ("specialists",))
    ledger.add("specialists", side, specialist, 1)
    drafted = events.Drafted(state.board.week, side, specialist, ledger.take_changes())
    board = ledger.close(market=without(state.board.market, specialist))
    if board.market:
        return _next(state, board, Phase.DRAFT, (ENEMY[side],)), (drafted,)
    return _next(state, board, Phase.ASSIGN, SIDES), (drafted,)


def reveal_staffing(scenario: Scenario, state: State, assigned: Mapping[str, Assign]) -> Result:
    ledger = Ledger(scenario, state.board, ("specialists",))
    for side, nation in state.board.nations.items():
        seated = checked_council(scenario, nation, assigned[side].council)
        for veteran in veterans_of(scenario, nation):
            if veteran not in seated:
                ledger.add("specialists", side, veteran, -1)
    staffing = freeze({side: decision.staffing for side, decision in assigned.items()})
    staffed = events.Staffed(state.board.week, staffing, ledger.take_changes())
    return _next(state, restaffed(ledger.close(), staffing), Phase.PLAN, SIDES), (staffed,)


def resolve_plans(
    scenario: Scenario, state: State, plans: Mapping[str, tuple[Order, ...]]
) -> Result:
    ledger, dice, week = Ledger(scenario, state.board), state.dice.roller(), state.board.week
    initiative = state.board.initiative or first_player(scenario, week)
    orders = list(resolution.running_order(plans, initiative))
    results = resolution.carry_out_plans(ledger, orders, dice)
    judged = _judge_request(ledger, plans)
    activation = activate(scenario, week, (order for _, order in orders), dice)
    active = activation.named + activation.rolled
    aftermath = Aftermath(
        activated=tuple([actor for actor in scenario.actors if actor in active]),
        risks=resolution.risks_of(ledger, results),
        escalated=resolution.escalation_by_side(ledger, results),
    )
    board = ledger.close()
    after = _next(state, board, Phase.SIDE_PLANS, (WORLD,), dice=dice.dice(), aftermath=aftermath)
    return after, (events.PlansRevealed(week, freeze(plans)), *results, *judged, activation)


def _judge_request(ledger: Ledger, plans: Mapping[str, tuple[Order, ...]]) -> tuple[Event, ...]:
    if (asked := ledger.board.request) is None:
        return ()
    heeded = heeds(ledger.scenario, asked, plans[asked.side])
    ledger.apply(request_result(ledger.scenario, asked, heeded=heeded))
    return (events.RequestJudged(ledger.board.week, asked, heeded, ledger.take_changes()),)


def finish_week(scenario: Scenario, state: State, proposed: Mapping[str, Order]) -> Result:
    """Side actors, the crisis and the victory check; then the next week, if there is one."""
    ledger, dice, week = Ledger(scenario, state.board), state.dice.roller(), state.board.week
    aftermath = state.aftermath
    rejected = {
        actor: events.SidePlanRejected(week, actor, order, obstacle)
        for actor, order in proposed.items()
        if (obstacle := side_obstacle(scenario, state.board, aftermath, actor, order))
    }
    results = [
        resolution.carry_out_side_order(ledger, aftermath, actor, proposed[actor], dice)
        for actor in aftermath.activated
        if actor in proposed and actor not in rejected
    ]
    crisis = roll_crisis(ledger, aftermath.risks + resolution.risks_of(ledger, results), dice)

    ledger.fire(clauses_at(scenario, "week_end"))
    tracks, changes = check_tracks(scenario, ledger.board), ledger.take_changes()
    board = ledger.close(tracks=tracks)
    indexes = freeze({side: nation.indexes for side, nation in board.nations.items()})
    ended = events.WeekEnded(week, board.escalation, indexes, tracks, changes)
    state = evolve(state, board=board, dice=dice.dice())
    outcome = judge(scenario, board, tracks)
    after, rest = end_game(state, outcome) if outcome else begin_week(scenario, state)
    return after, (*rejected.values(), *results, crisis, ended, *rest)


def end_game(state: State, outcome: Outcome) -> Result:
    ended = events.GameEnded(
        state.board.week, outcome.winner, outcome.path, outcome.completed, outcome.on_time
    )
    board = evolve(state.board, outcome=outcome)
    return _next(state, board, Phase.OVER, (), aftermath=Aftermath()), (ended,)


def _next(
    state: State, board: Board, phase: Phase, awaited: tuple[str, ...], **fields: Any
) -> State:
    """The state at the next decision, with nothing sealed, and any other fields replaced."""
    return evolve(state, board=board, phase=phase, awaited=awaited, sealed=EMPTY, **fields)
