"""What an action, a request or a crisis came to, and why."""

from collections.abc import Iterable

from attrs import evolve

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.sections import Entry
from conflict_tui.conflict2026.rules.events import (
    ActionResolved,
    Change,
    CrisisRolled,
    RequestJudged,
    SidePlanRejected,
)
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.changes import (
    change_label,
    describe_change,
    favours,
    notable,
)
from conflict_tui.conflict2026.text.counters import is_shown
from conflict_tui.conflict2026.text.event_log import (
    crisis_cause,
    crisis_title,
    foiled_because,
    order_notes,
    outcome_of,
)
from conflict_tui.conflict2026.text.orders import short_title
from conflict_tui.conflict2026.text.outlook import request_verdict
from conflict_tui.conflict2026.text.wording import in_sentence, possessive, signed

Result = ActionResolved | SidePlanRejected
_EVEN_ODDS = 50


def outcome(context: StepContext, result: Result) -> Entry:
    if isinstance(result, SidePlanRejected):
        return Entry("Rejected", tone="warning", mark="✗")
    if result.obstacle is not None:
        return Entry("Foiled" if result.foiled_by else "Called off", tone="warning", mark="✗")
    words = outcome_of(context.scenario, result)
    if not result.success:
        return Entry(words, tone="muted", mark="✗")
    return Entry(words, tone="accent", mark="✸") if result.severity else Entry(words, mark="✓")


def told(context: StepContext, event: Result | RequestJudged | CrisisRolled) -> Entry:
    """Without running totals, which would mislead once some results are folded away."""
    scenario = context.scenario
    if isinstance(event, RequestJudged):
        verdict = request_verdict(scenario, event.asked, heeded=event.heeded)
        actor = scenario.requests[event.asked.request].actor
        facts = changed(context, notable(scenario, event.changes), event.asked.side, actor)
        return Entry(verdict, tone="info", mark="◆", facts=tuple(facts))
    if isinstance(event, CrisisRolled):
        facts = [Entry(cause, tone="muted")] if (cause := crisis_cause(scenario, event)) else []
        facts += changed(context, notable(scenario, event.changes), event.side or "")
        return Entry(crisis_title(scenario, event), tone="bad", mark="!", facts=tuple(facts))
    came_to, facts = outcome(context, event), _notes(context, event)
    title = short_title(scenario, event.actor, event.order)
    entry = Entry(title, lead=context.who(event.actor), mark=came_to.mark, facts=tuple(facts))
    if not context.local.brisk:
        chance = (
            f" at {event.chance}%" if isinstance(event, ActionResolved) and event.chance else ""
        )
        return evolve(entry, note=came_to.heading + chance)
    plain = came_to.mark != "✗" and facts
    return entry if plain else evolve(entry, facts=(evolve(came_to, mark=""), *facts))


def _notes(context: StepContext, result: Result) -> list[Entry]:
    """Why it came to nothing, or what it changed. The brisk pace leaves out the escalation."""
    scenario = context.scenario
    if isinstance(result, SidePlanRejected):
        return [Entry(explain(scenario, result.obstacle), tone="warning")]
    traits = by_traits(context, result.changes, result.actor)
    if result.obstacle is not None:
        why = foiled_because(scenario, result) or explain(scenario, result.obstacle)
        return [Entry(why, tone="warning"), *traits]
    changes = notable(scenario, (each for each in result.changes if not each.trait))
    changes = [c for c in changes if not context.local.brisk or c.kind != "escalation"]
    theirs = [c for c in changes if c.side != result.side and c.kind != "escalation"]
    own = sorted((c for c in changes if c not in theirs), key=lambda c: c.kind == "escalation")
    named = result.target if ":" in short_title(scenario, result.actor, result.order) else None
    found = changed(context, theirs, result.actor, named)
    found += [Entry(each, tone="info") for each in order_notes(scenario, result)]
    found += changed(context, own, "" if theirs else result.actor, named) + traits
    if result.actor in context.local.seats and result.chance and not result.success:
        how = "bad luck" if result.chance >= _EVEN_ODDS else "a long shot"
        found.insert(0, Entry(f"{how}: it fails {100 - result.chance} times in 100", tone="muted"))
    return found


def by_traits(context: StepContext, changes: Iterable[Change], owner: str = "") -> list[Entry]:
    """An entry for each trait that fired, with what it changed."""
    fired: dict[str, list[Change]] = {}
    for change in notable(context.scenario, (each for each in changes if each.trait)):
        fired.setdefault(change.trait, []).append(change)
    return [
        Entry(", ".join(each.heading for each in facts), tone=facts[0].tone, lead=lead)
        for trait, own in fired.items()
        for lead in [Entry(f"{context.scenario.name_of(trait)}:", tone="info")]
        if (facts := changed(context, sorted(own, key=lambda each: each.side), owner))
    ]


def changed(
    context: StepContext, changes: Iterable[Change], owner: str = "", target: str | None = None
) -> list[Entry]:
    """Each in a few words, and in the tone of whom it suits.

    A side is named when the changes turn to it; they begin with `owner`. The target goes unsaid.
    """
    scenario, found = context.scenario, []
    for change in changes:
        tone = suits = favours(scenario, change) or "muted"
        if context.you and suits in SIDES:
            tone = "good" if suits == context.you else "bad"
        words = f"{change_label(scenario, change)} {signed(change.delta)}"
        if change.kind == "buildings" and change.what == target:
            words = f"level {change.after}"
        elif change.kind in ("counters", "buildings") and not is_shown(scenario, change.what):
            words = describe_change(scenario, change)
        elif change.kind == "sites":
            words = "the site is out of action" * (not change.after)
        elif change.kind == "counters" and not scenario.counter_rule(change.what).path:
            words = f"{possessive(scenario.name_of(change.side))} {words}"
        if words.startswith(whose := f"{possessive(scenario.name_of(change.side))} "):
            words, owner = words.removeprefix(whose * (change.side == owner)), change.side
        partner = f" with {in_sentence(scenario, target or '')} "
        found += [Entry(words.replace(partner, " "), tone=tone)] * bool(words)
    return found
