"""The compiled network against the one that plays, and the learning itself."""

import os
from functools import cache

import numpy as np
import pytest
from conflict_tui.conflict2026.ai.expert.kernel.rows import NONE, RESOLVED
from conflict_tui.conflict2026.ai.expert.kernel.rules import CEASEFIRE, GOES_ON
from conflict_tui.conflict2026.ai.expert.network import NetworkJudge
from conflict_tui.conflict2026.ai.expert.weight_files import shipped_file
from conflict_tui.conflict2026.ai.expert.weights import read_network

from conflict_tui import bots
from conflict_tui.conflict2026.deal import deal
from conflict_tui.core.dice import Roller
from tests.tools.positions import stock

numba = pytest.importorskip("numba", reason="needs the train extra")

from conflict_tui.training import commands, compiled, games, judging, report  # noqa: E402
from conflict_tui.training.descent import BATCH  # noqa: E402
from conflict_tui.training.learner import Learner, Stage  # noqa: E402
from conflict_tui.training.matches import Played  # noqa: E402
from conflict_tui.training.self_play import QUICK, blank_notes  # noqa: E402

NETWORK = read_network(shipped_file("conflict-2026"))


@cache
def dealt_stage():
    learner = Learner(stock(), NETWORK)
    return learner, Stage(deal(stock(), 3), learner)


def test_a_network_passes_through_a_learner_unchanged():
    learner, stage = dealt_stage()
    board = stage.made.slot.flatten(bots.Game().view(None).board)
    before, after = (NetworkJudge(each, stage.made) for each in (NETWORK, learner.network()))
    assert after.value(board) == pytest.approx(before.value(board), abs=1e-9)


def test_the_compiled_network_judges_as_the_one_that_plays():
    learner, stage = dealt_stage()
    judge, plain = learner.ready_for(stage), NetworkJudge(NETWORK, stage.made)
    judged = numba.njit(lambda t, j, board, moves: judging.values_after(t[0], j[0], board, moves))
    game, moves = bots.Game(iran="easy", seed=3, deal=True), range(len(stage.made.tables.moves))
    while (view := game.view("israel")).board.week < 6:
        board = stage.made.slot.flatten(view.board)
        board[RESOLVED] = view.board.week % 2
        quick = judged(stage.tables, judge, np.array(board), np.array(moves))
        # The two work out the logistic function differently, by up to 0.0002.
        assert quick == pytest.approx(plain.values_after(board, moves), abs=3e-4)
        game.apply("israel", bots.suggestion(view))


def test_descent_learns_a_rule_that_takes_two_features():
    learner, random = Learner(stock(), None), np.random.default_rng(1)
    names = [list(learner.sizes).index(f"{side} offer") for side in ("israel", "iran")]
    places = np.tile(learner.weights.usual * 16, (1000, 1)).astype(np.int16)
    places[:, names] = 16 * random.integers(2, size=(1000, 2))
    targets = np.where(places[:, names[0]] == places[:, names[1]], 0.9, 0.1)
    errors = [
        compiled.descend(learner.weights, places, targets, random.integers(1000, size=n), 0.003, 0)
        for n in (BATCH, 200 * BATCH, BATCH)
    ]
    assert errors[0] > 0.35
    assert errors[-1] < 0.05


def test_a_side_that_is_held_to_a_path_wins_on_no_other_and_the_report_counts_the_game():
    """The simulator's game, run without compiling it."""
    stage = dealt_stage()[1]
    made, notes = stage.made, blank_notes(1)
    judge, seats = NetworkJudge(NETWORK, made), (games.Seat(QUICK, 3), games.Seat(QUICK, 4, bid=1))
    terms = games.Terms(seats, True, NONE, False, 60)
    ending, weeks, noted = games.play(
        [made.tables], [made.world], [judge], [judge], terms, notes, Roller(1)
    )
    assert ending in (3, 4, CEASEFIRE) and ending != GOES_ON
    assert set(notes.weeks[:weeks, 3]) <= {0, 1}
    played = [Played(stage, ending, notes.weeks[:weeks], notes.attempts[:noted])]
    lines = [*report.endings(played), *report.depth(played), *report.cards(played)]
    assert f"Median weeks {weeks}" in [" ".join(line.split()) for line in lines]


@pytest.mark.skipif(
    not os.environ.get("CONFLICT_TEST_TRAINING"), reason="compiles for a minute: see docs/expert.md"
)
def test_one_seed_teaches_one_network(tmp_path):
    files = [tmp_path / f"{n}.npz" for n in range(3)]
    for file, seed in zip(files, "112", strict=True):
        words = ["teach", "--games", "64", "--deals", "1", "--seed", seed, "--out", str(file)]
        args = commands.parser().parse_args(words)
        args.run(args)
    first, again, other = (read_network(file).outputs for file in files)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
