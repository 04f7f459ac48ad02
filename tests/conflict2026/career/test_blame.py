"""Whose civilian deaths the score charges for."""

import pytest
from attrs import evolve

from conflict_tui.conflict2026.career.score import score_of
from conflict_tui.conflict2026.rules.events import CrisisRolled
from conflict_tui.conflict2026.rules.state import Outcome
from conflict_tui.conflict2026.saving.records import with_details
from conflict_tui.storage.profile import Profile
from tests.tools.career import game, recorded
from tests.tools.map_scenes import SCENARIO, opening_board, strike


@pytest.mark.parametrize(
    ("actor", "action", "hit", "charged"),
    [
        ("iran", "drone_swarm", True, 1),
        ("iran", "drone_swarm", False, 0),
        ("iran", "cyber_attack", True, 0),
        ("hezbollah", "drone_swarm", True, 0),
        (None, None, True, 0),
    ],
)
def test_only_deaths_from_the_players_own_bombardment_are_charged(
    tmp_path, actor, action, hit, charged
):
    attack = strike(actor or "iran", action or "drone_swarm", "haifa", hit)
    crisis = CrisisRolled(1, 50, "civilian_casualties", "iran", "severe", actor, action)
    board = evolve(opening_board(), outcome=Outcome(None, None))
    record = with_details(SCENARIO, board, [attack, crisis], game("ceasefire", side="iran"))
    recorded(tmp_path, record)
    (kept,) = Profile(tmp_path).counted_games(record.game)
    assert score_of(record).casualty_crises == score_of(kept).casualty_crises == charged
