"""Files as the second release wrote them. They are never regenerated or edited."""

import shutil
import tomllib
from pathlib import Path

import pytest

from conflict_tui.classic.rules.game import Classic
from conflict_tui.classic.saving.boards import inspect_board
from conflict_tui.cli import main
from conflict_tui.conflict2026.career.daily import Daily
from conflict_tui.conflict2026.career.solved import SolvedList
from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.rules.decisions import Order, Plan
from conflict_tui.conflict2026.scenarios.cards import deck_for
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.records.service_record import as_data
from conflict_tui.storage.settings import Settings
from tests.tools.storage.fuzzing import exercise
from tests.tools.storage.games import after, saved, start, war

STORED = Path(__file__).with_name("format-2")
WARS = ("stock", "dealt", "handicapped", "tutorial", "daily")


@pytest.fixture
def profile(tmp_path):
    return Profile(shutil.copytree(STORED, tmp_path / "saves"))


def opened(profile, name):
    return profile.load(profile.folder / f"{name}.toml").transcript


def as_written(name):
    return tomllib.loads((STORED / f"{name}.toml").read_text("utf-8"))


@pytest.mark.parametrize("name", [*WARS, "classic"])
def test_a_save_keeps_its_history_and_plays_on(profile, tmp_path, name):
    transcript, written = opened(profile, name), as_written(name)
    for chapter, then in zip(transcript.chapters, written["chapters"].values(), strict=True):
        assert [(move.seat, move.decision.type) for move in chapter.moves] == [
            (move["seat"], move["type"]) for move in then["moves"]
        ]
        assert [event.type for event in chapter.events] == [e["type"] for e in then["events"]]
    assert (transcript.id, transcript.cursors) == (written["id"], written["cursors"])
    assert transcript.state.dice.seed == written["state"]["dice"]["seed"]
    exercise(transcript, Profile(tmp_path / "played"))


@pytest.mark.parametrize("name", WARS)
def test_a_war_keeps_its_position_and_its_own_tables(profile, name):
    transcript, written = opened(profile, name), as_written(name)
    board, then = transcript.state.board, written["state"]["board"]
    assert (board.week, board.escalation) == (then["week"], then["escalation"])
    for side, nation in board.nations.items():
        for table in ("indexes", "stock", "buildings", "specialists", "relations", "influence"):
            assert getattr(nation, table) == then["nations"][side][table]
    for table in ("actions", "buildings", "sites", "paths", "actors"):
        assert list(getattr(transcript.setup, table)) == list(written["setup"][table])


def test_a_dealt_game_keeps_its_request_blockade_offer_and_damage(profile):
    transcript = opened(profile, "dealt")
    board = transcript.state.board
    assert (board.request.request, board.request.side) == ("brussels_cyber", "iran")
    assert [nation.blockade for nation in board.nations.values()] == [0, 1]
    assert [nation.offers_ceasefire for nation in board.nations.values()] == [False, True]
    assert (board.condition("northern_air_defense_battery"), board.condition("haifa")) == (80, 100)
    assert len(transcript.setup.deal.circumstances) == 3
    assert isinstance(transcript.state.sealed["israel"], Plan)


def test_each_kind_of_game_is_still_of_its_kind(profile):
    stock, tutorial = opened(profile, "stock"), opened(profile, "tutorial")
    assert (stock.players["israel"].name, stock.advised) == ("נועה", ("israel",))
    assert stock.drafts == {"israel": Plan((Order("offer_ceasefire"),))}
    assert tutorial.tutorial and tutorial.practice
    assert opened(profile, "handicapped").handicap == 3


def test_a_daily_try_is_still_the_scored_one_as_play_goes_on(profile):
    assert Daily.of(profile, "2026-12-29").status == "1080 points"
    save = profile.load(Daily.of(profile, "2026-12-30").save)
    assert not save.transcript.practice
    later = after(save.transcript, save.transcript.humans[0], Plan())
    assert profile.load(saved(profile, later, resumed=save).path).transcript == later


def test_the_career_is_as_it_was(profile):
    data = as_data(profile.service_records())
    assert data["unreadable"] == ()
    assert [game["score"] for game in data["recent"]] == [1080, 363]
    assert (data["career"]["merit"], data["career"]["handicaps"]["easy"]) == (1443, 2)
    assert data["classic"]["results"]["victories"] == 1


def test_the_settings_and_the_solved_puzzles_are_read(profile):
    written = as_written("settings")
    assert profile.settings() == Settings(**{k: v for k, v in written.items() if k != "format"})
    assert (profile.settings().theme, profile.settings().brisk) == ("colour-blind", True)
    assert SolvedList(profile).ids() == {"04daf4bccc", "96dbebdc82"}


@pytest.mark.parametrize("name", ["full-scenario", "overlay"])
def test_a_players_scenario_plays_dealt_or_not(name, tmp_path):
    scenario = load_scenario(STORED / name)
    for setup in (scenario, deal(scenario, seed=1)):
        exercise(war(scenario=setup).transcript(), Profile(tmp_path))


def test_an_overlay_keeps_what_it_changes():
    scenario = load_scenario(STORED / "overlay")
    assert (scenario.rules.escalation, scenario.actions["missile_salvo"].on_launch) == (35, ())
    assert "hard_winter" in deck_for(scenario).circumstances


def test_a_players_board_plays(tmp_path):
    game = Classic(inspect_board(STORED / "boards" / "narrows.toml"))
    exercise(start(game).transcript(), Profile(tmp_path))


@pytest.mark.parametrize("name", ["record", "daily", "puzzles", "settings.toml", "dealt.toml"])
def test_check_finds_nothing_wrong(name):
    assert main(["check", str(STORED / name)]) == 0
