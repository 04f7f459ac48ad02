"""Works out a step's Outlook, on a thread: in a large scenario that can take a while."""

from attrs import evolve

from conflict_tui.conflict2026.play.context import Outlook, StepContext, Threat
from conflict_tui.conflict2026.play.war_plan import is_pressing
from conflict_tui.conflict2026.rules.preemption import foils_among, launches, takings
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.rules.threats import could_win
from conflict_tui.match import jobs


async def with_outlook(context: StepContext) -> StepContext:
    if not context.before_the_plans:
        return context
    return evolve(context, outlook=await jobs.on_thread(_outlook, context))


def _outlook(context: StepContext) -> Outlook:
    scenario, board, harmless = context.scenario, context.board, context.local.harmless
    staffed, winnable = context.page.step is Step.PLAN, {}
    for side in (ENEMY[context.you],) if context.you else SIDES:
        if harmless.get(side) == board.week:
            continue
        if paths := could_win(scenario, board, side, staffed=staffed):
            winnable[side] = paths
        else:
            harmless[side] = board.week
    prepared = {side: launches(scenario, board, side, staffed=staffed) for side in SIDES}
    packages = scenario.lookups.packages
    answers = {
        side: [t for t in takings(scenario, board, side) if t.order.action not in packages[side]]
        for side in SIDES
        if prepared[ENEMY[side]]
    }
    threats = [
        Threat(
            launch,
            foils_among(scenario, launch, answers[ENEMY[side]]),
            is_pressing(context, side, launch.order),
        )
        for side in SIDES
        for launch in prepared[side]
    ]
    return Outlook(winnable, tuple(threats), answers)
