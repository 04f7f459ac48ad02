"""The compiled network against the one that plays, and the learning itself."""

from functools import cache

import numba
import numpy as np
import pytest

from conflict_tui import bots
from conflict_tui.conflict2026.ai.judges.choice import shipped_network
from conflict_tui.conflict2026.ai.judges.features import features_of
from conflict_tui.conflict2026.ai.judges.gauges import Gauges
from conflict_tui.conflict2026.ai.judges.network import read_network
from conflict_tui.conflict2026.ai.judges.roles import roles_in
from conflict_tui.conflict2026.ai.search.judging import worth_of
from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.model.rows import RESOLVED
from conflict_tui.conflict2026.scenarios.checks import scenario_problems
from conflict_tui.training import commands, compiled
from conflict_tui.training.descent import BATCH
from conflict_tui.training.edits import edited
from conflict_tui.training.learner import Learner, Stage
from tests.tools.positions import stock


@cache
def dealt_stage():
    learner = Learner(deal(stock(), 0), read_network(shipped_network()))
    return learner, Stage(deal(stock(), 3), learner)


def test_the_compiled_network_judges_as_the_one_that_plays_and_as_the_one_that_is_written():
    learner, stage = dealt_stage()
    gauges = Gauges(features_of(stage.model, roles_in(stage.model.scenario)))
    judges = [
        each.judge(gauges) for each in (read_network(shipped_network()), learner.network([stage]))
    ]
    folded, judged = learner.ready_for(stage), numba.njit(lambda j, board: worth_of(j[0], board))
    game = bots.Game(iran="easy", seed=3, deal=True)
    while (view := game.view("israel")).board.week < 6:
        board = stage.model.slot.flatten(view.board)
        board[RESOLVED] = view.board.week % 2
        quick = judged(folded, np.array(board, np.int32))
        assert [worth_of(each, board) for each in judges] == pytest.approx([quick] * 2, abs=2e-3)
        game.apply("israel", bots.suggestion(view))


def test_descent_learns_a_rule_that_takes_two_features():
    learner, random = Learner(stock(), None), np.random.default_rng(1)
    names = [list(learner.sizes).index(f"{side} offer") for side in ("israel", "iran")]
    places = np.tile(learner.weights.usual * 16, (1000, 1)).astype(np.int16)
    places[:, names] = 16 * random.integers(2, size=(1000, 2))
    targets = np.where(places[:, names[0]] == places[:, names[1]], 0.9, 0.1)
    errors = [
        compiled.descend(learner.weights, places, targets, random.integers(1000, size=n), 0.003, 0)
        for n in (BATCH, 500 * BATCH, BATCH)
    ]
    assert errors[0] > 0.35
    assert errors[-1] < 0.05


def test_an_edited_scenario_is_another_and_sound():
    for seed in range(3):
        scenario = edited(stock(), seed)
        assert scenario != stock() and not list(scenario_problems(scenario))


def run(*words):
    args = commands.parser().parse_args([str(word) for word in words])
    args.run(args)


@pytest.mark.timeout(900)
def test_a_tiny_training_runs_from_end_to_end_and_one_seed_teaches_one_network(tmp_path, capsys):
    """The first run on a machine compiles the simulator, which takes minutes."""
    files = [tmp_path / f"{n}.npz" for n in range(3)]
    for file, seed in zip(files, (1, 1, 2), strict=True):
        run("teach", "--games", 128, "--deals", 0, "--seed", seed, "--out", file)
    first, again, other = (read_network(file).outputs for file in files)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    sample = ("--games", 20, "--deals", 1, "--level", "easy", "--only", "deals", "veterans")
    run("measure", "--weights", files[0], *sample)
    printed = capsys.readouterr().out
    assert "Paths apart" in printed and "Plans changed by treasurer" in printed
