"""Scenarios edited at random, from which a network learns to cope with other people's."""

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.scenarios.changes import changed
from conflict_tui.core.dice import Roller


def edited(scenario: Scenario, seed: int) -> Scenario:
    """With other prices, blows, goals, income and output, as far as each figure's range allows."""
    dice = Roller(seed)
    fewer, stock = dice.choice((0, 0, -1, -2)), dice.choice((0, 0, 3))
    add = {"rules.base_income": dice.below(3) - 1, "rules.max_actions": fewer}
    for side, packages in scenario.lookups.packages.items():
        for key in packages:
            for resource in scenario.resources:
                if dice.chance(30 if resource in scenario.actions[key].cost else 8):
                    add[f"actions.{key}.cost.{resource}"] = dice.choice((-2, -1, 1, 2))
            if scenario.actions[key].on_success[0].do == "damage":
                add[f"actions.{key}.on_success.1.fixed"] = dice.below(12) - 2
        add |= {f"sides.{side}.stock.{resource}": stock for resource in scenario.resources}
    for key, building in scenario.buildings.items():
        if dice.chance(20):
            add |= {f"buildings.{key}.produces.{made}": 1 for made in building.produces}
    for key, path in scenario.paths.items():
        if path.conditions[0].way < 0:
            add[f"paths.{key}.conditions.1.goal"] = dice.choice((0, 0, 10, 25))
    return changed(scenario, add)
