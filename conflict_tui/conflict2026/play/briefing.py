"""The week's threats and the game's deal in full, for their pages and for plain mode."""

from collections.abc import Iterator
from typing import NamedTuple

from conflict_tui.conflict2026.career.handicaps import handicaps
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.outlook import Threat
from conflict_tui.conflict2026.rules.decisions import Staffing
from conflict_tui.conflict2026.rules.staffing import reserve
from conflict_tui.conflict2026.rules.tables import BUDGET, ENEMY, SIDES, DealCard
from conflict_tui.conflict2026.text import outlook as words
from conflict_tui.conflict2026.text.deal import change_lines
from conflict_tui.conflict2026.text.wording import listed, one


class Entry(NamedTuple):
    heading: str
    details: tuple[str, ...] = ()
    """One that is indented is an example or a figure, and stands out."""
    urgent: bool = False


class Section(NamedTuple):
    title: str
    entries: list[Entry]


def briefing(context: StepContext) -> list[Section]:
    """The opponent's packages come first."""
    scenario, board, you = context.scenario, context.board, context.you
    first = you or SIDES[0]
    escalation, *cost = words.describe_escalation(scenario, board.escalation, first)
    others = [Entry(escalation, tuple(cost))]
    if board.request and context.before_the_plans:
        request, *terms = words.describe_request(scenario, board.request, you)
        others.append(Entry(request, tuple(terms)))
    for side in SIDES:
        if board.nations[side].offers_ceasefire:
            ends = "If both sides' offers stand at the check, the war ends."
            others.append(Entry(words.ceasefire_offer(scenario, side, you), (ends,)))
        if idle := words.idle_buildings(scenario, board, side):
            others.append(Entry(f"{idle} until the next income has been paid."))
    packages = [_packages(context, side) for side in (ENEMY[first], first)]
    return [*packages * context.before_the_plans, Section("The situation", others)]


def the_deal(context: StepContext) -> list[Section]:
    """How this game departs from its scenario: the cards dealt, and any handicaps."""
    burdens = [
        Entry(each.name, (each.summary,)) for each in handicaps()[: context.snapshot.handicap]
    ]
    return [*[Section("Your handicaps", burdens)] * bool(burdens), *_cards(context)]


def _cards(context: StepContext) -> list[Section]:
    scenario, deal = context.scenario, context.scenario.deal
    if deal is None:
        return []
    first = context.you or SIDES[0]
    circumstances = [
        Entry(card.name, (card.summary, _figures(context, card)))
        for card in deal.circumstances.values()
    ]
    cabinets = [
        Entry(
            f"{scenario.name_of(side)}: {card.name}",
            (f"{card.strength} {card.price}", _figures(context, card)),
        )
        for side in (first, ENEMY[first])
        if (card := deal.cabinets.get(side))
    ]
    return [Section("Circumstances", circumstances), Section("Cabinets", cabinets)]


def _figures(context: StepContext, card: DealCard) -> str:
    return f"  {'; '.join(change_lines(context.scenario, card))}"


def ready_packages(context: StepContext, staffing: Staffing) -> Iterator[tuple[str, bool]]:
    """The player's packages that wait only for a specialist, and whether `staffing` frees one."""
    scenario, idle = context.scenario, reserve(context.snapshot.view.nation, staffing)
    for threat in context.outlook.threats_by(context.side):
        action = scenario.actions[threat.launch.order.action]
        kind = action.needs.specialist
        if threat.launch.this_week and kind and context.snapshot.view.nation.specialists[kind]:
            leader = one(scenario.name_of(kind))
            if idle[kind]:
                yield f"You can launch {action.name}, with {leader} in reserve.", True
            else:
                yield f"To launch {action.name} this week, put {leader} in reserve.", False


def bid_stakes(context: StepContext) -> Iterator[str]:
    """What going first would settle this week: each side's first package that can be foiled."""
    for side in (ENEMY[context.side], context.side):
        for threat in context.outlook.threats_by(side):
            if threat.launch.this_week and threat.foils and (foil := threat.foils[0]).enough:
                name = context.scenario.name_of(threat.launch.order.action)
                if side == context.side:
                    yield f"Go second, and your {name} could be foiled ({foil.chance}%)."
                else:
                    yield f"Go first, and you could foil {name} ({foil.chance}%)."
                break


def bid_warning(context: StepContext, amount: int) -> str:
    """Nothing, unless the bid would spend Budget that a package of the player's needs."""
    lost = [
        context.scenario.name_of(threat.launch.order.action)
        for threat in context.outlook.threats_by(context.side)
        if threat.launch.this_week and amount > threat.launch.margins.get(BUDGET, amount)
    ]
    money = context.scenario.name_of(BUDGET)
    return f"A bid of {amount} leaves too little {money} for {listed(lost, 'or')}." if lost else ""


def timing(context: StepContext) -> str:
    """What the initiative means for the player's plan, once it is known who has it."""
    holder, scenario = context.board.initiative or context.side, context.scenario
    acts = "You act" if holder == context.you else f"{scenario.name_of(holder)} acts"
    return f"{acts} first{'' if scenario.rules.running_order == 'alternate' else ' and last'}"


def _packages(context: StepContext, side: str) -> Section:
    own = side == context.you
    entries = [
        Entry(
            f"{context.scenario.name_of(threat.launch.order.action)}, "
            + ("this week" if threat.launch.this_week else "next week, if saved for"),
            tuple(_details(context, threat)),
            urgent=threat.launch.this_week and not own,
        )
        for threat in context.outlook.threats_by(side)
    ]
    title = f"{'You' if own else context.scenario.name_of(side)} could launch"
    return Section(title, entries or [Entry("No package this week or next.")])


def _details(context: StepContext, threat: Threat) -> Iterator[str]:
    scenario, opponent = context.scenario, ENEMY[threat.launch.side]
    who = "You" if opponent == context.you else scenario.name_of(opponent)
    yield f"{words.margins(scenario, threat.launch)}."
    if not (foils := threat.best_foils(3 if opponent == context.you else 2)):
        yield f"{who} cannot touch it this week."
    elif not foils[0].enough:
        yield f"{who} cannot stop it with one order, but could narrow the margin:"
    else:
        when = ", by acting first" if threat.launch.this_week else ""
        yield f"{who} could stop it with one of these{when}:"
    for foil in foils:
        yield f"  {words.describe_foil(scenario, opponent, foil)}."
