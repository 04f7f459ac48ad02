"""The AI's reckoning of a last week, against the rules' own dice."""

import pytest
from attrs import evolve

from conflict_tui.conflict2026.ai.finishing_odds import in_turn, victory
from conflict_tui.conflict2026.ai.race import race_on
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.week import resolve_plans
from conflict_tui.core.dice import Dice
from tests.tools.positions import Position


@pytest.mark.parametrize("initiative", ["israel", "iran"])
def test_the_chance_of_winning_matches_what_the_rules_roll(initiative):
    position = Position({"iran.indexes.nuclear": 12, "initiative": initiative}).at(Phase.PLAN)
    race = race_on(position.scenario, position.board)
    own, theirs = race.model.options["israel"], race.model.options["iran"]
    plans = {
        "israel": [own["public_address"][0], own["nuclear_removal"][0]],
        "iran": [theirs["public_address"][0], theirs["nuclear_material_dispersal"][0]],
    }
    orders = {side: tuple(option.order for option in plan) for side, plan in plans.items()}
    left = [
        resolve_plans(position.scenario, evolve(position.state, dice=Dice(seed)), orders)[0]
        .board.nations["iran"]
        .indexes["nuclear"]
        for seed in range(600)
    ]
    reckoned = victory(race, race.model.paths[:1], in_turn(plans, initiative))
    assert reckoned == pytest.approx(left.count(0) / len(left), abs=0.05)
