import io
from contextlib import suppress
from typing import get_args

import pytest

from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.conflict2026.plain.start import new_game
from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.match.match import resume
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.saves.folder import TooManySaves
from conflict_tui.storage.settings import Settings
from conflict_tui.ui.plain.lines import Leave, Lines
from conflict_tui.ui.plain.menu import main_menu
from conflict_tui.ui.plain.session import PlainSession
from conflict_tui.ui.setting_names import SETTINGS
from tests.tools.storage.failing_disk import CAUSE, failing
from tests.tools.storage.games import after, classic, saved, seated, young_war


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path, max_saves=2)


async def typing(profile, *answers, flow=main_menu):
    """Gives all that was said, and the exit status."""
    typed, said = io.BytesIO("\n".join(answers).encode()), io.StringIO()
    session = PlainSession(Lines(typed.readline, said, ascii=False, live=False), profile)
    with suppress(Leave):
        await flow(session)
    status = session.finish()
    return said.getvalue(), status


def names(profile):
    return [entry.name for entry in profile.saves()]


def start(session):
    return new_game(session, NewGameOptions("iran", "random", seed=1))


async def test_saves_are_named_renamed_and_deleted(profile):
    saved(profile, young_war())
    text, _ = await typing(profile, "saved games", "under a name", "1", "Quiet Day")
    assert "1. Quiet Day: a named save, as Israel, week 3." in text
    await typing(profile, "saved games", "rename", "2", "Q", "delete", "quiet", "no")
    assert names(profile) == ["Quiet Day", "Q"]
    text, _ = await typing(profile, "3", "rename", "2", "quiet day", "delete", "1", "yes")
    assert "already called" in text and names(profile) == ["Q"]


async def test_either_game_is_retold_and_a_damaged_save_can_be_deleted(profile):
    path = saved(profile, young_war()).path
    saved(profile, seated(classic().transcript(), "red"))
    text, _ = await typing(profile, "3", "retell", "1", "retell", "2")
    assert "Week 2" in text and "Red" in text.partition("which? 1")[2]
    path.write_bytes(b"")
    await typing(profile, "3", "delete", path.name, "yes")
    assert not path.exists()


async def test_at_the_limit_a_new_game_offers_to_delete_a_save(profile):
    for name in ("Keep", "Old"):
        profile.save_as(young_war(), name)
    for refusal in ([], ["0"], ["old", "no", "q"]):
        with pytest.raises(TooManySaves):
            await typing(profile, *refusal, flow=start)
    text, _ = await typing(profile, "old", "yes", flow=start)
    assert "The game is saved" in text and names(profile) == ["Conflict 2026", "Keep"]


async def test_settings_are_changed_and_the_glyph_set_holds_at_once(profile):
    script = [
        "settings",
        "brisk",
        "1",
        "theme",
        "light",
        "glyph",
        "ascii",
        "0",
        "rules",
        "air strike",
    ]
    text, _ = await typing(profile, *script)
    assert profile.settings() == Settings(theme="light", glyphs="ascii", brisk=True)
    assert "Air Strike" in text and text.isascii()


def test_every_setting_and_each_of_its_values_is_offered():
    kinds = {k: set(get_args(v) or (True, False)) for k, v in Settings.__annotations__.items()}
    del kinds["brisk_offered"]
    assert {name: set(options) for name, (_, options) in SETTINGS.items()} == kinds


async def test_a_setting_that_cannot_be_saved_says_why(profile):
    with failing():
        text, _ = await typing(profile, "settings", "brisk", "1")
    assert CAUSE in text and profile.settings() == Settings()


async def test_the_menu_leads_to_the_challenges(profile):
    assert "The daily game: one scored try" in (await typing(profile, "challenges"))[0]


async def test_a_game_that_another_window_has_moved_on_says_where_it_is_kept(profile):
    save = profile.load(saved(profile, young_war()).path)
    saved(Profile(profile.folder), after(young_war(), "israel", Bid(1)), resumed=save)
    text, status = await typing(
        profile, "n", flow=lambda session: session.play_match(resume(save.transcript), save)
    )
    assert f"this one is {names(profile)[0].partition(' of ')[0]}." in text and status == 0


async def test_an_earlier_game_that_is_still_unsaved_fails_the_run(profile):
    with failing():
        saved(profile, young_war())
        text, status = await typing(profile, "0")
    assert CAUSE in text and status == 1


async def test_a_line_that_is_too_long_is_refused_whole_and_the_next_one_counts(profile):
    saved(profile, young_war())
    text, _ = await typing(profile, "saved games", "rename", "1", "A" + " " * 1000 + "B", "C")
    assert "too long (limit: 1000 bytes)" in text and names(profile) == ["C"]


async def test_a_menu_explains_a_word_that_is_none_of_its_options(profile):
    assert "Merit: Your best scores" in (await typing(profile, "? merit"))[0]
