from itertools import pairwise

import pytest

from conflict_tui.cli import main
from conflict_tui.conflict2026 import HANDICAPS
from conflict_tui.conflict2026.career.handicaps import handicapped, handicaps
from conflict_tui.conflict2026.new_game_options import NewGameOptions, start
from conflict_tui.conflict2026.rules.decisions import Resign
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.checks import scenario_problems
from conflict_tui.conflict2026.scenarios.loading import list_scenarios, load_scenario
from conflict_tui.storage.profile import Profile
from tests.tools.career import game, recorded
from tests.tools.positions import stock
from tests.tools.storage.games import after, saved


@pytest.mark.parametrize("side", SIDES)
def test_each_handicap_changes_something_more(side):
    assert len(handicaps()) == HANDICAPS
    ladder = [handicapped(stock(), side, number) for number in range(HANDICAPS + 1)]
    assert ladder[0] is stock()
    assert all(lower != higher for lower, higher in pairwise(ladder))


def test_the_last_handicap_leaves_every_shipped_scenario_sound():
    for listing in list_scenarios():
        for side in SIDES:
            scenario = handicapped(load_scenario(listing.path), side, HANDICAPS)
            assert not list(scenario_problems(scenario))


def test_a_handicap_falls_on_the_player_and_lasts_into_the_record(tmp_path):
    profile = Profile(tmp_path)
    transcript = start(NewGameOptions("iran", "easy", seed=1, handicap=3)).transcript()
    loaded = profile.load(saved(profile, transcript).path).transcript
    assert loaded.setup == handicapped(stock(), "iran", 3) != handicapped(stock(), "israel", 3)
    profile.record(after(loaded, "israel", Resign()))
    assert profile.service_records()["conflict-2026"].finished[0].handicap == 3


def test_a_locked_handicap_is_refused(tmp_path, capsys):
    recorded(tmp_path, game(level="easy"))
    words = ["play", "--plain", "--side", "iran", "--saves", str(tmp_path), "--ai", "easy"]
    assert main([*words, "--handicap", "2"]) == 2
    assert "locked against easy: your highest is 1" in capsys.readouterr().err
