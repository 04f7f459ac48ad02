"""What a search needs of the rules: income, bids, the main players' orders, and victory."""

from conflict_tui.conflict2026.model.primitives import copied, integers
from conflict_tui.conflict2026.model.rows import (
    CONTROLS,
    ESCALATION,
    HEEDED,
    INITIATIVE,
    NONE,
    READS,
    REQUEST,
    RESOLVED,
    TIE_WINNER,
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
_GOOD_WEEK = 30
"""The points that one good week can gain on a path."""


def controls(tables: Tables, board: Board, arena: Bonus) -> bool:
    influence = board[arena.slot]
    return (
        influence >= tables.control_influence
        and influence - board[arena.rival] >= tables.control_lead
    )


def count(tables: Tables, board: Board, number: int) -> int:
    measure, value = tables.measures[number], 0
    for term in part(tables.bonuses, measure.terms):
        if measure.counts == READS:
            value += board[term.slot]
        else:
            value += (
                controls(tables, board, term)
                if measure.counts == CONTROLS
                else board[term.slot] > 0
            )
    span = measure.under - value if measure.under else value - measure.over
    return min(max(0, span) // measure.each, measure.most)


def are_open(tables: Tables, board: Board, gates: Span) -> bool:
    for place in range(gates.start, gates.stop):
        if count(tables, board, tables.numbers[place]) == 0:
            return False
    return True


def highest_bid(tables: Tables, board: Board, side: int) -> int:
    return min(tables.max_bid, board[tables.sides[side].budget])


def pay_bids(tables: Tables, board: Board, israel_bid: int, iran_bid: int) -> None:
    for side in range(2):
        own, bid = tables.sides[side], iran_bid if side else israel_bid
        board[own.budget] -= bid
        board[own.bid] = bid
    winner = board[TIE_WINNER] if israel_bid == iran_bid else int(iran_bid > israel_bid)
    board[INITIATIVE] = winner
    run(tables, board, tables.sides[winner].bid_won, 0, 100)
    run(tables, board, tables.sides[1 - winner].bid_lost, 0, 100)


def take(tables: Tables, board: Board, side: int, recruit: int) -> None:
    board[tables.market + recruit] -= 1
    board[tables.sides[side].specialists + recruit] += 1
    if recruit < tables.kinds:
        board[tables.sides[side].reserve + recruit] += 1


def count_income(tables: Tables, board: Board, side: int) -> None:
    """Writes what the next week will pay into the side's `coming` slots."""
    own = tables.sides[side]
    for resource in range(tables.resources):
        board[own.coming + resource] = 0
    board[own.coming + tables.budget] = (
        tables.base_income + board[own.economy] // tables.economy_per_budget
    )
    for post in part(tables.posts, own.posts):
        working = min(board[post.staffed], board[post.level] - board[post.idle])
        if working > 0:
            for made in part(tables.amounts, post.produces):
                board[own.coming + made.slot] += made.amount * working
    for arena in part(tables.bonuses, own.arenas):
        if controls(tables, board, arena):
            board[arena.paid_to] += arena.amount
    if board[own.blockade]:
        for cut in part(tables.amounts, tables.blockade):
            board[own.coming + cut.slot] = max(0, board[own.coming + cut.slot] - cut.amount)


def looking_ahead(tables: Tables, board: Board) -> Board:
    """A copy on which to carry out plans and judge the result, with next week's income counted."""
    ahead = copied(board)
    for side in range(2):
        count_income(tables, ahead, side)
    ahead[RESOLVED] = 1
    return ahead


def are_met(tables: Tables, board: Board, needs: Span) -> bool:
    for need in part(tables.needs, needs):
        if board[need.slot] - board[need.minus] < need.least:
            return False
    return True


def gap_to_win(tables: Tables, board: Board, side: int) -> int:
    """The points by which the side falls short on its nearest open path."""
    least = UNLIMITED
    for number in range(tables.paths):
        track, gap = tables.tracks[number], 0
        for need in part(tables.needs, track.needs):
            gap += max(0, need.least - board[need.slot] + board[need.minus])
        if track.side == side and board[track.closed] == 0:
            least = min(least, gap)
    return least


def is_near_winning(tables: Tables, board: Board, side: int) -> bool:
    return gap_to_win(tables, board, side) <= _GOOD_WEEK


def is_open(tables: Tables, board: Board, order: Order) -> bool:
    for cost in part(tables.costs, order.costs):
        if board[cost.slot] < cost.amount + cost.per_level * (board[order.level] + 1):
            return False
    return are_met(tables, board, order.needs) and are_open(tables, board, order.gates)


def pay(tables: Tables, board: Board, order: Order) -> None:
    for cost in part(tables.costs, order.costs):
        price = cost.amount + cost.per_level * (board[order.level] + 1)
        board[cost.slot] = max(0, board[cost.slot] - price)


def chance_of(tables: Tables, board: Board, order: Order) -> int:
    if order.odds == NONE:
        return 100
    odds = tables.odds[order.odds]
    total = odds.flat if odds.flat else _contest(tables, board, odds)
    if odds.proxy_relations != ZERO:
        closeness = tables.numbers[tables.coordination.start + board[odds.proxy_relations]]
        total += min(
            closeness + weighted_sum(tables, board, odds.channels), tables.max_coordination
        )
    return max(tables.min_chance, min(total, tables.max_chance))


def weighted_sum(tables: Tables, board: Board, terms: Span) -> int:
    total = 0
    for term in part(tables.amounts, terms):
        total += board[term.slot] * term.amount
    return total


def _contest(tables: Tables, board: Board, odds: Odds) -> int:
    powers = odds.powers.stop - odds.powers.start
    attack = odds.attack * weighted_sum(tables, board, odds.powers) * 100
    defense = odds.defense * board[odds.guard] * odds.share * powers
    total = divide(attack - defense, powers * 100 * 100)
    total += min(weighted_sum(tables, board, odds.suppliers), tables.max_staff_bonus)
    total += weighted_sum(tables, board, odds.buildings)
    for arena in part(tables.bonuses, odds.arenas):
        if controls(tables, board, arena):
            total += arena.amount
    for shield in part(tables.amounts, odds.shields):
        total -= share_of(shield.amount * board[shield.slot], odds.share)
    return total


def run(tables: Tables, board: Board, clauses: Span, severity: int, percent: int) -> None:
    """`percent` of each change. The severity after the last stands for their mean."""
    boost = 0
    for clause in part(tables.clauses, clauses):
        if board[clause.holder] and (
            clause.gates.stop == 0 or are_open(tables, board, clause.gates)
        ):
            for place in range(clause.boosts.start, clause.boosts.stop):
                each = tables.changes[place]
                boost += tables.numbers[each.first]
                boost += each.plus * count(tables, board, each.measure) if each.plus else 0
            for change in part(tables.changes, clause.changes):
                amount = tables.numbers[change.first + change.rolled * severity]
                if change.plus or (boost and change.boosted):
                    more = change.plus * count(tables, board, change.measure) if change.plus else 0
                    more += amount + boost * change.boosted
                    amount = more if amount * more >= 0 else 0
                if percent != 100:
                    amount = (amount * percent + 50) // 100
                before = board[change.slot]
                if amount < 0:
                    board[change.slot] = before + amount if before > -amount else 0
                elif change.raises:
                    board[change.slot] = max(before, min(amount, board[change.raises]))
                else:
                    board[change.slot] = min(before + amount, change.ceiling)


def give(tables: Tables, board: Board, order: Order) -> None:
    """What follows from an order's being in a plan, even if it is called off."""
    board[order.named] = 1
    if board[REQUEST]:
        board[HEEDED] |= tables.numbers[tables.requests[board[REQUEST] - 1].matches + order.number]


def perform(tables: Tables, board: Board, order: Order, success: int, severity: int) -> None:
    """`success` is 100 for a hit and 0 for a miss. In between, it gives the expected result."""
    before, stocked = board[ESCALATION], board[order.site] == MAX_CONDITION
    pay(tables, board, order)
    if order.launch.stop:
        run(tables, board, order.launch, 0, 100)
    if success > 0:
        run(tables, board, order.success, severity, success)
        if stocked and order.holdings.stop:
            run(tables, board, order.holdings, 0, success)
    if success < 100 and order.failure.stop:
        run(tables, board, order.failure, 0, 100 - success)
    if order.afterwards.stop:
        run(tables, board, order.afterwards, 0, 100)
    after = board[ESCALATION]
    if order.is_own and after > before:
        for band in part(tables.bands, tables.sides[order.side].bands):
            if before < band.starts_at <= after:
                run(tables, board, band.price, 0, 100)


def foils(tables: Tables, board: Board, order: Order, package: Order) -> bool:
    """Whether a hit by one order would call off another that is open now."""
    after = copied(board)
    perform(tables, after, order, 100, 0)
    return not is_open(tables, after, package)


def running_order(board: Board, israel_plan: Plan, iran_plan: Plan) -> list[int]:
    first, second = (iran_plan, israel_plan) if board[INITIATIVE] else (israel_plan, iran_plan)
    orders, done = integers(len(first) + len(second)), 0
    for place in range(max(len(first), len(second))):
        if place < len(first):
            orders[done] = first[place]
            done += 1
        if place < len(second):
            orders[done] = second[place]
            done += 1
    return orders


def judge_request(tables: Tables, board: Board) -> None:
    if board[REQUEST]:
        request = tables.requests[board[REQUEST] - 1]
        run(tables, board, request.if_matched if board[HEEDED] else request.if_not, 0, 100)


def settle(tables: Tables, board: Board) -> None:
    """Takes a board from the end of the plans to the victory check, as if nobody else acted."""
    judge_request(tables, board)
    run(tables, board, tables.week_end, 0, 100)


def ending_of(tables: Tables, board: Board) -> int:
    """What a victory check would find now: the winning path's number, CEASEFIRE or GOES_ON."""
    won = GOES_ON
    for number in range(tables.paths):
        track = tables.tracks[number]
        is_due = board[track.streak] + 1 >= track.checks and board[track.closed] == 0
        is_first = won == GOES_ON or tables.tracks[won].side != board[INITIATIVE] == track.side
        if is_due and is_first and are_met(tables, board, track.needs):
            won = number
    if won == GOES_ON and board[tables.sides[0].offer] and board[tables.sides[1].offer]:
        return CEASEFIRE
    return won
