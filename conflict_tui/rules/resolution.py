"""Steps 7 and 8: carrying out orders, one at a time."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest

from conflict_tui.core.dice import Roller
from conflict_tui.core.frozen import freeze
from conflict_tui.rules import consequences
from conflict_tui.rules.decisions import Order
from conflict_tui.rules.effects import apply_effects, inflict
from conflict_tui.rules.events import ActionResolved, Change, Obstacle
from conflict_tui.rules.ledger import Ledger
from conflict_tui.rules.odds import odds
from conflict_tui.rules.planning import Worksheet, use_of
from conflict_tui.rules.scenario import ENEMY, SIDES, Action
from conflict_tui.rules.side_actors import side_served
from conflict_tui.rules.state import CEASEFIRE_OFFER, Risk


def running_order(
    plans: Mapping[str, tuple[Order, ...]], initiative: str
) -> Iterator[tuple[str, Order]]:
    """The sides alternate, initiative first."""
    sides = (initiative, ENEMY[initiative])
    for pair in zip_longest(*(plans[side] for side in sides)):
        yield from ((side, order) for side, order in zip(sides, pair, strict=True) if order)


def carry_out(ledger: Ledger, side: str, order: Order, dice: Roller) -> ActionResolved:
    """A main player's order is checked again when its turn comes, and only then paid for."""
    sheet = Worksheet(ledger.scenario, ledger.board, side)
    if obstacles := sheet.obstacles(order):
        return _called_off(ledger, side, side, order, obstacles[0])
    for resource, amount in sheet.cost(order).items():
        ledger.add("stock", side, resource, -amount)
    return _attempt(ledger, side, side, order, dice, paid=ledger.take_changes())


def carry_out_side_order(ledger: Ledger, actor: str, order: Order, dice: Roller) -> ActionResolved:
    scenario, board = ledger.scenario, ledger.board
    side = side_served(scenario, board, actor, order)
    if order.target and not board.condition(order.target):
        return _called_off(ledger, actor, side, order, Obstacle("destroyed", order.target))
    if scenario.actors[actor].alternates:
        ledger.add("turns", "", actor, 1)
    return _attempt(ledger, actor, side, order, dice, paid=())


def _called_off(
    ledger: Ledger, actor: str, side: str, order: Order, obstacle: Obstacle
) -> ActionResolved:
    week = ledger.board.week
    return ActionResolved(week, actor, side, order.action, order.target, obstacle=obstacle)


def _attempt(
    ledger: Ledger, actor: str, side: str, order: Order, dice: Roller, paid: tuple[Change, ...]
) -> ActionResolved:
    scenario = ledger.scenario
    action = scenario.action_of(actor, order.action)
    # Taken before the launch effects, so that an action's own launch never changes its odds.
    chance = odds(scenario, ledger.board, actor, order).chance
    damages = consequences.damages(scenario, actor, order)

    if action.escalation > 0:
        ledger.escalate(action.escalation)
    apply_effects(ledger, consequences.launch_effects(scenario, actor, order), side, order.target)

    success = chance is None or dice.chance(chance, "success")
    severity, dealt = None, 0
    if not success:
        failure = consequences.applicable(scenario, action.on_failure, order)
        apply_effects(ledger, failure, side, order.target)
    else:
        if damages:
            bands = tuple(scenario.rules.severities)
            band = dice.below(len(bands), "severity")
            severity = bands[band]
            dealt = sum([inflict(ledger, damage, band, side) for damage in damages])
        _succeed(ledger, actor, side, order, action)

    mean = sum([sum(damage.amounts) / len(damage.amounts) for damage in damages])
    return ActionResolved(
        week=ledger.board.week,
        actor=actor,
        side=side,
        action=order.action,
        target=order.target,
        chance=chance,
        success=success,
        severity=severity,
        damage=dealt,
        expected=round(mean * (100 if chance is None else chance) / 100, 4),
        risk=consequences.risk(scenario, actor, order),
        paid=paid,
        changes=ledger.take_changes(),
    )


def _succeed(ledger: Ledger, actor: str, side: str, order: Order, action: Action) -> None:
    scenario = ledger.scenario
    apply_effects(ledger, consequences.success_effects(scenario, actor, order), side, order.target)
    if action.escalation < 0:
        ledger.escalate(action.escalation)
    if actor != side:
        return
    if action.limit == "once_per_target":
        ledger.add("status", side, use_of(order), 1)
    for building in ledger.board.nations[side].staffing:
        if reward := scenario.buildings[building].rewards.get(order.action):
            for resource, amount in reward.items():
                ledger.add("stock", side, resource, amount)
    if cancels_ceasefire(action):
        for offerer in SIDES:
            ledger.add("status", offerer, CEASEFIRE_OFFER, -1)


def cancels_ceasefire(action: Action) -> bool:
    return action.breaks_ceasefire or action.category in ("military", "intelligence")


def risks_of(ledger: Ledger, results: Iterable[ActionResolved]) -> tuple[Risk, ...]:
    """A side actor's risk counts against the side that it fights for."""
    action_of = ledger.scenario.action_of
    return tuple(
        Risk(r.side, r.actor, r.action, action_of(r.actor, r.action).risk_kind, r.risk)
        for r in results
        if r.risk
    )


def escalation_by_side(ledger: Ledger, results: Iterable[ActionResolved]) -> Mapping[str, int]:
    """As listed, so that the sides can still be told apart when escalation is at its cap."""
    added = dict.fromkeys(SIDES, 0)
    for result in results:
        amount = ledger.scenario.actions[result.action].escalation
        if result.obstacle is None and (amount > 0 or result.success):
            added[result.side] += amount
    return freeze(added)
