"""The simulator's week, written like the kernel. It draws the same dice as the real rules."""

from conflict_tui.conflict2026.ai.expert.kernel.primitives import below, integers
from conflict_tui.conflict2026.ai.expert.kernel.rows import (
    ESCALATION,
    INITIATIVE,
    NONE,
    REQUEST,
    TIE_WINNER,
    WEEK,
    Board,
    Order,
    Plan,
    Post,
    Tables,
    part,
)
from conflict_tui.conflict2026.ai.expert.kernel.rules import (
    are_met,
    chance_of,
    count_income,
    ending_of,
    is_open,
    judge_request,
    perform,
    running_order,
)
from conflict_tui.conflict2026.rules.arithmetic import share_of
from conflict_tui.conflict2026.rules.tables import MAX_CONDITION
from conflict_tui.core.dice import Roller
from conflict_tui.training.world_rows import Crisis, Path, Risk, World

Attempt = tuple[int, int, int]
"""An order; its severity, or MISSED or CALLED_OFF; and whether it took any of the enemy's stock."""
MISSED, CALLED_OFF = -1, -2


def weighted(dice: Roller, weights: list[int]) -> int:
    roll, place = below(dice, sum(weights)), 0
    while roll >= weights[place]:
        roll -= weights[place]
        place += 1
    return place


def begin_week(t: Tables, w: World, board: Board, dice: Roller) -> None:
    for side in range(2):
        own = t.sides[side]
        count_income(t, board, side)
        for resource in range(t.resources):
            board[own.stock + resource] += board[own.coming + resource]
            board[own.coming + resource] = 0
        board[own.blockade] = max(0, board[own.blockade] - 1)
        for post in part(t.posts, own.posts):
            board[post.idle] = 0
    for site in part(w.numbers, w.sites):
        board[site] = min(MAX_CONDITION, board[site] + w.site_repair)
    for number in range(w.actor_count):
        board[w.actors[number].named] = 0
    board[WEEK] += 1
    board[INITIATIVE] = board[TIE_WINNER] = 1 - board[TIE_WINNER]
    _draw_market(t, w, board, dice)

    ids, last = part(w.numbers, w.request_ids), board[REQUEST]
    board[REQUEST] = 0
    if w.request_chance and below(dice, 100) < w.request_chance:
        choices = [n for n in range(len(ids)) if last == 0 or ids[n] != ids[last - 1]]
        if len(choices) > 0:
            board[REQUEST] = choices[below(dice, len(choices))] + 1


def _draw_market(t: Tables, w: World, board: Board, dice: Roller) -> None:
    weights, demand = [w.market_base_weight for _ in range(t.kinds)], 2 * w.package_demand
    for side in range(2):
        own = t.sides[side]
        posts = part(t.posts, own.posts)
        free, seated = integers(t.kinds), integers(len(posts) * t.kinds)
        for kind in range(t.kinds):
            free[kind] = board[own.specialists + kind]
        for number in range(len(posts)):
            for _ in range(board[posts[number].level]):
                if not _seat(t, posts, number, free, seated):
                    demand += 1
                    for kind in part(t.numbers, posts[number].kinds):
                        weights[kind] += w.market_demand_weight
    for _ in range(max(1, share_of(demand, w.market_share))):
        board[t.market + weighted(dice, weights)] += 1


def _seat(t: Tables, posts: list[Post], number: int, free: list[int], seated: list[int]) -> bool:
    """Fills a slot of one post, moving others along if need be. `seated` is by post and kind."""
    for kind in part(t.numbers, posts[number].kinds):
        if free[kind]:
            free[kind] -= 1
            seated[number * t.kinds + kind] += 1
            return True
    # Each entry: a kind that a post would take, and the entry whose kind that post would give up.
    wanted = [(kind, number, NONE) for kind in part(t.numbers, posts[number].kinds)]
    tried, entry = integers(t.kinds), 0
    while entry < len(wanted) and not free[wanted[entry][0]]:
        kind = wanted[entry][0]
        for other in range(0 if tried[kind] else len(posts)):
            if seated[other * t.kinds + kind]:
                for instead in part(t.numbers, posts[other].kinds):
                    wanted.append((instead, other, entry))
        tried[kind] = 1
        entry += 1
    if entry == len(wanted):
        return False
    free[wanted[entry][0]] -= 1
    while entry != NONE:
        kind, post, entry = wanted[entry]
        seated[post * t.kinds + kind] += 1
        if entry != NONE:
            seated[post * t.kinds + wanted[entry][0]] -= 1
    return True


