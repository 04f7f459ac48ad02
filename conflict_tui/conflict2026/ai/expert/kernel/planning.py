"""Builds one plan, an order at a time, by the value of the board after each."""

from typing import NamedTuple

from conflict_tui.conflict2026.ai.expert.kernel.primitives import (
    Judge,
    fractions,
    integers,
    value,
    values_after,
)
from conflict_tui.conflict2026.ai.expert.kernel.rows import (
    ESCALATION,
    FULL,
    NONE,
    REQUEST,
    ZERO,
    Board,
    Order,
    Plan,
    Span,
    Tables,
    part,
)
from conflict_tui.conflict2026.ai.expert.kernel.rules import (
    apply_all,
    chance_of,
    is_open,
    pay,
    perform,
)
from conflict_tui.conflict2026.rules.tables import MAX_CONDITION

_LEAST = -1e30
_HOPELESS = -0.03
"""An order that gains less than this, in log odds, is not looked at again for the same plan."""


class Options(NamedTuple):
    """What one side has to choose from this week. `chances` and `leanings` go by order."""

    side: int
    shortlist: list[int]
    chances: list[int]
    site_gains: list[float]
    """By a site's slot, what striking it gains."""
    leanings: list[float]
    """Added to an order's gain, in log odds: a taste for it, in training or to break ties."""


def options_for(
    t: Tables, judge: Judge, board: Board, side: int, leanings: list[float], width: int
) -> Options:
    """The shortlist holds the `width` best targets of each action.

    Sites are many, and rank much alike for every weapon, so the first weapon ranks them for all.
    """
    own, shortlist = t.sides[side].orders, [NONE][:0]
    chances, site_gains = integers(own.stop), fractions(len(board))
    options = Options(side, shortlist, chances, site_gains, leanings)
    weighed, weapon = [NONE][:0], NONE
    legal = [
        number for number in range(own.start, own.stop) if _may_open(t, board, t.orders[number])
    ]
    for number in legal:
        order = t.orders[number]
        if order.site != FULL and weapon == NONE:
            weapon = order.action
        if order.site == FULL or order.action == weapon:
            chances[number] = chance_of(t, board, order)
            weighed.append(number)
    found, gains = gains_of(t, judge, board, options, weighed, False), fractions(own.stop)
    for place in range(len(weighed)):
        gains[weighed[place]] = site_gains[t.orders[weighed[place]].site] = found[place]
    start = 0
    for stop in range(1, len(legal) + 1):
        order = t.orders[legal[stop - 1]]
        if order.site != FULL:
            gains[legal[stop - 1]] = site_gains[order.site]
        if stop == len(legal) or t.orders[legal[stop]].action != order.action:
            for _ in range(min(width + (order.level != ZERO), stop - start)):
                best = legal[start]
                for place in range(start, stop):
                    if gains[legal[place]] > gains[best]:
                        best = legal[place]
                shortlist.append(best)
                chances[best], gains[best] = chance_of(t, board, t.orders[best]), _LEAST
            start = stop
    return options


def gains_of(
    t: Tables, judge: Judge, board: Board, options: Options, numbers: list[int], matched: bool
) -> list[float]:
    """What each order adds to the side's log odds. `matched` says if a request is answered."""
    side, _, chances, _, leanings = options
    moves, steepest = integers(3 * len(numbers)), 0
    for place in range(len(numbers)):
        order = t.orders[numbers[place]]
        variant = board[order.level] + (board[order.site] < MAX_CONDITION)
        outcomes = t.outcomes[t.first_outcomes[numbers[place]] + variant]
        moves[3 * place] = outcomes.miss
        moves[3 * place + 1] = outcomes.low
        moves[3 * place + 2] = outcomes.high
        steepest = max(steepest, order.escalation)
    after, now = values_after(t, judge, board, moves), value(t, judge, board)

    # Prices that depend on the plan so far are the same for every order that incurs them.
    breach = entry = answer = 0.0
    if board[t.sides[1 - side].offer]:
        breach = _value_with(t, judge, board, t.sides[side].breach_price) - now
    room = steepest + 1
    for band in part(t.bands, t.sides[side].bands):
        if 0 < band.starts_at - board[ESCALATION] < room:
            room = band.starts_at - board[ESCALATION]
            entry = _value_with(t, judge, board, band.price) - now
    matches = NONE
    if board[REQUEST] and not matched:
        request = t.requests[board[REQUEST] - 1]
        if request.side == side:
            matches = request.matches
            answer = _value_with(t, judge, board, request.if_matched)
            answer -= _value_with(t, judge, board, request.if_not)

    gains, scale = fractions(len(numbers)), (1 - 2 * side) / (now * (1 - now) + 1e-9)
    for place in range(len(numbers)):
        number = numbers[place]
        order, chance = t.orders[number], chances[number] / 100
        hit = (after[3 * place + 1] + after[3 * place + 2]) / 2
        gain = chance * hit + (1 - chance) * after[3 * place] - now
        gain += breach * board[order.breach] + entry * (order.escalation >= room)
        if matches != NONE:
            gain += answer * t.numbers[matches + number]
        gains[place] = gain * scale + leanings[number]
    return gains


