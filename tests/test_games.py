import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module

import grimp
import pytest

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import GAMES, describe


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_part_of_a_game_is_where_the_registry_says(game):
    module = vars(import_module(f"{game.package}.parts"))
    parts = {name: part for name, part in module.items() if not name.startswith("__")}
    assert parts == {name: getattr(game.parts, name) for name in parts} != {}


def test_an_unknown_game_is_an_error():
    with pytest.raises(ConflictError, match="no game 'chess'"):
        describe("chess")


def test_the_main_menu_loads_neither_game():
    code = "import sys, conflict_tui.ui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "conflict_tui.ui.screens.menu" in loaded
    assert not {game.package for game in GAMES.values()} & set(loaded)


def test_no_modules_import_each_other_in_a_circle():
    """grimp also finds the imports inside functions and under TYPE_CHECKING."""
    graph = grimp.build_graph("conflict_tui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    imports["conflict_tui.games"] = set()  # It names the types of all the parts.
    assert set(TopologicalSorter(imports).static_order()) == graph.modules  # or CycleError
