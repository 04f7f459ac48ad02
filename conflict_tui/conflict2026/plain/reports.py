"""The steps that are read and not decided, in sentences."""

from collections.abc import Iterable, Iterator, Sequence

from conflict_tui.conflict2026.newspaper.paper import Edition, crisis_story, edition, front_page
from conflict_tui.conflict2026.plain import situation
from conflict_tui.conflict2026.play import brisk
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.ending import Ending, endings
from conflict_tui.conflict2026.rules import events as happened
from conflict_tui.conflict2026.rules.events import Event
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.text.changes import change_label, describe_change, notable
from conflict_tui.conflict2026.text.event_log import (
    STEP_NAMES,
    describe_event,
    describe_outcome,
    event_in_full,
)
from conflict_tui.conflict2026.text.orders import order_title
from conflict_tui.conflict2026.text.outlook import band_name
from conflict_tui.conflict2026.text.speeches import speech
from conflict_tui.conflict2026.text.wording import signed


def title(week: int, step: Step) -> str:
    return f"Week {week}: {STEP_NAMES[step]}."


def newspaper(paper: Edition) -> Iterator[str]:
    yield f"{paper.masthead}, week {paper.week}."
    for story in paper.stories:
        yield f"{story.headline.removesuffix('.')}. {story.body}"
    if paper.weather:
        yield f"Weather. {paper.weather}"


def log(scenario: Scenario, events: Iterable[Event]) -> Iterator[str]:
    return filter(None, (event_in_full(scenario, event) for event in events))


def week_in_brief(context: StepContext) -> Iterator[str]:
    """The brisk pace's one report: what mattered, the rest in short, and how things stand."""
    scenario, (highlights, folded) = context.scenario, brisk.digest(context)
    yield from (f"Warning: {words}." for words in brisk.paths_holding(context))
    yield from (_in_brief(scenario, event) for event in highlights)
    for side in SIDES:
        own = [
            order_title(scenario, side, each.order) + " failed" * (not each.success)
            for each in folded
            if each.actor == side
        ]
        if own:
            yield f"{scenario.name_of(side)} also: {'; '.join(own)}."
    yield " ".join(
        f"{words}." for words in (*brisk.unremarkable(context, folded), "Type e for it all")
    )
    yield from _standing(context)


def _in_brief(scenario: Scenario, event: brisk.Highlight) -> str:
    """Without running totals, which would mislead out of their order."""
    changes = [
        describe_change(scenario, change)
        if change.kind in ("status", "buildings")
        else f"{change_label(scenario, change)} {signed(change.delta)}"
        for change in notable(event.changes)
        if change.kind not in ("sites", "escalation")
    ]
    return " ".join([describe_event(scenario, event), *(f"{change}." for change in changes)])


def _standing(context: StepContext) -> Iterator[str]:
    scenario, board = context.scenario, context.board
    first = next(iter(context.local.seats), SIDES[0])
    for side in (first, ENEMY[first]):
        yield f"{scenario.name_of(side)}: {situation.indexes(scenario, board, side)}."
    band = band_name(scenario, board.escalation)
    yield f"Escalation is {board.escalation}{f': {band}' * bool(band)}."
    yield from situation.race(scenario, board, first)


def report(context: StepContext) -> Iterator[str]:
    scenario, events, page = context.scenario, context.snapshot.events, context.page
    sides = context.local.seats
    match page.step, page.events[0]:
        case Step.SPEECH, _:
            for address in (speech(scenario, events, side) for side in sides):
                yield f"\n{address.speaker} speaks. {address.setting}.\n\n{address.text}"
        case Step.NEWS, happened.WeekBegan() as began:
            yield from newspaper(edition(scenario, events, began.week))
            for side in sides:
                paid = {
                    c.what: c.delta
                    for c in notable(began.changes)
                    if (c.kind, c.side) == ("stock", side)
                }
                yield f"{scenario.name_of(side)} receives {situation.stock(scenario, paid)}."
            if scenario.deal and began.week == 1:
                yield "Type d for this game's circumstances and cabinets."
        case Step.BID_RESULTS, bids:
            yield describe_event(scenario, bids)
        case Step.RESULTS, _:
            yield from log(scenario, page.events[1:]) if page.events[1:] else ["Neither side acts."]
        case Step.SIDE_RESULTS, activation:
            yield from log(scenario, page.events[1:] or [activation])
        case Step.CRISIS, roll:
            if story := crisis_story(scenario, events, roll.week):
                yield f"{story.headline}."
            yield from log(scenario, [roll])
        case Step.VICTORY, _:
            yield from _standing(context)
        case Step.GAME_OVER, happened.GameEnded() as end:
            yield from newspaper(front_page(scenario, events))
            yield from _graded(endings(context))
            yield "\n`conflict review --plain`, or the menu, shows where this game turned."
            yield f"\nGame over. {describe_outcome(scenario, end)}."


def _graded(sides: Sequence[Ending]) -> Iterator[str]:
    for ending in reversed(sides):
        yield f"\n{ending.speech.speaker} speaks.\n\n{ending.speech.text}"
        if ending.score is not None:
            yield f"\n{ending.headline}."
            yield from (f"{label}: {figure}." for label, figure in ending.score.parts())
            yield from ending.notes
