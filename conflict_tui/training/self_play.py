"""The training loop: play some games, learn from the boards of the recent ones, and again."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from conflict_tui.conflict2026.ai.expert.doctrines import WEEKS_OF_DOCTRINE
from conflict_tui.conflict2026.ai.expert.kernel.rows import NONE
from conflict_tui.conflict2026.ai.expert.kernel.search import Effort
from conflict_tui.conflict2026.ai.expert.model import EFFORT
from conflict_tui.training import compiled
from conflict_tui.training.descent import BATCH
from conflict_tui.training.games import Notes, Seat, Terms
from conflict_tui.training.learner import Learner, Stage
from conflict_tui.training.records import MOST_WEEKS, Records

QUICK = Effort(rounds=1, samples=2, width=2)
"""The search of a learning game."""
_ROUGHNESS = 0.5
_LET_OFF = 0.25
_SITTING = 32
"""Games between one lesson and the next."""
_REMEMBERED = 200_000
_AVERAGED = 0.2
"""The share of the lessons so far that the running mean of the weights spans."""
_REPLAYS = 4
_LAST_WEEK = 40


class Course(NamedTuple):
    """Each pair is a figure at the start of training and at its end."""

    games: int
    rate: tuple[float, float]
    taste: tuple[float, float]
    held: tuple[float, float]
    """The share of sides that are held to one path, so that every path is learned."""
    scrambled: tuple[float, float]
    push: float
    """It fades out over the first fifth."""


def from_nothing(games: int) -> Course:
    return Course(games, (8e-4, 3e-5), (0.16, 0.05), (0.7, 0.4), (0.6, 0.12), 0.03)


def fine_tuning(games: int) -> Course:
    return Course(games, (2e-4, 4e-5), (0.12, 0.05), (0.45, 0.4), (0.2, 0.12), 0.0)


def blank_notes(features: int) -> Notes:
    return Notes(
        weeks=np.zeros((MOST_WEEKS, 5)),
        attempts=np.zeros((MOST_WEEKS * 40, 4), np.int64),
        places=np.zeros((2 * MOST_WEEKS, features), np.int16),
        targets=np.zeros(2 * MOST_WEEKS),
    )


def dice_for(seed: int) -> Records:
    return np.random.SeedSequence(seed).generate_state(1, np.uint64)


def train(
    learner: Learner,
    stages: Sequence[Stage],
    course: Course,
    seed: int,
    report: Callable[[int, float], object],
    rival: Learner | None = None,
) -> None:
    """Against itself, or against a `rival` that searches in full and learns nothing.

    `report` is told of each sitting's games, and of the error of the lesson that followed.
    """
    random, dice, notes = (
        np.random.default_rng(seed),
        dice_for(seed),
        blank_notes(len(learner.sizes)),
    )
    places, targets = np.zeros((_REMEMBERED, len(learner.sizes)), np.int16), np.zeros(_REMEMBERED)
    noted = taught = 0
    doctrines = [rival.doctrines(stages[0], side) for side in range(2)] if rival else []
    for played in range(0, course.games, _SITTING):
        along, stage = played / course.games, stages[int(random.integers(len(stages)))]
        rate, taste, held, scrambled = (a + (b - a) * along for a, b in course[1:5])
        push, judge = course.push * max(0.0, 1 - 5 * along), learner.ready_for(stage, _ROUGHNESS)
        other = judge if rival is None else rival.ready_for(stage)
        for game in range(_SITTING):
            # Sides that are let off their paths reach the boards to which doctrines lead.
            let_off = int(random.integers(3, 10)) if random.random() < _LET_OFF else 0
            seats = [
                Seat(
                    QUICK,
                    path=_path(stage, side, 1 if let_off else held, random),
                    weeks_held=let_off or _LAST_WEEK,
                    adapts=False,
                    taste=taste * random.random(),
                    push=push,
                )
                for side in range(2)
            ]
            own, is_scrambled = 0, not let_off and random.random() < scrambled
            if rival is not None:
                own = game % 2
                doctrine = int(random.choice(doctrines[1 - own]))
                seats[1 - own] = Seat(EFFORT, doctrine, WEEKS_OF_DOCTRINE)
            terms = Terms((seats[0], seats[1]), rival is None, own, is_scrambled, _LAST_WEEK)
            judges = (other, judge) if own else (judge, other)
            weeks = compiled.play(stage.tables, stage.world, *judges, terms, notes, dice)[1]
            # A closed path is learned as closed for good, so the weeks before that are left out.
            kept = np.arange(2 * let_off, 2 * weeks)
            where = (noted + np.arange(len(kept))) % _REMEMBERED
            places[where], targets[where] = notes.places[kept], notes.targets[kept]
            noted += len(kept)
        due = max(1, (_REPLAYS * noted - taught) // BATCH) * BATCH
        chosen = random.integers(min(noted, _REMEMBERED), size=due)
        taught += due
        averaging = 1 / (100 + _AVERAGED * taught / BATCH)
        error = compiled.descend(learner.weights, places, targets, chosen, rate, averaging)
        report(_SITTING, error)


def _path(stage: Stage, side: int, held: float, random: np.random.Generator) -> int:
    own = [number for number, path in enumerate(stage.made.world.paths) if path.side == side]
    return own[random.integers(len(own))] if own and random.random() < held else NONE
