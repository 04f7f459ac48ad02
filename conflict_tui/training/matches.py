"""Games between finished networks in the simulator, for measuring."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conflict_tui.conflict2026.model.rows import NONE
from conflict_tui.training import compiled
from conflict_tui.training.games import Seat, Terms
from conflict_tui.training.learner import Learner, Stage
from conflict_tui.training.records import MOST_WEEKS
from conflict_tui.training.self_play import SITTING, any_path, blank_notes, dice_from, workers


class Played(NamedTuple):
    stage: Stage
    ending: int
    """A path's number, CEASEFIRE, or GOES_ON for an unfinished game."""
    doctrines: tuple[int, int]
    weeks: NDArray[np.int64]
    boards: NDArray[np.int32]
    attempts: NDArray[np.int64]
    audit: NDArray[np.int64]
    """These four as in `Notes`."""

    def score(self, side: int) -> float:
        """1 for a win, 0 for a loss, and a half for anything else."""
        paths = self.stage.model.world.paths
        return 0.5 if self.ending < 0 else float(paths[self.ending].side == side)


def watch(
    stages: Sequence[Stage],
    players: tuple[Learner, Learner],
    seats: tuple[Seat, Seat],
    games: int,
    seed: int,
    *,
    audits: bool = False,
) -> list[Played]:
    """`players` and `seats` are Israel's and Iran's. A seat without a path draws one each game.

    Only seats that search alike for over one round share a search, which halves their cost.
    """
    shared = players[0] is players[1] and seats[0].level == seats[1].level
    shared &= seats[0].level.rounds > 1

    def sit(first: int) -> list[Played]:
        stage, random = stages[first // SITTING % len(stages)], np.random.default_rng([seed, first])
        judges, dice, played = [each.ready_for(stage) for each in players], dice_from(random), []
        for _ in range(min(SITTING, games - first)):
            israel, iran = (
                seat._replace(path=any_path(stage, side, random)) if seat.path == NONE else seat
                for side, seat in enumerate(seats)
            )
            terms, notes = (
                Terms((israel, iran), shared, NONE, False, MOST_WEEKS, audits),
                blank_notes(1),
            )
            arguments = (stage.tables, stage.world, stage.start, *judges, terms, notes, dice)
            ending, weeks, noted = compiled.play(*arguments)
            kept = (
                notes.weeks[:weeks],
                notes.boards[:weeks],
                notes.attempts[:noted],
                notes.audit[:400],
            )
            played.append(
                Played(stage, ending, (israel.path, iran.path), *(k.copy() for k in kept))
            )
        return played

    with workers() as pool:
        return [game for each in pool.map(sit, range(0, games, SITTING)) for game in each]
