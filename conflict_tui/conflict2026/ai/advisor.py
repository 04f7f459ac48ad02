"""The advisor: what the search would do in the player's seat, and why, in one sentence.

It loads NumPy when it is first asked, so a process with a screen asks it through a job.
"""

from typing import TYPE_CHECKING

from attrs import frozen

from conflict_tui.conflict2026.ai.ladder import EXPERT
from conflict_tui.conflict2026.ai.reasons import recruit_name
from conflict_tui.conflict2026.ai.search.habits import Level
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Pick, Plan
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.state import View
from conflict_tui.conflict2026.text.orders import short_title

if TYPE_CHECKING:
    from conflict_tui.conflict2026.ai.analysis import Analysis

LEVELS = {"normal": Level(rounds=1, samples=4, width=2), "expert": EXPERT}
LONG_SHOT = 30
"""An order with a smaller chance than this stays in a plan only if it clearly earns its place."""
_CLEARLY = 0.01


@frozen
class Advice:
    decision: Decision
    reason: str


def advise(
    view: View, level: str = "normal", path: str = "", draft: Decision | None = None
) -> Advice:
    """The same question always gets the same advice. With a `path`, it plays for that one.

    The reason sets it against the player's `draft`, or if that is no different the next best.
    """
    from conflict_tui.conflict2026.ai.analysis import Analysis

    analysis = Analysis(view, level=LEVELS[level], path=path)
    advised = max(analysis.candidates, key=lambda each: each.share).decision
    if isinstance(advised, Plan):
        advised = _without_long_shots(view, analysis, advised)
        own = draft if draft not in (advised, Plan()) else None
        if own and analysis.value_of(own) >= analysis.value_of(advised):
            return Advice(own, "Your plan is as good as any that I can find.")
    others = [draft, *(each.decision for each in analysis.candidates)]
    others += [Plan()] if isinstance(advised, Plan) else []
    others += [Assign({}, advised.council)] if isinstance(advised, Assign) else []
    for other in others:
        if other and other != advised and (reason := analysis.reason(advised, other)):
            rival = _rival(view, advised, other, is_draft=other is draft)
            return Advice(advised, f"Compared with {rival}, {reason}.")
    return Advice(advised, "There is nothing better to choose.")


def _without_long_shots(view: View, analysis: "Analysis", plan: Plan) -> Plan:
    for place, order in reversed(list(enumerate(plan.orders))):
        if (odds(view.scenario, view.board, view.side, order).chance or 100) < LONG_SHOT:
            shorter = Plan(plan.orders[:place] + plan.orders[place + 1 :])
            value = analysis.value_of(plan)
            if value - analysis.value_of(shorter) < min(_CLEARLY, value / 10):
                plan = shorter
    return plan


def _rival(view: View, advised: Decision, other: Decision, *, is_draft: bool) -> str:
    match advised, other:
        case _, Bid(amount):
            return f"a bid of {amount}"
        case _, Pick(recruit):
            return recruit_name(view.scenario, recruit)
        case _, Assign(staffing):
            return "your posts" if is_draft else "the next best" if staffing else "empty posts"
        case Plan(own), Plan(orders) if orders and not is_draft:
            new = [short_title(view.scenario, view.side, o) for o in orders if o not in own]
            return f"a plan with {new[0]} instead" if len(new) == 1 else "the next best plan"
    return "no orders" if other == Plan() else "your plan"
