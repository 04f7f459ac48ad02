import json

from conflict_tui.cli import main
from conflict_tui.conflict2026.rules.decisions import Resign
from conflict_tui.storage.profile import Profile
from tests.tools.storage.games import after, young_war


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
    assert "You resigned" in text
    assert "Weeks won, of 2" in text
