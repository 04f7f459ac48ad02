"""A review's findings in sentences, for the screen, plain mode and the chronicle alike."""

from collections import Counter
from collections.abc import Iterator, Sequence

from conflict_tui.conflict2026 import LEVELS
from conflict_tui.conflict2026.branch import doctrine_of
from conflict_tui.conflict2026.review.results import LEAST_SWING, Mistake, Review, WeekReview
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Order, Pick, Plan
from conflict_tui.conflict2026.rules.events import ActionResolved, Event
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import closest_path
from conflict_tui.conflict2026.text.changes import damage_done
from conflict_tui.conflict2026.text.event_log import describe_event
from conflict_tui.conflict2026.text.orders import order_title
from conflict_tui.conflict2026.text.wording import in_sentence, one, people, possessive, signed
from conflict_tui.core.wording import capital, counted
from conflict_tui.match.transcript import AnyTranscript

ROUGH = "The AI has not trained on a scenario like this one, so these chances are rough."
NO_MISTAKES = "No decision is found to have cost as much as a point."
ADVISED = "The review judges as the expert does, so it may fault what the advisor chose."
_TURNING_POINTS = 4
_PHASES = {"draft": "pick", "assign": "staffing"}


def chance_for(side: str, israels: float) -> float:
    return 1 - israels if SIDES.index(side) else israels


def gain_for(side: str, israels: float) -> float:
    return -israels if SIDES.index(side) else israels


def points(chance: float) -> int:
    """In percent. Only an ending is 0 or 100."""
    return min(99, max(1, round(100 * chance))) if 0 < chance < 1 else round(100 * chance)


def standing(week: WeekReview, side: str) -> tuple[int, int]:
    """A side's chance before and after a week, in points."""
    return points(chance_for(side, week.before)), points(chance_for(side, week.after))


def split(week: WeekReview, side: str) -> tuple[int, int]:
    """What choices and what the dice gave a side, in points that add up to the swing as shown."""
    before, after = standing(week, side)
    dice = round(100 * gain_for(side, week.dice))
    return after - before - dice, dice


def swing_words(scenario: Scenario, week: WeekReview, side: str) -> str:
    before, after = standing(week, side)
    choices, dice = map(signed, split(week, side))
    who = scenario.name_of(side)
    return f"{who} went from {before}% to {after}%: choices {choices}, dice {dice}."


def turning_points(review: Review) -> list[WeekReview]:
    """The weeks that moved the chances most, in their order."""
    largest = sorted(review.weeks, key=lambda week: -abs(week.swing))[:_TURNING_POINTS]
    return [week for week in review.weeks if week in largest and abs(week.swing) >= LEAST_SWING]


def turning_cause(week: WeekReview, side: str) -> tuple[str, int]:
    """Whichever of choices and dice did more for the gainer, with its figure as `side` sees it."""
    choices, dice = split(week, side)
    return ("dice", dice) if (dice > choices) == (side == week.gainer) else ("choices", choices)


def turning_words(scenario: Scenario, week: WeekReview) -> str:
    story = _story(scenario, week.key_event) if week.key_event else ""
    return f"{swing_words(scenario, week, week.gainer)} {story}".strip()


def _story(scenario: Scenario, event: Event) -> str:
    if not isinstance(event, ActionResolved):
        return describe_event(scenario, event)
    whose = capital(possessive(in_sentence(scenario, event.actor)))
    deed = f"{whose} {order_title(scenario, event.actor, event.order)}"
    if event.foiled_by:
        return f"{deed} was foiled by {order_title(scenario, ENEMY[event.side], event.foiled_by)}."
    if event.obstacle:
        return f"{deed} was called off."
    odds = "" if event.chance is None else f" on a chance of {event.chance}%"
    if not event.success:
        return f"{deed} failed{odds}."
    damage = damage_done(scenario, event)
    return f"{deed} succeeded{odds}" + (f", for {damage} damage." if damage else ".")


def luck_words(scenario: Scenario, review: Review, side: str) -> str:
    choices, dice = map(sum, zip(*(split(week, side) for week in review.weeks), strict=True))
    start, _ = standing(review.weeks[0], side)
    return (
        f"{scenario.name_of(side)} began at {start}%. Over {counted(len(review.weeks), 'week')}, "
        f"both sides' choices moved that by {signed(choices)}, and the dice by {signed(dice)}."
    )


def doctrines(transcript: AnyTranscript) -> dict[str, str]:
    """The path that each AI set out on, if it had one. A secret until the game is over."""
    levels = LEVELS[1:] if not transcript.state.awaited else ()
    sides = [side for side in SIDES if transcript.players[side].level in levels]
    return {side: doctrine_of(transcript, side) for side in sides}


def doctrine_words(transcript: AnyTranscript) -> Iterator[str]:
    scenario = transcript.setup
    for side, doctrine in doctrines(transcript).items():
        who = f"{scenario.name_of(side)} ({transcript.players[side].level} AI)"
        words = f"{who} had no doctrine, and went where its chances were best."
        if doctrine:
            words = f"{who} had the doctrine {scenario.name_of(doctrine)}."
        furthest = closest_path(scenario, transcript.state.board, side)
        if furthest and furthest != doctrine:
            words += f" It got furthest with {scenario.name_of(furthest)}."
        yield words


def phase_name(mistake: Mistake) -> str:
    return _PHASES.get(mistake.phase, mistake.phase)


def cost_points(mistake: Mistake) -> int:
    return max(1, round(100 * mistake.cost))


def chances_of(mistake: Mistake) -> tuple[int, int]:
    """With what was played and with the better decision, a whole `cost_points` apart."""
    played = min(points(mistake.chance), 100 - cost_points(mistake))
    return played, played + cost_points(mistake)


def both_decisions(scenario: Scenario, mistake: Mistake) -> tuple[list[str], list[str]]:
    """What was played and what was better, each in parts. Of a staffing, only what differs."""
    played, better, side = mistake.played, mistake.better, mistake.side
    return _parts(scenario, side, played, better), _parts(scenario, side, better, played)


def order_titles(scenario: Scenario, side: str, orders: Sequence[Order]) -> list[str]:
    return [order_title(scenario, side, order) for order in orders] or ["No action"]


def _parts(scenario: Scenario, side: str, decision: Decision, other: Decision) -> list[str]:
    match decision, other:
        case Bid(amount), _:
            return [f"Bid {amount}"]
        case Pick(specialist), _:
            return [f"Draft {one(scenario.name_of(specialist))}"]
        case Assign(own), Assign(others):
            return [
                f"{scenario.name_of(key)}: {people(scenario, staff)}"
                for key in scenario.buildings
                if (staff := Counter(own.get(key, ()))) != Counter(others.get(key, ()))
            ]
    assert isinstance(decision, Plan)
    return order_titles(scenario, side, decision.orders)
