"""Each place that stores something names the cause of a failure, and harms nothing."""

import sys
import threading
from pathlib import Path

import pytest
from attrs import evolve

from conflict_tui.cli import main
from conflict_tui.conflict2026.rules.decisions import Bid, Resign
from conflict_tui.conflict2026.saving.chronicles import write_chronicle
from conflict_tui.conflict2026.scenarios.new_scenario import new_scenario
from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.files import atomic
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.settings import Settings
from tests.tools.storage.failing_disk import CAUSE, STEPS, contents, failing
from tests.tools.storage.games import after, read_to_the_end, saved, young_war

DAY = "2026-03-01"


def autosave(profile):
    path = profile.latest()
    store = saved(profile, after(young_war(), "israel", Bid(0)), resumed=profile.load(path))
    if store.failure:
        raise ConflictError(store.failure)


PLACES = {
    "autosave": autosave,
    "save as": lambda profile: profile.save_as(young_war(), "Mine"),
    "rename": lambda profile: profile.rename(profile.latest(), "Mine"),
    "record": lambda profile: profile.record(after(young_war(), "israel", Resign())),
    "settings": lambda profile: profile.save_settings(Settings(theme="light")),
    "daily": lambda profile: profile.store_for(evolve(young_war(), id="daily", daily=DAY)),
    "export": lambda profile: write_chronicle(profile.folder / "story.md", young_war()),
}


@pytest.fixture
def profile(tmp_path):
    profile = Profile(tmp_path)
    saved(profile, young_war())
    profile.save_settings(Settings(mouse=False))
    (tmp_path / "story.md").write_text("An earlier story.")
    return profile


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("place", PLACES)
def test_a_failed_write_changes_nothing_and_can_be_made_again(profile, place, step):
    before = contents(profile.folder)
    with failing(step), pytest.raises(ConflictError, match=CAUSE):
        PLACES[place](profile)
    assert contents(profile.folder) == before
    PLACES[place](Profile(profile.folder))
    assert contents(profile.folder) != before


@pytest.mark.parametrize("step", ["folder", "open", "write"])
def test_a_new_scenario_is_whole_or_absent(tmp_path, step):
    with failing(step, within="scenario.toml"), pytest.raises(ConflictError, match=CAUSE):
        new_scenario(tmp_path / "mine")
    assert contents(tmp_path) == {}
    assert "scenario.toml" in new_scenario(tmp_path / "mine")


@pytest.mark.parametrize("step", ["open", "write"])
def test_a_log_that_cannot_be_written_fails_the_simulation(tmp_path, capsys, step):
    sides = ["--israel", "random", "--iran", "random"]
    with failing(step):
        assert main(["simulate", "--games", "1", *sides, "--log", str(tmp_path / "log")]) == 2
    assert CAUSE in capsys.readouterr().err.lower()


def test_a_game_left_unsaved_goes_on_from_memory_and_is_written_once_there_is_room(profile):
    path, later = profile.latest(), after(young_war(), "israel", Bid(0))
    with failing():
        saved(profile, later, resumed=profile.load(path))
        saved(profile, other := evolve(young_war(), id="other"))
        resumed = profile.load(path)
        assert resumed.transcript == later
        saved(profile, resumed.transcript, resumed=resumed)
        assert CAUSE in profile.save_what_is_left()
    assert profile.save_what_is_left() == ""
    fresh = Profile(profile.folder)
    games = {entry.header.id: fresh.load(entry.path).transcript for entry in fresh.saves()}
    assert len(fresh.saves()) == 2 and games == {later.id: later, "other": other}


def test_a_deleted_game_is_not_written_back(profile):
    path = profile.latest()
    with failing():
        saved(profile, after(young_war(), "israel", Bid(0)), resumed=profile.load(path))
        profile.delete(path)
    assert (profile.save_what_is_left(), profile.saves()) == ("", ())


def test_a_finished_game_is_offered_again_until_it_is_recorded(tmp_path):
    over = read_to_the_end(after(young_war(), "iran", Resign()))
    with failing(within=str(tmp_path / "record")):
        assert "Service Record" in saved(Profile(tmp_path), over).failure
    profile = Profile(tmp_path)
    assert not profile.has_finished("conflict-2026")
    saved(profile, over, resumed=profile.load(profile.latest()))
    assert profile.has_finished("conflict-2026") and profile.latest() is None


def test_a_daily_game_stays_scored_when_its_note_falls_behind(tmp_path):
    profile, game = Profile(tmp_path), evolve(young_war(), daily=DAY)
    store = saved(profile, game)
    with failing(within=str(tmp_path / "daily")):
        store.save(later := after(game, "israel", Bid(0)))
        store.close()
    assert "daily try" in store.failure
    assert Profile(tmp_path).load(store.path).transcript == later


@pytest.mark.parametrize(("refusals", "written"), [(3, True), (100, False)])
def test_a_file_that_windows_says_is_in_use_is_tried_for_a_moment(
    profile, monkeypatch, refusals, written
):
    replace, left, pauses = Path.replace, iter(range(refusals)), []

    def in_use(source, target):
        if target.suffix == ".toml" and next(left, None) is not None:
            error = PermissionError(13, "Access is denied")
            error.winerror = 5
            raise error
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", in_use)
    monkeypatch.setattr(atomic.time, "sleep", pauses.append)
    store = saved(profile, evolve(young_war(), id="other"))
    assert (store.path.exists(), not store.failure) == (written, written)
    assert sum(pauses) < 3 and not list(profile.folder.glob(".*"))


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file can be replaced")
def test_a_save_that_another_program_has_open_is_written_once_it_lets_go(profile):
    with profile.latest().open("rb") as held:
        with pytest.raises(ConflictError, match="could not be saved"):
            autosave(Profile(profile.folder))
        threading.Timer(0.3, held.close).start()
        autosave(profile)
    assert not list(profile.folder.glob(".*"))
