"""Income, the main players' orders and victory. A test holds these to the real rules."""

from conflict_tui.conflict2026.ai.expert.kernel.primitives import integers
from conflict_tui.conflict2026.ai.expert.kernel.rows import (
    ESCALATION,
    INITIATIVE,
    NONE,
    REQUEST,
    RESOLVED,
    UNLIMITED,
    ZERO,
    Board,
    Bonus,
    Odds,
    Order,
    Plan,
    Span,
    Tables,
    part,
)
from conflict_tui.conflict2026.rules.arithmetic import divide, share_of
from conflict_tui.conflict2026.rules.tables import MAX_CONDITION

GOES_ON, CEASEFIRE = -1, -2
"""What a victory check gives when it does not give a path."""
_GOOD_WEEK = 25
"""The points that one good week can gain on a path."""


def controls(t: Tables, board: Board, arena: Bonus) -> bool:
    influence = board[arena.slot]
    return influence >= t.control_influence and influence - board[arena.rival] >= t.control_lead


def count_income(t: Tables, board: Board, side: int) -> None:
    """Writes what the next week will pay into the side's `coming` slots."""
    own = t.sides[side]
    for resource in range(t.resources):
        board[own.coming + resource] = 0
    board[own.coming + t.budget] = t.base_income + board[own.economy] // t.economy_per_budget
    for post in part(t.posts, own.posts):
        working = min(board[post.staffed], board[post.level] - board[post.idle])
        if working > 0:
            for made in part(t.amounts, post.produces):
                board[own.coming + made.slot] += made.amount * working
    for arena in part(t.bonuses, own.arenas):
        if controls(t, board, arena):
            board[arena.paid_to] += arena.amount
    if board[own.blockade]:
        for cut in part(t.amounts, t.blockade):
            board[own.coming + cut.slot] = max(0, board[own.coming + cut.slot] - cut.amount)


def looking_ahead(t: Tables, board: Board) -> Board:
    """A copy on which to carry out plans and judge the result, with next week's income counted."""
    ahead = board.copy()
    for side in range(2):
        count_income(t, ahead, side)
    ahead[RESOLVED] = 1
    return ahead


def are_met(t: Tables, board: Board, needs: Span) -> bool:
    met = True
    for need in part(t.needs, needs):
        met &= board[need.slot] - board[need.minus] >= need.least
    return met


def gap_to_win(t: Tables, board: Board, side: int) -> int:
    """The points by which the side falls short on its nearest open path."""
    least = UNLIMITED
    for number in range(t.paths):
        track, gap = t.tracks[number], 0
        for need in part(t.needs, track.needs):
            gap += max(0, need.least - board[need.slot] + board[need.minus])
        if track.side == side and board[track.closed] == 0:
            least = min(least, gap)
    return least


def is_near_winning(t: Tables, board: Board, side: int) -> bool:
    return gap_to_win(t, board, side) <= _GOOD_WEEK


def is_open(t: Tables, board: Board, order: Order) -> bool:
    for cost in part(t.costs, order.costs):
        if board[cost.slot] < cost.amount + cost.per_level * (board[order.level] + 1):
            return False
    if not are_met(t, board, order.needs):
        return False
    if order.needs_arena:
        held = 0
        for arena in part(t.bonuses, t.sides[order.side].arenas):
            held += controls(t, board, arena)
        return held > 0
    return True


def pay(t: Tables, board: Board, order: Order) -> None:
    for cost in part(t.costs, order.costs):
        price = cost.amount + cost.per_level * (board[order.level] + 1)
        board[cost.slot] = max(0, board[cost.slot] - price)


def chance_of(t: Tables, board: Board, order: Order) -> int:
    if order.odds == NONE:
        return 100
    odds = t.odds[order.odds]
    total = odds.flat if odds.flat else _contest(t, board, odds)
    if odds.proxy_relations != ZERO:
        closeness = t.numbers[t.coordination.start + board[odds.proxy_relations]]
        total += min(closeness + weighted_sum(t, board, odds.channels), t.max_coordination)
    return max(t.min_chance, min(total, t.max_chance))


