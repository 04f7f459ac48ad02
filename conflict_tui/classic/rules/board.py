"""A board as its file gives it, and the numbering and naming of its squares."""

from attrs import frozen

GROUND_MARKS = ".~=*#H"
LAND, WATER, BRIDGE, MINE, ROCK, UNUSED_HOME = list(GROUND_MARKS)
HOME_MARKS = "1234"
SEATS = ("red", "blue", "green", "gold")
"""Clockwise. The home marked 1 is red's."""

MAX_COLUMNS, MAX_ROWS = 26, 20
STRIDE = MAX_COLUMNS + 1
"""A square is row * STRIDE + column. The spare column keeps a shifted bitboard from wrapping."""


@frozen
class Board:
    name: str
    rows: tuple[str, ...]

    @property
    def players(self) -> int:
        return sum(any(mark in row for row in self.rows) for mark in HOME_MARKS)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def ground(self, square: int) -> str:
        row, column = divmod(square, STRIDE)
        return self.rows[row][column]


def square_name(square: int) -> str:
    """Such as c7: columns are lettered from the left, and rows numbered from the top."""
    row, column = divmod(square, STRIDE)
    return f"{chr(ord('a') + column)}{row + 1}"


def square_named(name: str, board: Board) -> int | None:
    letter, digits = name[:1].lower(), name[1:]
    if not (letter and digits.isascii() and digits.isdigit() and len(digits) <= 2):
        return None
    row, column = int(digits) - 1, ord(letter[0]) - ord("a")
    return row * STRIDE + column if 0 <= row < board.height and 0 <= column < board.width else None


def gap(one: int, other: int) -> int:
    """The squared straight-line distance between two squares."""
    return (one // STRIDE - other // STRIDE) ** 2 + (one % STRIDE - other % STRIDE) ** 2
