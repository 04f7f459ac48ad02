"""The steps that are read and not decided, in sentences."""

from collections.abc import Iterator

from conflict_tui.conflict2026.newspaper.paper import Edition, edition, front_page
from conflict_tui.conflict2026.plain.sentences import sentence, sentences
from conflict_tui.conflict2026.play import cards, reports
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.ending import closing, endings
from conflict_tui.conflict2026.play.preparation import week_opening
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.rules.events import CrisisRolled, GameEnded
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.text.event_log import (
    describe_event,
)
from conflict_tui.conflict2026.text.outlook import band_name, describe_escalation
from conflict_tui.conflict2026.text.speeches import speech


def newspaper(paper: Edition) -> Iterator[str]:
    yield f"{paper.masthead}, week {paper.week}."
    for story in paper.stories:
        headline = f"{story.headline.removesuffix('.')}. " * (not (story.minor and story.body))
        yield headline + story.body
    if paper.weather:
        yield f"Weather. {paper.weather}"


def figures(context: StepContext) -> Iterator[str]:
    """What a screen has in its top lines."""
    yield from map(sentence, cards.in_brief(context))
    if now := context.board.escalation:
        yield f"Escalation is {now} {band_name(context.scenario, now)}".strip() + "."


def status(context: StepContext) -> Iterator[str]:
    scenario, board = context.scenario, context.board
    holder = board.initiative and f"{scenario.name_of(board.initiative)} has the initiative."
    escalation = describe_escalation(scenario, board.escalation, context.sides[0])
    yield " ".join(filter(None, (f"Week {board.week}.", holder, *escalation)))
    for side in context.sides:
        indexes, *rest = cards.status(context, side)
        yield ""
        yield from sentences(
            [indexes._replace(title=scenario.name_of(side)), *rest, cards.staff(context, side)[0]]
        )
    damaged = [Entry(scenario.name_of(site), note=str(left)) for site, left in board.sites.items()]
    yield from sentences([Section("Damaged sites", damaged, "out of 100")])


def report(context: StepContext) -> Iterator[str]:
    scenario, events, step = context.scenario, context.snapshot.events, context.page.step
    match step:
        case Step.SPEECH:
            for address in (speech(scenario, events, side) for side in context.local.seats):
                yield f"\n{address.speaker} speaks. {address.setting}.\n\n{address.text}"
        case Step.NEWS:
            yield from newspaper(edition(scenario, events, context.board.week))
            yield from map(sentence, week_opening(context))
        case Step.BID_RESULTS:
            yield from sentences(reports.bids(context))
        case Step.CRISIS:
            odds = reports.crisis_odds(context) if context.own_event(CrisisRolled).crisis else []
            yield from sentences([*reports.crisis(context), *odds])
        case Step.GAME_OVER:
            yield from newspaper(front_page(scenario, events))
            yield from sentences(closing(reversed(endings(context))))
            yield "\n`conflict review --plain`, or the menu, shows where this game turned."
            yield f"\n{describe_event(scenario, context.own_event(GameEnded))}"
        case _:
            yield from sentences(reports.digest(context))
            yield from figures(context) if step is Step.VICTORY and not context.local.spare else ()
