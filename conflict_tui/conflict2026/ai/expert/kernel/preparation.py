"""The decisions before the plan: the bid, the draft and the staffing."""

from conflict_tui.conflict2026.ai.expert.kernel.mixing import STRIDE, best_of
from conflict_tui.conflict2026.ai.expert.kernel.planning import Options, gains_of
from conflict_tui.conflict2026.ai.expert.kernel.primitives import Judge, fractions, integers, value
from conflict_tui.conflict2026.ai.expert.kernel.rows import (
    INITIATIVE,
    NONE,
    TIE_WINNER,
    Board,
    Tables,
    part,
)
from conflict_tui.conflict2026.ai.expert.kernel.rules import (
    chance_of,
    is_near_winning,
    is_open,
    looking_ahead,
)
from conflict_tui.conflict2026.ai.expert.kernel.search import Effort, worth_of_going_first
from conflict_tui.core.dice import Roller

_TRUST_IN_SEARCH = 0.7
_WORTH_OF_CHOICE = 0.04
"""In log odds, for being able to launch a package once the opponent's staffing has been seen."""


def value_to(t: Tables, judge: Judge, board: Board, side: int) -> float:
    israels = value(t, judge, board)
    return 1.0 - israels if side else israels


def highest_bid(t: Tables, board: Board, side: int) -> int:
    return min(t.max_bid, board[t.sides[side].budget])


def pay_bids(t: Tables, board: Board, israels: int, irans: int) -> None:
    board[t.sides[0].budget] -= israels
    board[t.sides[1].budget] -= irans
    board[INITIATIVE] = board[TIE_WINNER] if israels == irans else int(irans > israels)


def drafts(t: Tables, judge: Judge, board: Board) -> tuple[Board, Board]:
    """The board after the draft, if Israel has the initiative and if Iran has."""
    boards = (board.copy(), board.copy())
    for side in range(2):
        boards[side][INITIATIVE] = side
        finish_draft(t, judge, boards[side], side)
    return boards


def bid_table(
    t: Tables, judge: Judge, board: Board, leanings: list[float], effort: Effort, dice: Roller
) -> list[float]:
    """When the order of play may matter, an effort of over one round also searches the week."""
    table, drafted, correction = fractions(STRIDE * STRIDE), drafts(t, judge, board), 0.0
    either = drafted[board[TIE_WINNER]].copy()
    if effort.rounds > 1 and (_order_matters(t, either, 0) or _order_matters(t, either, 1)):
        staffed = either.copy()
        for side in range(2):
            choose_staff(t, judge, either, side, leanings, staffed)
            either[INITIATIVE] = side
            correction -= (1 - 2 * side) * value(t, judge, either) * _TRUST_IN_SEARCH
        worth = worth_of_going_first(t, judge, staffed, leanings, effort, dice)
        correction += worth * _TRUST_IN_SEARCH
    for israels in range(highest_bid(t, board, 0) + 1):
        for irans in range(highest_bid(t, board, 1) + 1):
            winner = board[TIE_WINNER] if israels == irans else int(irans > israels)
            after = drafted[winner].copy()
            pay_bids(t, after, israels, irans)
            judged = value(t, judge, after) + (0.5 - winner) * correction
            table[israels * STRIDE + irans] = min(1.0, max(0.0, judged))
    return table


def _order_matters(t: Tables, board: Board, side: int) -> bool:
    return len(within_reach(t, board, side)) > 0 or is_near_winning(t, board, side)


def take(t: Tables, board: Board, side: int, kind: int, count: int) -> None:
    """Drafts a specialist, or with a count of -1 puts one back."""
    board[t.market + kind] -= count
    board[t.sides[side].specialists + kind] += count
    board[t.sides[side].reserve + kind] += count


def on_offer(t: Tables, board: Board) -> list[int]:
    return [kind for kind in range(t.kinds) if board[t.market + kind] > 0]


def finish_draft(t: Tables, judge: Judge, board: Board, side: int) -> None:
    """Each side in turn takes the specialist for whom it matters most who gets them."""
    kinds = on_offer(t, board)
    while len(kinds) > 0:
        stakes = fractions(len(kinds))
        for place in range(len(kinds) if len(kinds) > 1 else 0):
            for taker in range(2):
                take(t, board, taker, kinds[place], 1)
                stakes[place] += value_to(t, judge, board, taker)
                take(t, board, taker, kinds[place], -1)
        take(t, board, side, kinds[best_of(stakes)], 1)
        side, kinds = 1 - side, on_offer(t, board)


