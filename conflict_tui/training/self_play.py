"""The training loop: play some games while learning from the recent ones, and again."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from conflict_tui.conflict2026.ai.ladder import EXPERT
from conflict_tui.conflict2026.ai.search.habits import Level
from conflict_tui.conflict2026.model.rows import NONE
from conflict_tui.training import compiled
from conflict_tui.training.descent import BATCH
from conflict_tui.training.games import BIDS, Notes, Seat, Terms
from conflict_tui.training.learner import Learner, Stage
from conflict_tui.training.records import MOST_SLOTS, MOST_WEEKS, Records

QUICK = Level(rounds=1, samples=1, width=1, weeks_held=MOST_WEEKS)
"""The search of a learning game."""
SITTING = 8
"""Games that one thread plays on one scenario."""
_SITTINGS = 8
"""Between one lesson and the next. It is fixed, so that a seed learns alike on any machine."""
_LET_OFF = 0.25
_REMEMBERED = 200_000
_AVERAGED = 0.15
"""The share of the lessons so far that the running mean of the weights spans."""
_REPLAYS = 4
_LAST_WEEK = 36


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
    return Course(games, (8e-4, 3e-5), (0.16, 0.05), (0.9, 0.6), (0.6, 0.12), 0.03)


def fine_tuning(games: int) -> Course:
    return Course(games, (3e-4, 5e-5), (0.12, 0.06), (0.7, 0.6), (0.2, 0.12), 0.0)


def workers() -> ThreadPoolExecutor:
    """The compiled code lets go of the interpreter's lock, so threads use every core."""
    return ThreadPoolExecutor(os.cpu_count())


def blank_notes(features: int) -> Notes:
    return Notes(
        weeks=np.zeros((MOST_WEEKS, BIDS + 2), np.int64),
        boards=np.zeros((MOST_WEEKS, MOST_SLOTS), np.int32),
        attempts=np.zeros((MOST_WEEKS * 40, 4), np.int64),
        audit=np.zeros((MOST_SLOTS, 2), np.int64),
        places=np.zeros((2 * MOST_WEEKS, features), np.int16),
        targets=np.zeros(2 * MOST_WEEKS),
    )


def dice_from(random: np.random.Generator) -> Records:
    return random.integers(2**63, size=1, dtype=np.uint64)


def any_path(stage: Stage, side: int, random: np.random.Generator) -> int:
    paths = stage.model.world.paths
    return int(random.choice([number for number, path in enumerate(paths) if path.side == side]))


def train(
    learner: Learner,
    stages: Sequence[Stage],
    course: Course,
    seed: int,
    report: Callable[[int, float], object],
    rival: Learner | None = None,
) -> None:
    """Against itself, or against a `rival` that searches in full and learns nothing.

    `report` is told of each round's games, and of the error of the lesson that went with them.
    """
    random, weights = np.random.default_rng(seed), learner.weights
    places, targets = np.zeros((_REMEMBERED, len(learner.sizes)), np.int16), np.zeros(_REMEMBERED)
    noted = taught = 0
    with workers() as pool:
        for played in range(0, course.games + 1, SITTING * _SITTINGS):
            along = played / max(1, course.games)
            due = (_REPLAYS * noted - taught) // BATCH * BATCH
            chosen, taught = (
                random.integers(max(1, min(noted, _REMEMBERED)), size=due),
                taught + due,
            )
            rate, averaging = _at(course.rate, along), 1 / (100 + _AVERAGED * taught / BATCH)
            lesson = pool.submit(
                compiled.descend, weights, places, targets, chosen, rate, averaging
            )
            sittings = [
                pool.submit(_sit, learner, stages, course, along, each, rival)
                for each in random.spawn(_SITTINGS)
            ]
            error, games = lesson.result(), [game for each in sittings for game in each.result()]
            learner.playing[:] = weights.averaged
            for seen, taught_values in games:
                where = (noted + np.arange(len(seen))) % _REMEMBERED
                places[where], targets[where], noted = seen, taught_values, noted + len(seen)
            report(len(games), error)


def _at(ends: tuple[float, float], along: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * along


def _sit(
    learner: Learner,
    stages: Sequence[Stage],
    course: Course,
    along: float,
    random: np.random.Generator,
    rival: Learner | None,
) -> list[tuple[Any, Any]]:
    """For each game, where its boards fall among the knots, and what they should be worth."""
    stage, notes = stages[int(random.integers(len(stages)))], blank_notes(len(learner.sizes))
    judge, dice, games = learner.ready_for(stage), dice_from(random), []
    other = judge if rival is None else rival.ready_for(stage)
    for game in range(SITTING):
        # Sides that are let off their paths reach the boards to which doctrines lead.
        let_off = int(random.integers(3, 10)) if random.random() < _LET_OFF else 0
        seats = [
            Seat(
                QUICK._replace(weeks_held=let_off or _LAST_WEEK),
                any_path(stage, side, random)
                if let_off or random.random() < _at(course.held, along)
                else NONE,
                taste=_at(course.taste, along) * random.random(),
                push=course.push * max(0.0, 1 - 5 * along),
            )
            for side in range(2)
        ]
        own = game % 2 if rival else 0
        if rival:
            seats[1 - own] = Seat(EXPERT, any_path(stage, 1 - own, random))
        scrambled = not let_off and random.random() < _at(course.scrambled, along)
        terms = Terms((seats[0], seats[1]), rival is None, own, scrambled, _LAST_WEEK)
        judges = (other, judge) if own else (judge, other)
        weeks = compiled.play(stage.tables, stage.world, stage.start, *judges, terms, notes, dice)[
            1
        ]
        # A closed path is learned as closed for good, so the weeks before that are left out.
        kept = slice(2 * let_off, 2 * weeks)
        games.append((notes.places[kept].copy(), notes.targets[kept].copy()))
    return games
