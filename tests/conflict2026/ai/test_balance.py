"""A small seeded sample of the balance report: wide margins, but a broken path or level fails."""

import pytest

from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player
from tests.tools.balance.games import Referee, fixtures
from tests.tools.balance.report import interval, main
from tests.tools.balance.tricks import TRICKS
from tests.tools.positions import stock


def wins(first, second, games):
    return sum(result.won for result in map(Referee(stock()), fixtures(first, second, games, 1)))


@pytest.mark.parametrize("path", stock().paths)
def test_each_path_wins_games_that_fit_an_evening(path):
    side = stock().paths[path].side
    players = {side: Player(level="normal", doctrine=path), ENEMY[side]: Player(level="novice")}
    games = (
        play_out(Match.start(Conflict2026(stock()), players, n), last_period=24) for n in range(3)
    )
    assert any(getattr(game.state.board.outcome, "path", None) == path for game in games)


@pytest.mark.parametrize(
    ("first", "second", "games", "least"),
    [("one_package", "novice", 8, 3), ("easy", "novice", 4, 3), ("hard", "easy", 2, 2)],
)
def test_the_better_player_wins(first, second, games, least):
    assert wins(first, second, games) >= least


@pytest.mark.parametrize("trick", TRICKS)
def test_cheap_tricks_lose(trick):
    assert wins(trick, "normal", 2) <= 1


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_the_report_names_what_it_misses(capsys):
    short_war = ["--scenario", "eight-weeks", "--only", "engine", "--scale", "0.001", "--jobs", "1"]
    assert main(short_war) == 1
    assert "Median weeks" in capsys.readouterr().out.partition("Missed:")[2]
