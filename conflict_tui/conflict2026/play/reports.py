"""What the steps that are only read have to say, and the log of everything."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from conflict_tui.conflict2026.newspaper.paper import crisis_story
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.results import Result, by_traits, changed, told
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.rules.crisis import escalation_risk
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.changes import notable
from conflict_tui.conflict2026.text.event_log import describe_event, event_details
from conflict_tui.conflict2026.text.orders import order_title
from conflict_tui.conflict2026.text.wording import amounts, counted, possessive, signed

_NOTABLE_LOSS = 3
"""A side actor's action is worth a line from this many points of an index up."""
_GAUGES = ("indexes", "strengths")


def bids(context: StepContext) -> list[Section]:
    revealed = context.own_event(ev.BidsRevealed)
    verdict = Entry(describe_event(context.scenario, revealed))
    return [Section("", [verdict, *by_traits(context, revealed.changes)])]


def crisis(context: StepContext) -> list[Section]:
    roll = context.own_event(ev.CrisisRolled)
    if not roll.crisis:
        return [Section("", [Entry(describe_event(context.scenario, roll), tone="good")])]
    story = crisis_story(context.scenario, context.events, roll.week)
    entry = evolve(told(context, roll), tone="alarm", details=(story.body,) if story else ())
    return [Section("", [entry])]


def crisis_odds(context: StepContext) -> list[Section]:
    """Where the week's chance of a crisis came from."""
    scenario, escalation = context.scenario, context.page.before.escalation
    results = [event for event in context.week_events if isinstance(event, ev.ActionResolved)]
    parts = {
        "Any week": scenario.rules.crisis_base,
        f"Escalation at {escalation}": escalation_risk(scenario, escalation),
    }
    for side in SIDES:
        risk = sum(result.risk for result in results if result.side == side)
        parts[f"{scenario.name_of(side)} and allies"] = risk
    chance = context.own_event(ev.CrisisRolled).chance
    parts[f"Over the {scenario.rules.max_crisis}% cap"] = chance - sum(parts.values())
    found = [Entry(why, note=signed(points)) for why, points in parts.items() if points]
    return [Section("Chance of a crisis", found, f"{chance}%")]


def digest(context: StepContext) -> list[Section]:
    """Of any part of a week's end: what mattered, in its order, and then the rest in brief."""
    main, folded = list[Entry](), list[ev.ActionResolved]()
    for event in context.page.events:
        if isinstance(event, ev.ActionResolved) and not matters(context, event):
            folded.append(event)
        elif isinstance(event, Result | ev.RequestJudged) or (
            isinstance(event, ev.CrisisRolled) and event.crisis
        ):
            main.append(told(context, event))
        elif isinstance(event, ev.WeekEnded):
            main[:0] = _paths_holding(context)
            main += [evolve(each, mark="◆") for each in by_traits(context, event.changes)]
    return [Section("", main), Section("", [*_in_brief(context, folded), *_quiet(context)])]


def matters(context: StepContext, result: ev.ActionResolved) -> bool:
    """Whether it is worth a line of its own. At the full pace, each of the sides' own is."""
    scenario, changes = context.scenario, notable(context.scenario, result.changes)
    moved = sum(abs(c.delta) for c in changes if c.kind in _GAUGES)
    if context.local.spare or (result.actor in SIDES and not context.local.brisk):
        return True
    goals = [each for path in scenario.paths.values() for each in path.conditions]
    if result.actor not in SIDES:
        met = (c for c in changes for g in goals if c.what == g.what and c.after <= g.goal)
        fired = any(c.trait or c.kind == "counters" for c in changes)
        return moved >= _NOTABLE_LOSS or fired or any(c.kind in _GAUGES for c in met)
    package = result.action in scenario.lookups.packages[result.side]
    took = any(c.kind == "stock" and c.side != result.side for c in changes)
    turned = took or any(c.kind == "counters" or c.trait for c in changes)
    moved += sum((c.kind, c.what) == (g.kind, g.what) for c in changes for g in goals)
    return any((package, moved, turned, result.obstacle, result.breached, result.entered))


def _in_brief(context: StepContext, folded: Sequence[ev.ActionResolved]) -> Iterator[Entry]:
    """A line for each side, and one for all the side actors with what they changed in all."""
    scenario = context.scenario
    for side in SIDES:
        if own := Counter(_title(context, each) for each in folded if each.actor == side):
            facts = [Entry(title + f" ×{n}" * (n > 1)) for title, n in own.items()]
            whose = evolve(context.who(side), heading=possessive(scenario.name_of(side)))
            yield Entry("lesser orders", tone="muted", lead=whose, facts=tuple(facts))
    if lesser := [result for result in folded if result.actor not in SIDES]:
        felt = () if context.local.brisk else (*_GAUGES, "stock", "escalation")
        changes = notable(scenario, (c for each in lesser for c in each.changes if c.kind in felt))
        facts = changed(context, sorted(changes, key=lambda change: change.side, reverse=True))
        words = f"{counted(len(lesser), 'lesser move')} by side actors (e lists all)"
        yield Entry(words, tone="muted", facts=tuple(facts))


def _title(context: StepContext, result: ev.ActionResolved) -> str:
    """A site goes unnamed: it lost nothing, and the map shows the path."""
    target = None if result.target in context.scenario.sites else result.target
    title = order_title(context.scenario, result.actor, Order(result.action, target))
    chance = f" at {result.chance}%" if result.chance else ""
    return title if result.success else f"{title} (failed{chance})"


def _paths_holding(context: StepContext) -> Iterator[Entry]:
    """The paths that held at this check, but must hold again to win."""
    scenario = context.scenario
    for key, path in scenario.paths.items():
        if 0 < (streak := context.board.tracks[key].streak) < path.checks:
            more = counted(path.checks - streak, "more check")
            words = f"{scenario.name_of(path.side)} wins by {path.name} if it holds for {more}"
            yield Entry(words, tone="warning", mark="⚠")


def _quiet(context: StepContext) -> Iterator[Entry]:
    """What did not happen."""
    scenario, events, now = context.scenario, context.page.events, context.board.escalation
    words = []
    for event in events:
        if isinstance(event, ev.PlansRevealed):
            idle = (
                side for side in SIDES if scenario.lookups.actions[side] and not event.plans[side]
            )
            words += [f"{scenario.name_of(side)} took no action." for side in idle]
        elif isinstance(event, ev.CrisisRolled) and not event.crisis:
            words.append(describe_event(scenario, event))
        elif isinstance(event, ev.ActorsActivated) and not (event.named or event.rolled):
            words.append("No side actor moved.")
    entered = (band for e in events if isinstance(e, ev.ActionResolved) for band in e.entered)
    if any(scenario.bands[band].starts_at > now for band in entered):
        words.append(f"Escalation fell back to {now}.")
    yield from [Entry(" ".join(words), tone="muted")] if words else []


def log(context: StepContext, events: Iterable[ev.Event], title: str = "") -> list[Section]:
    """With every figure."""
    scenario, entries = context.scenario, []
    for event in events:
        details = event_details(scenario, event)
        if paid := {each.what: -each.delta for each in getattr(event, "paid", ())}:
            details.append(f"paid {amounts(scenario, paid)}")
        if words := describe_event(scenario, event):
            facts = tuple(Entry(each, tone="muted") for each in details)
            entries.append(Entry(words, mark="▪", facts=facts))
    return [Section(title, entries)]
