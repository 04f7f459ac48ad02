"""A finished game's ending can be opened again, in both games."""

import pytest

from conflict_tui.match.match import game_of
from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from tests.tools.headless import running
from tests.tools.storage.games import after, classic, read_to_the_end, saved, seated, young_war


@pytest.mark.parametrize("begin", [young_war, lambda: seated(classic().transcript(), "red")])
async def test_resume_opens_an_ending_that_was_not_left_and_saved_games_any(tmp_path, begin):
    profile, begun = Profile(tmp_path), read_to_the_end(begin())
    over = after(begun, begun.humans[0], game_of(begun).resignation())
    path, shown = saved(profile, over).path, []
    for flow, keys in ((flows.resume, ()), (flows.resume, ()), (flows.saved_games, ("enter",))):
        async with running(tmp_path, flow) as game:
            await game.press(*keys)
            await game.until(lambda: game.app.clients and "esign" in game.text)
            shown.append(type(game.app.screen))
            if len(shown) == 2:
                await game.press("escape")
                await game.until(lambda: not game.app.clients)
        assert profile.latest() == (path if len(shown) == 1 else None)
    assert len(set(shown)) == 1
