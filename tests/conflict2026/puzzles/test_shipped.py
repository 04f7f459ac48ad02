"""The shipped puzzles, held to today's stock tables."""

import pytest

from conflict_tui.conflict2026.puzzles.ideas import TEACHINGS
from conflict_tui.conflict2026.puzzles.judge import judge
from conflict_tui.conflict2026.puzzles.puzzle import Answer, shipped
from conflict_tui.core.errors import IllegalDecision
from tests.tools.positions import stock
from tests.tools.puzzles.ideas import LEAST_GAP, LEAST_ODDS

STALE = "The tables have changed under this puzzle. Run `make puzzles`."
TRIALS, NOISE = 100, 11
"""Fewer trials than a player's answer gets, and how far that may move the odds."""


def test_there_are_24_or_more_and_they_teach_all_five_themes():
    assert len({each.id for each in shipped()}) == len(shipped()) >= 24
    themes = {TEACHINGS[each.idea].theme for each in shipped()}
    assert themes == {"Pre-emption", "Order", "The bid", "Margins", "Escalation"}
    assert {each.position.goal for each in shipped()} == {"win", "survive"}


@pytest.mark.parametrize("number", range(1, len(shipped()) + 1))
def test_the_solution_still_passes_and_the_runner_up_still_fails(number):
    puzzle = shipped()[number - 1]
    assert puzzle.odds >= max(LEAST_ODDS, puzzle.runner_up_odds + LEAST_GAP)
    try:
        best, second = (
            judge(stock(), puzzle.position, answer, TRIALS).odds
            for answer in (puzzle.solution, puzzle.runner_up)
        )
    except IllegalDecision:
        pytest.fail(STALE)
    assert best >= puzzle.pass_mark > second, STALE
    assert abs(best - puzzle.odds) <= NOISE, STALE


def test_an_answer_always_gets_the_same_odds_and_doing_nothing_fails():
    puzzle = shipped()[0]
    nothing = Answer((), puzzle.solution.bid)
    first, second = (judge(stock(), puzzle.position, nothing, 40) for _ in range(2))
    assert first == second and first.odds < puzzle.pass_mark
