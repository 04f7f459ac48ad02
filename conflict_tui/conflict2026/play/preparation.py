"""What bears on the three decisions that open a week: the bid, the draft and the assignment."""

from collections import Counter
from collections.abc import Iterator

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.guide import includes
from conflict_tui.conflict2026.play.pages import councils
from conflict_tui.conflict2026.play.results import by_traits
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.play.war_plan import has_leader_ready
from conflict_tui.conflict2026.rules.decisions import Staffing
from conflict_tui.conflict2026.rules.events import BidsRevealed, WeekBegan
from conflict_tui.conflict2026.rules.income import income
from conflict_tui.conflict2026.rules.initiative import first_player, highest_bid
from conflict_tui.conflict2026.rules.prospects import bids_beaten
from conflict_tui.conflict2026.rules.staffing import reserve, vacancies
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import BUDGET, ENEMY, SIDES
from conflict_tui.conflict2026.text.changes import describe_change, notable
from conflict_tui.conflict2026.text.counters import is_shown
from conflict_tui.conflict2026.text.holdings import specialist_uses
from conflict_tui.conflict2026.text.wording import amounts, counted, listed, one, signed

_PAST_BIDS = 6


def paid_this_week(context: StepContext, side: str) -> dict[str, int]:
    began = (event for event in context.week_events if isinstance(event, WeekBegan))
    changes = (change for event in began for change in event.changes if not change.trait)
    return {c.what: c.delta for c in changes if (c.kind, c.side) == ("stock", side)}


def week_opening(context: StepContext) -> list[Section]:
    """What both sides were paid, and what else changed as the week began."""
    scenario, changes = context.scenario, context.own_event(WeekBegan).changes
    paid = [
        Entry(
            f"receives {amounts(scenario, stock) if stock else 'nothing'}",
            lead=Entry(scenario.name_of(side), tone=side),
        )
        for side in SIDES
        for stock in [paid_this_week(context, side)]
    ]
    told = (
        change
        for change in notable(scenario, changes)
        if not (
            change.trait or change.kind in ("stock", "sites") or is_shown(scenario, change.what)
        )
    )
    rest = [Entry(describe_change(scenario, change), tone="muted") for change in told]
    return [Section("Income", paid), Section("Meanwhile", rest + by_traits(context, changes))]


def bid_facts(context: StepContext) -> list[Section]:
    scenario, rival = context.scenario, ENEMY[context.side]
    habits = [
        Entry("Can bid up to", note=str(highest_bid(scenario, context.board, rival))),
        Entry("Latest bids", note=rival_bids(context)),
        Entry("A tie goes to", note=scenario.name_of(first_player(scenario, context.board.week))),
    ]
    return [
        Section("", list(bid_stakes(context))),
        *([market(context)] if includes(context, Step.DRAFT) else []),
        Section(scenario.name_of(rival), habits),
    ]


def rival_bids(context: StepContext) -> str:
    latest = context.history(BidsRevealed)[-_PAST_BIDS:]
    return " ".join(str(each.bids[ENEMY[context.side]]) for each in latest) or "none yet"


def bid_stakes(context: StepContext) -> Iterator[Entry]:
    """What going first would settle this week: each side's first package that can be foiled."""
    scenario, name = context.scenario, context.scenario.name_of
    for side in (ENEMY[context.side], context.side):
        for threat in context.outlook.threats_by(side):
            # The bid may spend the Budget that a foil would need.
            foils = (f for f in threat.foils if BUDGET not in scenario.actions[f.order.action].cost)
            if threat.launch.this_week and (foil := next(foils, None)) and foil.enough:
                action = scenario.actions[key := threat.launch.order.action]
                words = f"Go first, and you could foil {action.name} ({foil.chance}%)."
                if side == context.side:
                    words = f"If you go second, {action.name} could be foiled."
                elif not has_leader_ready(context, side, key):
                    leader = one(name(action.needs.specialist))
                    words = f"{name(side)} has yet to free {leader} for {action.name}."
                yield Entry(words, tone="warning")
                break


def bid_prospect(context: StepContext, amount: int) -> Entry:
    name = context.scenario.name_of(ENEMY[context.side])
    beaten = bids_beaten(context.scenario, context.board, context.side, amount)
    if not any(beaten):
        return Entry(f"{name} wins: a tie is theirs this week.", tone="muted")
    if all(beaten):
        return Entry(f"You win, whatever {name} bids.", tone="good")
    most = sum(beaten) - 1
    return Entry(f"You win if {name} bids {most}{' or less' * bool(most)}.", tone="accent")


def bid_warning(context: StepContext, amount: int) -> str:
    """Nothing, unless the bid would spend what a package of the player's needs."""
    name = context.scenario.name_of
    lost = [
        name(threat.launch.order.action)
        for threat in context.outlook.threats_by(context.side)
        if threat.launch.this_week and amount > threat.launch.margins.get(BUDGET, amount)
    ]
    return f"A bid of {amount} leaves too little {name(BUDGET)} for {listed(lost, 'or')}." * bool(
        lost
    )


