"""Fits an AI's weights by self-play: python -m tests.tools.balance.tune --games 3000

Each game sets the weights, nudged one way at random, against the same weights nudged the other
way, and moves them toward the winner's (simultaneous perturbation).
"""

import argparse
from math import exp

import attrs

from conflict_tui.conflict2026.ai import weights as presets
from conflict_tui.conflict2026.ai.greedy import GreedyAgent
from conflict_tui.conflict2026.ai.levels import doctrines
from conflict_tui.conflict2026.ai.path_estimates import estimate_paths
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.dice import Roller
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match

NUDGE = 0.35


def margin(scenario, board):
    """For the first side, from -1 to 1. A clear win says more than a close one."""
    winner = board.outcome and board.outcome.winner
    if not winner:
        return 0.0
    needed = min(
        estimate.weeks for estimate in estimate_paths(scenario, board).by_side[ENEMY[winner]]
    )
    return (1 if winner == SIDES[0] else -1) * min(1.0, 0.3 + needed / 12)


def fit(scenario, start, games, rate, seed):
    dice = Roller(seed)
    weights = {k: v for k, v in attrs.asdict(start).items() if isinstance(v, float) and v}
    for game in range(games):
        ways = {name: dice.choice((-1, 1)) for name in weights}
        agents = {}
        for side, sign in zip(SIDES, (1, -1), strict=True):
            nudged = {k: v * exp(sign * ways[k] * NUDGE) for k, v in weights.items()}
            doctrine = dice.choice(list(doctrines(scenario, side)))
            agents[side] = GreedyAgent(doctrine, attrs.evolve(start, **nudged))
        match = play_out(Match.start(Conflict2026(scenario), {}, dice.below(2**60)), agents, 40)
        step = rate * (1 - 0.6 * game / games) * margin(scenario, match.state.board)
        weights = {name: weight * exp(step * ways[name]) for name, weight in weights.items()}
        if (game + 1) % 500 == 0 or game + 1 == games:
            print(game + 1, ", ".join(f"{k}={v:.2f}" for k, v in weights.items()), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument(
        "--start", default="NORMAL", help="a name in conflict_tui.conflict2026.ai.weights"
    )
    parser.add_argument("--rate", type=float, default=0.015)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    fit(load_scenario(), getattr(presets, args.start), args.games, args.rate, args.seed)
