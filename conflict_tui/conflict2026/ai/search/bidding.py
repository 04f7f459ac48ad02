"""The sealed bid, as a small game of its own."""

from conflict_tui.conflict2026.ai.search.draft import finish_draft
from conflict_tui.conflict2026.ai.search.habits import BIDS, NEVER_BIDS, Level
from conflict_tui.conflict2026.ai.search.judging import (
    Judge,
    as_value,
    new_batch,
    submit,
    verdicts,
    worth_of,
)
from conflict_tui.conflict2026.ai.search.mixing import STRIDE, Mix, adapted, solve
from conflict_tui.conflict2026.ai.search.plans import value_of_going_first
from conflict_tui.conflict2026.ai.search.staffing import choose_staff, within_reach
from conflict_tui.conflict2026.model.orders import highest_bid, is_near_winning, pay_bids
from conflict_tui.conflict2026.model.primitives import copied, fractions, integers
from conflict_tui.conflict2026.model.rows import INITIATIVE, TIE_WINNER, Board, Tables
from conflict_tui.core.dice import Roller

_TRUST_IN_SEARCH = 0.7


def bid_table(
    tables: Tables, judge: Judge, board: Board, bias: list[float], level: Level, dice: Roller
) -> list[float]:
    """When the order of play may matter, a level of over one round also searches the week."""
    drafted, table, correction = (copied(board), copied(board)), fractions(STRIDE * STRIDE), 0.0
    for side in range(2):
        drafted[side][INITIATIVE] = side
        finish_draft(tables, judge, drafted[side], side)
    either = copied(drafted[board[TIE_WINNER]])
    if level.rounds > 1 and (
        _order_matters(tables, either, 0) or _order_matters(tables, either, 1)
    ):
        staffed = copied(either)
        for side in range(2):
            choose_staff(tables, judge, either, side, bias, staffed)
            either[INITIATIVE] = side
            correction -= (1 - 2 * side) * as_value(worth_of(judge, either))
        correction += value_of_going_first(tables, judge, staffed, bias, level, dice)

    rows, columns = highest_bid(tables, board, 0) + 1, highest_bid(tables, board, 1) + 1
    batch, winners = new_batch(rows * columns), integers(rows * columns)
    for cell in range(rows * columns):
        after = copied(board)
        pay_bids(tables, after, cell // columns, cell % columns)
        winners[cell] = after[INITIATIVE]
        people = drafted[winners[cell]][tables.people.start : tables.people.stop]
        after[tables.people.start : tables.people.stop] = people
        submit(judge, batch, cell, after)
    worths = verdicts(judge, batch, rows * columns)
    for cell in range(rows * columns):
        value = as_value(worths[cell]) + (0.5 - winners[cell]) * correction * _TRUST_IN_SEARCH
        table[cell // columns * STRIDE + cell % columns] = min(1.0, max(0.0, value))
    return table


def _order_matters(tables: Tables, board: Board, side: int) -> bool:
    return len(within_reach(tables, board, side)) > 0 or is_near_winning(tables, board, side)


def bid_mix(
    tables: Tables, board: Board, side: int, level: Level, table: list[float], habits: list[int]
) -> Mix:
    """How often the side makes each bid. `habits` are the opponent's, oldest first."""
    rows, columns = highest_bid(tables, board, 0) + 1, highest_bid(tables, board, 1) + 1
    if level.bidding == NEVER_BIDS:
        mix = fractions(columns if side else rows)
        mix[0] = 1.0
        return mix
    if level.bidding == BIDS:
        return solve(table, rows, columns)[side]
    return adapted(table, rows, columns, side, habits)
