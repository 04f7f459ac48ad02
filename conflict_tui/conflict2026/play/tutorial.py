"""The guide's words for the first three weeks.

A lesson names a control by a field of `Controls`, since the screens and plain mode differ in
their keys. A key stands between backticks.
"""

from collections import Counter

from attrs import asdict, frozen

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.text.orders import order_title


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
    foil: str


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
    reorder="`-` and `+` move an order",
    attacks="`m` shows the week's attacks on the map",
    foil="The orders under Foils go to the front of your plan",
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
    reorder="`move 2 1` moves an order",
    attacks="`e` repeats the week's events",
    foil="`foil 1` puts the first such order at the front of your plan",
)

LESSONS = {
    (1, Step.SPEECH): "You lead {you}. I will guide you through three weeks of a practice game, or "
    "{skip} sends me away. `n` always goes on: press it now.",
    (1, Step.NEWS): "Each week opens with the news and your income. You win by driving one of "
    "{enemy}'s figures down: `v` shows your four ways. Have a look, then press `n`.",
    (1, Step.BID): "Both sides bid Budget in secret for the initiative, and both pay. `a` shows "
    "what your advisor would bid, and why.",
    (1, Step.BID_RESULTS): "The bids are open and paid. {status} spells out both sides' indexes, "
    "from Government to Nuclear, and their stock. Next comes the market.",
    (1, Step.DRAFT): "Specialists stay for good, and a building yields nothing without one. "
    "{hire}. Unsure? `a` asks your advisor.",
    (1, Step.ASSIGN): "Anyone with just one place to go has been moved there for you. {staff}. "
    "Those at work raise next week's income. `n` confirms.",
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
    (2, Step.BID): "Going first lets you hire somebody before {enemy} does, or strike before they "
    "launch. Going second lets you repair after their blow. Bid when that order matters.",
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
    (3, Step.BID): "Wars are won by packages, the costly actions. `f` shows which ones each side "
    "could launch, and by what margin. When one is near, the initiative is worth paying for.",
    (3, Step.PLAN): "An order is paid for when it runs, so a hit on a site that holds what "
    "{enemy} needs can foil a package. Keep a margin for yours, and put it first: {reorder}.",
    (3, Step.CRISIS): "Whoever pushes escalation into a higher band pays at once. The plan warns "
    "you before you seal it. Next week, {recall} recalls this week's plan.",
    (3, Step.SIDE_RESULTS): "Meeting partners builds influence. Enough of it controls an arena, "
    "which rewards you every week: see {arenas}.",
    (3, Step.VICTORY): "That is the whole game, and this one is yours to finish. `?` explains any "
    "step, `a` always advises, and `q` saves and quits. Good luck.",
}
_THREAT_LESSONS = {
    Step.BID: "{enemy} can launch a package this week. With the initiative, your first order "
    "runs before any of theirs and could foil it. `f` shows whether you have such an order.",
    Step.PLAN: "{enemy}'s package is paid for only when it runs. Take what it needs first, and it "
    "is called off. {foil}.",
}
_ABOUT_TARGETS = {
    "site": "The list says what each site holds and what a hit damages; {aim}.",
    "actor": "Dealing with a partner earns influence, and arenas reward you every week.",
    "building": "A new level adds a slot for a specialist.",
}
_FINISH = (
    "Each action shows its chance and its price, and `a` swaps your plan for the advisor's. "
    "`u` undoes. `n` submits the plan."
)
_ORDERS_LED = 3
"""A player who has chosen this many actions needs no more leading."""


def lesson(context: StepContext, controls: Controls, plan: PlanBuilder | None = None) -> str:
    """Nothing, unless the guide is on and has something to say. `plan` is the plan so far."""
    if not context.local.guided or context.page.task == "wait":
        return ""
    scenario, side, week = context.scenario, context.side, context.board.week
    advised = _next_advised(context, plan) if plan else None
    if plan and week == 1:
        words = _first_plan(plan, advised)
    else:
        words = _threat_lesson(context) or LESSONS.get((week, context.page.step), "")
    return words.format(
        you=scenario.name_of(side),
        enemy=scenario.name_of(ENEMY[side]),
        actions=scenario.rules.max_actions,
        order=order_title(scenario, side, advised) if advised else "",
        **asdict(controls),
    )


def _threat_lesson(context: StepContext) -> str:
    """Given in the first week, however late, in which there is a package to foil."""
    local, step, week = context.local, context.page.step, context.board.week
    if step not in _THREAT_LESSONS or local.threat_lesson_week not in (None, week):
        return ""
    threats = context.outlook.threats_by(ENEMY[context.side])
    if not any(t.launch.this_week and t.foils and t.foils[0].enough for t in threats):
        return ""
    local.threat_lesson_week = week
    return _THREAT_LESSONS[step]


def _next_advised(context: StepContext, plan: PlanBuilder) -> Order | None:
    """The guide asks only for what the advisor would do, so the two never disagree."""
    actions = plan.scenario.actions
    taught = {actions[order.action].target for order in plan.orders}
    missing = Counter(context.outlook.advised) - Counter(plan.orders)

    def precedence(order: Order) -> tuple[bool, bool]:
        """A strike first, and then each other kind of target once."""
        kind = actions[order.action].target
        return kind in taught, kind != "site"

    return min((o for o in missing if not plan.obstacles(o)), key=precedence, default=None)


def _first_plan(plan: PlanBuilder, advised: Order | None) -> str:
    if advised is None or len(plan.orders) >= _ORDERS_LED:
        return _FINISH
    opening = "Next, try {order}." if plan.orders else "Plan up to {actions} actions. Try {order}."
    about = _ABOUT_TARGETS.get(plan.scenario.actions[advised.action].target, "")
    return f"{opening} {about}".rstrip()
