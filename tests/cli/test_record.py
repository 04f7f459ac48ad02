import json
import re

from conflict_tui.cli import main
from conflict_tui.conflict2026.rules.decisions import Resign
from conflict_tui.storage.profile import Profile
from tests.tools.storage.endings import ended
from tests.tools.storage.games import after, seated, young_war


def record(folder, *flags):
    assert main(["record", "--saves", str(folder), *flags]) == 0


def test_an_empty_record_is_all_zeros_and_writes_nothing(tmp_path, capsys):
    record(tmp_path / "none", "--json")
    data = json.loads(capsys.readouterr().out)
    assert (data["games"], data["results"]["victories"], data["classic"]["games"]) == (0, 0, 0)
    record(tmp_path / "none")
    assert "No finished games" in capsys.readouterr().out
    assert list(tmp_path.iterdir()) == []


def test_the_text_and_the_json_show_the_same_game(tmp_path, capsys):
    Profile(tmp_path).record(after(young_war(), "israel", Resign()))
    record(tmp_path, "--json")
    data = json.loads(capsys.readouterr().out)
    assert data["by_side"]["israel"]["resigned"] == data["games"] == 1
    assert data["initiative"]["weeks"] == 2
    record(tmp_path, "--ascii")
    text = capsys.readouterr().out
    assert text.isascii()
    assert re.search(r"Defeats\D+1 ", text) and "Lost by resigning" in text
    assert "Weeks won, of 2" in text


def test_a_hot_seat_game_is_summarised_apart_from_the_players_own_results(tmp_path, capsys):
    game = ended("a", "iran", "israel", "iran", events=young_war().events)
    Profile(tmp_path).record(game)
    record(tmp_path, "--json")
    data = json.loads(capsys.readouterr().out)
    assert (data["results"]["games"], data["by_path"], data["actions"]) == (0, {}, {})
    assert data["hot_seat"]["by_path"] == {"civilian_unrest": {"victories": 1, "defeats": 0}}
    assert data["hot_seat"]["actions"] and data["hot_seat"]["escalation"]["peak"]
    record(tmp_path)
    text = capsys.readouterr().out
    for title in ("victory paths", "actions", "initiative", "mean escalation"):
        assert f"Hot-seat: {title}" in text


def test_resigning_a_shared_match_is_a_defeat_for_one_and_a_victory_for_the_other(tmp_path, capsys):
    match = after(seated(young_war(), "israel", "iran"), "iran", Resign())
    for side, row in (("israel", r"Against a person +1 +1 +0"), ("iran", r"a person +1 +0 +1")):
        Profile(tmp_path / side).record(match, side)
        record(tmp_path / side)
        assert re.search(row, capsys.readouterr().out)
        record(tmp_path / side, "--json")
        results = json.loads(capsys.readouterr().out)["results"]
        assert (results["victories"], results["defeats"]) == (0, 0)
