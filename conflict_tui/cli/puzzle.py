"""`conflict puzzle`: a week to win or to survive."""

import argparse

from conflict_tui.cli.screens import add_game_options, run_game
from conflict_tui.conflict2026.puzzles.puzzle import check_number
from conflict_tui.games import MAIN_GAME


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("number", nargs="?", type=int, metavar="NUMBER", help="(else the list)")
    add_game_options(parser)


def run(args: argparse.Namespace) -> int:
    parts, number = MAIN_GAME.parts, args.number
    if number is not None:
        check_number(number)
    return run_game(
        args, lambda app: parts.puzzles(app, number), lambda at: parts.plain_puzzles(at, number)
    )
