"""`conflict replay`: look back on a game, on screen or as a chronicle."""

import argparse
from pathlib import Path

from conflict_tui.cli.screens import add_screen_options, print_lines, profile_for, run_screens
from conflict_tui.core.errors import ConflictError
from conflict_tui.games import CONFLICT_2026, describe
from conflict_tui.storage.saves.resuming import load_or_advise


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        metavar="FILE",
        help="a save's path or name (else the latest past week 1)",
    )
    output = parser.add_mutually_exclusive_group().add_argument
    output("--debrief", action="store_true", help="open on the debrief")
    output("--export", metavar="FILE", help="write a Markdown chronicle; - prints it")
    output("--plain", action="store_true", help="print the game as sentences, for screen readers")
    add_screen_options(parser)


def run(args: argparse.Namespace) -> int:
    profile = profile_for(args)
    if args.file is not None:
        path = profile.find(args.file)
    elif saves := [entry for entry in profile.saves() if not entry.is_stray]:
        # A game that has only just been opened has nothing to look back on.
        played = (s for s in saves if not s.header or s.header.finished or s.header.period > 1)
        path = next(played, saves[0]).path
    else:
        raise ConflictError("There is no saved game. `conflict play` starts one.")
    transcript = load_or_advise(profile, path, 'conflict replay "{}"').transcript
    game = describe(transcript.game)
    if args.export is None and not args.plain:
        return run_screens(
            args, lambda app: app.show(game.parts.replay(transcript, debrief=args.debrief))
        )
    if args.export is not None and game.id != CONFLICT_2026:
        raise ConflictError(f"A chronicle is for Conflict 2026, and this is {game.phrase}.")

    from conflict_tui.conflict2026.saving.chronicles import (
        chronicle_of,
        chronicle_target,
        write_chronicle,
    )
    from conflict_tui.core.document import as_markdown, as_text
    from conflict_tui.storage.files.problems import one_line, refusal

    if args.plain:
        print_lines(as_text(game.parts.retelling(transcript)), args.ascii)
    elif args.export == "-":
        print_lines(as_markdown(chronicle_of(transcript)), args.ascii)
    elif chronicle_target(Path(args.export)) == path.resolve():
        raise refusal(args.export, "this is the save itself")
    else:
        write_chronicle(Path(args.export), transcript)
        print_lines(f"The chronicle is in {one_line(args.export)}", args.ascii)
    return 0
