"""`conflict record`: the Service Record, as text or as JSON."""

import argparse
import json
import shutil

from conflict_tui.cli.screens import add_screen_options, print_lines, profile_for
from conflict_tui.games import MAIN_GAME
from conflict_tui.storage.records.service_record import as_data


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_screen_options(parser)


def run(args: argparse.Namespace) -> int:
    profile = profile_for(args)
    profile.check_records_readable()
    records = profile.service_records()
    if args.json:
        print(json.dumps(as_data(records), indent=2))
        return 0
    from conflict_tui.ui.record_page import record_page

    width = shutil.get_terminal_size().columns - 1
    pages = (
        f"SERVICE RECORD: {each.game.phrase.upper()}\n\n{record_page(each, width).plain.rstrip()}"
        for each in records.values()
        if each.finished or each.game is MAIN_GAME
    )
    print_lines("\n\n".join(pages), args.ascii)
    return 0
