"""What bears on the three decisions that open a week: the bid, the draft and the assignment."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.results import by_traits
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.play.war_plan import has_leader_ready
from conflict_tui.conflict2026.rules.events import BidsRevealed, WeekBegan
from conflict_tui.conflict2026.rules.initiative import highest_bid
from conflict_tui.conflict2026.rules.prospects import bids_beaten, picker
from conflict_tui.conflict2026.rules.staffing import reserve, vacancies, veterans_of
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import BLOCKADE, BUDGET, ENEMY, SIDES
from conflict_tui.conflict2026.text.changes import describe_change
from conflict_tui.conflict2026.text.holdings import specialist_uses
from conflict_tui.conflict2026.text.wording import amounts, counted, listed, one

_PAST_BIDS = 6
_PRIZE = "The winner hires first and acts first; the loser has the last word."


def week_opening(context: StepContext) -> list[Entry]:
    """The player's income, or else both sides', and whatever else changed as the week began."""
    scenario, found = context.scenario, []
    changes = [c for e in context.week_events if isinstance(e, WeekBegan) for c in e.changes]
    for side in [context.you] if context.you else SIDES:
        stock = {
            c.what: c.delta for c in changes if (c.kind, c.side, c.trait) == ("stock", side, "")
        }
        whose = "Income:" if context.you else f"{scenario.name_of(side)} receives"
        words = amounts(scenario, stock) if stock else "nothing"
        found.append(Entry(words, tone="good", lead=Entry(whose, tone="muted")))
    ended = (describe_change(scenario, c) for c in changes if c.what == BLOCKADE and not c.after)
    return [*found, *(Entry(words, tone="muted") for words in ended), *by_traits(context, changes)]


def bid_facts(context: StepContext) -> list[Section]:
    """The prize is explained at the first bid, and the enemy's limit if it is a low one."""
    scenario, rival = context.scenario, ENEMY[context.side]
    latest = " ".join(str(each.bids[rival]) for each in context.history(BidsRevealed)[-_PAST_BIDS:])
    habits = [Entry("Latest bids", note=latest)] * bool(latest)
    if (most := highest_bid(scenario, context.board, rival)) < scenario.rules.max_bid:
        habits.append(Entry("Can bid up to", note=str(most)))
    prize = [Entry(_PRIZE, tone="muted")] * (not latest)
    return [
        Section("", list(bid_stakes(context)) or prize),
        *([market(context)] if context.includes(Step.DRAFT) else []),
        Section(scenario.name_of(rival), habits),
    ]


def bid_cost(context: StepContext, amount: int) -> Entry:
    held, money = context.snapshot.view.nation.stock[BUDGET], context.scenario.name_of(BUDGET)
    return Entry(f"You keep {held - amount} of your {held} {money}, either way.", tone="muted")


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
    words = f"A bid of {amount} leaves too little {name(BUDGET)} for {listed(lost, 'or')}."
    return words if lost else ""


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


def picking_order(context: StepContext) -> Iterator[Entry]:
    """The week's picks so far, and those to come."""
    taken = [context.scenario.name_of(pick.specialist) for pick in context.picks]
    for place, words in enumerate([*taken, "◂ next", *"·" * len(context.board.market)][:-1]):
        yield evolve(context.who(picker(context.board, place)), note=words)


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
        return [Section("", [Entry(scenario.veterans[kind].summary)]), _seats(context)]
    nations, rival = context.board.nations, ENEMY[side]
    buildings, actions = specialist_uses(scenario, side, kind)
    work = [
        Entry(name(key), note=f"+{amounts(scenario, scenario.buildings[key].produces)}")
        for key in dict.fromkeys(open_slots(context, side, kind))
    ]
    later = listed(name(key) for key in buildings if name(key) not in [e.heading for e in work])
    builds = [Entry(f"With a new level: {later}.", tone="muted")] * bool(later)
    leads = [Entry(name(key), tone="info") for key in actions]
    wants = listed(map(name, specialist_uses(scenario, rival, kind)[1]), "or")
    demand = (
        f"You have {nations[side].specialists[kind] or 'none'}. "
        f"{name(rival)} has {nations[rival].specialists[kind] or 'none'}"
        + (f", and needs one for {wants}." if wants else ".")
    )
    return [
        Section("Could work in", work),
        Section("Can command, from reserve", leads),
        Section("", [*builds, Entry(demand, tone="muted")]),
    ]


def _seats(context: StepContext) -> Section:
    """The player's council, by name."""
    scenario = context.scenario
    held, seats = veterans_of(scenario, context.snapshot.view.nation), scenario.rules.council_seats
    seated = [Entry(scenario.name_of(key), tone="info") for key in held]
    return Section("Your council", seated, f"{len(held)} of {counted(seats, 'seat')}")