def pick_values(t: Tables, judge: Judge, board: Board, side: int) -> list[float]:
    """To the side, for each kind `on_offer`, once the rest of the draft has been played out."""
    kinds = on_offer(t, board)
    values = fractions(len(kinds))
    for place in range(len(kinds)):
        after = board.copy()
        take(t, after, side, kinds[place], 1)
        finish_draft(t, judge, after, 1 - side)
        values[place] = value_to(t, judge, after, side)
    return values


def resource_prices(t: Tables, judge: Judge, board: Board, side: int) -> list[float]:
    """What one more of each resource next week is worth. Always above 0, so that nobody idles."""
    ahead, prices = looking_ahead(t, board), fractions(t.resources)
    now = value_to(t, judge, ahead, side)
    for resource in range(t.resources):
        ahead[t.sides[side].coming + resource] += 1
        prices[resource] = max(1e-9, value_to(t, judge, ahead, side) - now)
        ahead[t.sides[side].coming + resource] -= 1
    return prices


def staff(t: Tables, board: Board, side: int, prices: list[float], kept: list[int]) -> list[int]:
    """Fills the posts that make the most first, with `kept` of each kind left in reserve.

    Returns a post's number and a kind, in turn, for each specialist put to work.
    """
    own, seats = t.sides[side], [NONE][:0]
    posts, wanted = part(t.posts, own.posts), integers(t.kinds)
    worths = fractions(len(posts))
    for kind in range(t.kinds):
        board[own.reserve + kind] = board[own.specialists + kind]
    for number in range(len(posts)):
        post = posts[number]
        board[post.staffed] = 0
        if board[post.level]:
            worths[number] = 1e-12
            for made in part(t.amounts, post.produces):
                worths[number] += made.amount * prices[made.slot]
            for kind in part(t.numbers, post.kinds):
                wanted[kind] += board[post.level]
    while len(posts) > 0 and worths[best_of(worths)] > 0.0:
        number = best_of(worths)
        post, worths[number] = posts[number], 0.0
        for kind in part(t.numbers, post.kinds):
            wanted[kind] -= board[post.level]
        for _ in range(board[post.level]):
            chosen, most = NONE, -1000
            for kind in part(t.numbers, post.kinds):
                free = board[own.reserve + kind] - kept[kind]
                if free > 0 and free - wanted[kind] > most:
                    chosen, most = kind, free - wanted[kind]
            if chosen != NONE:
                board[own.reserve + chosen] -= 1
                board[post.staffed] += 1
                seats.append(number)
                seats.append(chosen)
    return seats


def within_reach(t: Tables, board: Board, side: int) -> list[int]:
    """The orders that need a specialist, and that the side could give if it freed one."""
    own, freed = t.sides[side], board.copy()
    for kind in range(t.kinds):
        freed[own.reserve + kind] = board[own.specialists + kind]
    return [
        number
        for number in range(own.orders.start, own.orders.stop)
        if t.orders[number].specialist != NONE and is_open(t, freed, t.orders[number])
    ]


def kept_in_reserve(
    t: Tables, judge: Judge, board: Board, side: int, prices: list[float], leanings: list[float]
) -> list[int]:
    """How many of each kind to keep from work, weighing a week's output against a package."""
    kept, chances = integers(t.kinds), integers(t.sides[side].orders.stop)
    for number in within_reach(t, board, side):
        order, working, waiting = t.orders[number], board.copy(), board.copy()
        if not kept[order.specialist]:
            staff(t, working, side, prices, kept)
            kept[order.specialist] = 1
            staff(t, waiting, side, prices, kept)
            waiting = looking_ahead(t, waiting)
            chances[number] = chance_of(t, waiting, order)
            options = Options(side, [number], chances, prices, leanings)
            gain = gains_of(t, judge, waiting, options, [number], False)[0]
            now = value_to(t, judge, waiting, side)
            loss = value_to(t, judge, looking_ahead(t, working), side) - now
            if (gain + _WORTH_OF_CHOICE) * (now * (1 - now) + 1e-9) <= max(0.0, loss):
                kept[order.specialist] = 0
    return kept


def choose_staff(
    t: Tables, judge: Judge, board: Board, side: int, leanings: list[float], staffed: Board
) -> list[int]:
    """Decides on `board`, writes the staffing on `staffed`, and returns it as `staff` does."""
    prices = resource_prices(t, judge, board, side)
    return staff(t, staffed, side, prices, kept_in_reserve(t, judge, board, side, prices, leanings))
