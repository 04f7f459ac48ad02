"""`conflict daily`: today's deal, or the line to share once it has been played."""

import argparse

from conflict_tui.cli.screens import add_plain_option, add_screen_options, profile_for, run_screens
from conflict_tui.games import MAIN_GAME


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The day changes at midnight UTC."
    about = "once the scored try is finished, play the same deal again"
    parser.add_argument("--practice", action="store_true", help=about)
    add_plain_option(parser)
    add_screen_options(parser)


def run(args: argparse.Namespace) -> int:
    from conflict_tui.conflict2026.career.daily import Daily, share_line
    from conflict_tui.core.errors import ConflictError

    profile = profile_for(args)
    daily = Daily.of(profile)
    if daily.record and not args.practice:
        print(share_line(daily.record))
        return 0
    if args.practice and (daily.save or not daily.tried):
        raise ConflictError("--practice is for after today's scored try, which is not finished.")
    if args.plain:
        from conflict_tui.ui.plain.menu import run_plain

        return run_plain(profile, MAIN_GAME.parts.plain_daily, ascii=args.ascii, brisk=args.brisk)
    return run_screens(args, lambda app: MAIN_GAME.parts.daily(app))
