"""Steps 7 and 8: carrying out orders, one at a time."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest

from conflict_tui.conflict2026.rules.consequences import consequences_of
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import ActionResolved, Change, Obstacle
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder, use_of
from conflict_tui.conflict2026.rules.scenario import ENEMY, SIDES, Action
from conflict_tui.conflict2026.rules.side_actors import side_served
from conflict_tui.conflict2026.rules.state import CEASEFIRE_OFFER, Risk
from conflict_tui.core.dice import Roller
from conflict_tui.core.frozen import freeze


def running_order(
    plans: Mapping[str, tuple[Order, ...]], initiative: str
) -> Iterator[tuple[str, Order]]:
    """The sides alternate. The initiative goes first and, with two orders or more, also last.

    Otherwise losing the bid would be the way to undo a winning blow just before the check.
    """
    sides, own = (initiative, ENEMY[initiative]), plans[initiative]
    held = own[1:][-1:]
    for pair in zip_longest(own[: len(own) - len(held)], plans[sides[1]]):
        yield from ((side, order) for side, order in zip(sides, pair, strict=True) if order)
    yield from ((initiative, order) for order in held)


def carry_out(ledger: Ledger, side: str, order: Order, dice: Roller) -> ActionResolved:
    """A main player's order is checked again when its turn comes, and only then paid for."""
    builder = PlanBuilder(ledger.scenario, ledger.board, side)
    if obstacles := builder.obstacles(order):
        return _called_off(ledger, side, side, order, obstacles[0])
    for resource, amount in builder.cost(order).items():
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
    scenario, target = ledger.scenario, order.target
    outcome = consequences_of(scenario, actor, side, order.action, target)
    # Taken before the launch effects, so that an action's own launch never changes its odds.
    chance = odds(scenario, ledger.board, actor, order).chance
    ledger.apply(outcome.launch)

    success = chance is None or dice.chance(chance, "success")
    severity, band, dealt = None, 0, 0
    if success:
        if outcome.damages:
            bands = tuple(scenario.rules.severities)
            band = dice.below(len(bands), "severity")
            severity = bands[band]
            dealt = sum([damage.amounts[band] for damage in outcome.damages])
        ledger.apply(outcome.success, band)
        if actor == side:
            _after_success(ledger, side, order, outcome.action)
    else:
        ledger.apply(outcome.failure)

    expected = outcome.mean_damage * (100 if chance is None else chance) / 100
    return ActionResolved(
        ledger.board.week, actor, side, order.action, target, chance, success, severity, dealt,
        expected, outcome.risk, paid, ledger.take_changes(),
    )  # fmt: skip


def _after_success(ledger: Ledger, side: str, order: Order, action: Action) -> None:
    """What follows a main player's success alone: a used partner, rewards, cancelled offers."""
    scenario = ledger.scenario
    if action.limit == "once_per_target":
        ledger.add("status", side, use_of(order.action, order.target), 1)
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
