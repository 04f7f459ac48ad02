"""`conflict review`: a game's chances week by week, and its costliest decisions."""

import argparse
import asyncio
import json
import sys

from conflict_tui.cli.screens import add_game_options, profile_for, run_game
from conflict_tui.conflict2026.review.choosing import game_to_review
from conflict_tui.conflict2026.review.report import review_data
from conflict_tui.conflict2026.review.run import reviewing, sides_to_judge
from conflict_tui.games import MAIN_GAME
from conflict_tui.match.transcript import AnyTranscript


def configure(parser: argparse.ArgumentParser) -> None:
    about = "a save's path or name (else the latest past week 1)"
    parser.add_argument("file", nargs="?", metavar="FILE", help=about)
    parser.add_argument("--json", action="store_true", help="print it as JSON")
    add_game_options(parser)


def run(args: argparse.Namespace) -> int:
    profile = profile_for(args)
    transcript = game_to_review(profile, None if args.file is None else profile.find(args.file))
    if args.json:
        asyncio.run(_print_json(transcript))
        return 0
    args.plain |= not sys.stdout.isatty()
    parts = MAIN_GAME.parts
    return run_game(
        args,
        lambda app: parts.review(app, transcript),
        lambda at: parts.plain_review(at, transcript),
    )


async def _print_json(transcript: AnyTranscript) -> None:
    async for review in reviewing(transcript, sides_to_judge(transcript)):
        if sys.stderr.isatty():
            end = "\n" if review.done == 1 else ""
            doing = "Waiting:  " if review.waiting else "Reviewing:"
            print(f"\r{doing} {review.done:.0%}", end=end, file=sys.stderr, flush=True)
    print(json.dumps(review_data(transcript, review), indent=2))
