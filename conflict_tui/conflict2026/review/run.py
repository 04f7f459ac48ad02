"""Runs a review as many small jobs, so that it shows progress and stops when cancelled."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterator

from attrs import evolve

from conflict_tui.conflict2026.review.moves import Week
from conflict_tui.conflict2026.review.results import Mistake, Review, WeekReview
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import State
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.core.errors import ConflictError
from conflict_tui.match import jobs
from conflict_tui.match.transcript import AnyTranscript

MISTAKES_SHOWN = 3
WAITING = "The machine is busy, and the review is waiting its turn."
_PATIENCE = 4.0
"""Seconds, which is far longer than any job takes."""
_SUSPECTS = 5
"""For each side, how many are looked at again."""
_LEAST_COST = 0.005
_FIRST_LOOK = 0.7
"""The share of the work that goes into the weeks, before any suspect is looked at again."""


def sides_to_judge(transcript: AnyTranscript, seat: str | None = None) -> tuple[str, ...]:
    """The viewer's own, or else those that people played, or else both."""
    return (seat,) if seat else transcript.humans or SIDES


def check_reviewable(transcript: AnyTranscript) -> None:
    """Only in a shared match do two people play with names."""
    people = [transcript.players[seat] for seat in transcript.humans]
    if transcript.state.awaited and len(people) > 1 and any(each.name for each in people):
        raise ConflictError("This shared match is unfinished. Its review opens when it is over.")
    if not any(finished_weeks(transcript)):
        raise ConflictError("There is nothing to review until the first week has been played.")


def finished_weeks(transcript: AnyTranscript) -> Iterator[tuple[Week, State]]:
    """Each with the state that follows it. A week in progress is left out: it has secrets."""
    chapters, ending = transcript.chapters, [transcript.state] * (not transcript.state.awaited)
    return zip(chapters, [*(each.opening for each in chapters[1:]), *ending], strict=False)


async def reviewing(transcript: AnyTranscript, sides: Collection[str]) -> AsyncIterator[Review]:
    """The review so far, after each job and whenever one is held up. The last is whole.

    Raises ConflictError.
    """
    steps, review = _steps(transcript, sides), Review()
    while review.done < 1:
        step = asyncio.ensure_future(anext(steps))
        try:
            if not (await asyncio.wait([step], timeout=_PATIENCE))[0]:
                yield evolve(review, waiting=True)
            yield (review := await step)
        finally:
            step.cancel()


async def _steps(transcript: AnyTranscript, sides: Collection[str]) -> AsyncIterator[Review]:
    check_reviewable(transcript)
    scenario, weeks = transcript.setup, list(finished_weeks(transcript))
    review, suspects = Review(is_rough=await jobs.run(_is_rough, scenario, slow=True)), []
    for week, following in weeks:
        chances, found = await jobs.run(_first_look, scenario, week, following, sides, slow=True)
        suspects += found
        done = _FIRST_LOOK * (len(review.weeks) + 1) / len(weeks)
        review = evolve(review, weeks=(*review.weeks, chances), done=done)
        yield review
    suspects, mistakes = _costliest(suspects, _SUSPECTS), []
    for count, suspect in enumerate(suspects):
        yield evolve(review, done=_FIRST_LOOK + (1 - _FIRST_LOOK) * count / len(suspects))
        week = transcript.chapters[suspect.week - 1]
        mistakes.append(await jobs.run(_second_look, scenario, week, suspect, slow=True))
    yield evolve(review, mistakes=tuple(_costliest(mistakes, MISTAKES_SHOWN)), done=1.0)


def review_of_weeks(transcript: AnyTranscript) -> Review:
    """The chances without the mistakes, at once and in this process. Raises ConflictError."""
    check_reviewable(transcript)
    scenario = transcript.setup
    weeks = (_first_look(scenario, *each, ())[0] for each in finished_weeks(transcript))
    return Review(tuple(weeks), is_rough=_is_rough(scenario), done=1.0)


def _costliest(mistakes: list[Mistake], each_side: int) -> list[Mistake]:
    kept: list[Mistake] = []
    for mistake in sorted(mistakes, key=lambda each: -each.cost):
        if mistake.cost >= _LEAST_COST and sum(k.side == mistake.side for k in kept) < each_side:
            kept.append(mistake)
    return kept


# The jobs import the search themselves, so that the process with the screen never loads NumPy.


def _is_rough(scenario: Scenario) -> bool:
    from conflict_tui.conflict2026.ai.judges.choice import judged

    return not judged(scenario).is_trained


def _first_look(
    scenario: Scenario, week: Week, following: State, sides: Collection[str]
) -> tuple[WeekReview, list[Mistake]]:
    from conflict_tui.conflict2026.review.mistakes import suspects
    from conflict_tui.conflict2026.review.weeks import review_week

    scenario = _first_copy(scenario)
    return review_week(scenario, week, following), list(suspects(scenario, week, sides))


def _second_look(scenario: Scenario, week: Week, suspect: Mistake) -> Mistake:
    from conflict_tui.conflict2026.review.mistakes import confirmed

    return confirmed(_first_copy(scenario), week, suspect)


def _first_copy(scenario: Scenario) -> Scenario:
    """Each job brings a new copy, and the rules' caches are filled for the first."""
    from conflict_tui.conflict2026.ai.judges.choice import judged

    return judged(scenario).model.scenario
