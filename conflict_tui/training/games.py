"""Whole games in the simulator, for learning or for watching. Only Numba runs these functions."""

from typing import Any, NamedTuple

import numpy as np

from conflict_tui.conflict2026.ai.search.bidding import bid_mix, bid_table
from conflict_tui.conflict2026.ai.search.draft import on_offer, pick_worths, recruit
from conflict_tui.conflict2026.ai.search.habits import Level, keep_to, set_biases
from conflict_tui.conflict2026.ai.search.judging import as_value, worth_of
from conflict_tui.conflict2026.ai.search.mixing import STRIDE, best_of, draw
from conflict_tui.conflict2026.ai.search.plans import resolve, search, value_at_check
from conflict_tui.conflict2026.ai.search.staffing import choose_staff
from conflict_tui.conflict2026.model.orders import (
    CEASEFIRE,
    GOES_ON,
    ending_of,
    highest_bid,
    looking_ahead,
    pay_bids,
    run,
    settle,
)
from conflict_tui.conflict2026.model.primitives import below, copied, fractions
from conflict_tui.conflict2026.model.rows import (
    ESCALATION,
    INITIATIVE,
    NONE,
    RESOLVED,
    WEEK,
    Board,
    Tables,
    part,
)
from conflict_tui.conflict2026.model.side_actors import act
from conflict_tui.conflict2026.model.week import (
    begin_week,
    carry_out_plans,
    check_victory,
    closest_path,
    progress,
    roll_crisis,
)
from conflict_tui.conflict2026.model.world_rows import World
from conflict_tui.training.judging import note_places

CRISIS_CHANCE, PICKS, BIDS = 0, 1, 2
"""The columns of `Notes.weeks`: the kinds of pick on the market, and after BIDS one more."""


class Seat(NamedTuple):
    """How one side is played."""

    level: Level
    path: int = NONE
    bid: int = NONE
    """What it always bids, as far as it can."""
    taste: float = 0.0
    """The spread of its random biases for actions and buildings, drawn anew for each game."""
    push: float = 0.0
    """Its bias, for each point, toward orders that advance its path."""


class Terms(NamedTuple):
    seats: tuple[Seat, Seat]
    shared: bool
    """Whether the sides think alike, so that one search can serve both. Each then knows the
    other's doctrine and habits."""
    learner: int
    """The side whose network notes its boards for learning, or NONE."""
    scrambled: bool
    """Whether to start from a random position in the middle of a war."""
    last_week: int
    audits: bool = False
    """Whether to search each week again without each veteran."""
    trace: float = 0.85
    """TD(λ)'s λ, for each half of a week."""


class Notes(NamedTuple):
    """What a game leaves behind. `places` and `targets` have two rows for each week."""

    weeks: Any
    boards: Any
    """At each week's check."""
    attempts: Any
    """The week and the three figures of an Attempt."""
    audit: Any
    """For each recruit, the weeks for which they sat, and those in which the plan was another."""
    places: Any
    targets: Any


def _unit(dice: Any) -> float:
    return below(dice, 1 << 20) / (1 << 20)


def _scramble(tables: Tables, world: World, board: Board, dice: Any) -> None:
    board[WEEK], board[ESCALATION] = below(dice, 14), below(dice, 150)
    for slot in part(world.numbers, world.indexes):
        board[slot] -= int(board[slot] * 0.4 * _unit(dice) ** 2)
    for path in world.paths[: world.path_count]:
        if below(dice, 5) < 2:
            for each in part(world.conditions, path.conditions):
                gap = max(0, each.way * board[each.slot] - each.goal)
                board[each.slot] -= each.way * int(gap * 0.85 * _unit(dice))
    for side in range(2):
        own = tables.sides[side]
        for resource in range(tables.resources):
            board[own.stock + resource] = below(dice, 6)
        for order in part(tables.orders, own.orders):
            if order.level and below(dice, 10) < (5 if board[order.level] == 1 else 2):
                run(tables, board, order.success, 0, 100)
        for post in part(tables.posts, own.posts):
            for kind in part(tables.numbers, post.kinds)[:1]:
                short = board[post.level] - board[own.specialists + kind] - below(dice, 3) // 2
                board[own.specialists + kind] += max(0, short)


