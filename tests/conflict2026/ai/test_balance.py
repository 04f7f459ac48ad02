"""A small seeded sample of the balance report: wide margins, but a broken path or level fails."""

from pathlib import Path
from statistics import median

import pytest

from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player
from tests.tools.balance.games import Referee, fixtures
from tests.tools.balance.report import OVERLAYS, interval, main
from tests.tools.balance.tricks import TRICKS
from tests.tools.positions import altered, stock


def play(first, second, games, scenario=None):
    return list(map(Referee(scenario or stock()), fixtures(first, second, games, seed=1)))


def wins_by(scenario, path, tries):
    """Whether normal, with that doctrine, ever wins by that path against normal."""
    players = {scenario.paths[path].side: Player(level="normal", doctrine=path)}
    for seed in range(tries):
        match = play_out(Match.start(Conflict2026(scenario), players, seed), last_period=30)
        if (outcome := match.state.board.outcome) and outcome.path == path:
            return True
    return False


@pytest.mark.parametrize("path", stock().paths)
def test_each_path_wins_games(path):
    assert wins_by(stock(), path, tries=12)


def test_that_check_would_catch_a_broken_path():
    broken = altered(stock(), {"actions.nuclear_removal.on_success": ()})
    assert not wins_by(broken, "remove_nuclear_material", tries=4)


def test_an_even_match_is_even_and_fits_an_evening():
    results = play("normal", "normal", 40)
    assert all(result.finished for result in results)
    assert min(sum(result.winner == side for result in results) for side in SIDES) >= 11
    assert 12 <= median(result.weeks for result in results) <= 24
    spent = [points for result in results for each in result.points.values() for points in each]
    assert median(spent) >= 3


@pytest.mark.parametrize(
    ("first", "second", "games", "least"),
    [("easy", "random", 10, 8), ("normal", "easy", 16, 10), ("hard", "easy", 4, 3)],
)
def test_the_better_level_wins(first, second, games, least):
    assert sum(result.won for result in play(first, second, games)) >= least


@pytest.mark.parametrize("trick", [trick for trick in TRICKS if "bid" not in trick])
def test_cheap_tricks_lose(trick):
    assert sum(result.won for result in play(trick, "normal", 6)) <= 3


@pytest.mark.parametrize("name", OVERLAYS)
def test_both_sides_win_the_other_scenarios(name):
    results = play("normal", "normal", 10, load_scenario(Path(name)))
    assert {result.winner for result in results} >= set(SIDES)


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_the_report_names_what_it_misses(capsys):
    assert main(["--only", "balance", "--scale", "0.001", "--jobs", "1"]) == 1
    assert "MISSED" in capsys.readouterr().out
