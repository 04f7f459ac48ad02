"""Markup, placeholders and escape codes in a scenario's names stay text on every screen."""

import pytest
import tomli_w

from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.storage.files.locations import STOCK_SCENARIO, scenario_root
from conflict_tui.storage.files.overlays import Layer
from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from tests.tools.headless import running
from tests.tools.storage.fuzzing import exercise, tour
from tests.tools.storage.games import seated, war

HOSTILE = "[/][bold]{x.__class__}%s\x1b[2J[/"
TEXTS = ("name", "short", "summary", "label", "adjective", "leader", "capital", "phrase", "area")


def poison(table):
    for key, value in table.items():
        if isinstance(value, dict) and key != "phrases":
            poison(value)
        elif key in (*TEXTS, "description"):
            table[key] = HOSTILE + value


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    document = Layer(scenario_root() / STOCK_SCENARIO).document
    poison(document)
    (folder / "scenario.toml").write_text(tomli_w.dumps(document), "utf-8")
    return load_scenario(folder)


def test_the_news_the_saves_and_the_record_take_any_name(scenario, tmp_path):
    exercise(war(scenario=scenario).transcript(), Profile(tmp_path), periods=6)


async def test_the_screens_show_any_name_as_it_is_written(scenario, tmp_path):
    transcript = seated(war(scenario=scenario).transcript(), "israel")
    shown = await tour(transcript, tmp_path, size=(140, 40))
    assert "\x1b" not in shown
    assert r"[/][bold]{x.__class__}%s\x1b[2J[/Israel" in shown
    async with running(tmp_path, flows.saved_games) as game:
        await game.sees(r"\[/\]\[bold\]")
        await game.press("r", *"123456", "m", "escape", "escape")
        await game.sees("Saved games")
