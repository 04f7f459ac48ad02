"""The `expert` level."""

from functools import lru_cache

from attrs import frozen

from conflict_tui.conflict2026.ai.expert.analysis import Analysis
from conflict_tui.conflict2026.ai.expert.doctrines import WEEKS_OF_DOCTRINE, sound_doctrines
from conflict_tui.conflict2026.ai.expert.model import Model, model_for
from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import View
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.core.dice import Roller
from conflict_tui.core.game import AnyAgent


def doctrine_choices(scenario: Scenario, side: str) -> list[str]:
    """The paths that are about as good as the side's best. None in an unfamiliar scenario."""
    return _sound_paths(model_for(scenario), side)


@lru_cache(maxsize=8)
def _sound_paths(model: Model, side: str) -> list[str]:
    if not model.is_familiar:
        return []
    paths = list(model.prepared.scenario.paths)
    return [paths[n] for n in sound_doctrines(model.prepared, model.judge, SIDES.index(side))]


@frozen
class ExpertAgent:
    substitute: AnyAgent
    """Plays a scenario that is too far from any network's training."""
    doctrine: str = ""

    def decide(self, view: View, dice: Roller) -> Decision:
        if not model_for(view.scenario).is_familiar:
            decision: Decision = self.substitute.decide(view, dice)
            return decision
        path = self.doctrine if view.board.week <= WEEKS_OF_DOCTRINE else ""
        return Analysis(view, dice, path=path).choice()
