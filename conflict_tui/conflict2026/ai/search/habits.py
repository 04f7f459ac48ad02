"""How a level plays: its effort, and what it overlooks or is drawn to."""

from typing import NamedTuple

from conflict_tui.conflict2026.model.orders import are_met, gap_to_win, is_open
from conflict_tui.conflict2026.model.primitives import below
from conflict_tui.conflict2026.model.rows import NONE, Board, Span, Tables, part
from conflict_tui.core.dice import Roller

BARRED, ONLY_TO_FOIL = -1000.0, -100.0
"""As an order's bias, these keep it out of all plans, or of all but those that it opens."""
_TIE_BREAK = 0.002
PULL_OF_DOCTRINE = 0.12
_ALARMING = 45
"""With so few points left for the enemy to win, a level that repairs at all overlooks nothing."""
NEVER_BIDS, BIDS, READS_BIDS = range(3)


class Level(NamedTuple):
    """Effort is counted in work and never in time, so that a seed plays alike on any machine."""

    rounds: int
    """Of each side answering the other's plans. With 0, it plans as if the enemy did nothing."""
    samples: int
    """Of the dice for each pair of plans, and three times as many once a package is in reach."""
    width: int
    """The targets of each action that stay under consideration."""
    orders: int = 100
    """The percent of a week's orders that it finds a use for."""
    attention: int = 100
    """The chance, each week, that it thinks of an action. It never forgets to build or launch."""
    repairs: bool = True
    bidding: int = BIDS
    weeks_held: int = 8
    """For so long it plays as if its doctrine were its only path."""


def keep_to(tables: Tables, board: Board, side: int, path: int) -> None:
    """Closes the side's other paths; with NONE, opens them all."""
    for number in range(tables.paths):
        if tables.tracks[number].side == side:
            board[tables.tracks[number].closed] = path != NONE and number != path


def set_biases(
    tables: Tables,
    board: Board,
    side: int,
    level: Level,
    path: int,
    dice: Roller,
    bias: list[float],
) -> None:
    """Writes this week's bias for each of the side's orders, which is added to its gain."""
    own, action, noticed = tables.sides[side].orders, NONE, True
    salt = below(dice, 1000)
    alarmed = level.repairs and gap_to_win(tables, board, 1 - side) <= _ALARMING
    for number in range(own.start, own.stop):
        order = tables.orders[number]
        if order.action != action:
            action = order.action
            noticed = level.attention == 100 or below(dice, 100) < level.attention
        bias[number] = _TIE_BREAK * ((number * 619 + salt) % 1000 - 500) / 1000
        unseen = not (noticed or order.is_package or order.level or alarmed)
        if order.at_city or unseen or (order.repairs and not level.repairs):
            bias[number] = BARRED
    if path != NONE:
        _aim(tables, board, own, path, bias)
        _seek(tables, board, own, tables.tracks[path].sought, bias)


def _aim(tables: Tables, board: Board, own: Span, path: int, bias: list[float]) -> None:
    """An action that can be aimed at what the doctrine still needs is aimed at nothing else."""
    track, unmet, start = tables.tracks[path], 0, own.start
    for place in range(track.needs.start, track.needs.stop):
        need = tables.needs[place]
        if board[need.slot] - board[need.minus] < need.least:
            unmet |= 1 << min(place - track.needs.start, 30)
    for stop in range(own.start + 1, own.stop + 1):
        if stop == own.stop or tables.orders[stop].action != tables.orders[start].action:
            serving = 0
            for number in range(start, stop):
                serving += tables.numbers[track.serves + number] & unmet and bias[number] > BARRED
            for number in range(start, stop if serving else start):
                if not tables.numbers[track.serves + number] & unmet:
                    bias[number] = min(bias[number], ONLY_TO_FOIL)
            start = stop


def _seek(tables: Tables, board: Board, own: Span, sought: int, bias: list[float]) -> None:
    """Draws the side to an order, and to the partner that it names until it is open."""
    if sought == NONE or board[tables.orders[sought].unlocks]:
        return
    wanted = tables.orders[sought]
    if is_open(tables, board, wanted):
        bias[sought] = 4 * PULL_OF_DOCTRINE
    elif not are_met(tables, board, wanted.needs):
        for order in part(tables.orders, own):
            if order.named == wanted.named and order.courts:
                bias[order.number] += PULL_OF_DOCTRINE
