"""What a side actor can be expected to do for a side when it acts."""

from functools import lru_cache

from conflict_tui.conflict2026.ai.scenario_model import (
    Changes,
    Key,
    ScenarioModel,
    means,
)
from conflict_tui.conflict2026.rules.effects import adjustments, gauge_key
from conflict_tui.conflict2026.rules.scenario import Action, Scenario

AIMED = "aimed"
"""The kind of key for damage that is steered to a side's closest victory path."""
_CONTEST_CHANCE = 0.45
_MEAN_SHARE = 0.625


@lru_cache(maxsize=512)
def expected_help(model: ScenarioModel, actor: str, side: str, unlocks: tuple[str, ...]) -> Changes:
    """The mean changes from one activation of an actor that backs `side`."""
    scenario = model.scenario
    weights = {
        key: weight
        for key, weight in scenario.lookups.repertoire[actor].items()
        if weight and scenario.action_of(actor, key).needs.unlock in ("", *unlocks)
    }
    total: dict[Key, float] = {}
    for key, weight in weights.items():
        action = scenario.action_of(actor, key)
        share = weight / sum(weights.values())
        share *= _CONTEST_CHANCE if action.contest else (action.chance or 100) / 100
        force = 1.0 if key in scenario.side_actions else scenario.rules.side_damage / 100
        harm = [(gauge, n * force) for gauge, n in _damage(scenario, actor, side, action)]
        fixed = [
            a for e in action.on_success for a in adjustments(scenario, e, side) if not a.rolled
        ]
        for gauge, amount in (*harm, *means(fixed)):
            total[gauge] = total.get(gauge, 0.0) + share * amount
    return tuple(total.items())


def _damage(scenario: Scenario, actor: str, side: str, action: Action) -> list[tuple[Key, float]]:
    found: list[tuple[Key, float]] = []
    for effect in action.on_success:
        mean = effect.amount * _MEAN_SHARE
        if effect.do == "damage":
            found.append((gauge_key(scenario, side, effect.what), -mean))
        elif effect.do == "strike" and action.aim == "closest_path":
            found.append(((AIMED, side, ""), mean))
        elif effect.do == "strike":
            only = scenario.actors[actor].strikes_only
            gauges = [only] if only else list(scenario.lookups.targets_by_gauge[side])
            found += [(gauge_key(scenario, side, g), -mean / len(gauges)) for g in gauges]
    return found
