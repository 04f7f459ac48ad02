"""A scenario's tables, together with the network that suits them best."""

from collections import deque
from pathlib import Path

from attrs import frozen

from conflict_tui.conflict2026.ai.expert.experience import FAMILIAR, departures, figures_of
from conflict_tui.conflict2026.ai.expert.gauges import Prepared
from conflict_tui.conflict2026.ai.expert.kernel.search import Effort
from conflict_tui.conflict2026.ai.expert.network import NetworkJudge
from conflict_tui.conflict2026.ai.expert.tabulation import Tabulation
from conflict_tui.conflict2026.ai.expert.weight_files import STOCK_DEALT, shipped_file, weight_files
from conflict_tui.conflict2026.ai.expert.weights import read_experience, read_network
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.storage.files.locations import STOCK_SCENARIO

EFFORT = Effort(rounds=4, samples=10, width=6)
"""The search of a real game."""


@frozen(eq=False)
class Model:
    prepared: Prepared
    judge: NetworkJudge
    is_familiar: bool
    """Whether the scenario is close enough to the network's training for it to play well."""


def nearest_weights(made: Tabulation) -> tuple[Path, bool]:
    """The file whose training came closest to the scenario, and whether that is close enough."""
    figures = figures_of(made)

    def distance(file: Path) -> tuple[bool, float]:
        ratios = departures(figures, read_experience(file))
        return max(ratios, default=1) > FAMILIAR, sum(min(ratio, 5) - 1 for ratio in ratios)

    nearest = min(weight_files(), key=distance)
    if made.scenario.deal and nearest == shipped_file(STOCK_SCENARIO):
        nearest = shipped_file(STOCK_DEALT)
    return nearest, not distance(nearest)[0]


_recent: deque[Model] = deque(maxlen=6)


def model_for(scenario: Scenario) -> Model:
    """Scenarios are compared by value, since a worker process gets a new copy with every view."""
    for model in tuple(_recent):
        if model.prepared.scenario is scenario or model.prepared.scenario == scenario:
            return model
    prepared = Prepared(scenario)
    file, is_familiar = nearest_weights(prepared)
    model = Model(prepared, NetworkJudge(read_network(file), prepared), is_familiar)
    _recent.appendleft(model)
    return model
