"""The week's plans as a small game: a few plans a side, every pair resolved on shared dice."""

from typing import NamedTuple

from conflict_tui.conflict2026.ai.search.habits import PULL_OF_DOCTRINE, Level
from conflict_tui.conflict2026.ai.search.judging import (
    Judge,
    as_value,
    new_batch,
    submit,
    verdicts,
)
from conflict_tui.conflict2026.ai.search.mixing import (
    STRIDE,
    Mix,
    best_of,
    draw,
    mean_of,
    payoffs_against,
    solve,
)
from conflict_tui.conflict2026.ai.search.planning import (
    DOUBT_OF_ENDING,
    Options,
    after_plan,
    best_foil,
    best_target,
    build_plan,
    options_for,
)
from conflict_tui.conflict2026.model.orders import (
    CEASEFIRE,
    GOES_ON,
    chance_of,
    ending_of,
    gap_to_win,
    give,
    is_near_winning,
    is_open,
    looking_ahead,
    pay,
    perform,
    run,
    running_order,
    settle,
)
from conflict_tui.conflict2026.model.primitives import (
    below,
    copied,
    empty_ints,
    fractions,
    integers,
    overwrite,
)
from conflict_tui.conflict2026.model.rows import INITIATIVE, NONE, Board, Plan, Tables
from conflict_tui.core.dice import Roller

_STREAMS = 13
"""A side's orders share this many streams of rolls, so that an action rolls alike in any plan."""


class Search(NamedTuple):
    board: Board
    rolls: list[int]
    plans: tuple[list[Plan], list[Plan]]
    table: list[float]
    mixes: tuple[Mix, Mix]


def search(
    tables: Tables, judge: Judge, staffed: Board, side: int, bias: list[float], level: Level,
    dice: Roller,
) -> Search:  # fmt: skip
    """For `side`. With any rounds at all, the result serves its opponent as well."""
    board = looking_ahead(tables, staffed)
    own = other = options_for(tables, judge, board, side, bias, level)
    if level.rounds:
        other = options_for(tables, judge, board, 1 - side, bias, level)
    rolls = _rolls(dice, level.samples * (3 if len(own.packages) + len(other.packages) else 1))
    return _search(tables, judge, board, (other, own) if side else (own, other), rolls, dice)


def value_of_going_first(
    tables: Tables, judge: Judge, staffed: Board, bias: list[float], level: Level, dice: Roller
) -> float:
    """To either side, by a short search of the week with each side's orders going first.

    It is negative when the last word before the check is worth more.
    """
    board, value, quick = looking_ahead(tables, staffed), 0.0, Level(1, 0, 2, 100, 100, True, 0, 0)
    israel = options_for(tables, judge, board, 0, bias, quick)
    iran, rolls = options_for(tables, judge, board, 1, bias, quick), _rolls(dice, 2 * level.samples)
    for side in range(2):
        board[INITIATIVE] = side
        found = _search(tables, judge, board, (israel, iran), rolls, dice)
        values = payoffs_against(found.table, 0, len(found.plans[0]), found.mixes[1])
        value += (1 - 2 * side) * mean_of(values, found.mixes[0])
    return value


