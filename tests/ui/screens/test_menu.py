"""The screens outside a game."""

import re
from pathlib import Path

import pytest

import conflict_tui
from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.text.reference import topics
from conflict_tui.storage.files.locations import scenario_root
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.settings import Settings
from conflict_tui.ui import flows
from conflict_tui.ui.look.palettes import LIGHT
from conflict_tui.ui.screens.menu import Menu
from conflict_tui.ui.screens.reference import Reference
from conflict_tui.ui.widgets.chooser import Chooser
from conflict_tui.ui.widgets.panorama import RASTER
from tests.tools.headless import SIZES, running
from tests.tools.pictures.panorama import raster

PLAYING = "Start Game"


def latest(folder):
    profile = Profile(folder)
    return profile.load(profile.latest()).transcript


def overlay(folder, *lines):
    folder.mkdir()
    head = ("format = 2", 'base = "conflict-2026"')
    (folder / "scenario.toml").write_text("\n".join((*head, *lines)))
    return folder


async def play_a_little(folder):
    order = NewGameOptions("iran", "random", seed=1)
    async with running(folder, lambda app: flows.new_game(app, order)) as game:
        await game.press("n")
        await game.until(lambda: (entries := Profile(folder).saves()) and entries[0].header)
        await game.press("n")


@pytest.mark.parametrize("size", SIZES, ids=lambda size: "{}x{}".format(*size))
@pytest.mark.parametrize(
    "clicks",
    [(), ("Help",), ("New game",), ("Settings",), ("Rules", "The week")],
    ids=lambda clicks: clicks[0] if clicks else "Menu",
)
async def test_snapshot(tmp_path, snapshot, monkeypatch, size, clicks):
    monkeypatch.setattr("conflict_tui.ui.terminal.app.TerminalApp.depth", "truecolor")
    async with running(tmp_path, size=size) as game:
        for words in clicks:
            await game.click(words)
        assert game.text == snapshot


def test_the_title_picture_is_made_from_the_maps_data():
    assert RASTER.read_text() == raster()


@pytest.mark.parametrize(
    "entry", ["New game", "Resume", "Saved games", "Board game", "Rules", "Service Record"]
)
async def test_escape_leads_back_to_the_same_entry(tmp_path, entry):
    async with running(tmp_path) as game:
        await game.click(entry)
        assert not isinstance(game.app.screen, Menu)
        await game.press("escape")
        assert f"▸ {entry}" in game.text


async def test_a_game_starts_as_it_was_set_up(tmp_path):
    async with running(tmp_path, name="Dana") as game:
        assert "Welcome, Dana." in game.text
        await game.click("New game")
        await game.click("IRAN")
        await game.press("j", "j", "h", "j", "l", "j", "l")
        scenario = (await game.sees(r"Scenario +◂ (.+) ▸"))[1]
        await game.click("Begin")
        await game.sees(PLAYING)
    saved = latest(tmp_path)
    assert saved.players["iran"].name == "Dana"
    assert saved.players["israel"].level == "easy"
    assert saved.setup.paths[saved.players["israel"].doctrine].side == "israel"
    assert saved.setup.name == scenario != load_scenario().name


async def test_hot_seat_drops_the_opponent_that_was_chosen(tmp_path):
    async with running(tmp_path, flows.new_game) as game:
        await game.press("j", "j", "l", "j", "l", "k", "k", "l", "n")
        await game.sees(PLAYING)
    assert latest(tmp_path).humans == ("israel", "iran")


async def test_the_random_level_drops_the_doctrine_that_was_chosen(tmp_path):
    async with running(tmp_path, flows.new_game) as game:
        await game.press("j", "j", "j", "l", "k", "h", "h", "h", "n")
        await game.sees(PLAYING)
    assert latest(tmp_path).players["iran"].doctrine == ""


