import re
from pathlib import Path

import pytest

from conflict_tui.conflict2026.rules.decisions import Resign
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.records.game_record import read_records
from conflict_tui.storage.records.service_record import service_records
from conflict_tui.ui import flows
from conflict_tui.ui.plain.record import record_sentences
from conflict_tui.ui.record_page import record_page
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


def test_plain_mode_tells_all_that_the_page_shows():
    records = service_records(*read_records(Path(__file__).parents[2] / "storage/format-2/record"))
    told = "\n".join(record_sentences(records))
    page = "\n".join(record_page(each, 60).plain for each in records.values())
    for shown, said in (
        (r"Merit .* 1,443", "Merit: 1443"),
        (r"Government Overthrow[ ·]+a ", "Government Overthrow: easy with the advisor"),
        (r"Air Strike +14 100% +91% +37", "Air Strike: uses 14, hit 100%, odds 91%, damage 37"),
        (r"Pieces captured +10", "Pieces captured: 10"),
    ):
        assert re.search(shown, page) and said in told
