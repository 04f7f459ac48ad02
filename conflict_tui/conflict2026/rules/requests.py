"""A side actor's public request to one side, made with the news and judged on that side's plan."""

from collections.abc import Iterable

from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import Adjustment, all_adjustments
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Asked
from conflict_tui.conflict2026.rules.triggers import matches
from conflict_tui.core.dice import Roller


def draw_request(scenario: Scenario, last: Asked | None, dice: Roller) -> Asked | None:
    """No request is made twice running. A game without requests rolls nothing."""
    chance = scenario.rules.request_chance
    if not chance or not dice.chance(chance, "request"):
        return None
    choices = [
        Asked(key, side)
        for key, request in scenario.requests.items()
        for side in request.sides
        if last is None or key != last.request
    ]
    return dice.choice(choices, "request_kind") if choices else None


def heeds(scenario: Scenario, asked: Asked, orders: Iterable[Order]) -> bool:
    """The plan is what counts: an order that fails or is called off was still given."""
    request = scenario.requests[asked.request]
    given = any(matches(scenario, request, asked.side, order) for order in orders)
    return given == (request.wants == "some")


def request_result(scenario: Scenario, asked: Asked, *, heeded: bool) -> list[Adjustment]:
    """The reward for heeding the request, or the price of refusing it."""
    request = scenario.requests[asked.request]
    effects = request.reward if heeded else request.price
    return all_adjustments(scenario, effects, asked.side, request.actor)
