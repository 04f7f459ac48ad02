"""`conflict`: the main menu."""

import argparse

from conflict_tui.cli.screens import add_game_options, run_game


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser)


def run(args: argparse.Namespace) -> int:
    return run_game(args, None, None)
