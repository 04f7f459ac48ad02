"""A puzzle, and the shipped set of them. They are played on the stock tables."""

import json
from functools import cache
from pathlib import Path

from attrs import frozen

from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.state import Board, Phase, State
from conflict_tui.conflict2026.rules.tables import SIDES, Level, PathId, Percent, SideId
from conflict_tui.conflict2026.rules.week import Result, reveal_bids
from conflict_tui.conflict2026.scenarios.id_tables import id_tables
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.dice import Dice
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.schema import Id
from conflict_tui.storage.files.locations import scenario_root
from conflict_tui.storage.files.problems import refusal
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.schema import read
from conflict_tui.storage.files.toml_files import MEGABYTE, read_text


@frozen
class Answer:
    orders: tuple[Order, ...]
    bid: Level | None = None


@frozen
class Judged:
    answer: Answer
    reply: tuple[Order, ...]
    odds: int
    """Of reaching the goal, in percent."""
    facts: str
    """What often goes wrong for either side, and where the goal's figures end."""


@frozen
class Position:
    """The draft and the posts are settled. If nobody has the initiative, the bids are to come."""

    side: SideId
    path: PathId
    board: Board
    counter_bids: tuple[Level, ...] = ()
    """The opponent's best bid against each of the player's."""

    @property
    def attacks(self) -> bool:
        return load_scenario().paths[self.path].side == self.side

    def after_bid(self, bid: int | None) -> Result:
        state = State(board=self.board, phase=Phase.BID, awaited=SIDES, dice=Dice(0))
        if bid is None:
            return state, ()
        bids = {side: bid if side == self.side else self.counter_bids[bid] for side in SIDES}
        return reveal_bids(load_scenario(), state, bids)


@frozen
class Puzzle:
    id: Id
    """Its idea's, so that it stays solved when it is set anew."""
    theme: str
    hint: str
    lesson: str
    solution: Answer
    odds: Percent
    runner_up: Answer
    """The best answer found that lacks the idea."""
    runner_up_odds: Percent
    position: Position

    @property
    def pass_mark(self) -> int:
        """Half way, so that any sound version of the idea passes, and nothing without it."""
        return (self.odds + self.runner_up_odds + 1) // 2


def puzzles_file() -> Path:
    return scenario_root() / "puzzles" / "puzzles.json"


@cache
def shipped() -> tuple[Puzzle, ...]:
    """The easiest first. Raises ConflictError."""
    path, reading = puzzles_file(), Reading(id_tables(load_scenario()))
    try:
        data = json.loads(read_text(path, MEGABYTE))
    except ValueError as error:
        raise refusal(path, f"is damaged: {error}") from None
    puzzles = read(tuple[Puzzle, ...], data, reading)
    reading.raise_problems(path)
    return puzzles


def check_number(number: int) -> None:
    if not 1 <= number <= len(shipped()):
        raise ConflictError(f"There is no puzzle {number}: they go from 1 to {len(shipped())}.")
