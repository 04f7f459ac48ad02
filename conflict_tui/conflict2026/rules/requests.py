"""A side actor's public request to one side, made with the news and judged on that side's plan."""

from collections.abc import Iterable

from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import Adjustment, all_adjustments
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Asked
from conflict_tui.conflict2026.rules.tables import Request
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


def matches(scenario: Scenario, request: Request, order: Order) -> bool:
    """Whether an order is of the sort that the request asks for, or asks to be left out."""
    action, site = scenario.actions[order.action], scenario.sites.get(order.target or "")
    named = site.owner if site else order.target
    return (
        (not request.actions or order.action in request.actions)
        and (not request.categories or action.category in request.categories)
        and (not request.site_kinds or (site is not None and site.kind in request.site_kinds))
        and (not request.targets or named in request.targets)
        and (not request.escalation or action.escalation >= request.escalation)
    )


def heeds(scenario: Scenario, asked: Asked, orders: Iterable[Order]) -> bool:
    """The plan is what counts: an order that fails or is called off was still given."""
    request = scenario.requests[asked.request]
    return any(matches(scenario, request, order) for order in orders) == (request.wants == "some")


def request_result(scenario: Scenario, asked: Asked, *, heeded: bool) -> list[Adjustment]:
    """The reward for heeding the request, or the price of refusing it."""
    request = scenario.requests[asked.request]
    effects = request.reward if heeded else request.price
    return all_adjustments(scenario, effects, asked.side, request.actor)
