import pytest

from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from tests.tools.career import game as finished_game
from tests.tools.career import recorded
from tests.tools.headless import SIZES, running


async def test_the_menu_names_the_next_challenge_and_leads_to_a_handicap(tmp_path):
    recorded(tmp_path, finished_game(level="easy"))
    async with running(tmp_path) as game:
        await game.sees("Next challenge: beat the normal AI")
        await game.click("Challenges")
        await game.sees("Desk Officer, 350 merit")
        await game.press("end")
        await game.sees(r"1\. \w+")
        await game.press("n")
        await game.sees("New game, with handicap 1")
        await game.press("n")
        await game.sees("(?i)cabinet")
        await game.press("n")
        await game.sees("Start Game")
        await game.press("d")
        await game.sees("Your handicaps")
        await game.sees("Hardened targets")
    header = Profile(tmp_path).saves()[0].header
    assert (header.handicap, header.players["iran"].level) == (1, "easy")


@pytest.mark.parametrize("size", SIZES)
async def test_a_daily_game_ends_with_speeches_a_score_and_a_line_to_share(tmp_path, size):
    async with running(tmp_path, flows.challenges, size=size) as game:
        await game.sees("one scored try")
        await game.press("n")
        await game.sees("│ +Start Game +│")  # the button, which the note on the day must not cover
        await game.app.screen.run_action(f"resign({game.app.clients[0].snapshot.seat!r})")
        await game.press("y")
        await game.sees("A resignation after a restrained war: 0 points")
        await game.press("n", "n")
        await game.sees("I see no road to our aims")
        await game.sees("Conflict daily [-0-9]+: 0 points")
        await game.press("end")
        await game.sees(r"Supreme Leader of Iran speaks ─+.*\n \w")
        await game.press("escape")
        await game.sees("New game")
        assert game.app.farewell.startswith("Conflict daily")
