"""`conflict resume`: go on with a saved game."""

import argparse
from operator import methodcaller

from conflict_tui.cli.screens import add_game_options, profile_for, run_game, run_screens
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.match import resume
from conflict_tui.storage.saves.resuming import PreviousCopyIsSound, bots_for, load_or_advise
from conflict_tui.ui.terminal.capabilities import at_terminal


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a save's path or name (else the latest game)")
    add("--ai", metavar="module:Class", help="the bot that this game was started against")
    add_game_options(parser)


def run(args: argparse.Namespace) -> int:
    from conflict_tui.ui import flows

    profile = profile_for(args)
    path = profile.latest() if args.file is None else profile.find(args.file)
    if path is None:
        raise ConflictError(flows.NOTHING_TO_RESUME)
    try:
        save = load_or_advise(profile, path, 'conflict resume "{}"')
    except PreviousCopyIsSound:
        if args.plain or not at_terminal():
            raise
        return run_screens(args, lambda app: flows.resume(app, path, args.ai))
    match, bots = resume(save.transcript), bots_for(save.transcript, args.ai)
    playing = methodcaller("play_match", match, save, bots)
    return run_game(args, playing, playing)
