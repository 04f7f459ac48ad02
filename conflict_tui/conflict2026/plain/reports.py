"""The steps that are read and not decided, in sentences."""

from collections.abc import Iterable, Iterator

from conflict_tui.conflict2026.newspaper.paper import Edition, crisis_story, edition, front_page
from conflict_tui.conflict2026.plain import situation
from conflict_tui.conflict2026.plain.sentences import sentence, sentences
from conflict_tui.conflict2026.play import brisk
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.ending import closing, endings
from conflict_tui.conflict2026.play.preparation import week_opening
from conflict_tui.conflict2026.play.results import by_traits, crisis_odds, tally
from conflict_tui.conflict2026.rules import events as happened
from conflict_tui.conflict2026.rules.events import Event
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.text.event_log import (
    STEP_NAMES,
    describe_event,
    describe_outcome,
    event_in_full,
)
from conflict_tui.conflict2026.text.outlook import band_name
from conflict_tui.conflict2026.text.speeches import speech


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
    """The brisk pace's one report."""
    yield from sentences(brisk.digest(context))
    yield from _standing(context)


def _standing(context: StepContext) -> Iterator[str]:
    scenario, board = context.scenario, context.board
    first = next(iter(context.local.seats), SIDES[0])
    for side in (first, ENEMY[first]):
        yield f"{scenario.name_of(side)}: {situation.indexes(scenario, board, side)}."
    band = band_name(scenario, board.escalation)
    yield f"Escalation is {board.escalation}{f': {band}' * bool(band)}."


def report(context: StepContext) -> Iterator[str]:
    scenario, events, page = context.scenario, context.snapshot.events, context.page
    sides = context.local.seats
    match page.step, page.events[0]:
        case Step.SPEECH, _:
            for address in (speech(scenario, events, side) for side in sides):
                yield f"\n{address.speaker} speaks. {address.setting}.\n\n{address.text}"
        case Step.NEWS, happened.WeekBegan() as began:
            yield from newspaper(edition(scenario, events, began.week))
            yield from sentences(week_opening(context))
        case Step.BID_RESULTS, happened.BidsRevealed() as bids:
            yield describe_event(scenario, bids)
            yield from map(sentence, by_traits(context, bids.changes))
        case Step.RESULTS, _:
            yield from log(scenario, page.events[1:]) if page.events[1:] else ["Neither side acts."]
            yield from map(sentence, tally(context) if page.events[1:] else ())
        case Step.SIDE_RESULTS, activation:
            yield from log(scenario, page.events[1:] or [activation])
        case Step.CRISIS, roll:
            if story := crisis_story(scenario, events, roll.week):
                yield f"{story.headline}."
            yield from log(scenario, [roll])
            yield " ".join(map(sentence, crisis_odds(context) if story else ()))
        case Step.VICTORY, happened.WeekEnded() as ended:
            yield from map(sentence, by_traits(context, ended.changes))
            yield from _standing(context)
        case Step.GAME_OVER, happened.GameEnded() as end:
            yield from newspaper(front_page(scenario, events))
            yield from sentences(closing(reversed(endings(context))))
            yield "\n`conflict review --plain`, or the menu, shows where this game turned."
            yield f"\nGame over. {describe_outcome(scenario, end)}."
