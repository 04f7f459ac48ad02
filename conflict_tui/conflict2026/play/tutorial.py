"""The guide's words for the first three weeks.

A lesson names a control by a field of `Controls`, since the screens and plain mode differ in
their keys. A key stands between backticks.
"""

from attrs import asdict, frozen

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.scenario import ENEMY
from conflict_tui.conflict2026.rules.steps import Step


@frozen
class Controls:
    skip: str
    status: str
    arenas: str
    all_actions: str
    recall: str
    back_issues: str
    hire: str
    staff: str
    aim: str
    reorder: str
    attacks: str


SCREENS = Controls(
    skip="`t`",
    status="`c`",
    arenas="Arenas under `c`",
    all_actions="`s`",
    recall="`r`",
    back_issues="`←` turns to earlier issues here, and `b` opens them from anywhere",
    hire="Move with the arrows to see what each would do, and hire with `n`",
    staff="`enter` fills or empties a slot",
    aim="`/` filters it and `m` picks on the map",
    reorder="`-` and `+` reorder yours, and `x` drops an action",
    attacks="`m` shows the week's attacks on the map",
)
PLAIN = Controls(
    skip="`skip`",
    status="`s`",
    arenas="`r`",
    all_actions="`all`",
    recall="`last`",
    back_issues="`p` repeats this paper at any prompt, and `p 1` the first",
    hire="Type a number to hire",
    staff="A move's number fills or empties a slot",
    aim="a target's name may follow the action's",
    reorder="`move 2 1` reorders yours, and `remove 2` drops an action",
    attacks="`e` repeats the week's events",
)

LESSONS = {
    (1, Step.SPEECH): "You lead {you}. I will guide you through three weeks of a real game, or "
    "{skip} sends me away. `n` always goes on: press it now.",
    (1, Step.NEWS): "Each week opens with the news and your income. You win by driving one of "
    "{enemy}'s figures down: `v` shows your four ways. Have a look, then press `n`.",
    (1, Step.BID): "Both sides bid Budget in secret. The winner hires first, acts first and last; "
    "both pay. Try `1`.",
    (1, Step.BID_RESULTS): "The bids are open and paid. {status} spells out both sides' indexes, "
    "from Government to Nuclear, and their stock. Next comes the market.",
    (1, Step.DRAFT): "Specialists stay for good, and a building yields nothing without one. "
    "{hire}. Unsure? `a` asks your advisor.",
    (1, Step.ASSIGN): "Anyone with just one place to go has been moved there for you. {staff}. "
    "Put everyone to work, watch next week's income rise, and press `n`.",
    (1, Step.RESULTS): "The plans took turns, one action each. Every action rolls against its "
    "chance, and a hit rolls again for severity.",
    (1, Step.SIDE_RESULTS): "Side players, or side actors, move too: whoever a plan named, others "
    "by chance. Good relations bring help. {attacks}.",
    (1, Step.CRISIS): "Risky actions and high escalation invite a crisis, which tends to fall on "
    "the side that ran more risk.",
    (1, Step.VICTORY): "Every week ends with this check. Indexes never mend by themselves, so "
    "damage adds up: pick one path and keep at it.",
    (2, Step.NEWS): "The paper reports what you did, and your staffed buildings have paid out. "
    "{status} shows both sides' stock.",
    (2, Step.BID): "The market is on show before you bid. Pay for the initiative when it holds "
    "just one of somebody you need.",
    (2, Step.DRAFT): "Hire for your path. See which buildings have a slot for each specialist, "
    "and which of the great operations need one.",
    (2, Step.ASSIGN): "Assignments carry over. A specialist at work yields every week, but only "
    "one in reserve can lead an operation that needs them.",
    (2, Step.PLAN): "Invest adds a slot to a building, for when yours are filled. {all_actions} "
    "shows all actions, with what each still lacks: the costly ones win wars, so choose one to "
    "save for.",
    (2, Step.RESULTS): "Watch what {enemy} aims at: it gives their path away. `e` opens the full "
    "log of events.",
    (2, Step.VICTORY): "Each side's nearest victory is always on show. A warning joins it in any "
    "week in which {enemy} could win.",
    (3, Step.NEWS): "{back_issues}.",
    (3, Step.BID): "Initiative also settles the game if both sides complete a path in one week.",
    (3, Step.PLAN): "Defend as well: Recovery actions mend what {enemy} is hitting. {recall} "
    "recalls last week's plan, {reorder}.",
    (3, Step.SIDE_RESULTS): "Meeting partners builds influence. Enough of it controls an arena, "
    "which rewards you every week: see {arenas}.",
    (3, Step.VICTORY): "That is the whole game, and this one is yours to finish. `?` explains any "
    "step, `a` always advises, and `q` saves and quits. Good luck.",
}
_STRIKE = (
    "Plan up to {actions} actions, in secret. Try a strike: choose a Military action, "
    "then a target. The list says what each hit damages; {aim}."
)
_COURT = (
    "Now make a friend. Choose a Political or Economic action and a partner: trade pays at once, "
    "and influence wins arenas, which reward you every week."
)
_FINISH = (
    "Each action shows its chance and its price, and the plan shows what is left. Add more if you "
    "like; `u` undoes. `n` submits the plan."
)
_ORDERS_LED = 3
"""A player who has chosen this many actions needs no more leading."""


def lesson(context: StepContext, controls: Controls, plan: PlanBuilder | None = None) -> str:
    """Nothing, unless the guide is on and has something to say. `plan` is the plan so far."""
    if not context.local.guided or context.page.task == "wait":
        return ""
    scenario, side, week = context.scenario, context.side, context.board.week
    words = _first_plan(plan) if plan and week == 1 else LESSONS.get((week, context.page.step), "")
    return words.format(
        you=scenario.name_of(side),
        enemy=scenario.name_of(ENEMY[side]),
        actions=scenario.rules.max_actions,
        **asdict(controls),
    )


def _first_plan(plan: PlanBuilder) -> str:
    """It is led an action at a time, passing over what cannot be afforded."""
    actions, own = plan.scenario.actions, plan.scenario.lookups.actions[plan.side]
    planned = {actions[order.action].target for order in plan.orders}
    possible = {actions[action].target for action in own if not plan.missing(action)}
    for target, words in (("site", _STRIKE), ("actor", _COURT)):
        if target in possible - planned and len(plan.orders) < _ORDERS_LED:
            return words
    return _FINISH