def _value_with(t: Tables, judge: Judge, board: Board, changes: Span) -> float:
    changed = board.copy()
    apply_all(t, changed, changes)
    return value(t, judge, changed)


def build_plan(
    t: Tables,
    judge: Judge,
    start: Board,
    options: Options,
    against: Plan,
    lucky: bool,
    opening: int,
    left_out: int,
) -> Plan:
    """The side's answer to the plan `against`, whose orders do what they do on average.

    If `lucky`, every order of either side is taken to hit hard, which brings out plans that finish
    the war or stave off its end. `opening` is an order to begin with and `left_out` an action to do
    without; either may be NONE.
    """
    board, purse = start.copy(), start.copy()
    for number in against:
        _imagine(t, board, t.orders[number], chance_of(t, start, t.orders[number]), lucky)
    plan, points, matched = [NONE][:0], t.action_points, False
    live = [number for number in options.shortlist if t.orders[number].action != left_out]
    best = opening
    while len(plan) < t.max_actions:
        if best == NONE:
            gains, most = gains_of(t, judge, board, options, live, matched), 0.0
            for place in range(len(live)):
                if gains[place] > most:
                    best, most = live[place], gains[place]
            if best == NONE:
                break
            live = [live[place] for place in range(len(live)) if gains[place] > _HOPELESS]
        order, place = t.orders[best], len(plan)
        while place > (opening != NONE) and t.orders[plan[place - 1]].rank > order.rank:
            place -= 1
        plan.insert(place, best)
        points -= order.points
        _set_aside(t, purse, order)
        _imagine(t, board, order, options.chances[best], lucky)
        if board[REQUEST] and t.numbers[t.requests[board[REQUEST] - 1].matches + best]:
            matched = True
        live = [number for number in live if _may_follow(t, purse, points, order, t.orders[number])]
        best = NONE
    return plan


def _may_open(t: Tables, board: Board, order: Order) -> bool:
    return order.points <= t.action_points and is_open(t, board, order)


def _may_follow(t: Tables, purse: Board, points: int, last: Order, order: Order) -> bool:
    repeats = order.exclusive != NONE and order.exclusive == last.exclusive
    return not repeats and order.points <= points and is_open(t, purse, order)


def _imagine(t: Tables, board: Board, order: Order, chance: int, lucky: bool) -> None:
    board[order.named] = 1
    if lucky:
        perform(t, board, order, 100, t.severities * 2 // 3)
    else:
        perform(t, board, order, chance, t.severities)


def _set_aside(t: Tables, purse: Board, order: Order) -> None:
    """Takes what the order uses from what the rest of the plan may use."""
    pay(t, purse, order)
    if order.level:
        purse[order.level] += 1
    if order.specialist != NONE:
        purse[t.sides[order.side].reserve + order.specialist] -= 1


def best_foil(t: Tables, board: Board, options: Options, package: Order) -> int:
    """The likeliest order whose success would call off the opponent's package, or NONE."""
    side, _, chances, site_gains, leanings = options
    best, most, own = NONE, _LEAST, t.sides[side].orders
    for number in range(own.start, own.stop):
        order = t.orders[number]
        if order.takes_stock and _may_open(t, board, order):
            stops = _stops(t, board, order.success, package)
            if board[order.site] == MAX_CONDITION:
                stops |= _stops(t, board, order.holdings, package)
            if stops:
                chances[number] = chance_of(t, board, order)
                score = chances[number] / 100 + leanings[number]
                score += site_gains[order.site] if order.site != FULL else 0.0
                if score > most:
                    best, most = number, score
    return best


def _stops(t: Tables, board: Board, changes: Span, package: Order) -> bool:
    for change in part(t.changes, changes):
        amount = t.numbers[change.first]
        for cost in part(t.costs, package.costs):
            if cost.slot == change.slot and board[cost.slot] + amount < cost.amount:
                return True
        for need in part(t.needs, package.needs):
            if need.minus == change.slot and board[need.slot] - amount < need.least:
                return True
    return False
