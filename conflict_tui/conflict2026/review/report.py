"""A whole review, as a document and as plain data."""

from collections.abc import Iterator
from typing import Any

from conflict_tui.conflict2026.review import words
from conflict_tui.conflict2026.review.results import Mistake, Review
from conflict_tui.conflict2026.review.words import chance_for, gain_for
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.wording import counted, possessive
from conflict_tui.core.document import Block, Bullets, Heading
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.storage.saves.savable import decision_to_data


def debrief_blocks(transcript: AnyTranscript, review: Review, side: str) -> Iterator[Block]:
    """The turning points, and luck against play as `side` had them."""
    scenario = transcript.setup
    if turns := words.turning_points(review):
        yield Heading(2, "Turning points")
        yield Bullets(tuple(f"Week {w.week}. {words.turning_words(scenario, w)}" for w in turns))
    yield Heading(2, "Luck and play")
    yield words.luck_words(scenario, review, side)
    yield from words.doctrine_words(transcript)
    if review.is_rough:
        yield words.ROUGH


def review_blocks(transcript: AnyTranscript, review: Review, side: str) -> Iterator[Block]:
    scenario = transcript.setup
    yield Heading(2, "Chance of winning, week by week")
    swings = (f"Week {w.week}. {words.swing_words(scenario, w, side)}" for w in review.weeks)
    yield Bullets(tuple(swings))
    yield from debrief_blocks(transcript, review, side)
    yield Heading(2, "Costliest decisions")
    for mistake in review.mistakes:
        played, better = map("; ".join, words.both_decisions(scenario, mistake))
        old, new = words.chances_of(mistake)
        both = f"Played, for {old}%: {played}.", f"Better, for {new}%: {better}."
        yield Bullets((f"{mistake_title(scenario, mistake)}.", *both, f"Why: {mistake.reason}"))
    if not review.mistakes:
        yield words.NO_MISTAKES
    elif transcript.advised:
        yield words.ADVISED


def mistake_title(scenario: Scenario, mistake: Mistake) -> str:
    whose, cost = possessive(scenario.name_of(mistake.side)), words.cost_points(mistake)
    return f"Week {mistake.week}: {whose} {words.phase_name(mistake)} cost {counted(cost, 'point')}"


def review_data(transcript: AnyTranscript, review: Review) -> dict[str, Any]:
    """What `conflict review --json` prints."""

    def chances(israels: float) -> dict[str, float]:
        return {side: round(chance_for(side, round(israels, 4)), 4) for side in SIDES}

    def gains(israels: float) -> dict[str, float]:
        return {side: round(gain_for(side, israels), 4) + 0.0 for side in SIDES}

    return {
        "start": chances(review.weeks[0].before),
        "weeks": [
            {
                "week": each.week,
                "chance": chances(each.after),
                "choices": gains(each.choices),
                "dice": gains(each.dice),
            }
            for each in review.weeks
        ],
        "mistakes": [
            {
                "week": each.week,
                "side": each.side,
                "phase": str(each.phase),
                "cost": round(each.cost, 4),
                "played": decision_to_data(transcript.game, each.played),
                "better": decision_to_data(transcript.game, each.better),
                "reason": each.reason,
            }
            for each in review.mistakes
        ],
        "turning_points": [each.week for each in words.turning_points(review)],
        "doctrines": {side: path or None for side, path in words.doctrines(transcript).items()},
        "rough": review.is_rough,
    }