def attempt(t: Tables, board: Board, rolled: Order, done: Order, dice: Roller) -> int:
    """Rolls for one order and performs another, which differs at most in its damage."""
    if rolled.odds != NONE and below(dice, 100) >= chance_of(t, board, rolled):
        perform(t, board, done, 0, 0)
        return MISSED
    severity = below(dice, t.severities) if done.rolls_severity else 0
    perform(t, board, done, 100, severity)
    return severity


def carry_out_plans(
    t: Tables, board: Board, israels: Plan, irans: Plan, dice: Roller
) -> list[Attempt]:
    orders, attempts = running_order(t, board, israels, irans), [(0, 0, 0)][:0]
    for number in orders:
        order, result = t.orders[number], CALLED_OFF
        before = _stock_of(t, board, 1 - order.side)
        board[order.named] = 1
        if is_open(t, board, order):
            result = attempt(t, board, order, order, dice)
        attempts.append((number, result, int(_stock_of(t, board, 1 - order.side) < before)))
    judge_request(t, board, orders)
    return attempts


def _stock_of(t: Tables, board: Board, side: int) -> int:
    total = 0
    for resource in range(t.resources):
        total += board[t.sides[side].stock + resource]
    return total


def bands_reached(t: Tables, board: Board) -> int:
    count = 0
    for band in part(t.bands, t.sides[0].bands):
        count += band.starts_at <= board[ESCALATION]
    return count


def roll_crisis(t: Tables, w: World, board: Board, attempts: list[Attempt], dice: Roller) -> int:
    """Returns its chance."""
    risks = integers(2)
    for number, result, _ in attempts:
        risks[t.orders[number].side] += w.risks[number].points * (result != CALLED_OFF)
    from_escalation = board[ESCALATION] // w.escalation_per_crisis_point
    chance = min(w.crisis_base + sum(risks) + from_escalation, w.max_crisis)
    if w.crisis_count == 0 or below(dice, 100) >= chance:
        return chance

    for side in range(2):
        risks[side] += w.crisis_side_weight
    side, causes, cause = weighted(dice, risks), integers(len(attempts)), NONE
    for place in range(len(attempts)):
        number, result, _ = attempts[place]
        for crisis in w.crises[: w.crisis_count]:
            if t.orders[number].side == side and _can_follow(crisis, w.risks[number], result):
                causes[place] = w.risks[number].points
    fitting = integers(w.crisis_count)
    if sum(causes):
        cause = weighted(dice, causes)
    for place in range(w.crisis_count):
        fitting[place] = cause == NONE or _can_follow(
            w.crises[place], w.risks[attempts[cause][0]], attempts[cause][1]
        )
    crisis, grades = w.crises[weighted(dice, fitting)], part(w.numbers, w.grades)
    in_band = w.numbers[w.crisis_shares.start + bands_reached(t, board)]
    share = share_of(grades[below(dice, len(grades))], in_band)
    for loss in part(w.losses, crisis.irans if side else crisis.israels):
        board[loss.slot] = max(0, board[loss.slot] - share_of(loss.amount, share))
    if cause != NONE:
        relations = w.risks[attempts[cause][0]].proxy_relations
        board[relations] = max(0, board[relations] - crisis.proxy_relations)
    return chance


def _can_follow(crisis: Crisis, risk: Risk, result: int) -> bool:
    hit = risk.is_airborne > 0 and result >= 0
    return result != CALLED_OFF and crisis.follows == risk.kind and (hit or crisis.needs_hit == 0)


def progress(w: World, board: Board, path: Path) -> float:
    done, conditions = 0.0, part(w.conditions, path.conditions)
    for each in conditions:
        done += max(0.0, 1 - max(0, each.way * board[each.slot] - each.goal) / each.full_gap)
    return done / len(conditions)


def closest_path(w: World, board: Board, side: int) -> int:
    best, most = NONE, -1.0
    for number in range(w.path_count):
        if w.paths[number].side == side and progress(w, board, w.paths[number]) > most:
            best, most = number, progress(w, board, w.paths[number])
    return best


def check_victory(t: Tables, board: Board) -> int:
    ending = ending_of(t, board)
    for track in t.tracks[: t.paths]:
        holds = board[track.closed] == 0 and are_met(t, board, track.needs)
        board[track.streak] = board[track.streak] + 1 if holds else 0
    return ending