def _tastes(tables: Tables, world: World, terms: Terms, dice: Any) -> Any:
    tastes, taste, action = fractions(tables.sides[1].orders.stop), 0.0, NONE
    for number in range(len(tastes)):
        order = tables.orders[number]
        seat = terms.seats[order.side]
        if order.action != action or order.level:
            action, taste = order.action, (_unit(dice) - _unit(dice)) * (2 if order.level else 1)
        tastes[number] = seat.taste * (taste + (_unit(dice) - 0.5) / 4)
        if seat.path != NONE:
            tastes[number] += seat.push * world.numbers[world.paths[seat.path].advances + number]
    return tastes


def _path_of(seat: Seat, week: int) -> int:
    return seat.path if week < seat.level.weeks_held else NONE


def _as_seen(tables: Tables, board: Board, terms: Terms, side: int, week: int) -> Board:
    """A copy with the paths closed that the side has in mind."""
    seen = copied(board)
    for each in range(2):
        known = terms.shared or each == side
        keep_to(tables, seen, each, _path_of(terms.seats[each], week) if known else NONE)
    return seen


def _biases(
    tables: Tables, board: Board, terms: Terms, side: int, week: int, tastes: Any, dice: Any
) -> Any:
    bias, seat = fractions(len(tastes)), terms.seats[1 - side]
    set_biases(
        tables, board, side, terms.seats[side].level, _path_of(terms.seats[side], week), dice, bias
    )
    level = seat.level if terms.shared else Level(0, 0, 0, 100, 100, True, 0, 0)
    set_biases(
        tables, board, 1 - side, level, _path_of(seat, week) if terms.shared else NONE, dice, bias
    )
    return bias + tastes


def _bid_and_draft(
    tables: Tables, judges: Any, board: Board, terms: Terms, biases: Any, weeks: Any, dice: Any
) -> None:
    """`weeks` ends with this week's row, in which the bids are noted."""
    table, week = fractions(0), len(weeks) - 1
    for side in range(2):
        seat, most = terms.seats[side], highest_bid(tables, board, side)
        if side == 0 or not terms.shared:
            seen = _as_seen(tables, board, terms, side, week)
            table = bid_table(tables, judges[side], seen, biases[side], seat.level, dice)
        habits = [int(each) for each in weeks[max(0, week - 12) : week, BIDS + 1 - side]]
        bid = draw(dice, bid_mix(tables, board, side, seat.level, table, habits))
        if _unit(dice) < seat.taste:
            bid = below(dice, most + 1)
        weeks[week, BIDS + side] = bid if seat.bid == NONE else min(seat.bid, most)
    pay_bids(tables, board, weeks[week, BIDS], weeks[week, BIDS + 1])
    side, picks = int(board[INITIATIVE]), on_offer(tables, board)
    weeks[week, PICKS] = len(picks)
    while len(picks) > 0:
        seen, place = _as_seen(tables, board, terms, side, week), 0
        if len(picks) > 1:
            place = best_of(pick_worths(tables, judges[side], seen, side))
        if _unit(dice) < 2 * terms.seats[side].taste and picks[place] >= tables.kinds:
            place = below(dice, len(picks))
        recruit(tables, judges[side], seen, side, picks[place])
        people = seen[tables.people.start : tables.people.stop]
        board[tables.people.start : tables.people.stop] = people
        side, picks = 1 - side, on_offer(tables, board)


def _audit(
    tables: Tables, judge: Any, seen: Board, side: int, bias: Any, level: Level, audit: Any,
    dice: Any,
) -> None:  # fmt: skip
    """Compares the actions of the likeliest plan with and without each seated veteran's trait.

    At -1 a seat's trait works, but the judge sees an empty seat. So the two searches differ in the
    trait alone, and one that does nothing changes no plan.
    """
    for veteran in range(tables.kinds, tables.recruits):
        slot, board = tables.sides[side].specialists + veteran, copied(seen)
        if seen[slot]:
            changes = np.zeros(len(bias))
            for seat in (-1, 0):
                board[slot] = seat
                found = search(tables, judge, board, side, bias, level, dice.copy())
                for number in found.plans[side][best_of(found.mixes[side])]:
                    changes[tables.orders[number].action] += 2 * seat + 1
            audit[veteran, 0] += 1
            audit[veteran, 1] += changes.any()


