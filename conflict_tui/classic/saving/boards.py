"""Loads the board game's boards."""

from pathlib import Path

from conflict_tui.classic.rules import validation
from conflict_tui.classic.rules.board import Board
from conflict_tui.classic.rules.state import Setup
from conflict_tui.storage.files.locations import scenario_root
from conflict_tui.storage.files.problems import BadFile, Problem
from conflict_tui.storage.files.schema import read_file
from conflict_tui.storage.files.versions import FileFormat

BOARD_FORMAT = FileFormat()
STOCK_BOARDS = {2: "two-players.toml", 3: "three-players.toml", 4: "four-players.toml"}


def stock_board(players: int) -> Board:
    return inspect_board(scenario_root() / "classic" / STOCK_BOARDS[players]).board


def inspect_board(path: Path) -> Setup:
    """The board in a file, with no options chosen. Raises BadFile with all that is wrong."""
    board = read_file(Board, path, BOARD_FORMAT)
    if causes := validation.board_problems(board):
        raise BadFile([Problem(("rows",), cause, str(path)) for cause in causes])
    return Setup(board)
