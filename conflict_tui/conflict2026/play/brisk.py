"""The brisk pace: which steps need no stop, and the end of a week as one page."""

from collections import Counter

from attrs import evolve

from conflict_tui.conflict2026.play.context import StepContext, WarSnapshot, page_of
from conflict_tui.conflict2026.play.editors import leaders_wanted, proposal
from conflict_tui.conflict2026.play.results import by_traits
from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Pick, Plan
from conflict_tui.conflict2026.rules.full_staffing import after_moves
from conflict_tui.conflict2026.rules.initiative import highest_bid
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.prospects import bids_beaten
from conflict_tui.conflict2026.rules.staffing import reserve, vacancies, veterans_of
from conflict_tui.conflict2026.rules.steps import SeatStep, Step
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.event_log import farewells
from conflict_tui.conflict2026.text.wording import people

WEEK_END_STEPS = (Step.RESULTS, Step.SIDE_RESULTS, Step.CRISIS, Step.VICTORY)
RESULTS_TITLE = "The week's results"
OFFER = (
    "For a quicker week, {key} turns on the brisk pace: the paper with the bid, only the "
    "decisions that are open, and one page of results."
)


def only_answer(context: StepContext) -> Decision | None:
    """The decision, if no other could serve the player better."""
    scenario, board, side = context.scenario, context.board, context.side
    match context.page.step:
        case Step.BID:
            council = veterans_of(scenario, board.nations[side])  # A trait may read the bid.
            wins_anyway = all(bids_beaten(scenario, board, side, 0)) and not council
            return Bid(0) if wins_anyway or not highest_bid(scenario, board, side) else None
        case Step.DRAFT:
            return Pick(board.market[0]) if len(set(board.market)) == 1 else None
        case Step.ASSIGN:
            return _only_staffing(context)
        case _:
            builder = PlanBuilder(scenario, board, side)
            return None if any(map(builder.targets, scenario.lookups.actions[side])) else Plan()


def _only_staffing(context: StepContext) -> Assign | None:
    """It is open if there is something new to weigh, or somebody at work could lead an action.

    What is new is a veteran too many, a choice of posts, or a slot that was built last week.
    """
    scenario, nation = context.scenario, context.snapshot.view.nation
    if len(veterans_of(scenario, nation)) > scenario.rules.council_seats:
        return None
    staffing = after_moves(nation.staffing, proposal(context))
    idle, waiting = reserve(nation, staffing), reserve(nation)
    for kind in scenario.specialists:
        posts = {key for key, staff in staffing.items() if kind in staff}
        empty = set(vacancies(scenario, nation, staffing, kind))
        built = {key for key in empty if context.moved["buildings", context.side, key] > 0}
        choice = len(set(vacancies(scenario, nation, nation.staffing, kind))) > 1
        if empty and (idle[kind] or (waiting[kind] and choice) or any(built - {p} for p in posts)):
            return None
    wanted = leaders_wanted(context).items()
    short = any(idle[kind] < min(count, nation.specialists[kind]) for kind, count in wanted)
    return None if short else Assign(staffing)


def bids_on_the_paper(context: StepContext) -> bool:
    """Whether this paper leads straight to a bid that the player is asked for."""
    following = page_of(evolve(context.snapshot, cursor=context.page.end))
    if context.local.hot_seat or (following.step, following.task) != (Step.BID, "decide"):
        return False
    return only_answer(evolve(context, page=following)) is None


def rest_of_the_week(snapshot: WarSnapshot, page: SeatStep) -> SeatStep | None:
    """This step and all up to the victory check, as one. None until the side actors have moved."""
    while page.step is not Step.VICTORY:
        following = page_of(evolve(snapshot, cursor=page.end))
        if following.task != "read":
            return None
        if following.step not in WEEK_END_STEPS:  # Somebody has resigned.
            break
        page = evolve(following, before=page.before, events=page.events + following.events)
    return page


def recap(context: StepContext) -> str:
    """The bids and the picks so far, which have no stop of their own. Each player is told once."""
    events, name = context.week_events, context.scenario.name_of
    told = [
        f"Bids: {', '.join(f'{name(side)} {bid}' for side, bid in event.bids.items())}."
        for event in events
        if isinstance(event, ev.BidsRevealed)
    ]
    for side in SIDES:
        if picks := Counter(pick.specialist for pick in context.picks if pick.side == side):
            told.append(f"{name(side)} hired {people(context.scenario, picks)}.")
    for event in events:
        fired = by_traits(context, event.changes) if isinstance(event, ev.BidsRevealed) else []
        told += [f"{each.lead.heading} {each.heading}." for each in fired if each.lead]
        told += farewells(context.scenario, event) if isinstance(event, ev.Staffed) else []
    return " ".join(told) if context.is_news(context.board.week, *told) else ""
