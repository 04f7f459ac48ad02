"""The week's plans as a small game: a few plans a side, every pair resolved on shared dice."""

from typing import NamedTuple

from conflict_tui.conflict2026.ai.expert.kernel.mixing import (
    STRIDE,
    Mix,
    best_of,
    draw,
    mean_of,
    payoffs_against,
    solve,
)
from conflict_tui.conflict2026.ai.expert.kernel.planning import (
    Options,
    best_foil,
    build_plan,
    options_for,
)
from conflict_tui.conflict2026.ai.expert.kernel.primitives import (
    Judge,
    below,
    fractions,
    integers,
    value,
)
from conflict_tui.conflict2026.ai.expert.kernel.rows import INITIATIVE, NONE, Board, Plan, Tables
from conflict_tui.conflict2026.ai.expert.kernel.rules import (
    CEASEFIRE,
    GOES_ON,
    chance_of,
    ending_of,
    gap_to_win,
    is_near_winning,
    is_open,
    judge_request,
    looking_ahead,
    perform,
    running_order,
)
from conflict_tui.core.dice import Roller

_STREAMS = 13
"""A side's orders share this many streams of rolls, so that an action rolls alike in any plan."""
_DOUBT_OF_ENDING = 0.25


class Effort(NamedTuple):
    """Counted in work and never in time, so that a seed plays alike on any machine."""

    rounds: int
    """Of each side answering the other's plans."""
    samples: int
    """Of the dice for each pair of plans, and three times as many once a package is in reach."""
    width: int
    """The targets of each action that stay under consideration."""


class Search(NamedTuple):
    board: Board
    luck: list[int]
    plans: tuple[list[Plan], list[Plan]]
    table: list[float]
    mixes: tuple[Mix, Mix]


def search(
    t: Tables, judge: Judge, staffed: Board, leanings: list[float], effort: Effort, dice: Roller
) -> Search:
    board = looking_ahead(t, staffed)
    options = _both_options(t, judge, board, leanings, effort.width)
    packages = 0
    for side in range(2):
        for number in options[side].shortlist:
            packages += t.orders[number].is_package
    luck = _luck(dice, effort.samples * (3 if packages else 1))
    return _search(t, judge, board, options, luck, effort.rounds, dice)


def worth_of_going_first(
    t: Tables, judge: Judge, staffed: Board, leanings: list[float], effort: Effort, dice: Roller
) -> float:
    """To either side, by a short search of the week with each side's orders going first.

    It is negative when the last word before the check is worth more.
    """
    board, worth = looking_ahead(t, staffed), 0.0
    options = _both_options(t, judge, board, leanings, effort.width)
    luck = _luck(dice, 3 * effort.samples)
    for side in range(2):
        board[INITIATIVE] = side
        found = _search(t, judge, board, options, luck, 1, dice)
        worths = payoffs_against(found.table, 0, len(found.plans[0]), found.mixes[1])
        worth += (1 - 2 * side) * mean_of(worths, found.mixes[0])
    return worth


def _both_options(
    t: Tables, judge: Judge, board: Board, leanings: list[float], width: int
) -> tuple[Options, Options]:
    israels = options_for(t, judge, board, 0, leanings, width)
    return israels, options_for(t, judge, board, 1, leanings, width)


