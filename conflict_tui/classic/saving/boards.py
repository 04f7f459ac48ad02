"""Loads the board game's boards."""

from pathlib import Path

from conflict_tui.classic.rules import validation
from conflict_tui.classic.rules.board import Board
from conflict_tui.classic.rules.state import Setup
from conflict_tui.storage import strict
from conflict_tui.storage.locations import scenario_root
from conflict_tui.storage.problems import BadFile, Problem
from conflict_tui.storage.toml_files import read_document
from conflict_tui.storage.versions import take_format

STOCK_BOARDS = {2: "two-players.toml", 3: "three-players.toml", 4: "four-players.toml"}


def stock_board(players: int) -> Board:
    return inspect_board(scenario_root() / "classic" / STOCK_BOARDS[players]).board


def inspect_board(path: Path) -> Setup:
    """The board in a file, with no options chosen. Raises BadFile with all that is wrong."""
    document = read_document(path)
    problems = take_format(document, str(path))
    reading = strict.Reading()
    board = strict.read(Board, document, reading)
    problems += reading.problems or [
        Problem(("rows",), cause) for cause in validation.board_problems(board)
    ]
    if problems:
        raise BadFile([Problem(problem.key, problem.cause, str(path)) for problem in problems])
    return Setup(board)
