"""Scenarios edited at random, from which a network learns to cope with other people's."""

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.scenarios.changes import changed
from conflict_tui.core.dice import Roller


def edited(scenario: Scenario, seed: int) -> Scenario:
    """With other prices, blows, goals, income and output, as far as each figure's range allows."""
    dice = Roller(seed)
    orders, stock = dice.choice((0, 0, 1, -1, -2)), dice.choice((0, 0, 3))
    nearer, harder, richer = (dice.choice((0, 0, 1)) for _ in range(3))
    add = {"rules.base_income": dice.choice((-1, 0, 0, 1, 3))}
    add |= {"rules.max_actions": orders, "rules.action_points": orders}
    for side, packages in scenario.lookups.packages.items():
        for key in packages:
            for resource in scenario.resources:
                if dice.chance(30 if resource in scenario.actions[key].cost else 8):
                    add[f"actions.{key}.cost.{resource}"] = dice.choice((-2, -1, 1, 2))
            if scenario.actions[key].on_success[0].do == "damage":
                add[f"actions.{key}.on_success.1.fixed"] = dice.below(14) - 5
        add |= {f"sides.{side}.stock.{resource}": stock for resource in scenario.resources}
    for key, action in scenario.actions.items():
        if action.strikes:
            add[f"actions.{key}.on_success.strike.amount"] = harder * dice.below(8)
    for key, building in scenario.buildings.items():
        if dice.chance(20 + 60 * richer):
            add |= {f"buildings.{key}.produces.{made}": 1 for made in building.produces}
    for key, path in scenario.paths.items():
        if path.conditions[0].way < 0:
            add[f"paths.{key}.conditions.1.goal"] = dice.choice((0, 0, 10, 20)) + 25 * nearer
    return changed(scenario, add)
