"""What the commands that play many games share: their options and the progress bar."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from conflict_tui.cli.screens import whole_number

T = TypeVar("T")

MAX_GAMES, MAX_JOBS = 10_000_000, 256


def add_batch_options(parser: argparse.ArgumentParser, games: int = 100, each: str = "") -> None:
    add, about = parser.add_argument, f"{each}default: {games}"
    add("--games", type=whole_number(1, MAX_GAMES), default=games, metavar="N", help=about)
    add("--seed", type=int, default=0, metavar="S", help="the same seed gives the same games")
    add("--jobs", type=whole_number(1, MAX_JOBS), default=1, metavar="J", help="processes to use")
    add("--json", action="store_true", help="print the totals as one JSON object")


def add_war_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--scenario", type=Path, metavar="DIR", help="a scenario folder, or a shipped one's name")
    add("--deal", action="store_true", help="give each game its own deal, with veterans")
    add("--save", type=Path, metavar="DIR", help="keep each game, for `replay` and `review`")


def with_progress(games: Iterable[T], total: int) -> Iterable[T]:
    """Draws a bar on standard error while the games come in, if a person is watching it."""
    if not sys.stderr.isatty():
        return games
    from rich.console import Console
    from rich.progress import track

    return track(games, "Playing", total, console=Console(stderr=True), transient=True)
