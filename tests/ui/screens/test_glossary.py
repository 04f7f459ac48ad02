import pytest

from conflict_tui.conflict2026.rules.decisions import Resign
from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from tests.tools.headless import running
from tests.tools.storage.games import after, saved, young_war


@pytest.mark.parametrize(
    ("flow", "shown", "meaning"),
    [
        (None, "Challenges", "Challenges +The daily game"),
        (flows.saved_games, "Week 3", "Week +One turn for every side"),
        (flows.settings, "Glyph set", "Glyph set, Full +If signs show as empty boxes"),
        (flows.service_record, "Merit", "Aide, .*Rank +Your title"),
    ],
)
async def test_a_screen_outside_a_game_explains_its_words(tmp_path, flow, shown, meaning):
    saved(Profile(tmp_path), young_war())
    Profile(tmp_path).record(after(young_war(), "iran", Resign()))
    async with running(tmp_path, flow, size=(80, 90)) as game:
        await game.sees(shown)
        await game.press("i")
        await game.sees(meaning)


async def test_a_click_on_the_record_explains_its_own_terms_and_the_games(tmp_path):
    Profile(tmp_path).record(after(young_war(), "iran", Resign()))
    async with running(tmp_path, flows.service_record) as game:
        for term, meaning in (("Merit", "Your best scores"), ("Economic Collapse", "wins with")):
            await game.click(term)
            await game.sees(meaning)
            await game.press("escape")
