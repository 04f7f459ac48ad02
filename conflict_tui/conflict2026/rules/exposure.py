"""How open a package is to being foiled, at its place in a plan."""

from collections.abc import Iterable
from typing import NamedTuple

from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.preemption import Foil, Launch, Taking, foils_among
from conflict_tui.conflict2026.rules.resolution import running_order
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ENEMY


class Exposure(NamedTuple):
    earlier: int
    """How many of the opponent's orders can run before it."""
    foils: list[Foil]
    """The opponent's orders that bear on it, against the margins that the plan leaves."""

    @property
    def danger(self) -> Foil | None:
        """The likeliest order that could stop it alone."""
        return next((foil for foil in self.foils if foil.enough and self.earlier), None)


def enemy_orders_before(scenario: Scenario, board: Board, side: str, place: int, size: int) -> int:
    """For the order at `place`, from 0, in a plan of `size`, if the opponent's plan is full."""
    plans = {side: range(1, size + 1), ENEMY[side]: range(1, scenario.rules.max_actions + 1)}
    sequence = list(running_order(plans, board.initiative or side))
    return sum(whose != side for whose, _ in sequence[: sequence.index((side, place + 1))])


def exposure(
    plan: PlanBuilder, place: int, launch: Launch, enemy_orders: Iterable[Taking]
) -> Exposure:
    """For the package at `place`, from 0. The orders before it have spent part of its margin."""
    scenario, board, side = plan.scenario, plan.board, plan.side
    left = PlanBuilder(scenario, board, side, plan.orders[: place + 1]).stock
    margins = {what: left.get(what, spare) for what, spare in launch.margins.items()}
    earlier = enemy_orders_before(scenario, board, side, place, len(plan.orders))
    return Exposure(earlier, foils_among(scenario, launch._replace(margins=margins), enemy_orders))
