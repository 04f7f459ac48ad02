import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from conflict_tui.conflict2026.ai.expert import model, weight_files, weights
from conflict_tui.conflict2026.ai.expert.experience import experience_of, figures_of
from conflict_tui.conflict2026.ai.expert.model import nearest_weights
from conflict_tui.conflict2026.ai.expert.tabulation import Tabulation
from conflict_tui.conflict2026.ai.expert.weight_files import SHIPPED, own_folder, shipped_file

from conflict_tui import bots
from conflict_tui.conflict2026 import HANDICAPS
from conflict_tui.conflict2026.ai.advisor import advise
from conflict_tui.conflict2026.ai.levels import agent, expert_advice
from conflict_tui.conflict2026.career.handicaps import handicapped
from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.scenarios.loading import list_scenarios, load_scenario
from conflict_tui.core.dice import Roller
from conflict_tui.core.errors import ConflictError
from tests.tools.positions import Position, altered, stock

STOCK = shipped_file("conflict-2026")
UNHEARD_OF = {"actions.regime_pressure.cost": {"budget": 1}}


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    """No weights are remembered, and the player's own are in a new folder."""

    def forget():
        model._recent.clear()
        for remembering in (weight_files.check_weight_files, weights.read_experience):
            remembering.cache_clear()
        weights.read_network.cache_clear()

    monkeypatch.setenv("CONFLICT_SAVES", str(tmp_path))
    own_folder().mkdir()
    forget()
    yield
    forget()


def test_each_shipped_scenario_has_its_own_network_and_all_take_under_2_mb():
    assert {listing.path.name for listing in list_scenarios()} == set(SHIPPED)
    assert sum(file.stat().st_size for file in STOCK.parent.iterdir()) < 2_000_000
    for name in SHIPPED:
        assert nearest_weights(Tabulation(load_scenario(Path(name)))) == (shipped_file(name), True)


@pytest.mark.parametrize("name", SHIPPED)
def test_each_network_plays_its_scenarios_deals(name):
    scenario = load_scenario(Path(name))
    file = shipped_file("conflict-2026-dealt" if name == "conflict-2026" else name)
    for seed in range(25):
        assert nearest_weights(Tabulation(deal(scenario, seed))) == (file, True)


def test_the_stock_network_plays_the_hardest_handicap():
    for side in ("israel", "iran"):
        assert nearest_weights(Tabulation(handicapped(stock(), side, HANDICAPS))) == (STOCK, True)


def test_far_from_its_training_it_plays_as_hard_does():
    position = Position(tuning=UNHEARD_OF).at(Phase.PLAN)
    view = position.game.view(position.state, "israel")
    expert, hard = (agent("israel", level, "", 5) for level in ("expert", "hard"))
    assert expert.decide(view, Roller(1)) == hard.decide(view, Roller(1))


def test_a_players_own_network_is_read_back_whole_and_plays_only_its_scenario(fresh):
    edited, network = Tabulation(altered(stock(), UNHEARD_OF)), weights.read_network(STOCK)
    file = own_folder() / "mine.npz"
    file.write_bytes(weights.weights_as_bytes(network, experience_of([figures_of(edited)])))
    assert nearest_weights(edited) == (file, True)
    assert nearest_weights(Tabulation(stock())) == (STOCK, True)
    again = weights.read_network(file)
    assert all(np.array_equal(again.knots[name], rows) for name, rows in network.knots.items())


def flipped(data):
    return data[:50_000] + bytes([data[50_000] ^ 1]) + data[50_001:]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-999], flipped])
def test_damaged_weights_are_named_before_the_game_begins(fresh, damage):
    (own_folder() / "mine.npz").write_bytes(damage(STOCK.read_bytes()))
    with pytest.raises(ConflictError, match=r"mine\.npz are damaged\. Delete it"):
        bots.Game(iran="expert")
    assert bots.Game(iran="hard").awaited


def test_missing_weights_are_named_and_the_usual_advisor_stands_in(fresh, tmp_path, monkeypatch):
    monkeypatch.setattr(weight_files, "scenario_root", lambda: tmp_path / "nowhere")
    view = bots.Game().view("iran")
    with pytest.raises(ConflictError, match=r"conflict-2026\.npz are missing\. Reinstall"):
        bots.win_chance(view)
    advice = expert_advice(view)
    assert advice.decision == advise(view).decision
    assert "missing" in advice.reason


def test_weights_that_hold_python_objects_are_refused(fresh):
    file = own_folder() / "objects.npz"
    np.savez(file, figures=np.array([{}], dtype=object), ranges=np.zeros((1, 2)))
    with pytest.raises(ConflictError, match="damaged"):
        weights.read_experience(file)


def test_numpy_is_not_loaded_until_the_expert_thinks():
    program = (
        "import sys, conflict_tui.cli; from conflict_tui import bots; "
        "from conflict_tui.conflict2026.ai.levels import agent; "
        "bots.Game(iran='hard'); agent('iran', 'expert', '', 0); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
