"""`conflict review`: a game's chances week by week, and its costliest decisions."""

import argparse
import sys
from typing import TYPE_CHECKING

from conflict_tui.cli.screens import add_plain_option, add_screen_options, profile_for, run_screens
from conflict_tui.games import MAIN_GAME

if TYPE_CHECKING:
    from conflict_tui.match.transcript import AnyTranscript


def configure(parser: argparse.ArgumentParser) -> None:
    about = "a save's path or name (else the latest past week 1)"
    parser.add_argument("file", nargs="?", metavar="FILE", help=about)
    parser.add_argument("--json", action="store_true", help="print it as JSON")
    add_plain_option(parser)
    add_screen_options(parser)


def run(args: argparse.Namespace) -> int:
    import asyncio

    from conflict_tui.conflict2026.review.choosing import game_to_review

    profile = profile_for(args)
    transcript = game_to_review(profile, None if args.file is None else profile.find(args.file))
    if args.json:
        asyncio.run(_print_json(transcript))
        return 0
    if args.plain or not sys.stdout.isatty():
        from conflict_tui.ui.plain.menu import run_plain

        flow = MAIN_GAME.parts.plain_review
        return run_plain(
            profile, lambda session: flow(session, transcript), ascii=args.ascii, brisk=args.brisk
        )
    return run_screens(args, lambda app: MAIN_GAME.parts.review(app, transcript))


async def _print_json(transcript: "AnyTranscript") -> None:
    import json

    from conflict_tui.conflict2026.review.report import review_data
    from conflict_tui.conflict2026.review.run import reviewing, sides_to_judge

    async for review in reviewing(transcript, sides_to_judge(transcript)):
        if sys.stderr.isatty():
            end = "\n" if review.done == 1 else ""
            doing = "Waiting:  " if review.waiting else "Reviewing:"
            print(f"\r{doing} {review.done:.0%}", end=end, file=sys.stderr, flush=True)
    print(json.dumps(review_data(transcript, review), indent=2))
