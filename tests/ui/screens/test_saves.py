import pytest

from conflict_tui.conflict2026.rules.decisions import Bid, Resign
from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from conflict_tui.ui.screens.saves import SavesScreen
from tests.tools.headless import SIZES, running
from tests.tools.storage.failing_disk import failing
from tests.tools.storage.games import after, classic, read_to_the_end, saved, seated, young_war


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path)


def browsing(profile, chosen=None, **options):
    async def flow(app):
        save = await app.show(SavesScreen(profile))
        if chosen is not None:
            chosen.append(save)

    return running(profile.folder, flow, **options)


@pytest.mark.parametrize("size", SIZES)
async def test_each_save_shows_its_sides_week_standing_and_date(profile, size):
    saved(profile, young_war())
    saved(profile, seated(classic().transcript(), "red", "blue"))
    saved(profile, read_to_the_end(after(young_war(), "iran", Resign())))
    (profile.folder / "[bold]junk.toml").write_text("[/")
    async with browsing(profile, size=size) as game:
        await game.sees(r"Israel v random +Week 3 +Israel \d+%, Iran \d+% +(now|1m ago)")
        await game.sees(r"Saved (just now|1 minute ago)")
        await game.sees(r"Hot-seat +Round 1 +.*Red 16")
        await game.sees(r"Finished.*\n.*Victory: resignation")
        await game.sees(r"Cannot be read.*\n.*\[bold\]junk.toml")


async def test_a_lost_game_reads_as_a_defeat(profile):
    saved(profile, after(young_war(), "israel", Resign()))
    async with browsing(profile) as game:
        await game.sees("Defeat: resignation")


async def test_a_click_selects_and_enter_resumes(profile):
    older = saved(profile, young_war()).path
    saved(profile, seated(classic().transcript(), "red"))
    async with browsing(profile, chosen := []) as game:
        await game.click("Week 3")
        await game.press("enter")
    assert [save.path for save in chosen] == [older]


async def test_save_as_rename_and_delete_after_confirming(profile):
    automatic = saved(profile, young_war()).path
    async with browsing(profile) as game:
        await game.press("s", "enter")
        await game.sees("A name has from 1 to 60")
        await game.press(*"[/ war", "enter")
        await game.sees(r"Named saves.*\n.*▸ \[/ war")
        await game.press("e", *"quiet day", "enter")
        await game.sees("▸ quiet day")
        await game.press("d", "enter")
        assert len(profile.saves()) == 2
        await game.press("d", "y")
        assert "quiet day" not in game.text
    assert [entry.path for entry in profile.saves()] == [automatic]


async def test_a_damaged_save_offers_its_previous_copy(profile):
    path = saved(profile, young_war(), after(young_war(), "israel", Bid(0))).path
    path.write_bytes(path.read_bytes()[:4000])
    async with browsing(profile, chosen := []) as game:
        await game.sees("cut short")
        await game.press("r", "s", "e", "enter")
        await game.sees("Use the previous copy")
        await game.press("y")
    assert [save.transcript for save in chosen] == [young_war()]


async def test_a_finished_game_opens_as_a_replay_and_leads_back(profile):
    saved(profile, read_to_the_end(after(young_war(), "iran", Resign())))
    async with browsing(profile) as game:
        await game.press("r")
        await game.sees("REPLAY")
        await game.press("escape")
        await game.reaches(SavesScreen)


async def test_a_game_whose_ending_was_never_shown_is_resumed(profile):
    path, chosen = saved(profile, after(young_war(), "iran", Resign())).path, []
    async with browsing(profile, chosen) as game:
        await game.press("enter")
        await game.until(lambda: chosen)
    assert chosen[0].path == path


async def test_no_key_does_harm_without_a_save_or_after_one_has_vanished(profile):
    path = saved(profile, young_war()).path
    async with browsing(profile) as game:
        path.unlink()
        await game.press("enter")
        await game.sees("cannot be opened")
        await game.press("escape", "d", "y", "n", "r", "s", "e", "d", "enter")
        await game.sees("No games yet")


async def test_two_windows_on_one_game_are_announced_and_told_apart(profile):
    both = seated(young_war(), "israel", "iran")
    save = profile.load(saved(profile, both).path)
    async with running(profile.folder, flows.resume) as game:
        await game.sees("Start Game")
        saved(profile, after(both, "israel", Bid(1)), resumed=save)
        await game.press("n")
        await game.sees("Another window")
    own, other = (entry.path.stem[-4:] for entry in profile.saves())
    async with browsing(profile) as game:
        await game.sees(rf"Copy {own} .*\n.*Copy {other} ")


async def test_a_folder_that_cannot_be_read_is_named_by_resume_and_by_the_list(
    profile, monkeypatch
):
    def refuse(_):
        raise PermissionError(13, "Permission denied")

    async with running(profile.folder) as game:
        monkeypatch.setattr(type(profile.folder), "iterdir", refuse)
        await game.press("home", "down")
        await game.sees("cannot be read: permission denied")
        await game.press("down", "enter")
        await game.sees("cannot be read: permission denied")


async def test_a_game_left_unsaved_is_written_once_a_save_is_deleted_to_make_room(profile):
    old = profile.save_as(classic().transcript(), "Old")
    async with running(profile.folder) as game:
        with failing():
            game.app.launch(lambda app: flows.play_transcript(app, young_war()))
            await game.sees("Start Game")
            game.app.launch(flows.saved_games)
            await game.sees("kept and tried again")
            await game.reaches(SavesScreen)
        await game.press("d", "y")
        await game.sees("Week 3")
    assert not old.exists() and not game.app.unsaved
    assert profile.load(profile.latest()).transcript.events == young_war().events
