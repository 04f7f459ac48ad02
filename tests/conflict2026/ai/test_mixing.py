from pytest import approx

from conflict_tui.conflict2026.ai.search.mixing import STRIDE, adapted, draw, solve
from conflict_tui.core.dice import Roller


def table(*rows):
    return [cell for row in rows for cell in (*row, *[0.0] * (STRIDE - len(row)))]


ROCK_PAPER_SCISSORS = table((0.5, 0, 1), (1, 0.5, 0), (0, 1, 0.5))


def test_a_choice_that_is_best_for_both_is_played_always():
    assert solve(table((0.2, 0.1), (0.7, 0.4)), 2, 2) == ([0, 1], [0, 1])


def test_each_side_mixes_so_as_to_leave_the_other_indifferent():
    israels, irans = solve(table((0.9, 0.3), (0.4, 0.6)), 2, 2)
    assert israels == approx([0.25, 0.75], abs=0.02)
    assert irans == approx([0.375, 0.625], abs=0.02)


def test_a_habit_is_answered_from_either_seat_and_a_stranger_is_not_guessed_at():
    for side in (0, 1):
        assert adapted(ROCK_PAPER_SCISSORS, 3, 3, side, []) == approx([1 / 3] * 3, abs=0.03)
        assert adapted(ROCK_PAPER_SCISSORS, 3, 3, side, [0] * 10)[1] > 0.6
        assert adapted(ROCK_PAPER_SCISSORS, 3, 3, side, [0] * 6 + [2] * 6)[0] > 0.5


def test_draws_follow_the_mix():
    dice = Roller(1)
    drawn = [draw(dice, [0.25, 0.0, 0.75]) for _ in range(1000)]
    assert 1 not in drawn
    assert drawn.count(0) == approx(250, abs=40)
