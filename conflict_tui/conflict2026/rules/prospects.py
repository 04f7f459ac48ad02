"""What a bid or a plan can come to, before the opponent's is known."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from math import inf

from attrs import evolve

from conflict_tui.conflict2026.rules.consequences import (
    Consequences,
    foresee,
    own_consequences,
    tried,
)
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import Adjustment
from conflict_tui.conflict2026.rules.income import fade_counters
from conflict_tui.conflict2026.rules.initiative import bid_winner, highest_bid
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import readings, shortfall


def bids_beaten(scenario: Scenario, board: Board, side: str, amount: int) -> list[bool]:
    """For each bid that the opponent can make, from 0 up, whether this one wins against it."""
    return [
        bid_winner(scenario, board.week, {side: amount, ENEMY[side]: rival}) == side
        for rival in range(highest_bid(scenario, board, ENEMY[side]) + 1)
    ]


def next_order(plan: PlanBuilder, order: Order) -> Consequences:
    """What it would really do at the end of a plan, with all paid for and every order a hit.

    A seated veteran who could add to it and does not is among the `boosts`, with 0.
    """
    scenario, board, side = plan.scenario, plan.board, plan.side
    left = {key: max(0, n - plan.cost(order).get(key, 0)) for key, n in plan.stock.items()}
    paid = evolve(board, nations={**board.nations, side: evolve(plan.nation, stock=left)})
    ledger = Ledger(scenario, paid)
    for earlier in plan.orders:
        tried(ledger, own_consequences(scenario, side, earlier), 0)
    outcome = foresee(scenario, ledger.board, side, order)
    boosters = (clause.trait for clause in outcome.clauses["hit"] if clause.boosts)
    own = {trait for trait, trigger in scenario.lookups.triggers if trigger.by == "self"}
    helpful = {
        trait: 0 for trait in boosters if trait in own and plan.nation.specialists.get(trait)
    }
    success = tuple(_within_cap(scenario, ledger.board, each) for each in outcome.success)
    return outcome._replace(success=success, boosts={**helpful, **outcome.boosts})


def _within_cap(scenario: Scenario, board: Board, gain: Adjustment) -> Adjustment:
    if gain.kind != "counters":
        return gain
    room = scenario.counter_rule(gain.what).cap - board.nations[gain.side].counters.get(
        gain.what, 0
    )
    return gain._replace(amounts=(min(gain.amounts[0], room),))


def aimed(plan: PlanBuilder, order: Order) -> tuple[Order, Consequences]:
    """An action that is kept to some kinds of site goes to the best of them."""
    if plan.scenario.actions[order.action].site_kinds:
        orders = (Order(order.action, target) for target in plan.candidates(order.action))
        order = max(orders, key=partial(promise, plan), default=order)
    return order, next_order(plan, order)


def promise(plan: PlanBuilder, order: Order) -> tuple[float, float]:
    """The chance that an order meets the last condition of a path, and its average damage."""
    tried = next_order(plan, order), odds(plan.scenario, plan.board, plan.side, order).chance
    totals, gaps = damage_chances(plan.board, plan.side, [tried]), _last_gaps(plan)
    outcomes = [(what, *pair) for what, sums in totals.items() for pair in sums.items()]
    return (
        sum(chance for what, total, chance in outcomes if total >= gaps.get(what, inf)),
        sum(total * chance for _, total, chance in outcomes),
    )


def _last_gaps(plan: PlanBuilder) -> dict[str, int]:
    """What is left of each path of the side's that has only one condition to go."""
    found: dict[str, int] = {}
    for path in (path for path in plan.scenario.paths.values() if path.side == plan.side):
        gaps = map(shortfall, path.conditions, readings(plan.board, path))
        left = {each.what: gap for each, gap in zip(path.conditions, gaps, strict=True) if gap}
        found |= left if len(left) == 1 else {}
    return found


def faded(scenario: Scenario, board: Board) -> Board:
    """Without what expires with the week."""
    fade_counters(ledger := Ledger(scenario, board, ("counters",)))
    return ledger.board


def damage_chances(
    board: Board, side: str, orders: Iterable[tuple[Consequences, int | None]]
) -> dict[str, dict[int, float]]:
    """For each number that these orders damage, at these chances, the chance of each total.

    No total is more than the number has left to lose.
    """
    values = {**board.strengths, **board.nations[ENEMY[side]].indexes}
    found: dict[str, dict[int, float]] = {}
    for outcome, percent in orders:
        hit = (percent or 100) / 100
        for gauge, bands, _ in outcome.damages:
            sums: defaultdict[int, float] = defaultdict(float)
            for so_far, chance in found.get(gauge, {0: 1.0}).items():
                sums[so_far] += chance * (1 - hit)
                for amount in bands:
                    sums[min(so_far + amount, values[gauge])] += chance * hit / len(bands)
            found[gauge] = sums
    return {gauge: sums for gauge, sums in found.items() if values[gauge]}


def picker(board: Board, place: int) -> str:
    """Who makes this pick of the week's draft, counted from 0."""
    first = board.initiative or SIDES[0]
    return ENEMY[first] if place % 2 else first
