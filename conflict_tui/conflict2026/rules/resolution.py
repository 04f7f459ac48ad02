"""Steps 7 and 8: carrying out orders, one at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TypeVar

from attrs import evolve

from conflict_tui.conflict2026.rules.consequences import (
    breach,
    consequences_of,
    own_consequences,
    tried,
)
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import Adjustment
from conflict_tui.conflict2026.rules.escalation import bands_entered, entry_price, side_actor_share
from conflict_tui.conflict2026.rules.events import ActionResolved, Change, Obstacle
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.measures import count
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.side_actors import side_served
from conflict_tui.conflict2026.rules.state import Aftermath, Board, Risk
from conflict_tui.conflict2026.rules.tables import ENEMY, IDLE, SIDES, Action
from conflict_tui.core.dice import Roller
from conflict_tui.core.frozen import freeze

T = TypeVar("T")


def running_order(plans: Mapping[str, Sequence[T]], initiative: str) -> Iterator[tuple[str, T]]:
    """The sides alternate, initiative first."""
    sides = (initiative, ENEMY[initiative])
    for pair in zip_longest(*(plans[side] for side in sides)):
        yield from ((side, order) for side, order in zip(sides, pair, strict=True) if order)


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
            shut = obstacle.code == "shut" and change.what == obstacle.what
            if shut or (change.side == side and (took or change.what == IDLE + obstacle.what)):
                return result.order
    return None


def carry_out(ledger: Ledger, side: str, order: Order, dice: Roller) -> ActionResolved:
    """A main player's order is checked again when its turn comes, and only then paid for."""
    builder = PlanBuilder(ledger.scenario, ledger.board, side)
    if obstacles := builder.obstacles(order):
        ledger.fire(own_consequences(ledger.scenario, side, order).clauses["foiled"])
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
    week, changes = ledger.board.week, ledger.take_changes()
    return ActionResolved(
        week, actor, side, order.action, order.target, changes=changes, obstacle=obstacle
    )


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
    escalation = ledger.escalation
    # Taken before the launch effects, so that an action's own launch never changes its odds.
    chance = odds(scenario, ledger.board, actor, order).chance
    breached = actor == side and bool(breach_price(scenario, ledger.board, side, outcome.action))
    success = chance is None or dice.chance(chance, "success")
    grades, rolls = tuple(scenario.rules.severities), success and bool(outcome.damages)
    grade = dice.below(len(grades), "severity") if rolls else 0
    hoped = outcome
    varies = outcome.clauses["hit"] or any(each.per for each in outcome.success)
    if not success and varies and outcome.damages:
        hoped = tried(Ledger(scenario, ledger.board), outcome, 0)
    done = tried(ledger, outcome, grade if success else None)
    mean = (done if success else hoped).mean_damage

    entered = bands_entered(scenario, escalation, ledger.escalation)
    for key in entered if actor == side else ():
        ledger.apply(entry_price(scenario, side, key))

    dealt = sum([damage.amounts[grade] for damage in done.damages])
    expected = mean * (100 if chance is None else chance) / 100
    return ActionResolved(
        ledger.board.week, actor, side, order.action, target, chance, success,
        grades[grade] if rolls else None, dealt, expected, outcome.risk, paid,
        ledger.take_changes(), entered=entered, breached=breached, boosts=freeze(done.boosts),
    )  # fmt: skip


def breach_price(scenario: Scenario, board: Board, side: str, action: Action) -> list[Adjustment]:
    """What launching an attack would cost now, through the enemy's ceasefire offer."""
    gates, price, *_ = breach(scenario, side)
    due = action.attacks and all(count(scenario, board, gate) for gate in gates)
    return list(price[:-1]) if due else []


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