def play(
    packed: Any,
    worlds: Any,
    start: Any,
    israel: Any,
    iran: Any,
    terms: Terms,
    notes: Notes,
    dice: Any,
) -> tuple[int, int, int]:
    """Returns the ending as `check_victory` gives it, and the counts of weeks and of attempts."""
    tables, world, judges, board = packed[0], worlds[0], (israel[0], iran[0]), copied(start)
    if terms.scrambled:
        _scramble(tables, world, board, dice)
    ending, week, noted, noter = GOES_ON, 0, 0, max(0, terms.learner)
    judge, level = judges[noter], terms.seats[noter].level
    tastes = _tastes(tables, world, terms, dice)
    values, expected = np.zeros(2 * terms.last_week), np.zeros(terms.last_week)
    while ending == GOES_ON and week < terms.last_week:
        begin_week(tables, world, board, dice)
        bias = _biases(tables, board, terms, 0, week, tastes, dice)
        biases = (
            bias,
            bias if terms.shared else _biases(tables, board, terms, 1, week, tastes, dice),
        )
        _bid_and_draft(tables, judges, board, terms, biases, notes.weeks[: week + 1], dice)
        values[2 * week] = as_value(worth_of(judge, _as_seen(tables, board, terms, noter, week)))
        if terms.learner != NONE:
            note_places(judge, notes.places[2 * week])
        staffed = copied(board)
        for side in range(2):
            seen = _as_seen(tables, board, terms, side, week)
            choose_staff(tables, judges[side], seen, side, biases[side], staffed)

        seen = _as_seen(tables, staffed, terms, noter, week)
        found = other = search(tables, judge, seen, noter, biases[noter], level, dice)
        for side in range(2):
            seen, own = _as_seen(tables, staffed, terms, side, week), terms.seats[side].level
            if side != noter and not terms.shared:
                other = search(tables, judges[side], seen, side, biases[side], own, dice)
            if terms.audits:
                _audit(tables, judges[side], seen, side, biases[side], own, notes.audit, dice)
        searches = (other, found) if noter else (found, other)
        row, column = draw(dice, searches[0].mixes[0]), draw(dice, searches[1].mixes[1])
        first, second = searches[0].plans[0][row], searches[1].plans[1][column]
        if terms.shared:
            expected[week] = found.table[row * STRIDE + column]
        elif terms.learner != NONE:
            expected[week] = resolve(tables, judge, found.board, first, second, found.rolls)

        board = looking_ahead(tables, staffed)
        attempts = carry_out_plans(tables, board, first, second, dice)
        if terms.learner != NONE:
            seen = _as_seen(tables, board, terms, noter, week)
            settle(tables, seen)
            values[2 * week + 1] = value_at_check(
                tables, ending_of(tables, seen), worth_of(judge, seen)
            )
            note_places(judge, notes.places[2 * week + 1])
        board[RESOLVED] = 0
        planned = attempts.copy()
        for number, result, took in planned + act(tables, world, board, attempts, dice, dice):
            if noted < len(notes.attempts):
                notes.attempts[noted] = (week, number, result, took)
                noted += 1
        notes.weeks[week, CRISIS_CHANCE] = roll_crisis(tables, world, board, attempts, dice)
        if terms.learner != NONE:
            board = _as_seen(tables, board, terms, noter, week)  # A closed path cannot win.
        ending = check_victory(tables, board)
        notes.boards[week, : len(board)] = board
        week += 1

    # The luck of the plans' dice is known to average nothing, so it is taken out of the targets.
    target = _result(world, board, ending)
    for past in range(week - 1, -1, -1):
        notes.targets[2 * past + 1] = target
        target = expected[past] + terms.trace * (target - values[2 * past + 1])
        notes.targets[2 * past] = target
        target = values[2 * past] + terms.trace * (target - values[2 * past])
    return ending, week, noted


def _result(world: World, board: Board, ending: int) -> float:
    """An unfinished game goes by who has come further, to give a new network a lead."""
    if ending == CEASEFIRE:
        return 0.5
    if ending != GOES_ON:
        return 1.0 - world.paths[ending].side
    lead = 0.0
    for side in range(2):
        path = closest_path(world, board, side)
        if path != NONE:
            lead += (1 - 2 * side) * progress(world, board, world.paths[path])
    return 0.5 + lead / 2
