"""The race, the week's threats and the game's deal: a line each on every step, and in full."""

from collections.abc import Iterator

from attrs import evolve

from conflict_tui.conflict2026.career.handicaps import handicaps
from conflict_tui.conflict2026.play.cards import conditions
from conflict_tui.conflict2026.play.context import StepContext, Threat
from conflict_tui.conflict2026.play.new_game import dealt
from conflict_tui.conflict2026.play.order_facts import request_answer
from conflict_tui.conflict2026.play.pages import councils
from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.play.war_plan import package_of, path_of, planners, set_ups, standing
from conflict_tui.conflict2026.rules.consequences import Consequences
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.path_needs import movers
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.prospects import aimed, faded
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import BUDGET, ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import judge, progress_now, readings, shortfall
from conflict_tui.conflict2026.text import outlook as words
from conflict_tui.conflict2026.text.event_log import describe_outcome
from conflict_tui.conflict2026.text.holdings import describe_path
from conflict_tui.conflict2026.text.orders import EFFECTS, action_facts, blow, growth_to_come
from conflict_tui.conflict2026.text.wording import gauge_name, listed

_FAR_FROM_VICTORY = 0.6
"""Short of this share of a path, finishing it in one week takes a run of luck."""
_PURSUED = 4
"""How much harder another package must hit, to be named before the one that a side pursues."""


def headlines(context: StepContext, plan: PlanPreview | None = None) -> list[Entry]:
    """What must not be missed. The first is the player's war plan, and the second the enemy's."""
    scenario = context.scenario
    board = context.board
    you = context.you
    if context.page.step is Step.VICTORY and (end := judge(scenario, board, board.tracks)):
        return [Entry(describe_outcome(scenario, end), tone="alarm")]
    found = [_side_line(context, side, plan) for side in planners(context)]
    if not context.local.spare:
        script, winnable = context.local.script, context.outlook.could_win
        goal = script.goal if script else _goal(context)
        found += [Entry(goal, lead=Entry("Goal:", tone="accent"))] if goal else []
        found += [_could_win(context, keys) for keys in winnable.values()]
    offering = [side for side in SIDES if board.nations[side].offers_ceasefire]
    if len(offering) == 1:
        found.append(
            Entry(words.ceasefire_offer(scenario, offering[0], you), tone="info", mark="⚑")
        )
    if board.request and context.before_the_plans:
        request, terms = words.describe_request(scenario, board.request, you)
        short = words.request_headline(scenario, board.request, you)
        tone = "info" if board.request.side == you else "muted"
        answer = tuple(request_answer(plan)) if plan else ()
        details = (request.removeprefix(f"{short}."), terms)
        found.append(Entry(short, details, tone, mark="◆", key="f", facts=answer))
    if scenario.deal and board.week == 1 and context.page.step in (Step.NEWS, Step.BID):
        names = listed(card.name for card in scenario.deal.circumstances.values())
        found.append(Entry(f"The deal: {names}", tone="info", mark="◆", key="d"))
    return found


def _goal(context: StepContext) -> str:
    """The player's path in figures, as the war opens and on the brisk pace's page of results."""
    step, path = context.page.step, context.you and path_of(context, context.you)
    due = step is Step.SPEECH or (step is Step.VICTORY and context.local.brisk)
    return describe_path(context.scenario, path) if path and due else ""


def _could_win(context: StepContext, keys: list[str]) -> Entry:
    """How far the nearest of these paths has to go, beside what its package can do."""
    scenario, board = context.scenario, context.board
    key = max(keys, key=lambda each: progress_now(scenario, board, each))
    path = scenario.paths[key]
    gaps = zip(path.conditions, map(shortfall, path.conditions, readings(board, path)), strict=True)
    left = listed(f"{gap} {gauge_name(scenario, each.what)}" for each, gap in gaps if gap)
    opening = f"{scenario.name_of(path.side)} could win this week: "
    wordings = [opening + (f"{left} to go" if left else f"it has only to hold {path.name}")]
    moving = {order.action for order in movers(scenario, board, key)}
    for threat in context.outlook.threats_by(path.side, every=True):
        outcome = _as_launched(context, threat)[1]
        if left and threat.launch.this_week and threat.launch.order.action in moving:
            name, does = outcome.action.name, f"does {blow(outcome) or 0}"
            more = growth_to_come(scenario, outcome)
            endings = (f"{name} {does}{more}", f"its package {does}{' or more' * bool(more)}")
            wordings[:0] = [f"{wordings[-1]}; {ending}" for ending in endings]
            break
    tone = "warning" if progress_now(scenario, board, key) < _FAR_FROM_VICTORY else "alarm"
    return Entry(wordings[0], tone=tone, mark="⚠", short=tuple(wordings), gist=wordings[-1])