def _search(
    t: Tables,
    judge: Judge,
    board: Board,
    options: tuple[Options, Options],
    luck: list[int],
    rounds: int,
    dice: Roller,
) -> Search:
    first, table, nothing = board[INITIATIVE], fractions(STRIDE * STRIDE), [NONE][:0]
    guess = build_plan(t, judge, board, options[1 - first], nothing, False, NONE, NONE)
    answer = build_plan(t, judge, board, options[first], guess, False, NONE, NONE)
    plans = ([guess], [answer]) if first else ([answer], [guess])
    table[0] = resolve(t, judge, board, plans[0][0], plans[1][0], luck)
    found = Search(board, luck, plans, table, solve(table, 1, 1))
    for turn in range(2 * rounds):
        side = (first + turn) % 2
        against = plans[1 - side][draw(dice, found.mixes[1 - side])]
        if turn > 0:
            _answer(t, judge, found, options[side], against, turn // 2, dice)
        _preempt(t, judge, found, options[side], against)
        found = Search(board, luck, plans, table, solve(table, len(plans[0]), len(plans[1])))
    for leader in range(2):
        if is_near_winning(t, board, leader):
            for side in range(2):
                _seek_last_word(t, judge, found, side, leader)
            found = Search(board, luck, plans, table, solve(table, len(plans[0]), len(plans[1])))
    return found


def _answer(
    t: Tables,
    judge: Judge,
    found: Search,
    options: Options,
    against: Plan,
    round_: int,
    dice: Roller,
) -> None:
    """Adds a plan against one that the opponent may well play. Each round looks in another way."""
    side, left_out = options.side, NONE
    favourite = found.plans[side][best_of(found.mixes[side])]
    if round_ >= 2 and len(favourite) > 0:
        place = 0 if round_ == 2 else below(dice, len(favourite))
        left_out = t.orders[favourite[place]].action
    plan = build_plan(t, judge, found.board, options, against, round_ % 3 == 1, NONE, left_out)
    _add(t, judge, found, side, plan)


def _preempt(t: Tables, judge: Judge, found: Search, options: Options, against: Plan) -> None:
    """For each package in the opponent's plan, adds a plan that opens by foiling it."""
    side, board = options.side, found.board
    for place in range(len(against)):
        package = t.orders[against[place]]
        if package.is_package and (place > 0 or board[INITIATIVE] == side):
            foil = best_foil(t, board, options, package)
            if foil != NONE and not _opens_with(found.plans[side], foil):
                plan = build_plan(t, judge, board, options, against, False, foil, NONE)
                _add(t, judge, found, side, plan)


def _seek_last_word(t: Tables, judge: Judge, found: Search, side: int, leader: int) -> None:
    """Adds each of the side's plans with one order moved to the end, just before the check.

    That is its best blow if it is the `leader`, who is near winning, and else its best repair.
    """
    gap, way = gap_to_win(t, found.board, leader), -1 if side == leader else 1
    for number in range(len(found.plans[side])):
        plan, best, most = found.plans[side][number].copy(), NONE, 0
        for place in range(len(plan)):
            after = found.board.copy()
            perform(t, after, t.orders[plan[place]], 100, t.severities)
            gain = way * (gap_to_win(t, after, leader) - gap)
            if gain > most:
                best, most = place, gain
        if best != NONE:
            plan.append(plan.pop(best))
            _add(t, judge, found, side, plan)


def _opens_with(plans: list[Plan], number: int) -> bool:
    count = 0
    for plan in plans:
        count += len(plan) > 0 and plan[0] == number
    return count > 0


def _add(t: Tables, judge: Judge, found: Search, side: int, plan: Plan) -> None:
    own, others = found.plans[side], found.plans[1 - side]
    for known in own:
        if known == plan:
            return
    if len(own) == STRIDE:
        return
    own.append(plan)
    for other in range(len(others)):
        row, column = (other, len(own) - 1) if side else (len(own) - 1, other)
        israels, irans = found.plans[0][row], found.plans[1][column]
        cell = resolve(t, judge, found.board, israels, irans, found.luck)
        found.table[row * STRIDE + column] = cell


def _luck(dice: Roller, samples: int) -> list[int]:
    """For each stream, `samples` rolls spread evenly from 0 to 99, shuffled."""
    luck = integers(2 * _STREAMS * samples)
    for first in range(0, len(luck), samples):
        offset = below(dice, 100)
        for sample in range(samples):
            other = first + below(dice, sample + 1)
            luck[first + sample] = luck[other]
            luck[other] = (100 * sample + offset) // samples
    return luck


def resolve(
    t: Tables, judge: Judge, start: Board, israels: Plan, irans: Plan, luck: list[int]
) -> float:
    """The mean value of the boards to which the two plans lead."""
    orders, samples = running_order(t, start, israels, irans), len(luck) // (2 * _STREAMS)
    streams, used = integers(len(orders)), integers(2 * _STREAMS)
    for place in range(len(orders)):
        order = t.orders[orders[place]]
        stream = order.action % _STREAMS
        for _ in range(_STREAMS):
            if used[2 * stream + order.side]:
                stream = (stream + 1) % _STREAMS
        used[2 * stream + order.side] = 1
        streams[place] = (2 * stream + order.side) * samples

    total = 0.0
    for sample in range(samples):
        board = start.copy()
        for place in range(len(orders)):
            order = t.orders[orders[place]]
            board[order.named] = 1
            if is_open(t, board, order):
                roll, chance = luck[streams[place] + sample], chance_of(t, board, order)
                if roll < chance:
                    perform(t, board, order, 100, (chance - 1 - roll) * t.severities // chance)
                else:
                    perform(t, board, order, 0, 0)
        judge_request(t, board, orders)
        total += value_after_plans(t, judge, board)
    return total / samples


def value_after_plans(t: Tables, judge: Judge, board: Board) -> float:
    """Only side actors and a crisis can still undo an ending, so it outweighs the network."""
    ending, judged = ending_of(t, board), value(t, judge, board)
    if ending == GOES_ON:
        return judged
    result = 0.5 if ending == CEASEFIRE else 1.0 - t.tracks[ending].side
    return result + (judged - result) * _DOUBT_OF_ENDING
