"""`conflict check`: every problem in a scenario, a save or a board, at once."""

import argparse
import sys
from pathlib import Path

from conflict_tui.cli.inspection import contents, inspect
from conflict_tui.storage.files.problems import BadFile, one_line
from conflict_tui.storage.files.reading import MAX_PROBLEMS
from conflict_tui.storage.saves.loading import DamagedSave


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="a scenario folder; or a save, board, record or settings file, or a folder of those",
    )


def run(args: argparse.Namespace) -> int:
    status = 0
    for path in (file for given in args.paths for file in contents(given)):
        try:
            what, notes = inspect(path)
        except BadFile as error:
            status, count = 2, len(error.problems)
            lines = [str(problem) for problem in error.problems]
            if count > 1:
                more = ", at which checking stopped" if count >= MAX_PROBLEMS else ""
                lines.append(f"{count} problems in {one_line(str(path))}{more}.")
            if isinstance(error, DamagedSave) and error.previous:
                lines.append(f"The previous copy is sound: {one_line(str(error.previous))}")
            print(*lines, sep="\n", file=sys.stderr)
        else:
            print(*(f"note: {note}\n" for note in notes), sep="", end="")
            print(f"{one_line(str(path))}: OK. {one_line(what)}")
    return status
