"""Actions a second between random players, beside catanatron's, in alternating rounds.

Ours are played as `conflict simulate --log` plays them, with every event written out as JSON.
"""

import random
import time
from statistics import median

from catanatron import Color, Game, RandomPlayer

from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.simulation import Pairing

ROUNDS, SECONDS = 25, 0.6


def rate(play, first):
    began, actions, number = time.process_time(), 0, first
    while (spent := time.process_time() - began) < SECONDS:
        actions += play(number)
        number += 1
    return actions / spent


def catan(number):
    random.seed(number)
    game = Game([RandomPlayer(colour) for colour in Color], seed=number + 1)
    game.play()
    return len(game.state.actions)


def main():
    pairing = Pairing.of(
        load_scenario(), {"israel": "random", "iran": "random"}, seed=0, logged=True
    )

    def conflict(number):
        game = pairing(number)
        return sum(game.actions.values()) + game.side_actions

    rounds = [(rate(conflict, n * 1000), rate(catan, n * 1000)) for n in range(ROUNDS)]
    ours, theirs = (median(rates) for rates in zip(*rounds, strict=True))
    print(f"Engine: {ours:,.0f} actions a second; catanatron {theirs:,.0f}")
    print(f"  ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
