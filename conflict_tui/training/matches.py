"""Games between finished networks in the simulator, for measuring."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conflict_tui.conflict2026.ai.expert.doctrines import WEEKS_OF_DOCTRINE
from conflict_tui.conflict2026.ai.expert.kernel.rows import NONE
from conflict_tui.conflict2026.ai.expert.model import EFFORT, nearest_weights
from conflict_tui.conflict2026.ai.expert.tabulation import Tabulation
from conflict_tui.conflict2026.ai.expert.weights import read_network
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.training import compiled
from conflict_tui.training.games import Seat, Terms
from conflict_tui.training.learner import Learner, Stage
from conflict_tui.training.records import MOST_WEEKS
from conflict_tui.training.self_play import blank_notes, dice_for

EXPERT = Seat(EFFORT, weeks_held=WEEKS_OF_DOCTRINE)
"""`watch` draws its doctrine for each game, as the level does."""


class Played(NamedTuple):
    stage: Stage
    ending: int
    """A path's number, CEASEFIRE, or GOES_ON for an unfinished game."""
    weeks: NDArray[np.float64]
    attempts: NDArray[np.int64]
    """Both as in `Notes`."""

    def score(self, side: int) -> float:
        """1 for a win, 0 for a loss, and a half for anything else."""
        return (
            0.5 if self.ending < 0 else float(self.stage.made.world.paths[self.ending].side == side)
        )


def shipped_expert(scenario: Scenario) -> Learner:
    """The network that the `expert` level would play this scenario with."""
    return Learner(scenario, read_network(nearest_weights(Tabulation(scenario))[0]))


def watch(
    stage: Stage,
    players: tuple[Learner, Learner],
    games: int,
    seed: int,
    seats: tuple[Seat, Seat] = (EXPERT, EXPERT),
) -> Iterator[Played]:
    """`players` and `seats` are Israel's and Iran's."""
    judges = [player.ready_for(stage) for player in players]
    shared = players[0] is players[1] and seats[0].effort == seats[1].effort
    notes, dice, random = blank_notes(1), dice_for(seed), np.random.default_rng(seed)
    doctrines = [
        player.doctrines(stage, side) if seat.weeks_held == WEEKS_OF_DOCTRINE else [seat.path]
        for side, (player, seat) in enumerate(zip(players, seats, strict=True))
    ]
    for _ in range(games):
        israels, irans = (
            seat._replace(path=int(random.choice(paths)))
            for seat, paths in zip(seats, doctrines, strict=True)
        )
        terms = Terms((israels, irans), shared, NONE, False, MOST_WEEKS)
        ending, weeks, noted = compiled.play(stage.tables, stage.world, *judges, terms, notes, dice)
        yield Played(stage, ending, notes.weeks[:weeks].copy(), notes.attempts[:noted].copy())
