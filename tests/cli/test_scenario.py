import os

import pytest
from attrs import evolve

from conflict_tui.cli import main
from conflict_tui.conflict2026.scenarios.loading import load_scenario


@pytest.mark.parametrize("flags", [[], ["--overlay"]])
def test_a_new_scenario_is_the_stock_one_under_the_name_of_its_folder(tmp_path, flags):
    folder = tmp_path / "deep" / ("My 'war'" if os.name == "nt" else 'My \\1 "war"')
    assert main(["scenario", "new", *flags, str(folder)]) == 0
    made, stock = load_scenario(folder), load_scenario()
    assert made.name == folder.name
    assert evolve(made, name=stock.name, description=stock.description) == stock
    assert all(file.read_text("utf-8").startswith("#") for file in folder.iterdir())


def test_a_folder_that_holds_something_is_left_alone(tmp_path, capsys):
    (mine := tmp_path / "scenario.toml").write_text("mine")
    assert main(["scenario", "new", str(tmp_path)]) == 2
    assert main(["scenario", "new", str(mine)]) == 2
    assert "already exists" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_the_shipped_scenarios_are_listed_by_the_names_that_load_them(capsys):
    assert main(["scenario", "list"]) == 0
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert names == ["conflict-2026", "deep-war", "eight-weeks", "first-edition"]
