"""`conflict play`: a new game of Conflict 2026."""

import argparse
from pathlib import Path

from conflict_tui.cli.screens import add_game_options, profile_for, run_game, whole_number
from conflict_tui.conflict2026 import HANDICAPS, new_game_options
from conflict_tui.core.dice import MAX_SEED
from conflict_tui.games import MAIN_GAME


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--side", choices=("israel", "iran"), type=str.lower, help="start at once as this side")
    add(
        "--ai",
        metavar="LEVEL",
        type=_level,
        help=f"{', '.join(MAIN_GAME.levels)}, or your bot as module:Class (default: normal)",
    )
    add("--doctrine", metavar="NAME", type=str.lower, default="", help="the AI's (else by chance)")
    add("--hot-seat", action="store_true", help="two people at this keyboard")
    add("--tutorial", action="store_true", help="the next of the five missions that teach the game")
    add("--mission", type=whole_number(1, 5), metavar="N", help="that mission of the tutorial")
    add(
        "--seed",
        type=whole_number(0, MAX_SEED),
        metavar="N",
        help="the same seed and decisions give the same game",
    )
    add("--scenario", type=Path, metavar="DIR", help="a scenario folder, or a shipped one's name")
    add(
        "--deal",
        action=argparse.BooleanOptionalAction,
        help="draw a circumstance, choose a cabinet, and draft veterans",
    )
    add(
        "--handicap",
        type=whole_number(0, HANDICAPS),
        default=0,
        metavar="N",
        help="bear the career's first N handicaps, once they are unlocked",
    )
    add_game_options(parser)


def run(args: argparse.Namespace) -> int:
    options = new_game_options.NewGameOptions(
        side=args.side,
        level=args.ai,
        hot_seat=args.hot_seat,
        seed=args.seed,
        doctrine=args.doctrine,
        scenario=args.scenario,
        tutorial=args.tutorial or bool(args.mission),
        mission=args.mission,
        deal=args.deal,
        handicap=args.handicap,
    )
    new_game_options.check(options)
    if options.handicap:
        from conflict_tui.conflict2026.career.offers import check_unlocked

        check_unlocked(options, profile_for(args))
    if ":" in (options.level or ""):
        from conflict_tui.conflict2026.ai.levels import load_bot

        load_bot(args.ai)  # So that a bot that cannot be loaded is reported as bad input.
    parts = MAIN_GAME.parts
    return run_game(
        args, lambda app: parts.new_game(app, options), lambda at: parts.plain_new_game(at, options)
    )


def _level(word: str) -> str:
    return word if ":" in word else word.lower()
