"""A board as bitboards: integers with one bit for each square. Computed once for each board."""

from functools import lru_cache

from conflict_tui.classic.rules import board as marks
from conflict_tui.classic.rules.board import HOME_MARKS, SEATS, STRIDE, Board, gap
from conflict_tui.classic.rules.routes import squares_of
from conflict_tui.classic.rules.state import Kind

MINES_EACH = 2


class Bitboards:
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
