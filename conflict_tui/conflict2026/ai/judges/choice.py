"""A scenario's fast model, together with the judge that suits it best."""

from collections import deque
from pathlib import Path

from attrs import frozen

from conflict_tui.conflict2026.ai.judges.estimate import estimate
from conflict_tui.conflict2026.ai.judges.features import features_of
from conflict_tui.conflict2026.ai.judges.gauges import Gauges
from conflict_tui.conflict2026.ai.judges.network import Network, read_network
from conflict_tui.conflict2026.ai.judges.roles import roles_in
from conflict_tui.conflict2026.ai.judges.training_range import (
    MAX_DISTANCE,
    figures_of,
    out_of_range,
)
from conflict_tui.conflict2026.ai.search.judging import Judge
from conflict_tui.conflict2026.model.tabulation import Tabulation
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.storage.files.locations import saves_folder, scenario_root


def shipped_network() -> Path:
    return scenario_root() / "expert" / "conflict-2026.npz"


def own_folder() -> Path:
    """For the networks that a player has trained."""
    return saves_folder() / "expert"


def nearest_network(model: Tabulation) -> tuple[Network, bool]:
    """The one whose training came closest to the scenario, and whether that is close enough."""
    figures = figures_of(model, roles_in(model.scenario))

    def distance(network: Network) -> tuple[bool, float]:
        ratios = out_of_range(figures, network.trained_on)
        return max(ratios, default=1) > MAX_DISTANCE, sum(min(ratio, 5) - 1 for ratio in ratios)

    try:
        own = sorted(own_folder().glob("*.npz"))
    except OSError:
        own = []  # A server's workers may not read it.
    nearest = min(map(read_network, (shipped_network(), *own)), key=distance)
    return nearest, not distance(nearest)[0]


@frozen(eq=False)
class Judged:
    model: Tabulation
    judge: Judge
    is_trained: bool
    """Whether the judge is a network. The estimate ranks boards well, but its chances are rough."""


_recent: deque[Judged] = deque(maxlen=4)


def judged(scenario: Scenario) -> Judged:
    """Scenarios are compared by value, since a worker process gets a new copy with every view."""
    for each in tuple(_recent):
        if each.model.scenario is scenario or each.model.scenario == scenario:
            return each
    model = Tabulation(scenario)
    network, suits = nearest_network(model)
    judge = (
        network.judge(Gauges(features_of(model, roles_in(scenario)))) if suits else estimate(model)
    )
    _recent.appendleft(found := Judged(model, judge, suits))
    return found
