"""Finds the decisions that cost a side the most, from its own view alone.

A quick look at every decision picks suspects. The best of several noisy values is too high, so
each suspect is then valued again, on other dice and more of them.
"""

from collections.abc import Collection, Iterator

from attrs import evolve

from conflict_tui.conflict2026.ai.advisor import explain
from conflict_tui.conflict2026.ai.analysis import Analysis
from conflict_tui.conflict2026.ai.search.habits import Level
from conflict_tui.conflict2026.review.moves import Week, decision_at, decisions_in
from conflict_tui.conflict2026.review.prospects import advantages, prospects
from conflict_tui.conflict2026.review.results import Mistake
from conflict_tui.conflict2026.review.trials import even_rolls, play_out
from conflict_tui.conflict2026.rules.decisions import Assign, Decision, Plan
from conflict_tui.conflict2026.rules.planning import check_plan
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Phase, View
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.core.dice import Roller
from conflict_tui.core.errors import IllegalDecision

_QUICK = {Phase.ASSIGN: Level(rounds=1, samples=2, width=2)}
_CAREFUL = {Phase.ASSIGN: Level(rounds=3, samples=6, width=3)}
_QUICK_PLANS, _CAREFUL_PLANS = Level(rounds=3, samples=4, width=3), Level(4, 10, 3)
_ENOUGH_OF_THE_GAIN = 0.75
"""One change to the player's own plan teaches more than another plan, if it gains this share."""
_TRIALS = 40
_MOST_ADVANTAGES = 2


def suspects(scenario: Scenario, week: Week, sides: Collection[str]) -> Iterator[Mistake]:
    for move, view, played, _ in decisions_in(scenario, week):
        if view.side not in sides:
            continue
        analysis = Analysis(view, Roller(1), _QUICK.get(view.phase, _QUICK_PLANS))
        # Its candidates for a staffing cost a search each.
        best = analysis.choice() if isinstance(played, Assign) else analysis.candidates[0].decision
        if not _is_alike(best, played):
            chance = analysis.value_of(played)
            cost = analysis.value_of(best) - chance
            yield Mistake(view.board.week, move, view.side, view.phase, played, best, chance, cost)


def confirmed(scenario: Scenario, week: Week, suspect: Mistake) -> Mistake:
    """With its cost measured afresh, which may be nothing, and with the reason."""
    view, played, better = decision_at(scenario, week, suspect).view, suspect.played, suspect.better
    analysis = Analysis(view, Roller(2), _CAREFUL.get(view.phase, _CAREFUL_PLANS))
    chance, facts = analysis.value_of(played), []
    if isinstance(played, Plan) and isinstance(better, Plan):
        nearest = max(_one_change(view, played, better), key=analysis.value_of, default=better)
        enough = chance + _ENOUGH_OF_THE_GAIN * (analysis.value_of(better) - chance)
        better = nearest if analysis.value_of(nearest) >= enough else better
        facts = _plan_advantages(view, analysis, better, played)[:_MOST_ADVANTAGES]
    reason = " ".join([explain(view, better), *facts])
    cost = analysis.value_of(better) - chance
    return evolve(suspect, better=better, chance=chance, cost=cost, reason=reason)


def _is_alike(one: Decision, other: Decision) -> bool:
    if isinstance(one, Assign) and isinstance(other, Assign):
        posts = [{key: sorted(v) for key, v in each.staffing.items() if v} for each in (one, other)]
        return posts[0] == posts[1]
    return one == other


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


def _plan_advantages(view: View, analysis: Analysis, better: Plan, played: Plan) -> list[str]:
    """In the real rules, against the plans that the opponent was likely to choose among."""
    likely = [
        each.decision.orders
        for each in analysis.enemy_plans
        if isinstance(each.decision, Plan)
        for _ in range(round(100 * each.share))
    ]
    replies = [likely[int(roll * len(likely))] for roll in even_rolls("reply", 0, _TRIALS)]
    scenario, side = view.scenario, view.side
    new, old = (
        prospects(scenario, play_out(scenario, view.board, trials), ahead=True)
        for plan in (better, played)
        for trials in [[{side: plan.orders, ENEMY[side]: reply} for reply in replies]]
    )
    return advantages(scenario, side, new, old)
