import io
import shutil
from contextlib import suppress
from pathlib import Path

from conflict_tui.conflict2026.plain.start import play_daily
from conflict_tui.match.match import resume
from conflict_tui.storage.profile import Profile
from conflict_tui.ui.plain.lines import Leave, Lines
from conflict_tui.ui.plain.menu import main_menu
from conflict_tui.ui.plain.session import PlainSession
from tests.tools.career import game, recorded


async def said(folder, flow, *answers):
    out, typed = io.StringIO(), iter(f"{answer}\n".encode() for answer in answers)
    with suppress(Leave):
        await flow(
            PlainSession(Lines(lambda: next(typed, b""), out, False, False), Profile(folder))
        )
    return out.getvalue()


async def test_the_menu_names_the_next_challenge_and_starts_a_handicap(tmp_path):
    recorded(tmp_path, game(level="easy"))
    text = await said(tmp_path, main_menu, "challenges", "handicap 1", "", "", 1)
    assert "Next challenge: beat the normal AI." in text
    assert Profile(tmp_path).saves()[0].header.handicap == 1


async def test_the_daily_game_goes_on_where_it_was_left_and_ends_with_its_line(tmp_path):
    assert "one scored try" in await said(tmp_path, play_daily, "", "", 1)
    text = await said(tmp_path, play_daily, "resign", "yes")
    assert "is under way" in text and text.count(" speaks:") == 2
    assert "0 points as" in text and "ractice" not in text
    assert "Practice games add nothing" in await said(tmp_path, play_daily, "resign", "yes")


async def test_a_game_of_the_first_release_has_closing_speeches_and_a_score(tmp_path):
    sample = Path(__file__).parents[2] / "storage/format-1/conflict-2026.toml"
    transcript = Profile(tmp_path).load(Path(shutil.copy(sample, tmp_path))).transcript
    match = resume(transcript)
    text = await said(tmp_path, lambda session: session.play_match(match), "resign", "yes")
    assert "I see no road to our aims" in text and "Resignation: 0." in text


async def test_asking_the_advisor_is_remembered_and_said(tmp_path):
    await said(tmp_path, play_daily, "", "", "a")
    text = await said(tmp_path, play_daily, "resign", "yes")
    assert "The advisor was used in this game." in text and ", advisor)" in text
    assert "daily, advisor" in await said(tmp_path, main_menu, "service record")
