"""conflict simulate: AI against AI."""

import argparse
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from conflict_tui.cli.batches import add_batch_options, add_war_options, with_progress
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.simulation import BatchTotals, Pairing
from conflict_tui.core.errors import ConflictError
from conflict_tui.games import MAIN_GAME
from conflict_tui.match.batch import in_order


def configure(parser: argparse.ArgumentParser) -> None:
    add_batch_options(parser)
    for side in ("israel", "iran"):
        parser.add_argument(
            f"--{side}",
            default="normal",
            metavar="LEVEL",
            help=f"{', '.join(MAIN_GAME.levels)}, or your bot as module:Class (default: normal)",
        )
    add_war_options(parser)
    parser.add_argument("--log", type=Path, metavar="FILE", help="write every event as JSON Lines")


def run(args: argparse.Namespace) -> int:
    scenario = load_scenario(args.scenario)
    levels = {"israel": args.israel, "iran": args.iran}
    pairing = Pairing.of(
        scenario, levels, args.seed, logged=args.log is not None, deal=args.deal, saves=args.save
    )
    totals = BatchTotals(scenario)
    began = time.perf_counter()
    with _open_log(args.log) as write:
        for game in with_progress(in_order(pairing, range(args.games), args.jobs), args.games):
            totals.add(game)
            write(game.log)
    summary = totals.summary(time.perf_counter() - began)
    print(json.dumps(summary, indent=2) if args.json else _report(scenario, levels, summary))
    return 0


def _report(scenario: Scenario, levels: dict[str, str], summary: dict[str, Any]) -> str:
    games = summary["games"]

    def row(label: str, count: int) -> str:
        return f"{label:<34}{count:>7}{count / games:>8.1%}"

    lines = [
        f"{scenario.name}: {games} {'game' if games == 1 else 'games'}"
        f" in {summary['seconds']:.1f} s, median {summary['weeks']['median']:g} weeks",
        "",
    ]
    for side, wins in summary["wins"].items():
        lines.append(row(f"{scenario.name_of(side)} ({levels[side]})", wins))
        lines += [
            row(f"  {path.name}", summary["paths"][key])
            for key, path in scenario.paths.items()
            if path.side == side
        ]
    lines += [row("Ceasefires", summary["ceasefires"]), row("Unfinished", summary["unfinished"])]
    return "\n".join(lines)


@contextmanager
def _open_log(path: Path | None) -> Iterator[Callable[[str], None]]:
    """Gives a function that appends to the log; without a path, one that drops its text."""
    if path is None:
        yield lambda _: None
        return
    with _explained(path):
        file = path.open("wb")

    def write(text: str) -> None:
        with _explained(path):
            file.write(text.encode())
            file.flush()

    try:
        yield write
    finally:
        # Every write was flushed, so a failure here has been reported already.
        with suppress(OSError):
            file.close()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ConflictError(f"{path}: cannot write the log: {error.strerror}") from error
