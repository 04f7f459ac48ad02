"""What the steps that are only read have to say, and the log of everything."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from conflict_tui.conflict2026.newspaper.paper import crisis_story
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.results import Result, by_traits, changed, told
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.rules.crisis import escalation_risk
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.changes import notable
from conflict_tui.conflict2026.text.event_log import describe_event, event_details
from conflict_tui.conflict2026.text.wording import amounts, counted, signed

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
    """Whether it is worth a line of its own. Each of the sides' own orders is."""
    if context.local.spare or result.actor in SIDES:
        return True
    scenario, changes = context.scenario, notable(context.scenario, result.changes)
    moved = sum(abs(c.delta) for c in changes if c.kind in _GAUGES)
    goals = [each for path in scenario.paths.values() for each in path.conditions]
    met = (c for c in changes for g in goals if c.what == g.what and c.after <= g.goal)
    fired = any(c.trait or c.kind == "counters" for c in changes)
    return moved >= _NOTABLE_LOSS or fired or any(c.kind in _GAUGES for c in met)


def _in_brief(context: StepContext, lesser: Sequence[ev.ActionResolved]) -> Iterator[Entry]:
    """One line for all these moves of side actors, with what they changed in all."""
    if lesser:
        felt = () if context.local.brisk else (*_GAUGES, "stock", "escalation")
        changes = (c for each in lesser for c in each.changes if c.kind in felt)
        by_side = sorted(notable(context.scenario, changes), key=lambda c: c.side, reverse=True)
        words = f"{counted(len(lesser), 'lesser move')} by side actors (e lists all)"
        yield Entry(words, tone="muted", facts=tuple(changed(context, by_side)))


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
