"""The guide's words for the first three weeks. A key stands between backticks."""

from collections.abc import Sequence

from rich.text import Text

from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.scenario import ENEMY
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.screens.step_context import StepContext
from conflict_tui.ui.look import colours

_LESSONS = {
    (1, Step.SPEECH): "You lead {you}. I will guide you through three weeks of a real game, or "
    "`t` sends me away. `n` always goes on: press it now.",
    (1, Step.NEWS): "Each week opens with the news and your income. You win by driving one of "
    "{enemy}'s figures down: `v` shows your four ways. Have a look, then press `n`.",
    (1, Step.BID): "Both sides bid Budget in secret. The winner hires first, acts first and last; "
    "both pay. Try `1`, then `n`.",
    (1, Step.BID_RESULTS): "The bids are open and paid. Above are both sides' indexes, from "
    "Government to Nuclear, and their stock: `c` spells them out. `n` opens the market.",
    (1, Step.DRAFT): "Specialists stay for good, and a building yields nothing without one. Move "
    "with the arrows to see what each would do, and hire with `n`. Unsure? `a` asks your advisor.",
    (1, Step.ASSIGN): "Anyone with just one place to go has been moved there for you. `enter` "
    "fills or empties a slot. Put everyone to work, watch next week's income rise, and press `n`.",
    (1, Step.RESULTS): "The plans took turns, one action each. Every action rolls against its "
    "chance, and a hit rolls again for severity. Once all have landed, arrows mark what moved.",
    (
        1,
        Step.SIDE_RESULTS,
    ): "Side players, or side actors, move too: whoever a plan named, others by "
    "chance. Good relations bring help. `m` shows the week's attacks on the map.",
    (1, Step.CRISIS): "Risky actions and high escalation invite a crisis, which tends to fall on "
    "the side that ran more risk.",
    (1, Step.VICTORY): "Every week ends with this check. Indexes never mend by themselves, so "
    "damage adds up: pick one path and keep at it.",
    (2, Step.NEWS): "The paper reports what you did, and your staffed buildings have paid out. "
    "`c` opens the cards: both sides' stock, the building tree, relations and arenas.",
    (2, Step.BID): "The market is on show before you bid. Pay for the initiative when it holds "
    "just one of somebody you need.",
    (2, Step.DRAFT): "Hire for your path. See which buildings have a slot for each specialist, "
    "and which of the great operations need one.",
    (2, Step.ASSIGN): "Assignments carry over. A specialist at work yields every week, but only "
    "one in reserve can lead an operation that needs them.",
    (2, Step.PLAN): "Invest adds a slot to a building, for when yours are filled. `s` shows all "
    "actions, with what each still lacks: the costly ones win wars, so choose one to save for.",
    (2, Step.RESULTS): "Watch what {enemy} aims at: it gives their path away. `e` opens the full "
    "log of events.",
    (2, Step.VICTORY): "The line above always shows each side's nearest victory. A red warning "
    "joins it in any week in which {enemy} could win.",
    (3, Step.NEWS): "`←` turns to earlier issues here, and `b` opens them from anywhere.",
    (3, Step.BID): "Initiative also settles the game if both sides complete a path in one week.",
    (3, Step.PLAN): "Defend as well: Recovery actions mend what {enemy} is hitting. `r` recalls "
    "last week's plan, `-` and `+` reorder yours, and `x` drops an action.",
    (3, Step.SIDE_RESULTS): "Meeting partners builds influence. Enough of it controls an arena, "
    "which rewards you every week: see Arenas under `c`.",
    (3, Step.VICTORY): "That is the whole game, and this one is yours to finish. `?` explains any "
    "screen and opens the rules, `a` always advises, and `q` saves and quits. Good luck.",
}
_STRIKE = (
    "Plan up to {actions} actions, in secret. Try a strike: choose a Military action with `enter`, "
    "then a target. The list says what each hit damages; `/` filters it and `m` picks on the map."
)
_COURT = (
    "Now make a friend. Choose a Political or Economic action and a partner: trade pays at once, "
    "and influence wins arenas, which reward you every week."
)
_LED = 3
"""A player who has chosen this many actions needs no more leading."""
_FINISH = (
    "Each action shows its chance and its price, and the plan shows what is left. Add more if you "
    "like; `u` undoes. `n` submits the plan."
)


def lesson(scene: StepContext) -> str:
    """Nothing, unless the guide is on and has something to say here."""
    if not scene.sitting.guided or scene.page.task == "wait":
        return ""
    return _filled(scene, _LESSONS.get((scene.board.week, scene.page.step), ""))


def planning_lesson(
    scene: StepContext, orders: Sequence[Order], open_actions: Sequence[str]
) -> str:
    """The first plan is led an action at a time, passing over what cannot be afforded."""
    if not scene.sitting.guided or scene.board.week > 1:
        return lesson(scene)
    actions = scene.scenario.actions
    planned = {actions[order.action].target for order in orders}
    possible = {actions[action].target for action in open_actions}
    for target, words in (("site", _STRIKE), ("actor", _COURT)):
        if target in possible - planned and len(orders) < _LED:
            return _filled(scene, words)
    return _FINISH


def lit(words: str) -> Text:
    """With its keys picked out."""
    key = f"bold {colours().accent}"
    parts = enumerate(words.split("`"))
    return Text.assemble(*((part, key if place % 2 else "") for place, part in parts))


def _filled(scene: StepContext, words: str) -> str:
    scenario, side = scene.scenario, scene.snapshot.view.side
    return words.format(
        you=scenario.name_of(side),
        enemy=scenario.name_of(ENEMY[side]),
        actions=scenario.rules.max_actions,
    )
