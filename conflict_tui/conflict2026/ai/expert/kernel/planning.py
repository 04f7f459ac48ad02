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
    NONE,
    REQUEST,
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
from conflict_tui.conflict2026.rules.scenario import MAX_CONDITION

FORBIDDEN = -1000.0
"""As a leaning, this keeps an order out of every plan."""
_HOPELESS = -0.04
"""An order that gains less than this, in log odds, is not looked at again for the same plan."""


class Options(NamedTuple):
    """What one side has to choose from this week. `chances`, `gains` and `leanings` go by order."""

    side: int
    legal: list[int]
    shortlist: list[int]
    chances: list[int]
    gains: list[float]
    leanings: list[float]
    """Added to an order's gain, in log odds: a taste for it, in training or to break ties."""


def options_for(
    t: Tables, judge: Judge, board: Board, side: int, leanings: list[float], width: int
) -> Options:
    """The shortlist holds the `width` best targets of each action."""
    own = t.sides[side].orders
    legal, chances, gains = [NONE][:0], integers(own.stop), fractions(own.stop)
    for number in range(own.start, own.stop):
        order = t.orders[number]
        if leanings[number] > FORBIDDEN and is_open(t, board, order):
            legal.append(number)
            chances[number] = chance_of(t, board, order)
    options = Options(side, legal, [NONE][:0], chances, gains, leanings)
    found = gains_of(t, judge, board, options, legal, False)
    for place in range(len(legal)):
        gains[legal[place]] = found[place]
    start = 0
    for stop in range(1, len(legal) + 1):
        if stop == len(legal) or t.orders[legal[stop]].action != t.orders[legal[start]].action:
            for _ in range(min(width, stop - start)):
                best = start
                for place in range(start, stop):
                    if found[place] > found[best]:
                        best = place
                options.shortlist.append(legal[best])
                found[best] = 2 * FORBIDDEN
            start = stop
    return options


def gains_of(
    t: Tables, judge: Judge, board: Board, options: Options, numbers: list[int], matched: bool
) -> list[float]:
    """What each order adds to the side's log odds. `matched` says if a request is answered."""
    moves, count = integers(3 * len(numbers)), 0
    for number in numbers:
        order = t.orders[number]
        variant = board[order.level] + (board[order.site] < MAX_CONDITION)
        outcomes = t.outcomes[t.first_outcomes[number] + variant]
        moves[count], moves[count + 1], moves[count + 2] = (
            outcomes.miss,
            outcomes.low,
            outcomes.high,
        )
        count += 3
    after, now = values_after(t, judge, board, moves, count), value(t, judge, board)

    # Prices that depend on the plan so far are the same for every order that incurs them.
    own = t.sides[options.side]
    breach = entry = answer = 0.0
    if board[t.sides[1 - options.side].offer]:
        breach = _value_with(t, judge, board, own.breach_price) - now
    room = 1000
    for band in part(t.bands, own.bands):
        if 0 < band.starts_at - board[ESCALATION] < room:
            room = band.starts_at - board[ESCALATION]
            entry = _value_with(t, judge, board, band.price) - now
    matches = NONE
    if board[REQUEST] and not matched:
        request = t.requests[board[REQUEST] - 1]
        if request.side == options.side:
            matches = request.matches
            answer = _value_with(t, judge, board, request.if_matched)
            answer -= _value_with(t, judge, board, request.if_not)

    gains, scale = fractions(len(numbers)), (1 - 2 * options.side) / (now * (1 - now) + 1e-9)
    for place in range(len(numbers)):
        number = numbers[place]
        order, chance = t.orders[number], options.chances[number] / 100
        hit = (after[3 * place + 1] + after[3 * place + 2]) / 2
        gain = chance * hit + (1 - chance) * after[3 * place] - now
        gain += breach * board[order.breach] + entry * (order.escalation >= room)
        if matches != NONE:
            gain += answer * t.numbers[matches + number]
        gains[place] = gain * scale + options.leanings[number]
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
            live = [number for number in live if _fits(t, purse, plan, points, t.orders[number])]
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
        best = NONE
    return plan


def _imagine(t: Tables, board: Board, order: Order, chance: int, lucky: bool) -> None:
    board[order.named] = 1
    if lucky:
        perform(t, board, order, 100, t.severities * 2 // 3)
    else:
        perform(t, board, order, chance, t.severities)


def _fits(t: Tables, purse: Board, plan: Plan, points: int, order: Order) -> bool:
    if order.exclusive != NONE:
        for number in plan:
            if t.orders[number].exclusive == order.exclusive:
                return False
    return order.points <= points and is_open(t, purse, order)


def _set_aside(t: Tables, purse: Board, order: Order) -> None:
    """Takes what the order uses from what the rest of the plan may use."""
    pay(t, purse, order)
    if order.level:
        purse[order.level] += 1
    if order.specialist != NONE:
        purse[t.sides[order.side].reserve + order.specialist] -= 1


def best_foil(t: Tables, board: Board, options: Options, package: Order) -> int:
    """The likeliest order whose success would call off the opponent's package, or NONE."""
    best, most = NONE, FORBIDDEN
    for number in options.legal:
        order = t.orders[number]
        score = options.chances[number] / 100 + options.gains[number]
        if order.takes_stock and score > most:
            stocked = board[order.site] == MAX_CONDITION
            if _stops(t, board, order.success, package) or (
                stocked and _stops(t, board, order.holdings, package)
            ):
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
