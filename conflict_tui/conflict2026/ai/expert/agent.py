"""The `expert` level."""

from attrs import frozen

from conflict_tui.conflict2026.ai.expert.analysis import Analysis
from conflict_tui.conflict2026.ai.expert.model import model_for
from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.rules.state import View
from conflict_tui.core.dice import Roller
from conflict_tui.core.game import AnyAgent

_WEEKS_OF_DOCTRINE = 8


@frozen
class ExpertAgent:
    substitute: AnyAgent
    """Plays a scenario that is too far from any network's training."""
    doctrine: str = ""
    """A path to keep to in the first weeks. Without one, it goes where its chances are best."""

    def decide(self, view: View, dice: Roller) -> Decision:
        if not model_for(view.scenario).is_familiar:
            decision: Decision = self.substitute.decide(view, dice)
            return decision
        path = self.doctrine if view.board.week <= _WEEKS_OF_DOCTRINE else ""
        return Analysis(view, dice, path=path).choice()
