"""Files of format 1, as players have them. They are never regenerated or edited."""

import json
import shutil
from pathlib import Path
from typing import get_args, get_type_hints

import attrs
import pytest

from conflict_tui.classic.rules.state import Setup
from conflict_tui.conflict2026.record.totals import totals_of
from conflict_tui.conflict2026.rules.decisions import Bid, Plan
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.records.game_record import GameRecord, read_record
from conflict_tui.storage.saves.header import SAVE_FORMAT
from conflict_tui.storage.saves.savable import savable
from conflict_tui.storage.settings import Settings
from tests.tools.server.in_process import parent
from tests.tools.storage.fuzzing import exercise
from tests.tools.storage.games import after, saved, war

STORED = Path(__file__).with_name("format-1")
MIGRATED = {
    ("rules.Nation", "status"),
    ("rules.Rules", "running_order"),
    ("rules.Circumstance", "group"),
}


@pytest.fixture
def profile(tmp_path):
    return Profile(shutil.copytree(STORED, tmp_path / "saves"))


def stored_fields():
    """Each field of each class that is stored, with its default if it has one."""
    games = (savable("conflict-2026"), savable("classic"))
    kinds = [Scenario, Setup, GameRecord, Settings]
    kinds += [kind for game in games for kind in (game.state, game.decision, game.event)]
    found = {}
    while kinds:
        kind = kinds.pop()
        kinds += get_args(kind)
        if isinstance(kind, type) and attrs.has(kind):
            kinds += get_type_hints(kind).values()
            defaults = {field.name: _plain(field.default) for field in attrs.fields(kind)}
            package = kind.__module__.split(".")[1].replace("conflict2026", "rules")
            found[f"{package}.{kind.__name__}"] = defaults
    return dict(sorted(found.items()))


def _plain(default):
    if default is attrs.NOTHING:
        return "required"
    return type(default).__name__ if attrs.has(type(default)) else repr(default)


@pytest.mark.parametrize("release", [STORED, STORED.with_name("format-2")])
def test_no_default_has_changed_and_no_new_field_is_required(release):
    """A save leaves defaults out, so a changed one would silently change old games."""
    now = stored_fields()
    for name, then in json.loads((release / "defaults.json").read_text()).items():
        then = {field: was for field, was in then.items() if (name, field) not in MIGRATED}
        assert {field: now[name][field] for field in then} == then, name
        assert all(field in then or default != "required" for field, default in now[name].items())


def test_a_save_of_conflict_2026_opens_and_plays_on(profile, tmp_path):
    transcript = profile.load(profile.find("Before the strike")).transcript
    state = transcript.state
    assert (state.board.week, state.phase, state.awaited) == (4, "plan", ("israel",))
    assert isinstance(state.sealed["iran"], Plan)
    assert (transcript.players["israel"].name, transcript.players["iran"].level) == (
        "נועה",
        "normal",
    )
    assert len(transcript.setup.buildings) == 15
    exercise(transcript, Profile(tmp_path / "played"))


def test_a_save_of_the_board_game_opens_and_plays_on(profile, tmp_path):
    transcript = profile.load(profile.folder / "classic.toml").transcript
    assert (transcript.state.scene.round, transcript.setup.seats) == (7, ("red", "blue", "green"))
    assert transcript.humans == ("red",)
    exercise(transcript, Profile(tmp_path / "played"))


def test_the_records_of_both_games_are_counted(profile):
    record = profile.service_records()["conflict-2026"]
    assert record.unreadable == ()
    assert record.summary.by_side["iran"].victories == 1
    assert totals_of(record.counted).initiative.weeks == record.summary.recent[0].periods
    assert profile.service_records()["classic"].summary.by_side["blue"].defeats == 1


def test_the_settings_are_read(profile):
    assert profile.settings() == Settings("light", "fast", "instant", "basic", mouse=False)


@pytest.mark.parametrize("name", ["full-scenario", "overlay", "overlay-with-additions"])
def test_a_players_scenario_loads_and_plays(name, tmp_path):
    exercise(war(scenario=load_scenario(STORED / name)).transcript(), Profile(tmp_path))


async def test_a_servers_folder_opens_whole_and_its_match_plays_on(tmp_path):
    async with parent(shutil.copytree(STORED / "server", tmp_path / "server")) as server:
        bo = await server.player("bo")
        async with bo.browsed():
            assert len(bo.entries) == 3
        async with bo.seated("fcb370cd3a67163c") as seat:
            assert (seat.snapshot.view.board.week, seat.snapshot.awaited) == (2, ("iran",))
            await seat.decide(Bid(0))
            assert seat.snapshot.view.board.initiative == "israel"
        home = Profile(server.folder.home(bo.who.id))
    assert home.settings().theme == "light"
    assert read_record(next(home.folder.glob("record/*"))).mode == "online"


def test_the_tags_of_decisions_and_events_are_those_of_the_release():
    tags = {
        "conflict-2026": "bid pick assign plan side_plans resign game_start week_start bids draft "
        "staffing plans action activation side_plan_rejected crisis_roll week_end game_end",
        "classic": "play ally renounce resign start_throw turn throw move mine blast conquest "
        "die_lost reentry taken_back pact resignation game_end",
    }
    for game, released in tags.items():
        kinds = (*get_args(savable(game).decision), *get_args(savable(game).event))
        assert set(released.split()) <= {kind.type for kind in kinds}


def test_an_old_save_is_written_in_todays_format_once_play_goes_on(profile):
    save = profile.load(profile.find("Before the strike"))
    later = after(save.transcript, "israel", Plan())
    path = saved(profile, later, resumed=save).path
    assert path.read_text("utf-8").startswith(f"format = {SAVE_FORMAT.number}\n")
    assert profile.load(path).transcript == later
