"""Builds one plan, an order at a time, by the worth of the board after each."""

from typing import NamedTuple

from conflict_tui.conflict2026.ai.search.habits import BARRED, ONLY_TO_FOIL, Level
from conflict_tui.conflict2026.ai.search.judging import Judge, new_batch, submit, verdicts
from conflict_tui.conflict2026.model.orders import (
    chance_of,
    foils,
    give,
    is_open,
    pay,
    perform,
    settle,
)
from conflict_tui.conflict2026.model.primitives import (
    copied,
    empty_ints,
    fractions,
    integers,
    overwrite,
)
from conflict_tui.conflict2026.model.rows import FULL, NONE, ZERO, Board, Order, Plan, Tables

DOUBT_OF_ENDING = 0.25
"""Only side actors and a crisis can still undo an ending, so the judge counts for no more."""
_LEAST = -1e30
_HOPELESS = 15
"""An order with a smaller chance than this is not given, unless the war hangs on this week."""


class Options(NamedTuple):
    """What one side has to choose from this week. `chances`, `gains` and `bias` go by order."""

    side: int
    level: Level
    shortlist: list[int]
    packages: list[int]
    chances: list[int]
    gains: list[float]
    """Of each order alone."""
    bias: list[float]


def options_for(
    tables: Tables, judge: Judge, board: Board, side: int, bias: list[float], level: Level
) -> Options:
    """The shortlist holds the best few targets of each action.

    Sites are many, and rank much alike for every weapon, so each is weighed for one weapon alone,
    and for any other that leaves a counter there.
    """
    own, legal, weighed = tables.sides[side].orders, empty_ints(), empty_ints()
    chances, gains, stand_ins = integers(own.stop), fractions(own.stop), integers(len(board))
    options = Options(side, level, empty_ints(), empty_ints(), chances, gains, bias)
    for number in range(own.start, own.stop):
        order = tables.orders[number]
        if bias[number] > ONLY_TO_FOIL / 2 and _may_give(
            tables, board, tables.action_points, order
        ):
            is_plain_strike = order.site != FULL and order.feeds < 2 and not order.is_package
            if not is_plain_strike or stand_ins[order.site] == 0:
                chances[number] = chance_of(tables, board, order)
                weighed.append(number)
                if is_plain_strike:
                    stand_ins[order.site] = number + 1
            legal.append(number)
    _weigh(tables, judge, board, options, weighed, NONE, gains)
    start = 0
    for stop in range(1, len(legal) + 1):
        order = tables.orders[legal[stop - 1]]
        if chances[order.number] == 0 and stand_ins[order.site]:
            gains[order.number] = gains[stand_ins[order.site] - 1]
        if stop == len(legal) or tables.orders[legal[stop]].action != order.action:
            _list_best(tables, board, options, legal[start:stop])
            start = stop
    return options


def _list_best(tables: Tables, board: Board, options: Options, targets: list[int]) -> None:
    first = tables.orders[targets[0]]
    listed = options.packages if first.is_package else options.shortlist
    room = options.level.width + (first.level != ZERO)
    while len(targets) > 0:
        best = 0
        for place in range(len(targets)):
            if options.gains[targets[place]] > options.gains[targets[best]]:
                best = place
        order = tables.orders[targets.pop(best)]
        if room > 0 or order.feeds == 2:
            options.chances[order.number] = chance_of(tables, board, order)
            listed.append(order.number)
        room -= 1


def _weigh(
    tables: Tables, judge: Judge, board: Board, options: Options, numbers: list[int], closing: int,
    gains: list[float],
) -> None:  # fmt: skip
    """Writes what each order gains for the side, if the order `closing` follows it.

    An action's misses are much alike, so the first stands for them all.
    """
    batch, trial, size = new_batch(2 * len(numbers) + 1), copied(board), 1
    truces = integers(2 * len(numbers) + 1)
    hits, misses, action = integers(len(numbers)), integers(len(numbers)), NONE
    truces[0] = _close(tables, trial, options, closing)
    submit(judge, batch, 0, trial)
    for place in range(len(numbers)):
        order = tables.orders[numbers[place]]
        hits[place] = size
        misses[place] = misses[place - 1] if order.action == action else size + 1
        for missed in range(1 + (order.action != action and order.odds != NONE)):
            overwrite(trial, board)
            give(tables, trial, order)
            perform(tables, trial, order, 100 - 100 * missed, tables.severities)
            truces[size] = _close(tables, trial, options, closing)
            submit(judge, batch, size, trial)
            size += 1
        action = order.action
    worths = verdicts(judge, batch, size)
    for place in range(size):
        if truces[place]:
            worths[place] *= DOUBT_OF_ENDING
    for place in range(len(numbers)):
        number, worth = numbers[place], worths[hits[place]]
        chance = options.chances[number]
        if chance < 100:
            worth += (worths[misses[place]] - worth) * (100 - chance) / 100
        gains[number] = (worth - worths[0]) * (1 - 2 * options.side) + options.bias[number]


def _close(tables: Tables, board: Board, options: Options, closing: int) -> bool:
    """Takes the board to the check. Returns whether both sides then offer a ceasefire."""
    if closing != NONE:
        _imagine(tables, board, tables.orders[closing], options.chances[closing], False)
    settle(tables, board)
    return board[tables.sides[0].offer] * board[tables.sides[1].offer] > 0


