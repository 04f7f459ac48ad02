"""The brisk pace: which steps need no stop, and the end of a week as one page."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from conflict_tui.conflict2026.play.context import StepContext, WarSnapshot, page_of
from conflict_tui.conflict2026.play.editors import leaders_wanted, proposal
from conflict_tui.conflict2026.play.results import by_traits, in_brief
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Order, Pick, Plan
from conflict_tui.conflict2026.rules.full_staffing import after_moves
from conflict_tui.conflict2026.rules.initiative import highest_bid
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.prospects import bids_beaten
from conflict_tui.conflict2026.rules.staffing import reserve, vacancies, veterans_of
from conflict_tui.conflict2026.rules.steps import SeatStep, Step
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.changes import notable
from conflict_tui.conflict2026.text.event_log import farewells
from conflict_tui.conflict2026.text.orders import order_title
from conflict_tui.conflict2026.text.wording import counted, listed, one

WEEK_END_STEPS = (Step.RESULTS, Step.SIDE_RESULTS, Step.CRISIS, Step.VICTORY)
RESULTS_TITLE = "The week's results"
OFFER = (
    "For a quicker week, {key} turns on the brisk pace: the paper with the bid, only the "
    "decisions that are open, and one page of results."
)
_NOTABLE_LOSS = 3
"""A side actor's action is worth a line from this many points of an index up."""

Highlight = ev.ActionResolved | ev.RequestJudged | ev.CrisisRolled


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
        picks = [pick.specialist for pick in context.picks if pick.side == side]
        if picks:
            told.append(f"{name(side)} hired {listed(one(name(kind)) for kind in picks)}.")
    for event in events:
        if isinstance(event, ev.BidsRevealed):
            told += [
                f"{e.lead.heading} {e.heading}."
                for e in by_traits(context, event.changes)
                if e.lead
            ]
        told += farewells(context.scenario, event) if isinstance(event, ev.Staffed) else []
    return " ".join(told) if context.is_news(context.board.week, *told) else ""


def digest(context: StepContext) -> list[Section]:
    """The paths that are about to win, what mattered in its order, and the rest in brief."""
    scenario, events = context.scenario, context.page.events
    matters = {at: _matters(context, e) for at, e in enumerate(events) if isinstance(e, Highlight)}
    main = [
        in_brief(context, e)
        for at, e in enumerate(events)
        if isinstance(e, Highlight) and matters[at]
    ]
    ends = [change for e in events if isinstance(e, ev.WeekEnded) for change in e.changes]
    main += [evolve(entry, mark="◆") for entry in by_traits(context, ends)]
    folded = [
        e for at, e in enumerate(events) if isinstance(e, ev.ActionResolved) and not matters[at]
    ]
    rest = [
        Entry("also", tone="muted", lead=Entry(scenario.name_of(side), tone=side), facts=own)
        for side in SIDES
        if (own := tuple(_folded(context, each) for each in folded if each.actor == side))
    ]
    quiet = "".join(f"{words}. " for words in _unremarkable(context, folded))
    rest.append(Entry(f"{quiet}e lists it all.", tone="muted"))
    return [Section("", list(_paths_holding(context))), Section("", main), Section("", rest)]


def _folded(context: StepContext, result: ev.ActionResolved) -> Entry:
    """A site goes unnamed: it lost nothing, and the map shows the path."""
    target = None if result.target in context.scenario.sites else result.target
    title = order_title(context.scenario, result.actor, Order(result.action, target))
    if result.success:
        return Entry(title)
    chance = f" at {result.chance}%" if result.chance else ""
    return Entry(f"{title} failed{chance}", tone="muted")


def _matters(context: StepContext, event: Highlight) -> bool:
    """Whether it is worth a line of its own."""
    if not isinstance(event, ev.ActionResolved):
        return isinstance(event, ev.RequestJudged) or bool(event.crisis)
    scenario = context.scenario
    moved = sum(abs(c.delta) for c in event.changes if c.kind in ("indexes", "strengths"))
    if event.actor != event.side:
        goals = [each for path in scenario.paths.values() for each in path.conditions]
        met = (c for c in event.changes for g in goals if c.what == g.what and c.after <= g.goal)
        return moved >= _NOTABLE_LOSS or any(c.kind in ("indexes", "strengths") for c in met)
    package = event.action in scenario.lookups.packages[event.side]
    turned = any(
        c.kind == "counters" or c.trait or (c.kind == "stock" and c.side != event.side)
        for c in notable(scenario, event.changes)
    )
    return any((package, moved, turned, event.obstacle, event.breached, event.entered))


def _paths_holding(context: StepContext) -> Iterator[Entry]:
    """The paths that held at this check, but must hold again to win."""
    scenario = context.scenario
    for key, path in scenario.paths.items():
        if 0 < (streak := context.board.tracks[key].streak) < path.checks:
            more = counted(path.checks - streak, "more check")
            words = f"{scenario.name_of(path.side)} wins by {path.name} if it holds for {more}"
            yield Entry(words, tone="warning", mark="⚠")


def _unremarkable(context: StepContext, folded: Sequence[ev.ActionResolved]) -> Iterator[str]:
    """What did not happen, and how much was folded away of the side actors' doings."""
    events, name = context.page.events, context.scenario.name_of
    for event in events:
        if isinstance(event, ev.PlansRevealed):
            yield from (f"{name(side)} took no action" for side in SIDES if not event.plans[side])
        elif isinstance(event, ev.CrisisRolled) and not event.crisis:
            yield f"No crisis ({event.chance}%)"
    now = context.board.escalation
    entered = (band for e in events if isinstance(e, ev.ActionResolved) for band in e.entered)
    if any(context.scenario.bands[band].starts_at > now for band in entered):
        yield f"Escalation fell back to {now}"
    if lesser := sum(result.actor != result.side for result in folded):
        yield f"{counted(lesser, 'lesser move')} by side actors"