def weighted_sum(t: Tables, board: Board, terms: Span) -> int:
    total = 0
    for term in part(t.amounts, terms):
        total += board[term.slot] * term.amount
    return total


def _contest(t: Tables, board: Board, odds: Odds) -> int:
    powers = odds.powers.stop - odds.powers.start
    attack = odds.attack * weighted_sum(t, board, odds.powers) * 100
    defense = odds.defense * board[odds.guard] * odds.share * powers
    total = divide(attack - defense, powers * 100 * 100)
    total += min(weighted_sum(t, board, odds.suppliers), t.max_staff_bonus)
    total += weighted_sum(t, board, odds.buildings)
    for arena in part(t.bonuses, odds.arenas):
        if controls(t, board, arena):
            total += arena.amount
    for shield in part(t.amounts, odds.shields):
        total -= share_of(shield.amount * board[shield.slot], odds.share)
    return total


def apply(t: Tables, board: Board, changes: Span, severity: int, percent: int) -> None:
    """`percent` of each change. The severity after the last stands for their mean."""
    for change in part(t.changes, changes):
        amount = (t.numbers[change.first + change.rolled * severity] * percent + 50) // 100
        if change.raises:
            amount = max(0, min(amount, board[change.raises]) - board[change.slot])
        board[change.slot] = max(0, min(board[change.slot] + amount, change.ceiling))


def apply_all(t: Tables, board: Board, changes: Span) -> None:
    apply(t, board, changes, 0, 100)


def perform(t: Tables, board: Board, order: Order, success: int, severity: int) -> None:
    """`success` is 100 for a hit and 0 for a miss. In between, it gives the expected result."""
    own, before = t.sides[order.side], board[ESCALATION]
    stocked = board[order.site] == MAX_CONDITION
    pay(t, board, order)
    if board[order.breach]:
        apply_all(t, board, own.breach_price)
    apply_all(t, board, order.launch)
    if success > 0:
        apply(t, board, order.success, severity, success)
        if stocked:
            apply(t, board, order.holdings, severity, success)
        for reward in part(t.bonuses, order.rewards):
            if board[reward.slot]:
                board[reward.paid_to] += share_of(reward.amount, success)
    if success < 100:
        apply(t, board, order.failure, severity, 100 - success)
    after = board[ESCALATION]
    if order.is_own and after > before:
        for band in part(t.bands, own.bands):
            if before < band.starts_at <= after:
                apply_all(t, board, band.price)


def running_order(t: Tables, board: Board, israels: Plan, irans: Plan) -> list[int]:
    first, second = (irans, israels) if board[INITIATIVE] else (israels, irans)
    held = 1 if t.holds_last_order and len(first) > 1 else 0
    orders, count = integers(len(first) + len(second)), 0
    for place in range(max(len(first), len(second))):
        if place < len(first) - held:
            orders[count] = first[place]
            count += 1
        if place < len(second):
            orders[count] = second[place]
            count += 1
    if held:
        orders[count] = first[-1]
    return orders


def judge_request(t: Tables, board: Board, orders: list[int]) -> None:
    """`orders` are both sides'."""
    if board[REQUEST]:
        request, matched = t.requests[board[REQUEST] - 1], 0
        for number in orders:
            matched += t.numbers[request.matches + number]
        apply_all(t, board, request.if_matched if matched else request.if_not)


def ending_of(t: Tables, board: Board) -> int:
    """What a victory check would find now: the winning path's number, CEASEFIRE or GOES_ON."""
    won = GOES_ON
    for number in range(t.paths):
        track = t.tracks[number]
        is_due = board[track.streak] + 1 >= track.checks and board[track.closed] == 0
        is_first = won == GOES_ON or t.tracks[won].side != board[INITIATIVE] == track.side
        if is_due and is_first and are_met(t, board, track.needs):
            won = number
    if won == GOES_ON and board[t.sides[0].offer] and board[t.sides[1].offer]:
        return CEASEFIRE
    return won