def after_plan(tables: Tables, start: Board, plan: Plan, lucky: bool) -> Board:
    """The board once each order has done what it does on average, or if `lucky` has hit hard."""
    board = copied(start)
    for number in plan:
        order = tables.orders[number]
        _imagine(tables, board, order, chance_of(tables, start, order), lucky)
    return board


def best_target(tables: Tables, judge: Judge, board: Board, options: Options, action: int) -> int:
    """Of the listed orders of one package, the one that gains most on this board."""
    targets = [n for n in options.packages if tables.orders[n].action == action]
    best, gains = targets[0], fractions(len(options.gains))
    if len(targets) > 1:
        _weigh(tables, judge, board, options, targets, NONE, gains)
    for number in targets:
        best = number if gains[number] > gains[best] else best
    return best


def build_plan(
    tables: Tables, judge: Judge, start: Board, expected: Board, options: Options, lucky: bool,
    opening: int, closing: int, left_out: int,
) -> Plan:  # fmt: skip
    """The side's best plan on `expected`, which is `start` after the opponent's orders.

    If `lucky`, its orders are taken to hit hard, which brings out plans that finish the war or
    stave off its end. It begins with the order `opening`, holds the package `closing` behind
    whatever makes that stronger, and does without the action `left_out`. Each may be NONE.
    """
    board, purse, gains = copied(expected), copied(start), fractions(len(options.gains))
    plan, later, points = empty_ints(), empty_ints(), tables.action_points
    room = max(1, tables.max_actions * options.level.orders // 100)
    least = 0 if lucky else _HOPELESS
    live = [
        number
        for number in options.shortlist
        if tables.orders[number].action != left_out and options.chances[number] >= least
    ]
    if closing != NONE:
        points, room = points - _set_aside(tables, purse, tables.orders[closing]), room - 1
    if opening != NONE and not _may_give(tables, purse, points, tables.orders[opening]):
        opening = NONE
    best, is_stale = opening, False
    for _ in range(room):
        live = [n for n in live if _may_give(tables, purse, points, tables.orders[n])]
        if best == NONE:
            # After the first, only the orders that looked best last time are weighed again.
            fresh = _leading(live, gains, 3 + 2 * options.level.width) if is_stale else live
            _weigh(tables, judge, board, options, fresh, closing, gains)
            most, is_stale = 0.0, True
            for number in fresh:
                if gains[number] > most:
                    best, most = number, gains[number]
            if best == NONE:
                break
        order, blow = tables.orders[best], _blow(tables, board, closing)
        points -= _set_aside(tables, purse, order)
        _imagine(tables, board, order, options.chances[best], lucky)
        if (best == opening and len(plan) == 0) or _blow(tables, board, closing) > blow:
            plan.append(best)
        else:
            place = len(later)
            while place > 0 and tables.orders[later[place - 1]].rank > order.rank:
                place -= 1
            later.insert(place, best)
        if order.exclusive != NONE:
            live = [n for n in live if tables.orders[n].exclusive != order.exclusive]
        best = NONE
    if closing != NONE:
        plan.append(closing)
    return plan + later


def _leading(live: list[int], gains: list[float], count: int) -> list[int]:
    """The `count` with the highest gains, in the order in which they are listed."""
    if len(live) <= count:
        return live
    least = sorted([gains[number] for number in live])[len(live) - count]
    return [number for number in live if gains[number] >= least]


def _blow(tables: Tables, board: Board, package: int) -> int:
    """How far a hit by the package would move its figure, if there were no end to that."""
    if package == NONE:
        return 0
    order, after = tables.orders[package], copied(board)
    after[order.subject] = 100
    perform(tables, after, order, 100, 0)
    return 100 - after[order.subject]


def _may_give(tables: Tables, purse: Board, points: int, order: Order) -> bool:
    return order.points <= points and is_open(tables, purse, order)


def _imagine(tables: Tables, board: Board, order: Order, chance: int, lucky: bool) -> None:
    give(tables, board, order)
    if lucky:
        perform(tables, board, order, 100, tables.severities * 2 // 3)
    else:
        perform(tables, board, order, chance, tables.severities)


def _set_aside(tables: Tables, purse: Board, order: Order) -> int:
    """Takes what the order uses from what the rest of the plan may use. Returns its points."""
    pay(tables, purse, order)
    if order.level:
        purse[order.level] += 1
    if order.specialist != NONE:
        purse[tables.sides[order.side].reserve + order.specialist] -= 1
    return order.points


def best_foil(tables: Tables, board: Board, options: Options, package: Order) -> int:
    """The likeliest order whose hit would call off the opponent's package, or NONE."""
    best, most, own = NONE, _LEAST, tables.sides[options.side].orders
    for number in range(own.start, own.stop if is_open(tables, board, package) else 0):
        order = tables.orders[number]
        is_usable = order.hinders and options.bias[number] > BARRED / 2 and not order.is_package
        if is_usable and _may_give(tables, board, tables.action_points, order):
            chance = chance_of(tables, board, order)
            score = chance / 100 + options.gains[number]
            if score > most and chance >= _HOPELESS and foils(tables, board, order, package):
                best, most, options.chances[number] = number, score, chance
    return best
