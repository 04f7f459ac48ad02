import re

import pytest
import tomli_w
from attrs import evolve

from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.board import Board
from conflict_tui.classic.rules.state import Deployment, Force, Kind
from conflict_tui.classic.rules.validation import events_problems, scene_problems
from conflict_tui.classic.saving.boards import inspect_board, stock_board
from conflict_tui.cli import main
from conflict_tui.storage.files.locations import scenario_root
from conflict_tui.storage.files.problems import BadFile
from tests.tools.classic.positions import ROWS, Table, at


def written(folder, rows=ROWS, **keys):
    path = folder / "board.toml"
    path.write_text(tomli_w.dumps({"format": 1, "name": "Mine", "rows": rows, **keys}))
    return path


def redrawn(old, new):
    return [row.replace(old, new) for row in ROWS]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_number_of_players_has_a_board(players):
    assert stock_board(players).players == players


def test_two_players_take_opposite_corners():
    rows = stock_board(2).rows
    assert (rows[0][0], rows[-1][-1]) == ("1", "2")


def test_a_board_of_the_players_own_loads(tmp_path):
    assert inspect_board(written(tmp_path)).board == Board("Mine", ROWS)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "1 to 20 rows"),
        ([""], "numbered from 1"),
        (ROWS * 2, "1 to 20 rows"),
        ([row + "~" * 15 for row in ROWS], "at most 26 columns"),
        ([*ROWS, "~"], "row 13 has 1 squares"),
        (redrawn("=", "x"), "row 5, column 6: 'x'"),
        (redrawn("2", "H"), "without a gap"),
        (redrawn("11", "1."), "home 1 needs at least 4"),
        ([*ROWS, "1" + "~" * 11], "home 1 is in more than one piece"),
        (redrawn("*", "~"), "needs 2 mines"),
        (redrawn("*~*~~=", "~~~~~="), "nearest for both"),
        (redrawn("=", "~"), "homes 1 and 3 are not joined by land"),
        (redrawn("=", "."), "homes 1 and 2 are not joined by water"),
        (redrawn("11........", "1111111111"), "homes 1 and 2 touch"),
        ("11", "rows"),
    ],
)
def test_a_bad_board_is_refused_with_its_file_and_cause(tmp_path, rows, cause):
    with pytest.raises(BadFile) as refusal:
        inspect_board(written(tmp_path, rows))
    assert all("board.toml" in str(problem) for problem in refusal.value.problems)
    assert any(re.search(cause, str(p)) for p in refusal.value.problems)


def test_conflict_check_checks_boards(tmp_path, capsys):
    assert main(["check", str(scenario_root() / "classic" / "three-players.toml")]) == 0
    assert main(["check", str(written(tmp_path, nmae="x"))]) == 2
    assert "nmae" in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"field": Deployment(land=(at("a3"),))}, "stands where it may not"),
        ({"field": Deployment(land=(at("f9"),))}, "one square"),
        ({"home": Force(land=3)}, "on the books"),
        ({"home": Force(ship=-1), "reserve": Force(ship=1)}, "negative"),
        ({"out": True}, "must be out"),
        ({"seat": "gold"}, "armies must be"),
    ],
)
def test_an_edited_army_is_noticed(changes, cause):
    table = Table((1, 2), "Lc1", "Lf9")
    table.set(armies=(evolve(table["red"], **changes), table["blue"]))
    assert cause in " ".join(scene_problems(table.setup, table.scene))


@pytest.mark.parametrize("changes", [{"turn": "gold"}, {"throw": (7, 1)}, {"doubles": 2}])
def test_an_edited_turn_is_noticed(changes):
    table = Table((1, 2), "Lc1", "Lf9").set(**changes)
    assert scene_problems(table.setup, table.scene)


@pytest.mark.parametrize(
    "event",
    [
        ev.TakenBack("red"),
        ev.Moved("red", Kind.LAND, ()),
        ev.Moved("red", Kind.LAND, (2, 26)),
        ev.Moved("red", Kind.LAND, (2, 3), captured=Kind.LAND),
        ev.Moved("red", Kind.LAND, (4, 3)),
    ],
)
def test_an_edited_event_is_noticed(event):
    table = Table((1, 2), "Lc1", "Lf9")
    assert events_problems(table.setup, table.scene, [event])
