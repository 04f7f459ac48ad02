import pytest

from conflict_tui.classic.rules.game import Classic
from conflict_tui.classic.rules.state import Setup
from conflict_tui.classic.saving.boards import stock_board
from conflict_tui.cli import main
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player
from conflict_tui.storage.profile import Profile
from tests.tools.finished_games import finished


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.setenv("CONFLICT_SAVES", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return Profile(tmp_path).save_as(finished(3), "my war")


def test_export_writes_what_a_dash_prints(save, tmp_path, capsys):
    assert main(["replay", "my war", "--export", "-"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("# Conflict 2026") and "\n## Week 2: " in printed
    file = tmp_path / "a folder" / "war.md"
    for _ in range(2):
        assert main(["replay", str(save), "--export", str(file)]) == 0
        assert file.read_text(encoding="utf-8") == printed


def test_plain_prints_the_latest_game_as_sentences(save, capsys):
    assert main(["replay", "--plain", "--ascii"]) == 0
    printed = capsys.readouterr().out
    assert printed.isascii() and "\nWeek 2: " in printed and "|" not in printed


def test_plain_tells_a_board_game_round_by_round(save, tmp_path, capsys):
    seats = dict.fromkeys(("red", "blue"), Player(level="random"))
    match = play_out(Match.start(Classic(Setup(stock_board(2))), seats, seed=1), last_period=2)
    Profile(tmp_path).save_as(match.transcript(), "board")
    assert main(["replay", "board", "--plain"]) == 0
    printed = capsys.readouterr().out
    assert "\nRound 2\n" in printed and "Red" in printed and "Blue" in printed


def test_an_export_never_replaces_a_save_or_a_folder(save, tmp_path, capsys):
    renamed = tmp_path / "war.bak"
    renamed.write_bytes(before := save.read_bytes())
    for target, cause in (
        (save, ".toml is for saves"),
        (renamed, "the save itself"),
        (tmp_path, "a folder"),
        (renamed / "war.md", "cannot be written"),
        ("a\0b", "not a usable file name"),
    ):
        assert main(["replay", str(renamed), "--export", str(target)]) == 2
        assert cause in capsys.readouterr().err
    assert save.read_bytes() == renamed.read_bytes() == before


def test_bad_input_gets_a_plain_message(save, tmp_path, capsys):
    Profile(tmp_path).save_as(Match.start(Classic(Setup(stock_board(2))), {}).transcript(), "board")
    for words, cause in (
        (["my wart"], 'did you mean "my war"'),
        (["my war"], "--plain"),
        (["board", "--export", "-"], "the board game"),
        (["--saves", str(tmp_path / "empty")], "no saved game"),
    ):
        assert main(["replay", *words]) == 2
        assert cause in capsys.readouterr().err


def test_a_game_that_has_hardly_begun_is_passed_over(save, tmp_path, capsys):
    seats = dict.fromkeys(("red", "blue"), Player())
    Profile(tmp_path).save_as(
        Match.start(Classic(Setup(stock_board(2))), seats).transcript(), "new"
    )
    assert main(["replay", "--plain"]) == 0
    assert "\nWeek 2: " in capsys.readouterr().out
