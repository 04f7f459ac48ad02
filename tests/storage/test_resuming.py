"""Which save Resume takes, and how saves of one game are told apart."""

import os
import time
from datetime import UTC, datetime, timedelta

import pytest
from attrs import evolve

from conflict_tui.cli import main
from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.profile import Profile
from tests.tools.storage.games import after, classic, edited, saved, seated, young_war


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path)


def dated_ahead(path, hours):
    edited(path, {"saved": (datetime.now(UTC) + timedelta(hours=hours)).isoformat()})
    os.utime(path, (time.time() + hours * 3600,) * 2)
    return path


@pytest.mark.parametrize("hours", [3, 100_000])
def test_a_save_dated_ahead_gives_way_to_whichever_is_played_next(profile, hours):
    ahead = dated_ahead(saved(profile, young_war()).path, hours)
    assert profile.latest() == ahead
    board = saved(profile, seated(classic().transcript(), "red")).path
    assert profile.latest() == board
    other = saved(profile, evolve(young_war(), id="other")).path
    assert [entry.path for entry in profile.saves()] == [other, board, ahead]
    assert profile.saves()[0].time <= datetime.now(UTC)
    saved(profile, after(young_war(), "israel", Bid(0)), resumed=profile.load(ahead))
    assert profile.latest() == ahead


def test_a_save_dated_at_the_end_of_time_damages_no_other(profile):
    edited(saved(profile, young_war()).path, {"saved": "2999-12-31T23:59:59.999999+00:00"})
    assert profile.load(saved(profile, classic().transcript()).path)


@pytest.mark.parametrize("content", ["title = 'my notes'", "not TOML", "", "format = 2\n"])
def test_a_file_that_was_never_a_save_is_passed_over(profile, content, capsys):
    path = saved(profile, young_war()).path
    (notes := profile.folder / "notes.toml").write_text(content)
    os.utime(notes, (time.time() + 60,) * 2)
    assert profile.latest() == path
    assert main(["replay", "--plain", "--saves", str(profile.folder)]) == 0
    assert "Week 2" in capsys.readouterr().out
    path.unlink()
    assert profile.latest() is None


def test_a_damaged_save_is_not_passed_over_even_under_a_name_of_the_players(profile):
    mine = saved(profile, young_war()).path.rename(profile.folder / "mine.toml")
    saved(profile, after(young_war(), "israel", Bid(0)), resumed=profile.load(mine))
    mine.write_bytes(b"")
    assert profile.latest() == mine


def test_resume_takes_the_running_game_and_a_named_save_only_for_want_of_one(profile):
    running = saved(profile, young_war()).path
    named = profile.save_as(young_war(), "Before the strike")
    assert profile.latest() == running
    assert [entry.name for entry in profile.saves()] == ["Before the strike", "Conflict 2026"]
    profile.delete(running)
    assert profile.latest() == named


def test_the_second_of_two_windows_on_one_game_is_told_which_copy_is_its_own(profile):
    path, told = saved(profile, young_war()).path, []
    stores = [Profile(profile.folder).store_for(young_war(), profile.load(path)) for _ in range(2)]
    for bid in (0, 1):
        for store in stores:
            store.tell = told.append
            store.save(after(young_war(), "israel", Bid(bid)))
            store.close()
    second, first = profile.saves()
    assert (first.path, second.path) == (path, stores[1].path) and first.name != second.name
    (news,) = told
    assert "Another window" in news and second.name.partition(" of ")[0] in news
    assert profile.latest() == second.path


def test_going_on_twice_from_a_named_save_gives_two_names(profile):
    named = profile.save_as(young_war(), "Fork")
    for bid in (0, 1):
        saved(profile, after(young_war(), "israel", Bid(bid)), resumed=profile.load(named))
    assert len({entry.name for entry in profile.saves()}) == 3


@pytest.mark.parametrize(
    "command", [["resume"], ["resume", "--plain", "name"], ["replay"], ["record"], ["daily"]]
)
def test_a_folder_that_cannot_be_read_is_not_taken_for_an_empty_one(
    profile, monkeypatch, capsys, command
):
    def refuse(_):
        raise PermissionError(13, "Permission denied")

    saved(profile, young_war())
    monkeypatch.setattr(type(profile.folder), "iterdir", refuse)
    assert main([*command, "--saves", str(profile.folder)]) == 2
    assert "cannot be read: permission denied" in capsys.readouterr().err
    with pytest.raises(ConflictError, match="cannot be read"):
        profile.saves()
    assert "permission denied" in profile.service_records()["classic"].unreadable[0]
