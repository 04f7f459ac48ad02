"""Whole games in the simulator, for learning or for watching. Only Numba runs these functions."""

from typing import Any, NamedTuple

import numpy as np

from conflict_tui.conflict2026.ai.expert.kernel.mixing import STRIDE, adapted, best_of, draw, solve
from conflict_tui.conflict2026.ai.expert.kernel.preparation import (
    bid_table,
    choose_staff,
    highest_bid,
    on_offer,
    pay_bids,
    pick_values,
    take,
)
from conflict_tui.conflict2026.ai.expert.kernel.primitives import below, fractions, value
from conflict_tui.conflict2026.ai.expert.kernel.rows import (
    ESCALATION,
    INITIATIVE,
    NONE,
    RESOLVED,
    WEEK,
    Board,
    Tables,
    part,
)
from conflict_tui.conflict2026.ai.expert.kernel.rules import CEASEFIRE, GOES_ON
from conflict_tui.conflict2026.ai.expert.kernel.search import (
    Effort,
    resolve,
    search,
    value_after_plans,
)
from conflict_tui.training.judging import note_places
from conflict_tui.training.side_actors import act
from conflict_tui.training.week import (
    begin_week,
    carry_out_plans,
    check_victory,
    closest_path,
    progress,
    roll_crisis,
)
from conflict_tui.training.world_rows import World

_TIE_BREAK = 0.002


class Seat(NamedTuple):
    """How one side is played."""

    effort: Effort
    path: int = NONE
    """The only path on which it may win, for its first `weeks_held` weeks."""
    weeks_held: int = 1000
    bid: int = NONE
    """What it always bids, as far as it can."""
    adapts: bool = True
    taste: float = 0.0
    """The spread of its random leanings for actions and buildings, drawn anew for each game."""
    push: float = 0.0
    """Its leaning, for each point, toward orders that advance its only path."""


class Terms(NamedTuple):
    seats: tuple[Seat, Seat]
    shared: bool
    """Whether the sides think alike, so that one search, of what is public, can serve both."""
    learner: int
    """The side whose network notes its boards for learning, or NONE."""
    scrambled: bool
    """Whether to start from a random position in the middle of a war."""
    last_week: int
    trace: float = 0.85
    """TD(λ)'s λ, for each half of a week."""


class Notes(NamedTuple):
    """What a game leaves behind. `weeks` has a row for each, and `places` and `targets` two."""

    weeks: Any
    """Escalation, the chance of a crisis, both bids, and Israel's value before the plans."""
    attempts: Any
    places: Any
    targets: Any


def _unit(dice: Any) -> float:
    return below(dice, 1 << 20) / (1 << 20)


def _scramble(t: Tables, w: World, board: Board, dice: Any) -> None:
    board[WEEK], board[ESCALATION] = below(dice, 14), below(dice, 150)
    for slot in part(w.numbers, w.indexes):
        board[slot] -= int(board[slot] * 0.4 * _unit(dice) ** 2)
    for path in w.paths[: w.path_count]:
        if below(dice, 5) < 2:
            for each in part(w.conditions, path.conditions):
                gap = max(0, each.way * board[each.slot] - each.goal)
                board[each.slot] -= each.way * int(gap * 0.85 * _unit(dice))
    for side in range(2):
        own = t.sides[side]
        for resource in range(t.resources):
            board[own.stock + resource] = below(dice, 6)
        for order in part(t.orders, own.orders):
            if order.level and below(dice, 10) < (5 if board[order.level] == 1 else 2):
                for change in part(t.changes, order.success):
                    if change.slot == order.level:
                        board[order.level] = min(board[order.level] + 1, change.ceiling)
        for post in part(t.posts, own.posts):
            for kind in part(t.numbers, post.kinds)[:1]:
                short = board[post.level] - board[own.specialists + kind] - below(dice, 3) // 2
                board[own.specialists + kind] += max(0, short)


def _lean(t: Tables, w: World, side: int, seat: Seat, leanings: Any, dice: Any) -> None:
    """Sets the side's leanings for a game."""
    own, taste, action = t.sides[side].orders, 0.0, NONE
    for number in range(own.start, own.stop):
        order = t.orders[number]
        if order.action != action or order.level:
            action, taste = order.action, (_unit(dice) - _unit(dice)) * (2 if order.level else 1)
        leanings[number] = seat.taste * (taste + (_unit(dice) - 0.5) / 4)
        leanings[number] += _TIE_BREAK * (_unit(dice) - 0.5)
        if seat.path != NONE:
            advance = w.numbers[w.paths[seat.path].advances + number]
            leanings[number] += seat.push * advance


def _close_paths(t: Tables, board: Board, terms: Terms, week: int) -> None:
    for number in range(t.paths):
        seat = terms.seats[t.tracks[number].side]
        held = seat.path != NONE and week < seat.weeks_held
        board[t.tracks[number].closed] = held and seat.path != number


