"""`conflict daily`: today's deal, or the line to share once it has been played."""

import argparse

from conflict_tui.cli.screens import add_game_options, profile_for, run_game
from conflict_tui.conflict2026.career.daily import Daily, share_line
from conflict_tui.core.errors import ConflictError
from conflict_tui.games import MAIN_GAME


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The day changes at midnight UTC."
    about = "once the scored try is finished, play the same deal again"
    parser.add_argument("--practice", action="store_true", help=about)
    add_game_options(parser)


def run(args: argparse.Namespace) -> int:

    daily = Daily.of(profile_for(args))
    if daily.record and not args.practice:
        print(share_line(daily.record))
        return 0
    if args.practice and (daily.save or not daily.tried):
        raise ConflictError("--practice is for after today's scored try, which is not finished.")
    return run_game(
        args, lambda app: MAIN_GAME.parts.daily(app), lambda at: MAIN_GAME.parts.plain_daily(at)
    )
