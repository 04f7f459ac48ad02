"""How the search asks a judge about boards. Training replaces the first three functions."""

from collections.abc import Sequence
from typing import Protocol

from conflict_tui.conflict2026.model.rows import Board

Batch = list[bytes]
"""Boards that wait to be judged together, which NumPy does far faster than one at a time."""


class Judge(Protocol):
    def worths(self, boards: Sequence[bytes]) -> list[float]: ...


def new_batch(size: int) -> Batch:
    return [b""] * size


def submit(judge: Judge, batch: Batch, place: int, board: Board) -> None:
    batch[place] = board.tobytes()


def verdicts(judge: Judge, batch: Batch, size: int) -> list[float]:
    """The worth of each of the first `size` boards."""
    return judge.worths(batch[:size])


def worth_of(judge: Judge, board: Board) -> float:
    batch = new_batch(1)
    submit(judge, batch, 0, board)
    return verdicts(judge, batch, 1)[0]


def as_value(worth: float) -> float:
    """The logistic, by squaring: `exp` differs in its last digit from one library to another."""
    odds = 1 + min(abs(worth), 20.0) / 1024
    for _ in range(10):
        odds = odds * odds
    return 1 / (1 + odds) if worth < 0 else odds / (1 + odds)