def _search(
    tables: Tables, judge: Judge, board: Board, options: tuple[Options, Options], rolls: list[int],
    dice: Roller,
) -> Search:  # fmt: skip
    rounds, table, nothing = options[0].level.rounds, fractions(STRIDE * STRIDE), empty_ints()
    plans = ([nothing][:0], [nothing][:0])
    found = Search(board, rolls, plans, table, (fractions(1), fractions(1)))
    first = board[INITIATIVE] if rounds else options[0].side
    if rounds:
        _answer(tables, judge, found, options[1 - first], nothing, 0, dice)
    else:
        plans[1 - first].append(nothing)
    against = plans[1 - first][-1]
    for turn in range(max(1, 2 * rounds)):
        side = (first + turn) % 2
        _answer(tables, judge, found, options[side], against, turn // 2, dice)
        _preempt(tables, judge, found, options[side], against)
        found = Search(board, rolls, plans, table, solve(table, len(plans[0]), len(plans[1])))
        against = plans[side][draw(dice, found.mixes[side])]
    for leader in range(2 if rounds else 0):
        if is_near_winning(tables, board, leader):
            for side in range(2):
                _seek_last_word(tables, judge, found, side, leader)
            found = Search(board, rolls, plans, table, solve(table, len(plans[0]), len(plans[1])))
    return found


def _answer(
    tables: Tables, judge: Judge, found: Search, options: Options, against: Plan, round_: int,
    dice: Roller,
) -> None:  # fmt: skip
    """Adds plans against one of the opponent's: one that saves, and some for each package.

    Each round looks in another way.
    """
    side, board, left_out, action = options.side, found.board, NONE, NONE
    lucky = round_ % 3 == 1 and (
        is_near_winning(tables, board, 0) or is_near_winning(tables, board, 1)
    )
    if round_ >= 2:
        favourite = found.plans[side][best_of(found.mixes[side])]
        if len(favourite) > 0:
            number = favourite[below(dice, len(favourite))]
            if options.bias[number] < PULL_OF_DOCTRINE / 2:
                left_out = tables.orders[number].action
    seen = after_plan(tables, board, against, lucky)
    plan = build_plan(tables, judge, board, seen, options, lucky, NONE, NONE, left_out)
    _add(tables, judge, found, side, plan)
    for number in options.packages:
        if tables.orders[number].action != action:
            action = tables.orders[number].action
            package = best_target(tables, judge, seen, options, action)
            plan = build_plan(tables, judge, board, seen, options, lucky, NONE, package, left_out)
            if plan[0] != package or len(plan) == 1:
                early = build_plan(
                    tables, judge, board, seen, options, lucky, package, NONE, left_out
                )
                _add(tables, judge, found, side, early)
            _add(tables, judge, found, side, plan)


def _preempt(tables: Tables, judge: Judge, found: Search, options: Options, against: Plan) -> None:
    """For each package in the opponent's plan, adds a plan that opens by foiling it."""
    side, board, spent = options.side, found.board, copied(found.board)
    for place in range(len(against)):
        order = tables.orders[against[place]]
        if order.is_package and (place > 0 or board[INITIATIVE] == side):
            foil = best_foil(tables, spent, options, order)
            if foil != NONE and not _opens_with(found.plans[side], foil):
                seen = after_plan(tables, board, against[:place] + against[place + 1 :], False)
                plan = build_plan(tables, judge, board, seen, options, False, foil, NONE, NONE)
                _add(tables, judge, found, side, plan)
                for package in options.packages[:1]:
                    plan = build_plan(
                        tables, judge, board, seen, options, False, foil, package, NONE
                    )
                    _add(tables, judge, found, side, plan)
        pay(tables, spent, order)


def _seek_last_word(tables: Tables, judge: Judge, found: Search, side: int, leader: int) -> None:
    """Adds the side's likeliest plan with one order moved to the end, just before the check.

    That is its best blow if it is the `leader`, who is near winning, and else its best repair.
    """
    gap, way = gap_to_win(tables, found.board, leader), -1 if side == leader else 1
    plan, best, most = found.plans[side][best_of(found.mixes[side])].copy(), NONE, 0
    for place in range(len(plan)):
        after = copied(found.board)
        perform(tables, after, tables.orders[plan[place]], 100, tables.severities)
        gain = way * (gap_to_win(tables, after, leader) - gap)
        if gain > most:
            best, most = place, gain
    if best != NONE:
        plan.append(plan.pop(best))
        _add(tables, judge, found, side, plan)


def _opens_with(plans: list[Plan], number: int) -> bool:
    count = 0
    for plan in plans:
        count += len(plan) > 0 and plan[0] == number
    return count > 0


def _add(tables: Tables, judge: Judge, found: Search, side: int, plan: Plan) -> None:
    own, others = found.plans[side], found.plans[1 - side]
    for known in own:
        if known == plan:
            return
    if len(own) == STRIDE:
        return
    own.append(plan)
    for other in range(len(others)):
        row, column = (other, len(own) - 1) if side else (len(own) - 1, other)
        israel_plan, iran_plan = found.plans[0][row], found.plans[1][column]
        cell = resolve(tables, judge, found.board, israel_plan, iran_plan, found.rolls)
        found.table[row * STRIDE + column] = cell


def _rolls(dice: Roller, samples: int) -> list[int]:
    """For each stream, `samples` rolls spread evenly from 0 to 99, shuffled."""
    rolls = integers(2 * _STREAMS * samples)
    for first in range(0, len(rolls), samples):
        offset = below(dice, 100)
        for sample in range(samples):
            other = first + below(dice, sample + 1)
            rolls[first + sample] = rolls[other]
            rolls[other] = (100 * sample + offset) // samples
    return rolls


def resolve(
    tables: Tables, judge: Judge, start: Board, israel_plan: Plan, iran_plan: Plan, rolls: list[int]
) -> float:
    """The mean value of the boards to which the two plans lead."""
    orders, samples = running_order(start, israel_plan, iran_plan), len(rolls) // (2 * _STREAMS)
    streams, used = integers(len(orders)), integers(2 * _STREAMS)
    for place in range(len(orders)):
        order = tables.orders[orders[place]]
        stream = order.action % _STREAMS
        for _ in range(_STREAMS):
            if used[2 * stream + order.side]:
                stream = (stream + 1) % _STREAMS
        used[2 * stream + order.side] = 1
        streams[place] = (2 * stream + order.side) * samples

    batch, endings, board = new_batch(samples), integers(samples), copied(start)
    for sample in range(samples):
        overwrite(board, start)
        for place in range(len(orders)):
            order = tables.orders[orders[place]]
            give(tables, board, order)
            if not is_open(tables, board, order):
                run(tables, board, order.foiled, 0, 100)
                continue
            roll, chance = rolls[streams[place] + sample], chance_of(tables, board, order)
            if roll < chance:
                perform(
                    tables, board, order, 100, (chance - 1 - roll) * tables.severities // chance
                )
            else:
                perform(tables, board, order, 0, 0)
        settle(tables, board)
        endings[sample] = ending_of(tables, board)
        submit(judge, batch, sample, board)
    worths, total = verdicts(judge, batch, samples), 0.0
    for sample in range(samples):
        total += value_at_check(tables, endings[sample], worths[sample])
    return total / samples


def value_at_check(tables: Tables, ending: int, worth: float) -> float:
    judged = as_value(worth)
    if ending == GOES_ON:
        return judged
    result = 0.5 if ending == CEASEFIRE else 1.0 - tables.tracks[ending].side
    return result + (judged - result) * DOUBT_OF_ENDING
