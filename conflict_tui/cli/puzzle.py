"""`conflict puzzle`: a week to win or to survive."""

import argparse

from conflict_tui.cli.screens import add_plain_option, add_screen_options, profile_for, run_screens
from conflict_tui.games import MAIN_GAME


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("number", nargs="?", type=int, metavar="NUMBER", help="(else the list)")
    add_plain_option(parser)
    add_screen_options(parser)


def run(args: argparse.Namespace) -> int:
    from conflict_tui.conflict2026.puzzles.puzzle import check_number

    if args.number is not None:
        check_number(args.number)
    if args.plain:
        from conflict_tui.ui.plain.menu import run_plain

        flow = MAIN_GAME.parts.plain_puzzles
        return run_plain(profile_for(args), lambda each: flow(each, args.number), ascii=args.ascii)
    return run_screens(args, lambda app: MAIN_GAME.parts.puzzles(app, args.number))
