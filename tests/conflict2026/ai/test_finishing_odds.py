"""The AI's reckoning of a last week, against the rules' own dice."""

import pytest
from attrs import evolve

from conflict_tui.conflict2026.ai.finishing_odds import victory
from conflict_tui.conflict2026.ai.path_estimates import estimate_paths
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.resolution import running_order
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.week import resolve_plans
from conflict_tui.core.dice import Dice
from tests.tools.positions import Position, stock


@pytest.mark.parametrize("initiative", ["israel", "iran"])
@pytest.mark.parametrize(
    "opening", [Order("public_address"), Order("missile_salvo", "ramon_air_base")]
)
def test_the_chance_of_winning_matches_what_the_rules_roll(initiative, opening):
    """The salvo can foil the package, for which Israel has no Munitions to spare."""
    munitions = stock().actions["nuclear_removal"].cost["munitions"]
    position = Position(
        {"iran.indexes.nuclear": 18, "initiative": initiative, "israel.stock.munitions": munitions},
        {"sites.ramon_air_base.profile": "exposed", "actions.missile_salvo.on_success": ()},
    )
    position.prepare("israel", "nuclear_removal").at(Phase.PLAN)
    estimates = estimate_paths(position.scenario, position.board)
    own, theirs = estimates.model.options["israel"], estimates.model.options["iran"]
    plans = {
        "israel": [own["public_address"][0], own["nuclear_removal"][0]],
        "iran": [
            estimates.model.option_for("iran", opening),
            theirs["nuclear_material_dispersal"][0],
        ],
    }
    orders = {side: tuple(option.order for option in plan) for side, plan in plans.items()}
    left = [
        resolve_plans(position.scenario, evolve(position.state, dice=Dice(seed)), orders)[0]
        .board.nations["iran"]
        .indexes["nuclear"]
        for seed in range(600)
    ]
    reckoned = victory(
        estimates,
        estimates.model.paths[:1],
        list(running_order(position.scenario, plans, initiative)),
    )
    assert reckoned == pytest.approx(left.count(0) / len(left), abs=0.05)
