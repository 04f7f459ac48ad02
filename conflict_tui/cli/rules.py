"""`conflict rules`: the reference, made from a scenario's own data."""

import argparse
import sys
from pathlib import Path

from conflict_tui.conflict2026.deal import with_veterans
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.text.reference import manual, topics
from conflict_tui.ui.plain.lines import Lines


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "topic", nargs="*", metavar="TOPIC", help="a name or any words (else the topics are listed)"
    )
    add("--scenario", type=Path, metavar="DIR", help="a scenario folder, or a shipped one's name")
    add("--all", action="store_true", help="print every topic")
    add("--markdown", action="store_true", help="print every topic as Markdown")
    add("--ascii", action="store_true", help="send nothing but ASCII")


def run(args: argparse.Namespace) -> int:
    scenario = with_veterans(load_scenario(args.scenario))
    if args.markdown:
        sys.stdout.buffer.write(manual.as_manual(scenario).encode())
        return 0
    if args.all:
        text = manual.as_pages(topics(scenario))
    elif args.topic:
        text = manual.answer(scenario, " ".join(args.topic))
    else:
        text = f"{manual.contents(scenario)}\n`conflict rules TOPIC` prints one, or searches all."
    Lines.standard(args.ascii).say(text.rstrip())
    return 0
