"""The advisor: what the search would do in the player's seat, and why, in one line."""

from attrs import frozen

from conflict_tui.conflict2026.ai.levels import EXPERT
from conflict_tui.conflict2026.ai.search.habits import Level
from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.rules.state import View

USUAL = Level(rounds=1, samples=2, width=2)


@frozen
class Advice:
    decision: Decision
    reason: str


def advise(view: View, level: Level = USUAL) -> Advice:
    """The same view always gets the same advice."""
    from conflict_tui.conflict2026.ai.analysis import Analysis

    decision = Analysis(view, level=level).choice()
    return Advice(decision, explain(view, decision))


def expert_advice(view: View) -> Advice:
    return advise(view, EXPERT)


def explain(view: View, decision: Decision) -> str:
    """What speaks for a legal decision, whoever chose it, in one line."""
    from conflict_tui.conflict2026.ai.analysis import Analysis

    return f"It leaves you a {Analysis(view, level=USUAL).value_of(decision):.0%} chance."