def _bid_and_draft(
    t: Tables, judges: Any, board: Board, terms: Terms, leanings: Any, weeks: Any, dice: Any
) -> None:
    """`weeks` ends with this week's row, in which the bids are noted."""
    rows, columns = highest_bid(t, board, 0) + 1, highest_bid(t, board, 1) + 1
    table = bid_table(t, judges[0], board, leanings, terms.seats[0].effort, dice)
    for side in range(2):
        seat, most = terms.seats[side], highest_bid(t, board, side)
        if side and not terms.shared:
            table = bid_table(t, judges[1], board, leanings, seat.effort, dice)
        if seat.bid != NONE:
            bid = min(seat.bid, most)
        elif _unit(dice) < seat.taste:
            bid = below(dice, most + 1)
        elif seat.adapts:
            habits = [int(each) for each in weeks[:-1, 3 - side]]
            bid = draw(dice, adapted(table, rows, columns, side, habits))
        else:
            bid = draw(dice, solve(table, rows, columns)[side])
        weeks[-1, 2 + side] = bid
    pay_bids(t, board, int(weeks[-1, 2]), int(weeks[-1, 3]))
    side, kinds = board[INITIATIVE], on_offer(t, board)
    while len(kinds) > 0:
        place = best_of(pick_values(t, judges[side], board, side)) if len(kinds) > 1 else 0
        take(t, board, side, kinds[place], 1)
        side, kinds = 1 - side, on_offer(t, board)


def play(
    tables: Any, worlds: Any, israels: Any, irans: Any, terms: Terms, notes: Notes, dice: Any
) -> tuple[int, int, int]:
    """Returns the ending as `check_victory` gives it, and the counts of weeks and of attempts."""
    t, w, judges = tables[0], worlds[0], (israels[0], irans[0])
    board, leanings = part(w.numbers, w.start).copy(), fractions(t.sides[1].orders.stop)
    if terms.scrambled:
        _scramble(t, w, board, dice)
    for side in range(2):
        _lean(t, w, side, terms.seats[side], leanings, dice)
    ending, week, noted, noter = GOES_ON, 0, 0, max(0, terms.learner)
    values, expected = np.zeros(2 * terms.last_week), np.zeros(terms.last_week)
    while ending == GOES_ON and week < terms.last_week:
        _close_paths(t, board, terms, week)
        begin_week(t, w, board, dice)
        _bid_and_draft(t, judges, board, terms, leanings, notes.weeks[: week + 1], dice)
        values[2 * week] = value(t, judges[noter], board)
        if terms.learner != NONE:
            note_places(t, w, judges[noter], notes.places[2 * week])
        staffed = board.copy()
        for side in range(2):
            choose_staff(t, judges[side], board, side, leanings, staffed)

        found = other = search(t, judges[noter], staffed, leanings, terms.seats[noter].effort, dice)
        if not terms.shared:
            effort = terms.seats[1 - noter].effort
            other = search(t, judges[1 - noter], staffed, leanings, effort, dice)
        searches = (other, found) if noter else (found, other)
        row, column = draw(dice, searches[0].mixes[0]), draw(dice, searches[1].mixes[1])
        first, second = searches[0].plans[0][row], searches[1].plans[1][column]
        if terms.shared:
            expected[week] = found.table[row * STRIDE + column]
        elif terms.learner != NONE:
            expected[week] = resolve(t, judges[noter], found.board, first, second, found.luck)

        board = found.board
        attempts = carry_out_plans(t, board, first, second, dice)
        if terms.learner != NONE:
            values[2 * week + 1] = value_after_plans(t, judges[noter], board)
            note_places(t, w, judges[noter], notes.places[2 * week + 1])
        board[RESOLVED] = 0
        planned = attempts.copy()
        for number, result, took in planned + act(t, w, board, attempts, dice, dice):
            if noted < len(notes.attempts):
                notes.attempts[noted] = (week, number, result, took)
                noted += 1
        notes.weeks[week, 1] = roll_crisis(t, w, board, attempts, dice)
        notes.weeks[week, 0], notes.weeks[week, 4] = board[ESCALATION], values[2 * week]
        ending = check_victory(t, board)
        week += 1

    # The luck of the plans' dice is known to average nothing, so it is taken out of the targets.
    target = _result(w, board, ending)
    for past in range(week - 1, -1, -1):
        notes.targets[2 * past + 1] = target
        target = expected[past] + terms.trace * (target - values[2 * past + 1])
        notes.targets[2 * past] = target
        target = values[2 * past] + terms.trace * (target - values[2 * past])
    return ending, week, noted


def _result(w: World, board: Board, ending: int) -> float:
    """An unfinished game goes by who has come further, to give a new network a lead."""
    if ending == CEASEFIRE:
        return 0.5
    if ending != GOES_ON:
        return 1.0 - w.paths[ending].side
    lead = 0.0
    for side in range(2):
        path = closest_path(w, board, side)
        if path != NONE:
            lead += (1 - 2 * side) * progress(w, board, w.paths[path])
    return 0.5 + lead / 2
