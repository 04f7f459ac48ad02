"""The range of scenarios that a network was trained on, and how far another lies outside it."""

from collections.abc import Iterable, Mapping
from math import inf

from conflict_tui.conflict2026.ai.expert.kernel.rules import chance_of
from conflict_tui.conflict2026.ai.expert.tabulation import Tabulation
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.victory import shortfall

Figures = Mapping[str, float]
Experience = Mapping[str, tuple[float, float]]
"""The least and the most that each figure was in training."""

_MINOR = 7.0
"""An action or a building may be added or removed if its figures are no larger. A path may not."""
_SLACK = 3
"""Added to both figures in a ratio, so that 1 for 0 is no great change."""
FAMILIAR = 1.6
"""A network plays a scenario in which no figure is off by more than this ratio."""


def figures_of(made: Tabulation) -> Figures:
    """Those that decide what is worth doing: goals, income, and the price and effect of actions."""
    scenario, rules, start = made.scenario, made.scenario.rules, set_up(made.scenario)
    figures: dict[str, float] = {
        "orders": 3 * min(rules.action_points, rules.max_actions),
        "income": 2 * (rules.base_income + 100 // rules.economy_per_budget),
        "market": rules.market_share / 5,
        "activation": rules.activation / 10,
        "bands": len(scenario.bands) / 3,
    }
    for key, path in scenario.paths.items():
        for condition, value in zip(path.conditions, start.tracks[key].values, strict=True):
            name = f"path {key} {path.side} {condition.what}"
            figures[name] = shortfall(condition, value) * (
                1 if condition.kind == "relations" else 0.4
            )
    for key, building in scenario.buildings.items():
        figures[f"{key} output"] = 2 * sum(building.produces.values())
        figures[f"{key} price"] = sum(building.cost.values())
    flat, t = made.slot.flatten(start), made.tables
    for number in range(t.sides[-1].orders.stop):
        row, outcome = t.orders[number], made.consequences[number]
        name = f"{outcome.side} {made.orders[number][1].action}"
        sizes = [abs(e.mean) for e in outcome.success if e.kind not in ("sites", "escalation")]
        effect = max(sizes, default=0) * chance_of(t, flat, row) / 100
        figures[f"{name} effect"] = max(effect, figures.get(f"{name} effect", 0))
        figures[f"{name} price"] = sum(outcome.action.cost.values())
    return figures


def experience_of(scenarios: Iterable[Figures]) -> Experience:
    ranges: dict[str, tuple[float, float]] = {}
    for figures in scenarios:
        for name, figure in figures.items():
            least, most = ranges.get(name, (figure, figure))
            ranges[name] = min(least, figure), max(most, figure)
    return ranges


def departures(figures: Figures, experience: Experience) -> list[float]:
    """For each figure that lies outside its range, the ratio by which it does."""
    ratios = []
    for name in dict.fromkeys([*figures, *experience]):
        if name in figures and name in experience:
            least, most = experience[name]
            figure = figures[name] + _SLACK
            ratios.append(max(figure / (most + _SLACK), (least + _SLACK) / figure))
        else:
            size = figures[name] if name in figures else experience[name][0]
            ratios.append(inf if name.startswith("path ") or size > _MINOR else FAMILIAR)
    return [ratio for ratio in ratios if ratio > 1]
