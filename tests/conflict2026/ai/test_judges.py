"""Which judge plays a scenario, and the files that hold a network."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from attrs import evolve

from conflict_tui import bots
from conflict_tui.conflict2026.ai.judges import choice
from conflict_tui.conflict2026.ai.judges.choice import judged, nearest_network, shipped_network
from conflict_tui.conflict2026.ai.judges.network import read_network
from conflict_tui.conflict2026.ai.judges.roles import roles_in
from conflict_tui.conflict2026.ai.judges.training_range import figures_of, range_of
from conflict_tui.conflict2026.ai.search.judging import worth_of
from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.model.tabulation import Tabulation
from conflict_tui.conflict2026.rules.events import WeekEnded
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.tables import SIDES, Condition
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player
from conflict_tui.storage.files.locations import scenario_root
from tests.tools.positions import Position, altered, stock

UNHEARD_OF = {"actions.regime_pressure.cost": {"budget": 30}}


@pytest.fixture
def own(tmp_path, monkeypatch):
    """A new folder for the player's own networks."""
    monkeypatch.setenv("CONFLICT_SAVES", str(tmp_path))
    monkeypatch.setattr(choice, "_recent", type(choice._recent)())
    choice.own_folder().mkdir()
    return choice.own_folder()


def figures(scenario):
    return figures_of(Tabulation(scenario), roles_in(scenario))


@pytest.mark.parametrize("name", ["conflict-2026", "eight-weeks", "deep-war", "first-edition"])
def test_the_network_was_trained_on_each_shipped_scenario_and_its_deals(name):
    assert judged(deal(load_scenario(Path(name)), 7)).is_trained


def test_renaming_every_id_changes_no_decision(tmp_path):
    tables = (stock().paths, stock().buildings, stock().actions, stock().actors, stock().counters)
    ids = {key for table in (*tables, stock().sites, stock().specialists) for key in table}
    ids -= {"offer_ceasefire"}  # It is also the name of an effect.
    words = re.compile(rf"(?<![\w ])({'|'.join(ids)})\b|(?<=[{{,] )({'|'.join(ids)})(?= =)")
    for file in (scenario_root() / "conflict-2026").glob("*.toml"):
        if "news" not in file.name and "speeches" not in file.name and file.stem != "endings":
            text = words.sub(lambda found: f"x_{found[0]}", file.read_text("utf-8"))
            (tmp_path / file.name).write_text(text, "utf-8")
    renamed, players = load_scenario(tmp_path), dict.fromkeys(SIDES, Player(level="hard"))
    assert not ids & {*renamed.paths, *renamed.actions, *renamed.buildings}

    def course(scenario):
        match = play_out(Match.start(Conflict2026(scenario), players, 3), last_period=8)
        return [event.indexes for event in match.events if isinstance(event, WeekEnded)]

    assert course(renamed) == course(stock())


def test_a_path_that_the_network_never_met_is_played_for_and_defended():
    grounded = {"paths.economic_collapse.conditions": (Condition("index", "air_defense", 10),)}
    position = Position(tuning=grounded)
    found = judged(position.scenario)
    before = worth_of(found.judge, found.model.slot.flatten(position.board))
    after = position.set({"iran.indexes.air_defense": 15}).board
    assert not found.is_trained
    assert worth_of(found.judge, found.model.slot.flatten(after)) > before + 1


def test_a_path_that_a_scenario_lacks_is_judged_as_if_it_were_closed():
    paths = {key: path for key, path in stock().paths.items() if key != "political_isolation"}
    without, whole = judged(evolve(stock(), paths=paths)), judged(stock())
    board = whole.model.slot.flatten(set_up(stock()))
    board[whole.model.slot("closed", "", "political_isolation")] = 1
    start = without.model.slot.flatten(set_up(without.model.scenario))
    assert worth_of(without.judge, start) == pytest.approx(worth_of(whole.judge, board), abs=0.1)


def test_a_players_own_network_is_read_back_whole_and_plays_only_its_scenario(own):
    edited, shipped = figures(altered(stock(), UNHEARD_OF)), read_network(shipped_network())
    (own / "mine.npz").write_bytes(evolve(shipped, trained_on=range_of([edited])).as_bytes())
    mine = nearest_network(edited)
    assert mine is not shipped and nearest_network(figures(stock())) is shipped
    assert all(np.array_equal(mine.knots[name], rows) for name, rows in shipped.knots.items())


@pytest.mark.parametrize("kept", [0, -999])
def test_a_damaged_network_is_named(own, kept):
    (own / "mine.npz").write_bytes(shipped_network().read_bytes()[:kept])
    with pytest.raises(ConflictError, match=r"mine\.npz is damaged"):
        bots.play("easy", "easy")


def test_the_saves_option_says_where_a_players_networks_are(tmp_path):
    (tmp_path / "expert").mkdir()
    (tmp_path / "expert" / "mine.npz").write_bytes(b"")
    words = ["--saves", tmp_path, "play", "--plain", "--scenario", "eight-weeks", "--side", "iran"]
    command = [sys.executable, "-m", "conflict_tui", *words, "--ai", "easy"]
    done = subprocess.run(command, input="\n" * 9, capture_output=True, text=True, check=False)
    assert "mine.npz" in done.stdout + done.stderr


def test_a_network_that_holds_python_objects_is_refused(own):
    np.savez(own / "objects.npz", sizes=np.array([{}], dtype=object))
    with pytest.raises(ConflictError, match="damaged"):
        read_network(own / "objects.npz")


def test_numpy_is_not_loaded_until_a_level_thinks():
    program = (
        "import sys, conflict_tui.cli; from conflict_tui import bots; "
        "from conflict_tui.conflict2026.ai.levels import agent; "
        "agent('iran', 'expert', '', 0); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
