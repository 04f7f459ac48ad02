"""`conflict`: the main menu."""

import argparse

from conflict_tui.cli.screens import add_plain_option, add_screen_options, profile_for, run_screens


def configure(parser: argparse.ArgumentParser) -> None:
    add_plain_option(parser)
    add_screen_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.plain:
        from conflict_tui.ui.plain.menu import run_plain

        return run_plain(profile_for(args), ascii=args.ascii, brisk=args.brisk)
    return run_screens(args)
