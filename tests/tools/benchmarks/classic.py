"""The board game's ladder, fairness and thinking time."""

import argparse
import time
from math import sqrt

from conflict_tui.classic.ai.levels import classic_agent
from conflict_tui.classic.new_game_options import Seating
from conflict_tui.classic.simulation import Series
from conflict_tui.match.batch import in_order
from tests.tools.classic.rusher import Rusher

SEED = 1940
LADDER = (
    ("easy", "random", 400, "70% or more"),
    ("normal", "easy", 400, "70% or more"),
    ("hard", "normal", 100, "70% or more"),
    ("rusher", "normal", 400, "under 20%"),
)
FAIRNESS_GAMES = 1000


class Timed:
    def __init__(self, agent):
        self.agent, self.seconds = agent, []

    def decide(self, view, dice):
        began = time.process_time()
        decision = self.agent.decide(view, dice)
        self.seconds.append(time.process_time() - began)
        return decision


def stock_setup(players):
    return Seating(("normal",) * players).game().setup


def played(series, games, jobs):
    return series.summary(in_order(series, range(games), jobs))


def interval(rate, games, z=1.96):
    """Wilson's, at 95%."""
    middle = rate + z * z / (2 * games)
    spread = z * sqrt(rate * (1 - rate) / games + (z / (2 * games)) ** 2)
    low, high = ((middle + side * spread) / (1 + z * z / games) for side in (-1, 1))
    return f"{low:.0%} to {high:.0%}"


def ladder(share, jobs):
    for one, other, games, target in LADDER:
        agents = (Rusher() if one == "rusher" else classic_agent(one), classic_agent(other))
        games //= share
        summary = played(Series(stock_setup(2), agents, SEED, rotate=True), games, jobs)
        rate = summary["wins_by_level"][0] / games
        result = f"{rate:.1%} of {games}, {interval(rate, games)}"
        print(f"{one} beats {other}: {result} (expected: {target})")


def fairness(share, jobs):
    games = FAIRNESS_GAMES // share
    for players in (2, 3, 4):
        series = Series(stock_setup(players), (classic_agent("normal"),) * players, SEED)
        summary = played(series, games, jobs)
        print(
            f"{players} players, {games} games:",
            " ".join(f"{wins / games:.1%}" for wins in summary["wins"]),
            f"(even: {1 / players:.1%} ± 6),",
            f"median {summary['rounds']['median']:g} rounds (20 or more),",
            f"stalemates {summary['stalemates'] / games:.1%} (under 10%)",
        )


def thinking():
    hard = Timed(classic_agent("hard"))
    for players in (2, 3, 4):
        Series(stock_setup(players), (hard,) * players, SEED)(0)
    mean, longest = sum(hard.seconds) / len(hard.seconds), max(hard.seconds)
    print(f"hard, CPU time a move: mean {mean:.3f} s, longest {longest:.3f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="about twelve minutes on one core")
    parser.add_argument("--one-in", type=int, default=10, help="the sample without --full")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    thinking()
    ladder(1 if options.full else options.one_in, options.jobs)
    fairness(1 if options.full else options.one_in, options.jobs)
