"""`conflict scenario`: start a scenario of your own, or list those that are shipped."""

import argparse
import os
import shlex
from pathlib import Path
from subprocess import list2cmdline

from conflict_tui.conflict2026.scenarios.loading import list_scenarios
from conflict_tui.conflict2026.scenarios.new_scenario import new_scenario
from conflict_tui.storage.files.problems import one_line


def configure(parser: argparse.ArgumentParser) -> None:
    tasks = parser.add_subparsers(dest="task", metavar="TASK", required=True)
    summary = "copy the stock scenario, with its comments, into a new folder"
    new = tasks.add_parser("new", help=summary, description=summary)
    new.add_argument("folder", type=Path, metavar="DIR", help="a folder that is new or empty")
    new.add_argument(
        "--overlay",
        action="store_true",
        help="write one short file that changes the stock scenario, in place of a whole copy",
    )
    summary = "list the shipped scenarios, whose names --scenario accepts"
    tasks.add_parser("list", help=summary, description=summary)


def run(args: argparse.Namespace) -> int:
    if args.task == "list":
        for listing in list_scenarios():
            print(f"{listing.path.name:<16}{listing.name}. {listing.description}")
        return 0
    files = new_scenario(args.folder, overlay=args.overlay)
    as_typed = list2cmdline if os.name == "nt" else shlex.join
    folder = one_line(as_typed([str(args.folder)]))
    print(f"Wrote {', '.join(files)}.\nEdit as you like, then:")
    print(f"  conflict check {folder}\n  conflict play --scenario {folder}")
    return 0
