"""`conflict`: the main menu."""

import argparse

from conflict_tui.cli.screens import add_screen_options, run_screens


def configure(parser: argparse.ArgumentParser) -> None:
    add_screen_options(parser)


def run(args: argparse.Namespace) -> int:
    return run_screens(args)