def _side_line(context: StepContext, side: str, plan: PlanBuilder | None) -> Entry:
    """An opponent's heaviest ready package takes the place of their next step."""
    entry, threats = standing(context, side, plan), context.outlook.threats_by(side)
    if side == context.you or not threats:
        return entry
    plan = PlanBuilder(context.scenario, context.board, side)
    path, pursued = path_of(context, side), package_of(context, side)

    def weight(threat: Threat) -> tuple[bool, float]:
        launch, damage = threat.launch, _as_launched(context, threat)[1].mean_damage
        return launch.this_week, damage + _PURSUED * (launch.order.action == pursued)

    threat = max(threats, key=weight)
    launch, outcome = threat.launch, _as_launched(context, threat)[1]
    wordings = words.launch_warning(context.scenario, launch, outcome, threat.foils)
    lacks = [obstacle.code for obstacle in plan.missing(launch.order.action)]
    if not launch.this_week and lacks == ["specialist"]:
        leader = context.scenario.name_of(outcome.action.needs.specialist)
        wordings = (f"has no {leader} in reserve for {outcome.action.name}",)
    tone, (full, brief) = "warning" if launch.this_week else "", set_ups(context, side, path)
    return evolve(
        entry,
        heading=wordings[0] + f". Set up: {'; '.join(full)}" * bool(full),
        short=(*(f"{each} · {brief[0]}" for each in wordings[:-1] if brief), *wordings),
        tone=tone,
        key="f",
        gist=f"{context.scenario.name_of(side)} {wordings[-1]}",
    )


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
        for each in conditions(context, side):
            if each.tone == "bad":
                others.append(evolve(each, lead=Entry(f"{scenario.name_of(side)}:", tone=side)))
    packages = [_packages(context, side) for side in reversed(context.sides)]
    return [*packages * context.before_the_plans, Section("The situation", others)]


def the_deal(context: StepContext) -> list[Section]:
    """How this game departs from its scenario: the councils, any handicaps, and the cards."""
    burdens = [
        Entry(each.name, (each.summary,)) for each in handicaps()[: context.snapshot.handicap]
    ]
    return [
        *councils(context),
        *([Section("Your handicaps", burdens)] if burdens else []),
        *_cards(context),
    ]


def _cards(context: StepContext) -> list[Section]:
    scenario, deal = context.scenario, context.scenario.deal
    if deal is None:
        return []
    cabinets = [
        evolve(dealt(scenario, card), lead=Entry(f"{scenario.name_of(side)}:", tone=side))
        for side in context.sides
        if (card := deal.cabinets.get(side))
    ]
    circumstances = [dealt(scenario, card) for card in deal.circumstances.values()]
    return [Section("This war", circumstances), Section("Cabinets", cabinets)]


def timing(context: StepContext) -> str:
    """What the initiative means for the player's plan, once it is known who has it."""
    holder, scenario = context.board.initiative or context.side, context.scenario
    acts = "You act" if holder == context.you else f"{scenario.name_of(holder)} acts"
    return f"{acts} first"


def _packages(context: StepContext, side: str) -> Section:
    own = side == context.you
    entries = [
        Entry(
            f"{context.scenario.name_of(threat.launch.order.action)}, "
            + ("this week" if threat.launch.this_week else "next week, if saved for"),
            tuple(_details(context, threat)),
            "warning" if threat.launch.this_week and not own else "",
        )
        for threat in context.outlook.threats_by(side, every=True)
    ]
    title = f"{'You' if own else context.scenario.name_of(side)} could launch"
    return Section(title, entries or [Entry("No package this week or next.")])


def _as_launched(context: StepContext, threat: Threat) -> tuple[Order, Consequences]:
    launch = threat.launch
    board = context.board if launch.this_week else faded(context.scenario, context.board)
    return aimed(PlanBuilder(context.scenario, board, launch.side), launch.order)


def _details(context: StepContext, threat: Threat) -> Iterator[str]:
    scenario, opponent = context.scenario, ENEMY[threat.launch.side]
    who = "You" if opponent == context.you else scenario.name_of(opponent)
    launch = threat.launch
    order, outcome = _as_launched(context, threat)
    facts = action_facts(scenario, order.action, launch.side, order.target, outcome)
    yield " ".join(f"{fact.label}: {fact.text}." for fact in facts if fact.label in EFFECTS)
    unpaid = context.page.step in (Step.NEWS, Step.BID) and scenario.rules.max_bid
    bid = ", less the bid" if unpaid and BUDGET in launch.margins else ""
    yield f"{words.margins(scenario, launch)}{bid}."
    if not (foils := threat.best_foils(3 if opponent == context.you else 2)):
        yield f"{who} cannot touch it this week."
    elif not foils[0].enough:
        yield f"{who} cannot stop it with one order, but could narrow the margin:"
    else:
        when = ", by acting first" if threat.launch.this_week else ""
        yield f"{who} could stop it{when}, for example with:"
    for foil in foils:
        yield f"  {words.describe_foil(scenario, opponent, foil)}."
