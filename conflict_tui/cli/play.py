"""`conflict play`: a new game of Conflict 2026."""

import argparse
from pathlib import Path

from conflict_tui.cli.arguments import whole_number
from conflict_tui.cli.screens import add_plain_option, add_screen_options, profile_for, run_screens
from conflict_tui.conflict2026 import HANDICAPS
from conflict_tui.core.dice import MAX_SEED
from conflict_tui.games import MAIN_GAME


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--side", choices=("israel", "iran"), type=str.lower, help="start at once as this side")
    add(
        "--ai",
        metavar="LEVEL",
        type=_level,
        help="random, easy, normal (the default), hard, expert, or your bot as module:Class",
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
    add_plain_option(parser)
    add_screen_options(parser)


def run(args: argparse.Namespace) -> int:
    from conflict_tui.conflict2026 import new_game_options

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
    if args.plain:
        from conflict_tui.ui.plain.menu import new_game, run_plain

        return run_plain(
            profile_for(args), lambda s: new_game(s, options), ascii=args.ascii, brisk=args.brisk
        )
    return run_screens(args, lambda app: MAIN_GAME.parts.new_game(app, options))


def _level(word: str) -> str:
    return word if ":" in word else word.lower()
