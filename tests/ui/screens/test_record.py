import pytest

from conflict_tui.conflict2026.rules.decisions import Resign
from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from tests.tools.headless import SIZES, running
from tests.tools.storage.games import after, edited, young_war


@pytest.mark.parametrize("size", SIZES)
async def test_the_record_shows_both_games_and_names_a_file_that_it_left_out(tmp_path, size):
    Profile(tmp_path).record(after(young_war(), "iran", Resign()))
    edited(next(tmp_path.glob("record/*")), {"names.sides.israel": "[/b]x"})
    (tmp_path / "record" / "bad.toml").write_text("[/")
    async with running(tmp_path, flows.service_record, size=size) as game:
        await game.sees("1 game finished")
        await game.sees(r"As \[/b\]x +1 +1 +0")
        await game.press("end")
        await game.sees("Left out: record/bad.toml")
        await game.press("b")
        await game.sees("No finished games of the board game")
        await game.press("left")
        await game.sees("1 game finished")
        await game.press("escape")
        await game.sees("New game")
