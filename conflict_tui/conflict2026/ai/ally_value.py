"""What a side actor can be expected to do for a side when it acts."""

from functools import lru_cache

from conflict_tui.conflict2026.ai.scenario_model import Changes, Key, means
from conflict_tui.conflict2026.rules.consequences import consequences_of
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.tables import ENEMY, Action

AIMED = "aimed"
"""The kind of key for damage that is steered to a side's closest victory path."""


@lru_cache(maxsize=64)
def expected_help(scenario: Scenario, actor: str, side: str, unlocks: tuple[str, ...]) -> Changes:
    """The mean changes from one activation of an actor that backs `side`, at the opening odds."""
    weights = {
        key: weight
        for key, weight in scenario.lookups.repertoire[actor].items()
        if weight and scenario.action_of(actor, key).needs.unlock in ("", *unlocks)
    }
    board, total = set_up(scenario), dict[Key, float]()
    for action_id, weight in weights.items():
        action = scenario.action_of(actor, action_id)
        targets = _targets(scenario, actor, side, action)
        for target in targets:
            chance = odds(scenario, board, actor, Order(action_id, target)).chance or 100
            share = weight / sum(weights.values()) / len(targets) * chance / 100
            for each in consequences_of(scenario, actor, side, action_id, target).success:
                for key, amount in means([each]):
                    if each.is_damage and action.aim == "closest_path":
                        key, amount = (AIMED, side, ""), -amount
                    total[key] = total.get(key, 0.0) + share * amount
    return tuple(total.items())


def _targets(scenario: Scenario, actor: str, side: str, action: Action) -> list[str | None]:
    """For a strike, one site for each thing that it can damage."""
    if action.target != "site":
        return [{"enemy": ENEMY[side], "friend": side}.get(action.target)]
    only, by_gauge = scenario.actors[actor].strikes_only, scenario.lookups.targets_by_gauge[side]
    return [sites[0] for gauge, sites in by_gauge.items() if only in ("", gauge)]
