"""The benchmarks do not run in CI, so what they rely on is checked here."""

from tests.tools.benchmarks.saves import endless_war


def test_the_endless_scenario_loads_and_lasts_the_200_weeks_that_are_measured():
    assert endless_war(200).state.board.week == 201
