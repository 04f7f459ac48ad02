"""`conflict record`: the Service Record, as text or as JSON."""

import argparse
import sys

from conflict_tui.cli.screens import add_screen_options, profile_for


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_screen_options(parser)


def run(args: argparse.Namespace) -> int:
    career = profile_for(args).career()
    if args.json:
        import json

        print(json.dumps(career.as_data(), indent=2))
        return 0

    import shutil

    from conflict_tui.ui.screens.record_pages import classic_page, war_page
    from conflict_tui.ui.terminal.glyphs import Glyphs

    width = shutil.get_terminal_size().columns - 1
    text = f"SERVICE RECORD: CONFLICT 2026\n\n{war_page(career, width).plain.rstrip()}"
    if career.classic.games:
        text += (
            f"\n\nSERVICE RECORD: THE BOARD GAME\n\n{classic_page(career, width).plain.rstrip()}"
        )
    unicode = not args.ascii and "utf" in (sys.stdout.encoding or "").lower()
    glyphs = Glyphs("full" if unicode else "ascii")
    print(*(line.translate(glyphs) for line in text.split("\n")), sep="\n")
    return 0
