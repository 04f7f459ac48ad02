import pytest

from conflict_tui.cli import main
from conflict_tui.conflict2026.rules.decisions import Bid, Resign
from conflict_tui.storage.files.locations import scenario_root
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.settings import Settings
from tests.tools.storage.games import after, overlay, saved, stock_copy, young_war


def check(*paths):
    return main(["check", *map(str, paths)])


def test_each_kind_of_file_is_known_by_what_it_holds(tmp_path, capsys):
    profile = Profile(tmp_path)
    save = saved(profile, after(young_war(), "iran", Resign())).path.rename(tmp_path / "odd.txt")
    profile.save_settings(Settings())
    kinds = {
        save: "A save of",
        next(tmp_path.glob("record/*")): "The record of",
        tmp_path / "settings.toml": "Settings",
        scenario_root() / "deep-war": "The scenario",
        scenario_root() / "conflict-2026" / "sites.toml": "The scenario",
        next(scenario_root().glob("classic/*.toml")): "The board",
    }
    assert check(*kinds) == 0
    for line, kind in zip(capsys.readouterr().out.splitlines(), kinds.values(), strict=True):
        assert f": OK. {kind}" in line


def test_all_problems_are_listed_and_the_status_is_2(tmp_path, capsys):
    assert check(overlay(tmp_path, "".join(f"wrong{n} = 1\n" for n in range(20)))) == 2
    *problems, total = capsys.readouterr().err.splitlines()
    assert len(problems) == 20
    assert total.startswith("20 problems in")


def test_a_damaged_save_names_its_previous_copy(tmp_path, capsys):
    path = saved(Profile(tmp_path), young_war(), after(young_war(), "israel", Bid(0))).path
    path.write_bytes(path.read_bytes()[:-1])
    assert check(path) == 2
    assert f"The previous copy is sound: {path}.bak" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["absent", "absent.toml", "x" * 5000, "\x1b[2J"])
def test_a_path_that_leads_nowhere_gets_one_plain_line(tmp_path, capsys, name):
    assert check(tmp_path / name) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "cannot be read" in line
    assert line.isprintable()


def test_a_folder_of_boards_is_checked_file_by_file(tmp_path, capsys):
    assert check(scenario_root() / "classic") == 0
    assert capsys.readouterr().out.count(": OK. The board") == 3
    board = (scenario_root() / "classic" / "two-players.toml").read_text("utf-8")
    (tmp_path / "a.toml").write_text("format = ")
    (tmp_path / "b.toml").write_text("# A long preface.\n" * 200 + board, "utf-8")
    assert check(tmp_path) == 2
    printed = capsys.readouterr()
    assert "a.toml" in printed.err and "b.toml: OK. The board" in printed.out


def test_a_scenario_that_has_lost_its_first_file_is_told_so(tmp_path, capsys):
    folder = stock_copy(tmp_path / "mine")
    (folder / "scenario.toml").unlink()
    assert check(folder) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "it has no scenario.toml" in line
