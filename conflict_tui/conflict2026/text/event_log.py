"""The steps by name, and each event as a line of the log with every figure."""

from collections import Counter

from conflict_tui.conflict2026.rules import events
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import ActionResolved, CrisisRolled, Event
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Asked, Outcome
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import CIVILIAN_DEATHS, ENEMY
from conflict_tui.conflict2026.text.changes import damage_done, describe_change, notable
from conflict_tui.conflict2026.text.orders import order_title, short_title
from conflict_tui.conflict2026.text.outlook import request_verdict
from conflict_tui.conflict2026.text.wording import (
    capital,
    in_sentence,
    listed,
    one,
    people,
    possessive,
    signed,
)

STEP_NAMES = {
    Step.SPEECH: "Opening address",
    Step.NEWS: "Weekly news",
    Step.BID: "Initiative bid",
    Step.BID_RESULTS: "Bid results",
    Step.DRAFT: "Specialist draft",
    Step.ASSIGN: "Specialist assignment",
    Step.PLAN: "Action planning",
    Step.RESULTS: "Action results",
    Step.SIDE_RESULTS: "Side actors",
    Step.CRISIS: "Crisis",
    Step.VICTORY: "Victory check",
    Step.GAME_OVER: "Game over",
}


def describe_event(scenario: Scenario, event: Event) -> str:
    """One line, or nothing for an event that is not worth one."""
    name = scenario.name_of
    match event:
        case events.WeekBegan():
            market = people(scenario, Counter(event.market))
            began = f"Week {event.week} begins. On the market: {market}."
            return f"{began} {describe_request(scenario, event.request)}".strip()
        case events.BidsRevealed():
            bids = listed(f"{name(side)} bids {amount}" for side, amount in event.bids.items())
            tie = " on the tie" if len(set(event.bids.values())) == 1 else ""
            return f"{bids}. {name(event.initiative)} takes the initiative{tie}."
        case events.Drafted() if veteran := scenario.veterans.get(event.specialist):
            return f"{name(event.side)} hires the {veteran.name}: “{veteran.summary}”"
        case events.Drafted():
            return f"{name(event.side)} hires {one(name(event.specialist))}."
        case events.Staffed():
            at_work = (
                f"{name(side)} has {sum(map(len, staffing.values()))}"
                for side, staffing in event.staffing.items()
            )
            return " ".join(
                [f"Specialists at work: {listed(at_work)}.", *farewells(scenario, event)]
            )
        case events.PlansRevealed():
            return " ".join(_plan(scenario, side, plan) for side, plan in event.plans.items())
        case events.ActionResolved():
            title = order_title(scenario, event.actor, event.order)
            chance = "" if event.chance is None else f" ({event.chance}%)"
            line = f"{name(event.actor)}, {title}{chance}. {outcome_of(scenario, event)}."
            return " ".join([line, *(f"{note}." for note in order_notes(scenario, event))])
        case events.RequestJudged():
            return f"{request_verdict(scenario, event.asked, heeded=event.heeded)}."
        case events.ActorsActivated():
            active = [in_sentence(scenario, actor) for actor in event.named + event.rolled]
            return f"Acting this week: {listed(active)}." if active else "No side actor acts."
        case events.SidePlanRejected():
            title = order_title(scenario, event.actor, event.order)
            return f"{name(event.actor)}, {title}. Rejected: {explain(scenario, event.obstacle)}."
        case events.CrisisRolled():
            words = f"{crisis_title(scenario, event)} ({event.chance}% chance)"
            return f"{words}, {cause}." if (cause := crisis_cause(scenario, event)) else f"{words}."
        case events.WeekEnded():
            return f"Week {event.week} ends with escalation at {event.escalation}."
        case events.GameEnded():
            return f"Game over. {describe_outcome(scenario, event)}."
    return ""


def farewells(scenario: Scenario, staffed: events.Staffed) -> list[str]:
    name = scenario.name_of
    return [f"{name(each.side)} sends the {name(each.what)} home." for each in staffed.changes]


def describe_request(scenario: Scenario, asked: Asked | None) -> str:
    if asked is None:
        return ""
    request = scenario.requests[asked.request]
    whose = capital(possessive(in_sentence(scenario, request.actor)))
    return f"{whose} request to {scenario.name_of(asked.side)}: {request.name}."


