"""How a script leads its player: what the guide says, and what is left out of sight."""

from collections.abc import Mapping

from conflict_tui.conflict2026.play import brisk
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.war_plan import package_of, path_of
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Pick
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.script import first_cue
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import BUDGET, ENEMY
from conflict_tui.conflict2026.text.counters import is_shown

_OF_THE_WHOLE_GAME = ("victory", "map", "cards", "log", "back_issues", "pace")


def lesson(context: StepContext, plan: PlanBuilder | None = None) -> str:
    """Nothing, unless the guide has something to say. A key stands between backticks."""
    if not (script := context.local.script) or context.page.task == "wait":
        return ""
    lines = (line for line in script.guide if line.step == context.page.step)
    line = first_cue(lines, plan or PlanBuilder(context.scenario, context.board, script.side))
    return line.text if line else ""


def includes(context: StepContext, step: Step) -> bool:
    """A script has an ending of its own."""
    script = context.local.script
    return not script or (step in script.steps if script.steps else step is not Step.GAME_OVER)


def shows(context: StepContext) -> bool:
    """Whether a step that is only read is shown at all."""
    step, events = context.page.step, context.page.events
    idle = context.local.spare and step is Step.SIDE_RESULTS and len(events) == 1
    return includes(context, step) and not idle


def unasked(context: StepContext) -> Decision | None:
    """The decision, if the script leaves its step out or it has only one answer."""
    script, step = context.local.script, context.page.step
    if not (script and script.steps) or step is Step.PLAN:
        return None
    if includes(context, step):
        lines = (line for line in script.guide if line.step == str(step))
        taught = any(line.week == context.board.week for line in lines)
        return None if taught else brisk.only_answer(context)
    if step is Step.DRAFT:
        return Pick(context.board.market[0])
    return Bid(0) if step is Step.BID else Assign(context.snapshot.view.nation.staffing)


def offers(context: StepContext, page: str) -> bool:
    """Whether a side page or a key, by the name of its action, has a use in this war."""
    if not context.local.spare:
        return True
    if page == "threats":
        return bool(context.scenario.lookups.packages[ENEMY[context.side]])
    return page not in _OF_THE_WHOLE_GAME


def in_use(
    context: StepContext, side: str, stock: Mapping[str, int]
) -> tuple[list[str], dict[str, int]]:
    """The indexes and the other figures that a side's line gives in words."""
    scenario, indexes = context.scenario, list(context.scenario.sides[side].indexes)
    path, package = path_of(context, context.side), package_of(context, context.side)
    if context.local.spare or not (path and package):
        return indexes, figures(context, side, stock)
    if side == context.side:
        return [], {key: stock[key] for key in scenario.actions[package].cost}
    return [each.what for each in scenario.paths[path].conditions if each.what in indexes], {}


def figures(context: StepContext, side: str, stock: Mapping[str, int]) -> dict[str, int]:
    """The stock that the side can spend on something, and the counters that its paths build up."""
    scenario, counters = context.scenario, context.board.nations[side].counters
    buys = [scenario.actions[key].cost for key in scenario.lookups.actions[side]]
    buys += [scenario.buildings[key].cost for key in scenario.lookups.buildings[side]]
    buys += [{BUDGET: 1}] if scenario.rules.max_bid else []
    built_up = {
        k: n for k, n in counters.items() if k in scenario.counters and is_shown(scenario, k)
    }
    return {k: n for k, n in stock.items() if any(k in cost for cost in buys)} | built_up
