"""Who works, and who waits in reserve for a package."""

from conflict_tui.conflict2026.ai.search.habits import BARRED, Level
from conflict_tui.conflict2026.ai.search.judging import Judge, new_batch, submit, verdicts, worth_of
from conflict_tui.conflict2026.ai.search.mixing import best_of
from conflict_tui.conflict2026.ai.search.planning import after_plan, build_plan, options_for
from conflict_tui.conflict2026.model.orders import is_open, looking_ahead, settle
from conflict_tui.conflict2026.model.primitives import copied, empty_ints, fractions, integers
from conflict_tui.conflict2026.model.rows import NONE, Board, Plan, Tables, part

_WORTH_OF_CHOICE = 0.04
"""For being able to launch a package once the opponent's staffing has been seen."""


def resource_prices(tables: Tables, judge: Judge, board: Board, side: int) -> list[float]:
    """What one more of each resource next week is worth. Always above 0, so that nobody idles."""
    ahead, count = looking_ahead(tables, board), tables.resources
    batch, prices = new_batch(count + 1), fractions(count)
    submit(judge, batch, count, ahead)
    for resource in range(count):
        ahead[tables.sides[side].coming + resource] += 1
        submit(judge, batch, resource, ahead)
        ahead[tables.sides[side].coming + resource] -= 1
    worths = verdicts(judge, batch, count + 1)
    for resource in range(count):
        prices[resource] = max(1e-6, (worths[resource] - worths[count]) * (1 - 2 * side))
    return prices


def staff(
    tables: Tables, board: Board, side: int, prices: list[float], kept: list[int]
) -> list[int]:
    """Fills the posts that make the most first, with `kept` of each kind left in reserve.

    Returns a post's number and a kind, in turn, for each specialist put to work.
    """
    own, seats = tables.sides[side], empty_ints()
    posts, wanted = part(tables.posts, own.posts), integers(tables.kinds)
    worths = fractions(len(posts))
    for kind in range(tables.kinds):
        board[own.reserve + kind] = board[own.specialists + kind]
    for number in range(len(posts)):
        post = posts[number]
        board[post.staffed] = 0
        if board[post.level]:
            worths[number] = 1e-12
            for made in part(tables.amounts, post.produces):
                worths[number] += made.amount * prices[made.slot]
            for kind in part(tables.numbers, post.kinds):
                wanted[kind] += board[post.level]
    while len(posts) > 0 and worths[best_of(worths)] > 0.0:
        number = best_of(worths)
        post, worths[number] = posts[number], 0.0
        for kind in part(tables.numbers, post.kinds):
            wanted[kind] -= board[post.level]
        for _ in range(board[post.level]):
            chosen, most = NONE, -1000
            for kind in part(tables.numbers, post.kinds):
                free = board[own.reserve + kind] - kept[kind]
                if free > 0 and free - wanted[kind] > most:
                    chosen, most = kind, free - wanted[kind]
            if chosen != NONE:
                board[own.reserve + chosen] -= 1
                board[post.staffed] += 1
                seats.append(number)
                seats.append(chosen)
    return seats


def within_reach(tables: Tables, board: Board, side: int) -> list[int]:
    """The orders that need a specialist, and that the side could give if it freed one."""
    own, freed = tables.sides[side], copied(board)
    for kind in range(tables.kinds):
        freed[own.reserve + kind] = board[own.specialists + kind]
    return [
        number
        for number in range(own.orders.start, own.orders.stop)
        if tables.orders[number].specialist != NONE
        and is_open(tables, freed, tables.orders[number])
    ]


def kept_in_reserve(
    tables: Tables, judge: Judge, board: Board, side: int, prices: list[float], bias: list[float]
) -> list[int]:
    """How many of each kind to keep from work, weighing a week's output against a package."""
    kept, reached = integers(tables.kinds), within_reach(tables, board, side)
    if len(reached) == 0:
        return kept
    freed, narrow, own = copied(board), fractions(len(bias)), tables.sides[side]
    for kind in range(tables.kinds):
        freed[own.reserve + kind] = board[own.specialists + kind]
    for order in part(tables.orders, own.orders):
        narrow[order.number] = bias[order.number] if order.is_package or order.feeds else BARRED
    freed = looking_ahead(tables, freed)
    options = options_for(tables, judge, freed, side, narrow, Level(0, 0, 1, 100, 100, True, 0, 0))
    saving = build_plan(tables, judge, freed, freed, options, False, NONE, NONE, NONE)
    for package in options.packages:
        kind = tables.orders[package].specialist
        if kind != NONE and not kept[kind]:
            without = _worth_with(tables, judge, board, side, prices, kept, saving)
            kept[kind] = 1
            plan = build_plan(tables, judge, freed, freed, options, False, NONE, package, NONE)
            gain = _worth_with(tables, judge, board, side, prices, kept, plan) - without
            kept[kind] = gain * (1 - 2 * side) + narrow[package] + _WORTH_OF_CHOICE > 0
    return kept


def _worth_with(
    tables: Tables, judge: Judge, board: Board, side: int, prices: list[float], kept: list[int],
    plan: Plan,
) -> float:  # fmt: skip
    staffed = copied(board)
    staff(tables, staffed, side, prices, kept)
    after = after_plan(tables, looking_ahead(tables, staffed), plan, False)
    settle(tables, after)
    return worth_of(judge, after)


def choose_staff(
    tables: Tables, judge: Judge, board: Board, side: int, bias: list[float], staffed: Board
) -> list[int]:
    """Decides on `board`, writes the staffing on `staffed`, and returns it as `staff` does."""
    prices = resource_prices(tables, judge, board, side)
    kept = kept_in_reserve(tables, judge, board, side, prices, bias)
    return staff(tables, staffed, side, prices, kept)
