import json

import pytest

from conflict_tui.cli import main
from conflict_tui.storage.files.locations import scenario_root
from conflict_tui.storage.profile import Profile

THREE = str(scenario_root() / "classic" / "three-players.toml")


def simulated(capsys, *words):
    assert main(["classic", *words, "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    del summary["seconds"]
    return summary


def test_simulate_gives_wins_by_seat_and_the_same_games_for_any_jobs(capsys):
    words = ("simulate", "--players", "3", "--games", "3", "--seed", "5")
    summary = simulated(capsys, *words)
    assert (len(summary["wins"]), sum(summary["wins"]) + summary["draws"]) == (3, 3)
    assert summary["levels"] == ["normal"] * 3
    assert summary["rounds"]["median"] > 0 <= summary["stalemates"]
    assert simulated(capsys, *words, "--jobs", "2") == summary


def test_rotating_credits_the_level_wherever_it_sits(capsys):
    summary = simulated(capsys, "simulate", "--seats", "random,normal", "--rotate", "--games", "4")
    assert (summary["wins_by_level"], summary["wins"]) == ([0, 4], [2, 2])


def test_an_option_before_the_word_simulate_counts_and_partners_win_together(capsys):
    red, blue, green, gold = simulated(capsys, "--partnership", "simulate", "--games", "1")["wins"]
    assert red == green != blue == gold


@pytest.mark.parametrize(
    ("flags", "home", "reserve"), [([], 16, 0), (["--all-home"], 16, 0), (["--reserves"], 12, 4)]
)
def test_all_sixteen_pieces_start_unless_reserves_are_asked_for(tmp_path, flags, home, reserve):
    assert main(["classic", "--hot-seat", "--plain", "--saves", str(tmp_path), *flags]) == 0
    profile = Profile(tmp_path)
    red = profile.load(profile.latest()).transcript.state.scene.army("red")
    assert (red.home.total, red.reserve.total) == (home, reserve)


def test_the_report_names_each_seat(capsys):
    assert main(["classic", "simulate", "--board", THREE, "--ai", "easy", "--games", "1"]) == 0
    assert "Green (easy)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--players", "3", "--partnership"], "four players"),
        (["--players", "3", "--seats", "human,easy"], "--players is 3"),
        (["--seats", "human,easy", "--ai", "hard"], "without --ai"),
        (["--players", "2", "--board", THREE], "for 3 players"),
        (["--reserves", "--all-home"], "without --reserves"),
        (["--board", "nowhere.toml"], "nowhere.toml"),
        (["simulate", "--seats", "human,easy"], "seats only"),
    ],
)
def test_a_table_that_cannot_be_is_refused_in_a_line(capsys, words, cause):
    assert main(["classic", *words]) == 2
    assert cause in capsys.readouterr().err