def order_notes(scenario: Scenario, result: ActionResolved) -> list[str]:
    """What strengthened an order, and why its side paid more than its cost."""
    # A blow that was more than its victim had left to lose owed nothing to them.
    boosts = result.boosts if damage_done(scenario, result) >= result.damage else {}
    notes = [f"Includes {signed(n)} from {scenario.name_of(k)}" for k, n in boosts.items()]
    notes += [f"Enters {scenario.bands[key].name}" for key in result.entered]
    return notes + ["Breaks the ceasefire offer"] * result.breached


def foiled_because(scenario: Scenario, result: ActionResolved) -> str:
    """To follow "Foiled": "by Air Strike: Jask, which left Iran 1 Munitions short"."""
    if not (result.foiled_by and result.obstacle):
        return ""
    cause, lack = short_title(scenario, ENEMY[result.side], result.foiled_by), result.obstacle
    what = scenario.name_of(lack.what)
    if lack.code in ("shut", "idled"):
        return f"by {cause}, which {'caused' if lack.code == 'shut' else 'idled the'} {what}"
    if lack.code != "resource":
        return f"by {cause} ({explain(scenario, lack)})"
    return f"by {cause}, which left {scenario.name_of(result.side)} {lack.amount} {what} short"


def event_details(scenario: Scenario, event: Event) -> list[str]:
    """What an event changed, leaving out what its own line already says and what was paid."""
    if isinstance(event, events.Drafted | events.Staffed):
        return []
    changes = notable(scenario, getattr(event, "changes", ()))
    changes.sort(key=lambda change: change.kind == "escalation")
    return [
        f"{scenario.name_of(each.trait)}: " * bool(each.trait) + describe_change(scenario, each)
        for each in changes
    ]


def event_in_full(scenario: Scenario, event: Event) -> str:
    """Its line and then its details, as sentences; nothing if it has no line."""
    line = describe_event(scenario, event)
    return line and " ".join([line, *(f"{each}." for each in event_details(scenario, event))])


def outcome_of(scenario: Scenario, result: ActionResolved) -> str:
    if why := foiled_because(scenario, result):
        return f"Foiled {why}"
    if result.obstacle is not None:
        return f"Called off: {explain(scenario, result.obstacle)}"
    if result.severity is not None:
        return f"{scenario.rules.severities[result.severity].name} hit"
    if result.chance is None:
        return "Done"
    return "Success" if result.success else "Failed"


def describe_outcome(scenario: Scenario, end: Outcome | events.GameEnded) -> str:
    winner, path = end.winner, end.path
    if winner is None:
        return "Both sides agree to a ceasefire"
    if path is None:
        how = "loses on time" if end.on_time else "resigns"
        return f"{scenario.name_of(ENEMY[winner])} {how}, and {scenario.name_of(winner)} wins"
    return f"{scenario.name_of(winner)} wins by {scenario.paths[path].name}"


def _plan(scenario: Scenario, side: str, orders: tuple[Order, ...]) -> str:
    titles = "; ".join(order_title(scenario, side, order) for order in orders)
    return f"{possessive(scenario.name_of(side))} plan: {titles or 'no action'}."


def crisis_title(scenario: Scenario, roll: CrisisRolled) -> str:
    if roll.crisis is None or roll.side is None or roll.grade is None:
        return "No crisis"
    grade, name = scenario.rules.crisis_grades[roll.grade].name, scenario.crises[roll.crisis].name
    return f"{name}, {one(grade)} crisis for {scenario.name_of(roll.side)}"


def crisis_cause(scenario: Scenario, roll: CrisisRolled) -> str:
    """Such as "after Israel's Air Strike"; nothing if no order is to blame."""
    if not (roll.cause_actor and roll.cause_action):
        return ""
    if roll.crisis == CIVILIAN_DEATHS and not scenario.crises[roll.crisis].needs_hit:
        return ""  # The first edition draws any military order for them, even one that failed.
    cause = scenario.action_of(roll.cause_actor, roll.cause_action).name
    return f"after {possessive(in_sentence(scenario, roll.cause_actor))} {cause}"
