"""A scenario's fast model, together with the network that suits it best."""

from collections import deque
from pathlib import Path

from attrs import frozen

from conflict_tui.conflict2026.ai.judges.features import features_of
from conflict_tui.conflict2026.ai.judges.gauges import Gauges
from conflict_tui.conflict2026.ai.judges.network import Network, read_network
from conflict_tui.conflict2026.ai.judges.roles import roles_in
from conflict_tui.conflict2026.ai.judges.training_range import (
    MAX_DISTANCE,
    Figures,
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


def nearest_network(figures: Figures) -> Network:
    """The one whose training came closest to a scenario."""

    def distance(network: Network) -> float:
        return sum(min(ratio, 5) - 1 for ratio in out_of_range(figures, network.trained_on))

    try:
        own = sorted(own_folder().glob("*.npz"))
    except OSError:
        own = []  # A server's workers may not read it.
    return min(map(read_network, (shipped_network(), *own)), key=distance)


@frozen(eq=False)
class Judged:
    model: Tabulation
    judge: Judge
    is_trained: bool
    """Whether a network was trained on much the same tables. If not, its chances are rough."""


_recent: deque[Judged] = deque(maxlen=32)
"""A server's worker thinks for many dealt games in turn. Each takes some 7 MB here."""


def judged(scenario: Scenario) -> Judged:
    """Scenarios are compared by value, since a worker process gets a new copy with every view."""
    for each in tuple(_recent):
        if each.model.scenario is scenario or each.model.scenario == scenario:
            _recent.remove(each)
            _recent.appendleft(each)
            return each
    model, role = Tabulation(scenario), roles_in(scenario)
    network = nearest_network(figures := figures_of(model, role))
    judge = network.judge(Gauges(features_of(model, role)))
    in_range = max(out_of_range(figures, network.trained_on), default=1) <= MAX_DISTANCE
    _recent.appendleft(found := Judged(model, judge, in_range))
    return found
