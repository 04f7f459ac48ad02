"""conflict gauntlet: one bot on both sides against each level."""

import argparse
import json
from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from statistics import fmean
from typing import Any

from conflict_tui.cli.batches import add_batch_options, add_war_options, with_progress
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.simulation import Pairing
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.wording import listed
from conflict_tui.games import MAIN_GAME
from conflict_tui.match.batch import in_order

_VERDICTS = {
    "stronger": "Stronger than",
    "undecided": "Within the margin of",
    "weaker": "Weaker than",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bot", metavar="BOT", help="your bot as module:Class, or a level")
    about = "a level or another bot, and may be repeated (default: every level)"
    parser.add_argument("--against", action="append", metavar="LEVEL", help=about)
    add_batch_options(parser, 20, "on each side against each opponent; ")
    add_war_options(parser)


def run(args: argparse.Namespace) -> int:
    opponents = args.against or MAIN_GAME.levels
    for name in (args.bot, *opponents):
        if ":" not in name and name not in MAIN_GAME.levels:
            raise ConflictError(
                f"{name!r} is none of {', '.join(MAIN_GAME.levels)}, or module:Class"
            )
    rows = []
    for row in _play(args, opponents):
        rows.append(row)
        if not args.json:
            print(_line(row), flush=True)
    if args.json:
        print(json.dumps({"bot": args.bot, "opponents": rows}, indent=2))
        return 0
    print()
    for verdict, words in _VERDICTS.items():
        if names := listed(row["opponent"] for row in rows if row["verdict"] == verdict):
            print(f"{words} {names}.")
    return 0


def interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's, at 95%, for a share of wins."""
    spread = 1.96**2 / games
    middle, half = score + spread / 2, sqrt(spread * (score * (1 - score) + spread / 4))
    return max(0.0, (middle - half) / (1 + spread)), min(1.0, (middle + half) / (1 + spread))


def _play(args: argparse.Namespace, opponents: Sequence[str]) -> Iterator[dict[str, Any]]:
    scenario = load_scenario(args.scenario)
    for opponent in opponents:
        points = {}
        for side in MAIN_GAME.sides:
            levels = dict.fromkeys(MAIN_GAME.sides, opponent) | {side: args.bot}
            pairing = Pairing.of(scenario, levels, args.seed, deal=args.deal, saves=args.save)
            games = with_progress(in_order(pairing, range(args.games), args.jobs), args.games)
            winners = (game.outcome and game.outcome.winner for game in games)
            points[side] = [float(winner == side) if winner else 0.5 for winner in winners]
        yield _row(opponent, points)


def _row(opponent: str, points: Mapping[str, list[float]]) -> dict[str, Any]:
    both = [point for side in points.values() for point in side]
    low, high = interval(fmean(both), len(both))
    return {
        "opponent": opponent,
        "games": len(both),
        "won": both.count(1),
        "lost": both.count(0),
        "score": fmean(both),
        "low": low,
        "high": high,
        "verdict": "stronger" if low > 0.5 else "weaker" if high < 0.5 else "undecided",
        "score_by_side": {side: fmean(scored) for side, scored in points.items()},
    }


def _line(row: Mapping[str, Any]) -> str:
    margin = "({low:.0%} to {high:.0%})".format_map(row)
    sides = ", ".join(f"{score:.0%} as {s.title()}" for s, score in row["score_by_side"].items())
    return f"v {row['opponent']:<8}{row['score']:>5.0%} of {row['games']} {margin:<15} {sides}"
