"""The rest of the week, with the dice. It draws the same ones as the real rules."""

from conflict_tui.conflict2026.model.orders import (
    are_met,
    chance_of,
    count_income,
    ending_of,
    give,
    is_open,
    perform,
    run,
    running_order,
)
from conflict_tui.conflict2026.model.primitives import below, empty_ints, integers
from conflict_tui.conflict2026.model.rows import (
    ESCALATION,
    HEEDED,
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
from conflict_tui.conflict2026.model.world_rows import Crisis, Path, Risk, World
from conflict_tui.conflict2026.rules.arithmetic import share_of
from conflict_tui.conflict2026.rules.tables import MAX_CONDITION
from conflict_tui.core.dice import Roller

Attempt = tuple[int, int, int]
"""An order; its severity, or MISSED or CALLED_OFF; and whether it took any of the enemy's stock."""
MISSED, CALLED_OFF = -1, -2


def weighted(dice: Roller, weights: list[int]) -> int:
    roll, place = below(dice, sum(weights)), 0
    while roll >= weights[place]:
        roll -= weights[place]
        place += 1
    return place


def begin_week(tables: Tables, world: World, board: Board, dice: Roller) -> None:
    for side in range(2):
        own = tables.sides[side]
        count_income(tables, board, side)
        for resource in range(tables.resources):
            board[own.stock + resource] += board[own.coming + resource]
            board[own.coming + resource] = 0
    for fade in part(world.losses, world.fades):
        board[fade.slot] = max(0, board[fade.slot] - fade.amount)
    for site in part(world.numbers, world.sites):
        board[site] = min(MAX_CONDITION, board[site] + world.site_repair)
    for number in range(world.actor_count):
        board[world.actors[number].named] = 0
    board[WEEK] += 1
    board[INITIATIVE] = board[TIE_WINNER] = 1 - board[TIE_WINNER]
    run(tables, board, world.week_start, 0, 100)
    _draw_market(tables, world, board, dice)
    if world.veterans_every and board[WEEK] % world.veterans_every == 0:
        _draw_veterans(tables, world, board, dice)

    ids, last = part(world.numbers, world.request_ids), board[REQUEST]
    board[REQUEST] = board[HEEDED] = 0
    if world.request_chance and below(dice, 100) < world.request_chance:
        choices = [n for n in range(len(ids)) if last == 0 or ids[n] != ids[last - 1]]
        if len(choices) > 0:
            board[REQUEST] = choices[below(dice, len(choices))] + 1


def _draw_market(tables: Tables, world: World, board: Board, dice: Roller) -> None:
    weights, demand = (
        [world.market_base_weight for _ in range(tables.kinds)],
        2 * world.package_demand,
    )
    for side in range(2):
        own = tables.sides[side]
        posts = part(tables.posts, own.posts)
        free, seated = integers(tables.kinds), integers(len(posts) * tables.kinds)
        for kind in range(tables.kinds):
            free[kind] = board[own.specialists + kind]
        for number in range(len(posts)):
            for _ in range(board[posts[number].level]):
                if not _seat(tables, posts, number, free, seated):
                    demand += 1
                    for kind in part(tables.numbers, posts[number].kinds):
                        weights[kind] += world.market_demand_weight
    for _ in range(max(1, share_of(demand, world.market_share))):
        board[tables.market + weighted(dice, weights)] += 1


def _draw_veterans(tables: Tables, world: World, board: Board, dice: Roller) -> None:
    free = empty_ints()
    for veteran in range(tables.kinds, tables.recruits):
        if (
            board[tables.sides[0].specialists + veteran]
            + board[tables.sides[1].specialists + veteran]
            == 0
        ):
            free.append(veteran)
    for _ in range(min(world.veterans_offered, len(free))):
        board[tables.market + free.pop(below(dice, len(free)))] = 1


def _seat(
    tables: Tables, posts: list[Post], number: int, free: list[int], seated: list[int]
) -> bool:
    """Fills a slot of one post, moving others along if need be. `seated` is by post and kind."""
    for kind in part(tables.numbers, posts[number].kinds):
        if free[kind]:
            free[kind] -= 1
            seated[number * tables.kinds + kind] += 1
            return True
    # Each entry: a kind that a post would take, and the entry whose kind that post would give up.
    wanted = [(kind, number, NONE) for kind in part(tables.numbers, posts[number].kinds)]
    tried, entry = integers(tables.kinds), 0
    while entry < len(wanted) and not free[wanted[entry][0]]:
        kind = wanted[entry][0]
        for other in range(0 if tried[kind] else len(posts)):
            if seated[other * tables.kinds + kind]:
                for instead in part(tables.numbers, posts[other].kinds):
                    wanted.append((instead, other, entry))
        tried[kind] = 1
        entry += 1
    if entry == len(wanted):
        return False
    free[wanted[entry][0]] -= 1
    while entry != NONE:
        kind, post, entry = wanted[entry]
        seated[post * tables.kinds + kind] += 1
        if entry != NONE:
            seated[post * tables.kinds + wanted[entry][0]] -= 1
    return True


def attempt(tables: Tables, board: Board, rolled: Order, done: Order, dice: Roller) -> int:
    """Rolls for one order and performs another, which differs at most in its damage."""
    if rolled.odds != NONE and below(dice, 100) >= chance_of(tables, board, rolled):
        perform(tables, board, done, 0, 0)
        return MISSED
    severity = below(dice, tables.severities) if done.rolls_severity else 0
    perform(tables, board, done, 100, severity)
    return severity


def carry_out_plans(
    tables: Tables, board: Board, israel_plan: Plan, iran_plan: Plan, dice: Roller
) -> list[Attempt]:
    orders, attempts = running_order(board, israel_plan, iran_plan), [(0, 0, 0)][:0]
    for number in orders:
        order, result = tables.orders[number], CALLED_OFF
        before = _stock_of(tables, board, 1 - order.side)
        give(tables, board, order)
        if is_open(tables, board, order):
            result = attempt(tables, board, order, order, dice)
        else:
            run(tables, board, order.foiled, 0, 100)
        attempts.append((number, result, int(_stock_of(tables, board, 1 - order.side) < before)))
    return attempts


def _stock_of(tables: Tables, board: Board, side: int) -> int:
    total = 0
    for resource in range(tables.resources):
        total += board[tables.sides[side].stock + resource]
    return total


def bands_reached(tables: Tables, board: Board) -> int:
    count = 0
    for band in part(tables.bands, tables.sides[0].bands):
        count += band.starts_at <= board[ESCALATION]
    return count


def roll_crisis(
    tables: Tables, world: World, board: Board, attempts: list[Attempt], dice: Roller
) -> int:
    """Returns its chance."""
    risks = integers(2)
    for number, result, _ in attempts:
        risks[tables.orders[number].side] += world.risks[number].points * (result != CALLED_OFF)
    from_escalation = board[ESCALATION] // world.escalation_per_crisis_point
    chance = min(world.crisis_base + sum(risks) + from_escalation, world.max_crisis)
    if world.crisis_count == 0 or below(dice, 100) >= chance:
        return chance

    for side in range(2):
        risks[side] += world.crisis_side_weight
    side, causes, cause = weighted(dice, risks), integers(len(attempts)), NONE
    for place in range(len(attempts)):
        number, result, _ = attempts[place]
        for crisis in world.crises[: world.crisis_count]:
            if tables.orders[number].side == side and _can_follow(
                crisis, world.risks[number], result
            ):
                causes[place] = world.risks[number].points
    fitting = integers(world.crisis_count)
    if sum(causes):
        cause = weighted(dice, causes)
    for place in range(world.crisis_count):
        fitting[place] = world.crises[place].needs_hit == 0
        if cause != NONE:
            number, result, _ = attempts[cause]
            fitting[place] = _can_follow(world.crises[place], world.risks[number], result)
    if sum(fitting) == 0:
        return chance
    crisis, grades = world.crises[weighted(dice, fitting)], part(world.numbers, world.grades)
    in_band = world.numbers[world.crisis_shares.start + bands_reached(tables, board)]
    share = share_of(grades[below(dice, len(grades))], in_band)
    for loss in part(world.losses, crisis.iran if side else crisis.israel):
        board[loss.slot] = max(0, board[loss.slot] - share_of(loss.amount, share))
    if cause != NONE:
        relations = world.risks[attempts[cause][0]].proxy_relations
        board[relations] = max(0, board[relations] - crisis.proxy_relations)
    return chance


def _can_follow(crisis: Crisis, risk: Risk, result: int) -> bool:
    hit = risk.is_airborne > 0 and result >= 0
    return result != CALLED_OFF and crisis.follows == risk.kind and (hit or crisis.needs_hit == 0)


def progress(world: World, board: Board, path: Path) -> float:
    done, conditions = 0.0, part(world.conditions, path.conditions)
    for each in conditions:
        done += max(0.0, 1 - max(0, each.way * board[each.slot] - each.goal) / each.full_gap)
    return done / len(conditions)


def closest_path(world: World, board: Board, side: int) -> int:
    best, most = NONE, -1.0
    for number in range(world.path_count):
        if world.paths[number].side == side and progress(world, board, world.paths[number]) > most:
            best, most = number, progress(world, board, world.paths[number])
    return best


def check_victory(tables: Tables, board: Board) -> int:
    run(tables, board, tables.week_end, 0, 100)
    ending = ending_of(tables, board)
    for track in tables.tracks[: tables.paths]:
        holds = board[track.closed] == 0 and are_met(tables, board, track.needs)
        board[track.streak] = board[track.streak] + 1 if holds else 0
    return ending
