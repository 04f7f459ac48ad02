"""The range of scenarios that a network was trained on, and how far another lies outside it."""

from collections.abc import Mapping, Sequence

from conflict_tui.conflict2026.ai.judges.roles import Role
from conflict_tui.conflict2026.model.orders import chance_of
from conflict_tui.conflict2026.model.tabulation import Tabulation
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.victory import shortfall

Figures = Mapping[str, float]
TrainingRange = Mapping[str, tuple[float, float]]
"""The least and the most that each figure was in training."""

_SLACK = 3
"""Added to both figures in a ratio, so that 1 for 0 is no great change."""
MAX_DISTANCE = 1.6
"""A network's chances can be trusted where no figure is off by more than this ratio."""


def figures_of(model: Tabulation, role: Role) -> Figures:
    """Those that decide what is worth doing: goals, income, and the price and effect of actions."""
    scenario, rules, start = model.scenario, model.scenario.rules, set_up(model.scenario)
    figures: dict[str, float] = {
        "orders": 3 * min(rules.action_points, rules.max_actions),
        "income": 2 * (rules.base_income + 100 // rules.economy_per_budget),
        "market": rules.market_share / 5,
    }
    for key, path in scenario.paths.items():
        for place, condition in enumerate(path.conditions):
            gap = shortfall(condition, start.tracks[key].values[place])
            figures[f"path {role('paths', key)} {place}"] = gap * (1 if condition.way > 0 else 0.4)
    for key, building in scenario.buildings.items():
        figures[f"{role('buildings', key)} output"] = 2 * sum(building.produces.values())
        figures[f"{role('buildings', key)} price"] = sum(building.cost.values())
    board = model.slot.flatten(start)
    for row in model.tables.orders[: model.tables.sides[-1].orders.stop]:
        outcome = model.consequences[row.number]
        name = f"{outcome.side} {role('actions', model.orders[row.number][1].action)}"
        moved = [each for each in outcome.success if each.kind in ("indexes", "strengths")]
        effect = max((abs(each.mean) for each in moved), default=0) * chance_of(
            model.tables, board, row
        )
        figures[f"{name} effect"] = max(effect / 100, figures.get(f"{name} effect", 0))
        figures[f"{name} plus"] = max((abs(each.plus) for each in moved), default=0)
        figures[f"{name} price"] = sum(outcome.action.cost.values())
    return figures


def range_of(scenarios: Sequence[Figures]) -> TrainingRange:
    """A figure that a scenario lacks counts as 0."""
    names = dict.fromkeys(name for figures in scenarios for name in figures)
    columns = {name: [figures.get(name, 0) for figures in scenarios] for name in names}
    return {name: (min(column), max(column)) for name, column in columns.items()}


def out_of_range(figures: Figures, trained_on: TrainingRange) -> list[float]:
    """For each figure that lies outside its range, the ratio by which it does."""
    ratios = []
    for name in dict.fromkeys([*figures, *trained_on]):
        (least, most), figure = trained_on.get(name, (0, 0)), figures.get(name, 0) + _SLACK
        ratios.append(max(figure / (most + _SLACK), (least + _SLACK) / figure))
    return [ratio for ratio in ratios if ratio > 1]
