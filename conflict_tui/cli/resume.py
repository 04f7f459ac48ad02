"""`conflict resume`: go on with a saved game."""

import argparse

from conflict_tui.cli.screens import add_screen_options, profile_for, run_screens
from conflict_tui.core.errors import ConflictError


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a save's path or name (else the latest game)")
    add("--ai", metavar="module:Class", help="the bot that this game was started against")
    add("--plain", action="store_true", help="numbered prompts, for screen readers and pipes")
    add_screen_options(parser)


def run(args: argparse.Namespace) -> int:
    from conflict_tui.ui import flows

    profile = profile_for(args)
    path = profile.latest() if args.file is None else profile.find(args.file)
    if path is None:
        raise ConflictError(flows.NOTHING_TO_RESUME)
    return run_screens(args, lambda app: flows.resume(app, path, args.ai))
