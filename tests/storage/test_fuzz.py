"""A valid result or a plain message, never a traceback. FUZZ_SEEDS=N runs N times as many."""

import os

import pytest
import tomli_w

from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import agents_for
from conflict_tui.storage.files.locations import STOCK_SCENARIO, scenario_root
from conflict_tui.storage.files.overlays import Layer
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.records.game_record import read_record
from conflict_tui.ui.record_page import record_page
from tests.tools.storage.fuzzing import exercise, survivor
from tests.tools.storage.games import after, classic, saved, seated, war

BATCHES = range(int(os.environ.get("FUZZ_SEEDS", "1")))


def survivors(original, path, load, batch, size):
    """Both outcomes must occur, or the edits are too mild or too wild to prove anything."""
    found = 0
    for seed in range(batch * size, (batch + 1) * size):
        print("seed", seed)
        if (loaded := survivor(original, path, load, seed)) is not None:
            found += 1
            yield loaded
    assert 0 < found < size


@pytest.mark.parametrize("batch", BATCHES)
def test_a_damaged_scenario_is_refused_or_plays(tmp_path, batch):
    whole = tomli_w.dumps(Layer(scenario_root() / STOCK_SCENARIO).document).encode()
    for scenario in survivors(whole, tmp_path / "scenario.toml", load_scenario, batch, 24):
        exercise(war(batch, scenario).transcript(), Profile(tmp_path / "saves"))


@pytest.mark.parametrize("batch", BATCHES)
@pytest.mark.parametrize(("begin", "size"), [(war, 32), (classic, 80)])
def test_a_damaged_save_is_refused_or_plays_on(tmp_path, begin, size, batch):
    profile, match = Profile(tmp_path), play_out(begin(batch), last_period=1)
    agents = agents_for(match, {})
    for _ in range(batch % 9 + 1):
        for seat in match.awaited[:1]:
            match.decide(seat, agents[seat].decide(match.view(seat), match.dice_for(seat)))
    path = saved(profile, match.transcript()).path
    for save in survivors(path.read_bytes(), path, profile.load, batch, size):
        assert profile.saves()[0].header is not None
        exercise(save.transcript, Profile(tmp_path / "played"))


@pytest.mark.parametrize("batch", BATCHES)
@pytest.mark.parametrize("begin", [war, classic])
def test_a_damaged_record_is_refused_or_shows(tmp_path, begin, batch):
    profile, match = Profile(tmp_path), play_out(begin(), last_period=2)
    seat = match.game.seats[0]
    profile.record(seated(after(match.transcript(), seat, match.game.resignation()), seat))
    (path,) = tmp_path.glob("record/*")
    for _ in survivors(path.read_bytes(), path, read_record, batch, 60):
        pages = [record_page(each, 76).plain for each in profile.service_records().values()]
        assert "1 game finished" in "".join(pages)
