"""Finds the decisions that cost a side the most, from its own view alone.

A quick look at every decision picks suspects. The best of several noisy values is too high, so
each suspect is then valued again, on other dice and more of them.
"""

from collections.abc import Collection, Iterator

from attrs import evolve

from conflict_tui.conflict2026.ai.analysis import Analysis
from conflict_tui.conflict2026.ai.search.habits import Level
from conflict_tui.conflict2026.review.moves import Week, decision_at, decisions_in
from conflict_tui.conflict2026.review.results import Mistake
from conflict_tui.conflict2026.rules.decisions import Assign, Plan
from conflict_tui.conflict2026.rules.planning import check_plan
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Phase, View
from conflict_tui.core.dice import Roller
from conflict_tui.core.errors import IllegalDecision
from conflict_tui.core.wording import capital

_QUICK = {Phase.ASSIGN: Level(rounds=1, samples=2, width=2)}
_CAREFUL = {Phase.ASSIGN: Level(rounds=3, samples=6, width=3)}
_QUICK_PLANS, _CAREFUL_PLANS = Level(rounds=3, samples=4, width=3), Level(4, 10, 3)
_ENOUGH_OF_THE_GAIN = 0.75
"""One change to the player's own plan teaches more than another plan, if it gains this share."""


def suspects(scenario: Scenario, week: Week, sides: Collection[str]) -> Iterator[Mistake]:
    for move, view, played, _ in decisions_in(scenario, week):
        if view.side not in sides:
            continue
        analysis = Analysis(view, Roller(1), _QUICK.get(view.phase, _QUICK_PLANS))
        # Its candidates for a staffing cost a search each.
        best = analysis.choice() if isinstance(played, Assign) else analysis.candidates[0].decision
        if best != played:
            chance = analysis.value_of(played)
            cost = analysis.value_of(best) - chance
            yield Mistake(view.board.week, move, view.side, view.phase, played, best, chance, cost)


def confirmed(scenario: Scenario, week: Week, suspect: Mistake) -> Mistake:
    """With the reason, and its cost measured afresh. One without a reason costs nothing."""
    view, played, better = decision_at(scenario, week, suspect).view, suspect.played, suspect.better
    analysis = Analysis(view, Roller(2), _CAREFUL.get(view.phase, _CAREFUL_PLANS))
    chance = analysis.value_of(played)
    if isinstance(played, Plan) and isinstance(better, Plan):
        nearest = max(_one_change(view, played, better), key=analysis.value_of, default=better)
        enough = chance + _ENOUGH_OF_THE_GAIN * (analysis.value_of(better) - chance)
        better = nearest if analysis.value_of(nearest) >= enough else better
    reason = analysis.reason(better, played)
    cost = analysis.value_of(better) - chance if reason else 0.0
    return evolve(suspect, better=better, chance=chance, cost=cost, reason=f"{capital(reason)}.")


def _one_change(view: View, played: Plan, best: Plan) -> Iterator[Plan]:
    """The legal plans with one order dropped, moved to an end, or taken from the best plan."""
    orders, changed = played.orders, []
    borrowed = [order for order in best.orders if order not in orders]
    for place, order in enumerate(orders):
        before, after = orders[:place], orders[place + 1 :]
        changed += [before + after, (order, *before, *after), (*before, *after, order)]
        for new in borrowed:
            changed += [(*before, new, *after), (new, *before, *after)]
    for new in borrowed:
        changed += [(*orders, new), (new, *orders)]
    for plan in dict.fromkeys(changed):
        try:
            check_plan(view.scenario, view.board, view.side, plan)
        except IllegalDecision:
            continue
        if plan != orders:
            yield Plan(plan)
