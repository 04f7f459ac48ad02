"""What an action, a request or a crisis came to, and why."""

from collections.abc import Iterable, Iterator

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.sections import Entry
from conflict_tui.conflict2026.rules.crisis import escalation_risk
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
    damage_done,
    describe_change,
    favours,
    notable,
)
from conflict_tui.conflict2026.text.counters import is_shown
from conflict_tui.conflict2026.text.event_log import (
    boosts,
    crisis_cause,
    foiled_because,
    outcome_of,
)
from conflict_tui.conflict2026.text.orders import short_title
from conflict_tui.conflict2026.text.outlook import request_verdict
from conflict_tui.conflict2026.text.wording import in_sentence, possessive, shortened, signed

Result = ActionResolved | SidePlanRejected
_EVEN_ODDS = 50


def outcome(context: StepContext, result: Result) -> Entry:
    if isinstance(result, SidePlanRejected) or result.obstacle is not None:
        stopped = (
            "Rejected"
            if isinstance(result, SidePlanRejected)
            else "Foiled"
            if result.foiled_by
            else "Called off"
        )
        return Entry(stopped, tone="warning", mark="✗")
    words = outcome_of(context.scenario, result)
    if not result.success:
        return Entry(words, tone="muted", mark="✗")
    return Entry(words, tone="accent", mark="✸") if result.severity else Entry(words, mark="✓")


def notes(context: StepContext, result: Result, *, brief: bool = False) -> list[Entry]:
    """Why it came to nothing, or what it changed. In `brief`, without the escalation."""
    scenario = context.scenario
    if isinstance(result, SidePlanRejected):
        return [Entry(explain(scenario, result.obstacle), tone="warning")]
    traits = by_traits(context, result.changes, result.actor)
    if result.foiled_by:
        why = f"{'Foiled ' * brief}{foiled_because(scenario, result)}"
        return [Entry(why, tone="warning"), *traits]
    if result.obstacle is not None:
        return [Entry(explain(scenario, result.obstacle), tone="warning"), *traits]
    changes = notable(scenario, (each for each in result.changes if not each.trait))
    changes = [c for c in changes if not brief or c.kind != "escalation"]
    theirs = [c for c in changes if c.side != result.side and c.kind != "escalation"]
    own = sorted((c for c in changes if c not in theirs), key=lambda c: c.kind == "escalation")
    charges = [f"enters {scenario.bands[band].name}" for band in result.entered]
    charges += ["breaks the ceasefire offer"] if result.breached else []
    found = changed(context, theirs, result.actor, result.target)
    found += [Entry(each, tone="info") for each in boosts(scenario, result)]
    found += [Entry(each, tone="warning") for each in charges]
    found += changed(context, own, "" if theirs else result.actor, result.target) + traits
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
        Entry(", ".join(each.heading for each in told), tone=told[0].tone, lead=lead)
        for trait, own in fired.items()
        for lead in [Entry(f"{context.scenario.name_of(trait)}:", tone="info")]
        if (told := changed(context, sorted(own, key=lambda each: each.side), owner))
    ]


def changed(
    context: StepContext, changes: Iterable[Change], owner: str = "", target: str | None = None
) -> list[Entry]:
    """Each in a few words, and in the tone of whom it suits.

    A side is named when the changes turn to it; they begin with `owner`. The target goes unsaid.
    """
    scenario, found = context.scenario, []
    for change in changes:
        suits = favours(scenario, change)
        tone = (
            (suits if not context.you else "good" if suits == context.you else "bad")
            if suits
            else "muted"
        )
        whose = (
            "" if change.side in ("", owner) else f"{possessive(scenario.name_of(change.side))} "
        )
        label, shown = change_label(scenario, change), is_shown(scenario, change.what)
        shared = (
            shown and change.what in scenario.counters and not scenario.counters[change.what].path
        )
        owner = owner if shown and not shared else change.side or owner
        if shared or change.kind in ("indexes", "stock"):
            label = whose + shortened(scenario.name_of(change.what))
        elif change.kind in ("relations", "influence"):
            partner = "" if change.what == target else f" with {in_sentence(scenario, change.what)}"
            label = f"{whose}{change.kind}{partner}"
        if change.kind in ("counters", "buildings") and not shown:
            found.append(Entry(describe_change(scenario, change), tone=tone))
        elif change.kind != "sites":
            found.append(Entry(f"{label} {signed(change.delta)}", tone=tone))
        elif not change.after:
            found.append(Entry("the site is out of action", tone="muted"))
    return found


def in_brief(context: StepContext, event: ActionResolved | RequestJudged | CrisisRolled) -> Entry:
    """Without running totals, which would mislead out of their order."""
    scenario, name = context.scenario, context.scenario.name_of
    if isinstance(event, RequestJudged):
        verdict = request_verdict(scenario, event.asked, heeded=event.heeded)
        actor = scenario.requests[event.asked.request].actor
        facts = changed(context, notable(scenario, event.changes), event.asked.side, actor)
        return Entry(verdict, tone="info", mark="◆", facts=tuple(facts))
    if isinstance(event, CrisisRolled):
        crisis = (
            f"{scenario.crises[event.crisis or ''].name}, a crisis for {name(event.side or '')}"
        )
        facts = [Entry(cause, tone="muted")] if (cause := crisis_cause(scenario, event)) else []
        facts += changed(context, notable(scenario, event.changes), event.side or "")
        return Entry(crisis, tone="bad", mark="!", facts=tuple(facts))
    came_to, facts = outcome(context, event), notes(context, event, brief=True)
    if not event.foiled_by and not (event.success and facts):
        facts.insert(0, Entry(came_to.heading, tone=came_to.tone))
    who = Entry(name(event.actor), tone=event.actor)
    title = short_title(scenario, event.actor, event.order)
    return Entry(title, lead=who, mark=came_to.mark, facts=tuple(facts))


def tally(context: StepContext) -> Iterator[Entry]:
    """How each plan did against its odds."""
    results = [each for each in context.page.events if isinstance(each, ActionResolved)]
    for side in SIDES:
        own = [result for result in results if result.side == side]
        words = f"succeeded in {sum(result.success for result in own)} of {len(own)}"
        if expected := sum(result.expected for result in own):
            dealt = sum(damage_done(context.scenario, result) for result in own)
            cut_short = dealt < sum(result.damage for result in own)
            note = (
                ", all that was left" if cut_short else f" where the odds promised {expected:.1f}"
            )
            words += f", for {dealt} damage{note}"
        who = Entry(context.scenario.name_of(side), tone=side)
        yield Entry(words if own else "took no action", tone="muted", lead=who)


def crisis_odds(context: StepContext) -> list[Entry]:
    """Where the week's chance of a crisis came from."""
    scenario, escalation = context.scenario, context.page.before.escalation
    results = [event for event in context.week_events if isinstance(event, ActionResolved)]
    parts = {
        "Any week": scenario.rules.crisis_base,
        f"Escalation at {escalation}": escalation_risk(scenario, escalation),
    }
    for side in SIDES:
        risk = sum(result.risk for result in results if result.side == side)
        parts[f"{scenario.name_of(side)} and allies"] = risk
    chance = context.own_event(CrisisRolled).chance
    if over := chance - sum(parts.values()):
        parts[f"Over the {scenario.rules.max_crisis}% cap"] = over
    found = [Entry(why, note=signed(points)) for why, points in parts.items()]
    return [*found, Entry("Chance of a crisis", tone="warning", note=f"{chance}%")]
