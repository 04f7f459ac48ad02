"""What is said of the other person, whether they play from elsewhere or at this keyboard."""

from collections.abc import Iterator

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.rules.decisions import Bid, Plan
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import BUDGET, ENEMY, SIDES
from conflict_tui.conflict2026.text.orders import order_title
from conflict_tui.conflict2026.text.wording import listed

_SECRETS = {Step.BID: "bid", Step.ASSIGN: "assignment", Step.PLAN: "plan"}


def readiness(context: StepContext) -> Iterator[Entry]:
    """Whether a person elsewhere has made the decision that is being made here, or given up."""
    page, outcome = context.page, context.snapshot.view.board.outcome
    for side in context.remote:
        if outcome and outcome.winner == ENEMY[side] and not outcome.path:
            how = "lost on time" if outcome.on_time else "resigned"
            if page.step is not Step.GAME_OVER:
                yield Entry(f"has {how}. n reads on to the end.", lead=context.seat(side))
        elif page.task == "decide" and page.step is not Step.DRAFT:
            yield _busy(context, side)


def _busy(context: StepContext, side: str) -> Entry:
    who, drafting = context.seat(side), context.page.step is Step.DRAFT
    if side not in context.snapshot.awaited:
        return Entry("has picked" if drafting else "is ready", tone="good", mark="✓", lead=who)
    doing = "away" if side in context.snapshot.away else "picking" if drafting else "deciding"
    return Entry(f"is {doing}", tone="muted", mark="○", lead=who)


def waiting(context: StepContext) -> list[Section]:
    scenario, own = context.scenario, []
    match context.snapshot.view.sealed:
        case Bid(amount):
            own = [f"{amount} {scenario.name_of(BUDGET)}"]
        case Plan(orders):
            own = [order_title(scenario, context.side, order) for order in orders] or ["No action"]
    names = listed(scenario.name_of(side) for side in SIDES if side in context.snapshot.awaited)
    call = Entry(f"Waiting for {names or 'the side actors'}…")
    return [
        Section("", [call, *(_busy(context, side) for side in SIDES)]),
        Section(f"Your sealed {_SECRETS.get(context.page.step)}", [Entry(each) for each in own]),
    ]


def hand_over(context: StepContext) -> list[Section]:
    name, other = (context.scenario.name_of(side) for side in (context.side, ENEMY[context.side]))
    secret = _SECRETS[context.page.step]
    told = [
        Entry(
            f"Pass the keyboard to {name}",
            (f"{other}, look away: {name}'s {secret} is secret.",),
            context.side,
        )
    ]
    if ENEMY[context.side] not in context.snapshot.awaited:
        told.append(Entry(f"{other}'s {secret} is sealed.", tone="good", mark="✓"))
    return [Section("", told)]
