"""This game's pages of the rules reference."""

from conflict_tui.conflict2026.deal import with_veterans
from conflict_tui.conflict2026.rules.state import View
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.text.reference import topics
from conflict_tui.core.document import Topic


def topics_for(view: View | None) -> tuple[Topic, ...]:
    """For the scenario in play, or else for the stock one."""
    return topics(with_veterans(load_scenario()) if view is None else view.scenario)
