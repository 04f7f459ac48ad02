"""Measures the career's handicaps: `expert` with each one against `expert`, in the simulator.

Exits 1 unless each handicap is harder than the last, over both sides together, by more than the
margin of the measurement.
"""

import argparse
import sys
from itertools import pairwise
from math import sqrt
from statistics import mean

from conflict_tui.conflict2026 import HANDICAPS
from conflict_tui.conflict2026.career.handicaps import handicapped, handicaps
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.training.learner import Stage
from conflict_tui.training.matches import shipped_expert, watch


def share(expert, side, number, games, seed):
    """Of the wins, for the side that bears the handicap. An undecided game is half a win."""
    stage = Stage(handicapped(load_scenario(), side, number), expert)
    return mean(
        game.score(SIDES.index(side)) for game in watch(stage, (expert, expert), games, seed)
    )


def margin(first, second, games):
    """Of the difference between two shares, at 95%."""
    return 1.96 * sqrt((first * (1 - first) + second * (1 - second)) / games)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each side and handicap")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--first", type=int, default=0, help="leave out the handicaps below this")
    args = parser.parse_args()
    expert, shares = shipped_expert(load_scenario()), []
    print("| Handicap | Israel | Iran | Both |\n|---|---|---|---|")
    names = ["None", *(each.name for each in handicaps())]
    for number, name in enumerate(names[args.first :], args.first):
        by_side = [share(expert, side, number, args.games, args.seed) for side in SIDES]
        shares.append(mean(by_side))
        cells = " | ".join(f"{each:.1%}" for each in (*by_side, shares[-1]))
        print(f"| {number}. {name} | {cells} |", flush=True)
    unproven = [
        number
        for number, (last, this) in enumerate(pairwise(shares), args.first + 1)
        if last - this <= margin(last, this, 2 * args.games)
    ]
    print(f"\nNot shown to be harder than the last: {unproven or 'none'}, of {HANDICAPS}.")
    return bool(unproven)


if __name__ == "__main__":
    sys.exit(main())
