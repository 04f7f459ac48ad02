"""How a script leads its player: what the guide says, and what is left out of sight."""

from conflict_tui.conflict2026.play import brisk
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Pick
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.script import first_cue
from conflict_tui.conflict2026.rules.steps import Step

_OF_THE_WHOLE_GAME = (
    "victory",
    "map",
    "cards",
    "log",
    "back_issues",
    "pace",
    "advise",
    "recall",
    "show_all",
)


def lesson(context: StepContext, plan: PlanBuilder | None = None) -> str:
    """Nothing, unless the guide has something to say. A key stands between backticks."""
    if not (script := context.local.script) or context.page.task == "wait":
        return ""
    lines = (line for line in script.guide if line.step == context.page.step)
    line = first_cue(lines, plan or PlanBuilder(context.scenario, context.board, script.side))
    return line.text if line else ""


def shows(context: StepContext) -> bool:
    """Whether a step that is only read is shown at all."""
    step, events = context.page.step, context.page.events
    idle = context.local.spare and step is Step.SIDE_RESULTS and len(events) == 1
    return context.includes(step) and not idle


def unasked(context: StepContext) -> Decision | None:
    """The decision, if the script leaves its step out or it has only one answer."""
    script, step = context.local.script, context.page.step
    if not (script and script.steps) or step is Step.PLAN:
        return None
    if context.includes(step):
        lines = (line for line in script.guide if line.step == str(step))
        taught = any(line.week == context.board.week for line in lines)
        return None if taught else brisk.only_answer(context)
    if step is Step.DRAFT:
        return Pick(context.board.market[0])
    return Bid(0) if step is Step.BID else Assign(context.snapshot.view.nation.staffing)


def offers(context: StepContext, page: str) -> bool:
    """Whether a side page or a key, by the name of its action, has a use in this war."""
    scenario = context.scenario
    if page == "threats":
        return context.before_the_plans and bool(scenario.lookups.packages[context.sides[1]])
    if page == "deal":
        return bool(scenario.deal or scenario.veterans or context.snapshot.handicap)
    return not (context.local.spare and page in _OF_THE_WHOLE_GAME)
