"""`conflict record`: the Service Record, as text or as JSON."""

import argparse
import sys

from conflict_tui.cli.screens import add_screen_options, profile_for


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_screen_options(parser)


def run(args: argparse.Namespace) -> int:
    profile = profile_for(args)
    profile.check_records_readable()
    records = profile.service_records()
    if args.json:
        import json

        from conflict_tui.storage.records.service_record import as_data

        print(json.dumps(as_data(records), indent=2))
        return 0

    import shutil

    from conflict_tui.games import MAIN_GAME
    from conflict_tui.ui.record_page import record_page
    from conflict_tui.ui.terminal.glyphs import Glyphs

    width = shutil.get_terminal_size().columns - 1
    text = "\n\n".join(
        f"SERVICE RECORD: {each.game.phrase.upper()}\n\n{record_page(each, width).plain.rstrip()}"
        for each in records.values()
        if each.finished or each.game is MAIN_GAME
    )
    unicode = not args.ascii and "utf" in (sys.stdout.encoding or "").lower()
    glyphs = Glyphs("full" if unicode else "ascii")
    print(*(line.translate(glyphs) for line in text.split("\n")), sep="\n")
    return 0
