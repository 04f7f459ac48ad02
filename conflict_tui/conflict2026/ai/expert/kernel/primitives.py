"""The few operations that training replaces with its own when it compiles the kernel."""

from collections.abc import Sequence
from typing import Protocol

from conflict_tui.conflict2026.ai.expert.kernel.rows import Board, Tables
from conflict_tui.core.dice import Roller


class Judge(Protocol):
    """A network, made ready for one scenario."""

    def value(self, board: Board) -> float: ...

    def values_after(self, board: Board, moves: Sequence[int]) -> list[float]: ...


def integers(count: int) -> list[int]:
    return [0] * count


def fractions(count: int) -> list[float]:
    return [0.0] * count


def below(dice: Roller, limit: int) -> int:
    return dice.below(limit)


def value(t: Tables, judge: Judge, board: Board) -> float:
    return judge.value(board)


def values_after(t: Tables, judge: Judge, board: Board, moves: list[int]) -> list[float]:
    """The value of the board after each of the moves, taken alone."""
    return judge.values_after(board, moves)
