"""Which games count towards a career, and how they are marked."""

import shutil
from pathlib import Path

import pytest

from conflict_tui.conflict2026.career.offers import career_of
from conflict_tui.conflict2026.career.progress import Career
from conflict_tui.conflict2026.new_game_options import NewGameOptions, start
from conflict_tui.conflict2026.replay.screen import ReplayScreen
from conflict_tui.conflict2026.review.choosing import game_to_review
from conflict_tui.conflict2026.rules.decisions import Resign
from conflict_tui.conflict2026.scenarios.loading import list_scenarios
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.records import index
from conflict_tui.ui import flows
from tests.tools.career import game, recorded
from tests.tools.headless import running
from tests.tools.storage.games import after, edited, overlay, saved, young_war

WAR = "conflict-2026"


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path / "saves")


def test_a_victory_in_a_scenario_of_ones_own_is_recorded_and_earns_nothing(profile, tmp_path):
    mine = overlay(tmp_path / "mine", 'name = "Conflict 2026"\nsides.iran.indexes.economy = 5')
    begun = start(NewGameOptions("israel", "hard", scenario=mine)).transcript()
    save = profile.load(saved(profile, begun).path)
    saved(profile, after(save.transcript, "iran", Resign()), resumed=save)
    assert profile.service_records()[WAR].summary.results.won == 1
    assert (career_of(profile).merit, career_of(profile).handicap_unlocked("hard")) == (0, 0)


def test_every_shipped_scenario_counts():
    for listing in list_scenarios():
        options = NewGameOptions("israel", scenario=listing.path)
        assert not start(options).transcript().own_scenario


def test_an_older_record_is_known_by_its_title(profile):
    stored = Path(__file__).parents[2] / "storage/format-2/record"
    for path in shutil.copytree(stored, profile.folder / "record").iterdir():
        edited(path, {"title": "My war"})
    assert (len(profile.counted_games(WAR)), career_of(profile).merit) == (2, 0)


def test_reviewing_any_copy_of_an_unfinished_game_is_advice(profile):
    playing = profile.load(saved(profile, young_war()).path)
    game_to_review(profile, profile.save_as(young_war(), "A copy"))
    saved(profile, after(playing.transcript, "israel", Resign()), resumed=playing)
    assert [record.advised for record in profile.counted_games(WAR)] == [True]


def test_reviewing_a_finished_game_is_not(profile):
    path = saved(profile, after(young_war(), "israel", Resign())).path
    game_to_review(profile, path)
    assert profile.load(path).transcript.advised == ()


@pytest.mark.parametrize("review", [False, True])
async def test_of_the_replays_pages_only_the_review_is_advice(profile, review):
    path = saved(profile, young_war()).path
    async with running(
        profile.folder, lambda a: a.show(ReplayScreen(young_war(), debrief=review))
    ) as screens:
        await screens.press("right")
    assert profile.load(path).transcript.advised == ("israel",) * review


def test_the_index_follows_the_records_and_reads_each_once(profile, monkeypatch):
    games = [game(hits=2, deaths=1, peak=90), game("ceasefire", "hard"), game("defeat")]
    recorded(profile.folder, *games[:2])
    assert career_of(profile).merit == Career(games[:2]).merit
    read, reading = [], index.read_record
    monkeypatch.setattr(index, "read_record", lambda path: read.append(path.stem) or reading(path))
    recorded(profile.folder, games[2])
    assert (career_of(profile).merit, read) == (Career(games).merit, [games[2].id])
    (profile.folder / "record" / f"{games[1].id}.toml").unlink()
    file = profile.folder / index.INDEX_FILE
    file.write_text(file.read_text().replace("normal", "expert"))
    assert career_of(profile).merit == Career(games[::2]).merit


async def test_a_game_that_has_a_result_goes_on_as_practice_and_says_so_at_once(profile):
    named = profile.save_as(young_war(), "Before the end")
    saved(profile, after(young_war(), "israel", Resign()))
    async with running(profile.folder, lambda app: flows.resume(app, named)) as screens:
        await screens.sees("This game is practice")
    assert profile.load(named).transcript.practice