def open_slots(context: StepContext, side: str, kind: str) -> list[str]:
    """The vacancies for this kind that those in reserve would leave."""
    nation = context.board.nations[side]
    return vacancies(context.scenario, nation, nation.staffing, kind)[reserve(nation)[kind] :]


def market(context: StepContext) -> Section:
    return Section("For hire", [candidate(context, kind) for kind in for_hire(context)])


def for_hire(context: StepContext) -> list[str]:
    """Veterans first, then those who have a slot to go to."""
    veterans, kinds = context.scenario.veterans, dict.fromkeys(context.board.market)
    side = context.you or SIDES[0]
    return sorted(kinds, key=lambda k: (k not in veterans, not open_slots(context, side, k)))


def candidate(context: StepContext, kind: str) -> Entry:
    """One who is for hire, and in a word or two what they would bring the player."""
    scenario, count = context.scenario, Counter(context.board.market)[kind]
    name = scenario.name_of(kind) + (f" ×{count}" if count > 1 else "")
    if trait := scenario.veterans.get(kind):
        return Entry(name, (trait.summary,), "info", note="veteran")
    if not context.you:
        return Entry(name)
    yields = [scenario.buildings[key].produces for key in open_slots(context, context.you, kind)]
    if best := max(yields, key=lambda each: sum(each.values()), default=None):
        return Entry(name, note=f"+{amounts(scenario, best)}")
    return Entry(name, tone="muted", note="no free slot")


def candidate_in_full(context: StepContext, kind: str) -> list[Section]:
    """Where this kind could work, what it can lead, and whether the other side wants it."""
    scenario, side, name = context.scenario, context.side, context.scenario.name_of
    if kind in scenario.veterans:
        return [Section("", [Entry(scenario.veterans[kind].summary)]), *councils(context)]
    nations, rival = context.board.nations, ENEMY[side]
    buildings, actions = specialist_uses(scenario, side, kind)
    free = open_slots(context, side, kind)
    work = [
        Entry(name(key) + state, tone="muted" if state else "", note=f"+{amounts(scenario, made)}")
        for key in buildings
        for made in [scenario.buildings[key].produces]
        for state in [
            "" if key in free else ", full" if nations[side].buildings[key] else ", not built"
        ]
    ]
    leads = [Entry(name(key), (scenario.actions[key].summary,), "info") for key in actions]
    wants = listed(map(name, specialist_uses(scenario, rival, kind)[1]), "or")
    demand = (
        f"You have {nations[side].specialists[kind] or 'none'}. "
        f"{name(rival)} has {nations[rival].specialists[kind] or 'none'}"
        + (f", and needs one for {wants}." if wants else ".")
    )
    return [
        Section("Could work in", work, "each week"),
        Section("Can lead, from reserve", leads),
        Section("", [Entry(demand, tone="muted")]),
    ]


def ready_packages(context: StepContext, staffing: Staffing) -> Iterator[Entry]:
    """The player's packages that wait only for a specialist, and whether `staffing` frees one."""
    scenario, nation = context.scenario, context.snapshot.view.nation
    for threat in context.outlook.threats_by(context.side):
        action = scenario.actions[threat.launch.order.action]
        kind = action.needs.specialist
        if threat.launch.this_week and kind and nation.specialists[kind]:
            leader = f"{one(scenario.name_of(kind))} in reserve."
            if reserve(nation, staffing)[kind]:
                yield Entry(f"You can launch {action.name}, with {leader}", tone="good", mark="✓")
            else:
                words = f"To launch {action.name} this week, put {leader}"
                yield Entry(words, tone="accent", mark="▸")


def staffing_facts(context: StepContext, staffing: Staffing) -> list[Section]:
    """Who would be in reserve under a staffing, and what it would earn."""
    scenario, side, name = context.scenario, context.side, context.scenario.name_of
    nation, idle = context.snapshot.view.nation, []
    for kind, count in reserve(nation, staffing).items():
        if count and kind in scenario.specialists:
            free = len(vacancies(scenario, nation, staffing, kind))
            leads = listed(map(name, specialist_uses(scenario, side, kind)[1]), "or")
            details = (f"can lead {leads}",) if leads else ()
            slots = counted(free, "slot") if free else "no slot"
            idle.append(Entry(name(kind) + f" ×{count}" * (count > 1), details, note=slots))
    before = income(scenario, context.board, side)
    earned = [
        Entry(name(key), tone=tone, note=f"+{amount}" + (f" ({signed(more)})" if more else ""))
        for key, amount in income(scenario, context.board, side, staffing).items()
        for more in [amount - before[key]]
        for tone in ["good" if more > 0 else "bad" if more else ""]
        if amount or more
    ]
    nobody = Entry("Nobody", tone="muted")
    return [Section("Next week's income", earned), Section("In reserve", idle or [nobody])]
