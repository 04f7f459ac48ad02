"""The released tables, and the overlays that players wrote against them."""

import json
from hashlib import sha256
from pathlib import Path

import pytest
from attrs import evolve

from conflict_tui.cli import main
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from tests.tools.storage.games import overlay

STORED = Path(__file__).parents[2] / "storage" / "format-1"
GAMES = json.loads((STORED / "games.json").read_text())
"""From the first release: the keys of each type of line in a log."""


def digest_of_games(scenario, log):
    options = "--seed 1 --games 5 --israel random --iran random"
    assert main(["simulate", *options.split(), "--scenario", str(scenario), "--log", str(log)]) == 0
    events = map(json.loads, log.read_text().splitlines())
    rows = [[event[key] for key in GAMES["keys"][event["type"]]] for event in events]
    return sha256(json.dumps(rows).encode()).hexdigest()


def old_overlay(folder, base, text=""):
    (folder / "scenario.toml").write_text(f'format = 1\nbase = "{base}"\n{text}')
    return folder


def test_the_released_tables_play_alike_however_they_are_reached(tmp_path):
    """The logs also keep every key that the first release wrote."""
    ways = ("first-edition", STORED / "full-scenario", old_overlay(tmp_path, "Conflict-2026"))
    assert len({digest_of_games(way, tmp_path / "log") for way in ways}) == 1


def test_an_old_overlay_with_additions_plays_games_of_its_own(tmp_path):
    ways = ("first-edition", STORED / "overlay-with-additions")
    assert len({digest_of_games(way, tmp_path / "log") for way in ways}) == 2


@pytest.mark.parametrize("base", ["Eight-Weeks", "deep-war"])
def test_an_old_overlay_lies_over_the_released_version_of_its_base(base, tmp_path):
    old, first = load_scenario(old_overlay(tmp_path, base)), load_scenario(Path("first-edition"))
    assert old.actions["nuclear_removal"].target == "enemy" and not old.traits
    assert old.sides != first.sides


def test_an_old_overlay_inherits_the_released_tables_and_todays_news(tmp_path):
    released = load_scenario(STORED / "full-scenario")
    assert load_scenario(old_overlay(tmp_path, "conflict-2026")) == evolve(
        released, name="Conflict 2026", phrases=load_scenario().phrases
    )


def test_an_old_overlay_can_still_name_every_released_phrase(tmp_path):
    released = load_scenario(STORED / "full-scenario").phrases
    keys = [f"phrases.{story}.{part}" for story, parts in released.items() for part in parts]
    text = f'remove = {json.dumps(keys)}\nphrases.paper.masthead = ["Mine"]'
    phrases = load_scenario(old_overlay(tmp_path, "conflict-2026", text)).phrases
    assert phrases["paper"]["masthead"] == ("Mine",)
    assert "headline" not in phrases["quiet"]


def test_a_new_overlay_lies_over_todays_tables(tmp_path):
    assert load_scenario(overlay(tmp_path, "")) == load_scenario()
