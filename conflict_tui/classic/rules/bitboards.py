"""Bitboards, which are integers with one bit for each square: a board's, and routes across it."""

from functools import lru_cache

from conflict_tui.classic.rules import board as marks
from conflict_tui.classic.rules.board import HOME_MARKS, SEATS, STRIDE, Board, gap
from conflict_tui.classic.rules.state import Kind

MINES_EACH = 2


class Bitboards:
    """Computed once for each board."""

    def __init__(self, board: Board) -> None:
        self.board = board
        land, water, bridges = map(self.marked, (marks.LAND, marks.WATER, marks.BRIDGE))
        self.mines = self.marked(marks.MINE)
        self.ground = {
            Kind.LAND: land | bridges,
            Kind.PLANE: land | water | bridges | self.mines,
            Kind.SHIP: water | bridges,
        }
        """Where each kind may stand."""
        homes = zip(SEATS, map(self.marked, HOME_MARKS), strict=True)
        self.homes = {seat: home for seat, home in homes if home}
        self.home_square = {seat: min(squares_of(home)) for seat, home in self.homes.items()}
        """A home counts as one space, identified by its first square."""
        self.home_at = {
            square: seat for seat, home in self.homes.items() for square in squares_of(home)
        }
        self.own_mines = {
            seat: frozenset(mine for _, mine in self.mines_by_distance(seat)[:MINES_EACH])
            for seat in self.homes
        }
        self.mine_at = {mine: seat for seat, mines in self.own_mines.items() for mine in mines}

    def marked(self, mark: str) -> int:
        return sum(
            1 << row * STRIDE + column
            for row, line in enumerate(self.board.rows)
            for column, found in enumerate(line)
            if found == mark
        )

    def space(self, square: int) -> int:
        """The square, or the whole of the home that it is part of."""
        seat = self.home_at.get(square)
        return 1 << square if seat is None else self.homes[seat]

    def mines_by_distance(self, seat: str) -> list[tuple[int, int]]:
        home = squares_of(self.homes[seat])
        mines = squares_of(self.mines)
        return sorted((min(gap(mine, square) for square in home), mine) for mine in mines)


@lru_cache(maxsize=16)
def bitboards_of(board: Board) -> Bitboards:
    return Bitboards(board)


def squares_of(bits: int) -> list[int]:
    squares = []
    while bits:
        square = bits.bit_length() - 1
        squares.append(square)
        bits ^= 1 << square
    return squares


def around(bits: int) -> int:
    """Every square next to one of these. The caller masks off those that are not on the board."""
    beside = bits << 1 | bits >> 1
    rank = beside | bits
    return beside | rank << STRIDE | rank >> STRIDE


def walks(start: int, free: int, steps: int) -> list[int]:
    """Where 1, 2 ... `steps` steps may end, if a square could be crossed twice.

    That is a quick upper bound on what a die reaches; `route` gives the exact answer.
    """
    ends = []
    for _ in range(steps):
        # `around`, spelt out: the AIs spend most of their time in this loop.
        beside = start << 1 | start >> 1
        rank = beside | start
        reached = beside | rank << STRIDE | rank >> STRIDE
        ends.append(reached)
        start = reached & free
    return ends


def rings(start: int, free: int) -> list[int]:
    """The free squares by their distance from `start`, which is ring 0."""
    found = []
    while start:
        found.append(start)
        free &= ~start
        start = around(start) & free
    return found


def route(start: int, goal: int, steps: int, free: int) -> tuple[int, ...] | None:
    """The squares crossed in exactly `steps` steps from `start` to `goal`, none of them twice."""
    aim = goal.bit_length() - 1
    dead_ends: set[tuple[int, int]] = set()

    def onward(here: int, left: int, free: int) -> tuple[int, ...] | None:
        if left == 1:
            return () if around(here) & goal else None
        promising = around(here) & walks(goal, free, left - 1)[-1] & free
        for square in sorted(squares_of(promising), key=lambda square: gap(square, aim)):
            if (square, free) not in dead_ends:
                rest = onward(1 << square, left - 1, free ^ 1 << square)
                if rest is not None:
                    return (square, *rest)
                dead_ends.add((square, free))
        return None

    return onward(start, steps, free & ~start & ~goal)
