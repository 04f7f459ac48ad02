"""The shipped puzzles, held to today's stock tables."""

import re
import tomllib

import pytest

from conflict_tui.conflict2026.puzzles import finder
from conflict_tui.conflict2026.puzzles.judge import judge
from conflict_tui.conflict2026.puzzles.puzzle import Answer, puzzles_file, shipped
from conflict_tui.core.errors import IllegalDecision
from tests.tools.positions import stock

IDEAS = tomllib.loads(puzzles_file().with_name("ideas.toml").read_text("utf-8"))
VERBS = {"Guess", "Paralyse", "Balance", "Tighten", "Spend", "Sequence", "Provoke", "Schedule"}
TRIALS, NOISE = 60, 14
"""Fewer trials than a player's answer gets, and how far that may move the odds."""


def test_every_idea_has_its_puzzle_and_every_path_is_attacked_and_answered():
    assert [(each.id, each.hint, each.lesson) for each in shipped()] == [
        (key, idea["hint"], idea["lesson"]) for key, idea in IDEAS.items()
    ]
    taught = {(e.position.path, e.position.attacks) for e in shipped() if e.theme in VERBS}
    assert taught == {(path, attacks) for path in stock().paths for attacks in (True, False)}


def test_no_two_have_the_same_idea_or_the_same_solution():
    assert len({each.solution for each in shipped()}) == len(shipped())
    assert len({each.lesson for each in shipped()}) == len(shipped())


@pytest.mark.parametrize("puzzle", shipped(), ids=lambda puzzle: puzzle.id)
def test_the_solution_still_passes_and_the_runner_up_still_fails(puzzle):
    stale = f"The tables have changed under this puzzle. Run `make puzzles ARGS={puzzle.id}`."
    try:
        best, second = (
            judge(puzzle.position, answer, TRIALS).odds
            for answer in (puzzle.solution, puzzle.runner_up)
        )
    except IllegalDecision:
        pytest.fail(stale)
    assert finder.is_sound(puzzle) and best >= puzzle.pass_mark > second, stale
    assert abs(best - puzzle.odds) <= NOISE, stale


def test_an_answer_always_gets_the_same_odds_and_doing_nothing_fails():
    puzzle = shipped()[0]
    first, second = (judge(puzzle.position, Answer((), puzzle.solution.bid), 40) for _ in range(2))
    assert first == second and first.odds < puzzle.pass_mark


def test_the_finder_sets_a_puzzle_whose_solution_shows_its_idea():
    idea = finder.Idea(**IDEAS["launch-first"])
    puzzle = next(filter(finder.is_sound, finder.attempts("launch-first", idea)))
    assert re.search(idea.shows, puzzle.solution.orders[0].action)
    assert puzzle.runner_up.orders[:1] != puzzle.solution.orders[:1]