async def test_a_scenario_folder_is_played_or_its_fault_is_named(tmp_path):
    good = overlay(tmp_path / "my war", 'name = "[bold]Mine"')
    bad = overlay(tmp_path / "bad", "rules.action_point = 3")
    async with running(tmp_path / "saves", flows.new_game) as game:
        await game.click("Open a scenario folder")
        await game.press(*str(bad), "enter")
        await game.sees("action_point")
        await game.press("escape", "enter", *f'"{good}"', "enter")
        await game.sees(r"◂ \[bold\]Mine ▸")
        await game.press("n")
        await game.sees(PLAYING)
    assert latest(tmp_path / "saves").setup.name == "[bold]Mine"


async def test_a_hosted_player_is_offered_no_folder(tmp_path):
    async with running(tmp_path, flows.new_game, hosted=True) as game:
        assert "Scenario" in game.text
        assert "folder" not in game.text
        assert str(scenario_root()) not in game.text


async def test_resume_says_what_it_leads_to_and_goes_there(tmp_path):
    await play_a_little(tmp_path)
    async with running(tmp_path) as game:
        await game.press("j")
        assert "week 1" in game.text.lower()
        await game.press("enter")
        assert "Initiative bid" in game.text
    assert len(Profile(tmp_path).saves()) == 1


async def test_a_damaged_save_is_left_alone_and_the_previous_copy_offered(tmp_path):
    await play_a_little(tmp_path)
    path = Profile(tmp_path).latest()
    path.write_bytes(stump := path.read_bytes()[:900])
    async with running(tmp_path, flows.resume) as game:
        assert "cut short" in game.text
        await game.click("Go on from the previous copy")
        await game.sees(f"Week 1|{PLAYING}")
    assert path.read_bytes() == stump


async def test_settings_take_effect_at_once_and_are_kept(tmp_path):
    async with running(tmp_path, flows.settings, animation=True) as game:
        await game.press("l", "j", "l", "l", "j", "l", "l", "j", "h", "j", "l")
        look = game.app.look
        assert (look.colours, look.animation, look.typing) == (LIGHT, 0, 0)
        assert game.app.screen.styles.background.hex.lower() == LIGHT.background
        assert game.text.isascii()
        assert not game.app.mouse
        await game.press("r")
        await game.sees("CONFLICT +Service Record")
    assert Profile(tmp_path).settings() == Settings("light", "off", "instant", "ascii", False)
    async with running(tmp_path) as game:
        assert game.app.screen.styles.background.hex.lower() == LIGHT.background


async def test_settings_that_cannot_be_saved_still_hold(tmp_path):
    (tmp_path / "file").touch()
    async with running(tmp_path / "file" / "saves", flows.settings) as game:
        await game.press("l")
        await game.sees("could not be saved")
        assert game.app.look.colours is LIGHT


async def test_the_reference_is_searched_by_title_and_by_text(tmp_path):
    async with running(tmp_path, flows.rules) as game:
        await game.press("/", *"air strike")
        assert "─ Air Strike ─" in game.text
        await game.press("escape", "/", *"third double")
        assert "─ Classic Conflict ─" in game.text


async def test_the_reference_lists_every_topic_and_scrolls_a_long_one(tmp_path):
    async with running(tmp_path, flows.rules) as game:
        listed = {choice.value for choice in game.app.screen.query_one(Chooser).choices}
        assert listed >= set(topics(load_scenario()))
        await game.press("end")
        assert "Stalemate." not in game.text
        await game.press("enter", "pagedown", "pagedown", "pagedown")
        assert "Stalemate." in game.text


async def test_in_a_game_the_reference_has_that_games_figures(tmp_path):
    folder = overlay(tmp_path / "mine", 'actions.air_strike.name = "Sortie"')
    order = NewGameOptions("israel", "random", scenario=folder)
    async with running(tmp_path / "saves", lambda app: flows.new_game(app, order)) as game:
        await game.press("n", "?", "r")
        await game.reaches(Reference)
        await game.press("/", *"sortie")
        assert "─ Sortie ─" in game.text
        await game.press("escape", "escape", "escape")
        assert "Week 1" in game.text


def test_the_screens_call_a_way_to_win_a_path():
    sources = Path(conflict_tui.__file__).parent.rglob("*.py")
    assert not [f.name for f in sources if re.search(r"\broads?\b", f.read_text(encoding="utf-8"))]
