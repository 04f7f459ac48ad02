"""Steps 7 and 8: carrying out orders, one at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TypeVar

from attrs import evolve

from conflict_tui.conflict2026.rules.consequences import consequences_of, is_stocked
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import Adjustment, all_adjustments
from conflict_tui.conflict2026.rules.escalation import bands_entered, entry_price, side_actor_share
from conflict_tui.conflict2026.rules.events import ActionResolved, Change, Obstacle
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder, use_of
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.side_actors import side_served
from conflict_tui.conflict2026.rules.state import CEASEFIRE_OFFER, IDLE, Aftermath, Board, Risk
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, Action
from conflict_tui.core.dice import Roller
from conflict_tui.core.frozen import freeze

T = TypeVar("T")


def running_order(
    scenario: Scenario, plans: Mapping[str, Sequence[T]], initiative: str
) -> Iterator[tuple[str, T]]:
    """The sides alternate, initiative first. In the first edition its last order also goes last."""
    sides, own = (initiative, ENEMY[initiative]), plans[initiative]
    held = own[1:][-1:] if scenario.rules.running_order == "initiative_first_and_last" else ()
    for pair in zip_longest(own[: len(own) - len(held)], plans[sides[1]]):
        yield from ((side, order) for side, order in zip(sides, pair, strict=True) if order)
    yield from ((initiative, order) for order in held)


def carry_out_plans(
    ledger: Ledger, orders: Iterable[tuple[str, Order]], dice: Roller
) -> list[ActionResolved]:
    results: list[ActionResolved] = []
    for side, order in orders:
        result = carry_out(ledger, side, order, dice)
        if result.obstacle is not None:
            result = evolve(result, foiled_by=_cause_of(result.obstacle, side, results))
        results.append(result)
    return results


def _cause_of(obstacle: Obstacle, side: str, earlier: Sequence[ActionResolved]) -> Order | None:
    """The opponent's latest order that took what `side` now lacks."""
    for result in reversed(earlier):
        for change in result.changes if result.side != side else ():
            took = change.kind == "stock" and change.what == obstacle.what and change.delta < 0
            if change.side == side and (took or change.what == IDLE + obstacle.what):
                return result.order
    return None


def carry_out(ledger: Ledger, side: str, order: Order, dice: Roller) -> ActionResolved:
    """A main player's order is checked again when its turn comes, and only then paid for."""
    builder = PlanBuilder(ledger.scenario, ledger.board, side)
    if obstacles := builder.obstacles(order):
        return _called_off(ledger, side, side, order, obstacles[0])
    for resource, amount in builder.cost(order).items():
        ledger.add("stock", side, resource, -amount)
    return _attempt(ledger, side, side, order, dice, paid=ledger.take_changes())


def carry_out_side_order(
    ledger: Ledger, aftermath: Aftermath, actor: str, order: Order, dice: Roller
) -> ActionResolved:
    scenario, board = ledger.scenario, ledger.board
    side = side_served(scenario, board, actor, order)
    if order.target and not board.condition(order.target):
        return _called_off(ledger, actor, side, order, Obstacle("destroyed", order.target))
    if scenario.actors[actor].alternates:
        ledger.add("turns", "", actor, 1)
    share = side_actor_share(scenario, ledger.escalation, aftermath, actor, side)
    return _attempt(ledger, actor, side, order, dice, share=share)


def _called_off(
    ledger: Ledger, actor: str, side: str, order: Order, obstacle: Obstacle
) -> ActionResolved:
    week = ledger.board.week
    return ActionResolved(week, actor, side, order.action, order.target, obstacle=obstacle)


def _attempt(
    ledger: Ledger,
    actor: str,
    side: str,
    order: Order,
    dice: Roller,
    paid: tuple[Change, ...] = (),
    share: int = 100,
) -> ActionResolved:
    scenario, target = ledger.scenario, order.target
    outcome = consequences_of(scenario, actor, side, order.action, target, share)
    escalation, stocked = ledger.escalation, is_stocked(ledger.board, target)
    # Taken before the launch effects, so that an action's own launch never changes its odds.
    chance = odds(scenario, ledger.board, actor, order).chance
    breach = breach_price(scenario, ledger.board, side, outcome.action) if actor == side else []
    if breach or outcome.launch:
        ledger.apply((*breach, *outcome.launch))

    success = chance is None or dice.chance(chance, "success")
    severity, grade, dealt = None, 0, 0
    if success:
        if outcome.damages:
            grades = tuple(scenario.rules.severities)
            grade = dice.below(len(grades), "severity")
            severity = grades[grade]
            dealt = sum([damage.amounts[grade] for damage in outcome.damages])
        ledger.apply(outcome.success + outcome.holdings * stocked, grade)
        if actor == side:
            _after_success(ledger, side, order, outcome.action)
    elif outcome.failure:
        ledger.apply(outcome.failure)

    rose = ledger.escalation > escalation
    entered = bands_entered(scenario, escalation, ledger.escalation) if rose else ()
    for key in entered if actor == side else ():
        ledger.apply(entry_price(scenario, side, key))

    expected = outcome.mean_damage * (100 if chance is None else chance) / 100
    return ActionResolved(
        ledger.board.week, actor, side, order.action, target, chance, success, severity, dealt,
        expected, outcome.risk, paid, ledger.take_changes(), entered=entered, breached=bool(breach),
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


def breach_price(scenario: Scenario, board: Board, side: str, action: Action) -> list[Adjustment]:
    """What launching an attack costs while the enemy's ceasefire offer stands."""
    if not (board.nations[ENEMY[side]].offers_ceasefire and cancels_ceasefire(action)):
        return []
    return all_adjustments(scenario, scenario.rules.offer_breach, side)


def risks_of(ledger: Ledger, results: Iterable[ActionResolved]) -> tuple[Risk, ...]:
    """A side actor's risk counts against the side that it fights for."""
    risks = []
    for result in results:
        if result.risk:
            action = ledger.scenario.action_of(result.actor, result.action)
            hit = result.success and action.bombards
            risks.append(
                Risk(result.side, result.actor, result.action, action.risk_kind, result.risk, hit)
            )
    return tuple(risks)


def escalation_by_side(ledger: Ledger, results: Iterable[ActionResolved]) -> Mapping[str, int]:
    """What each side added, ignoring the cap, so that they can still be compared at it."""
    added = dict.fromkeys(SIDES, 0)
    for result in results:
        amount = ledger.scenario.actions[result.action].escalation
        if result.obstacle is None and (amount > 0 or result.success):
            added[result.side] += amount
    return freeze(added)
