"""The few operations that training replaces with its own when it compiles the model."""

from conflict_tui.conflict2026.model.rows import Board
from conflict_tui.core.dice import Roller


def integers(count: int) -> list[int]:
    return [0] * count


def fractions(count: int) -> list[float]:
    return [0.0] * count


def empty_ints() -> list[int]:
    return []


def copied(board: Board) -> Board:
    return board[:]


def overwrite(board: Board, source: Board) -> None:
    board[:] = source


def below(dice: Roller, limit: int) -> int:
    return dice.below(limit)
