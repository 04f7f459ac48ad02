"""Which packages a side could launch, by what margin, and which orders could foil them.

All of it is worked out from the board, so both players see the same.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from conflict_tui.conflict2026.rules.consequences import losses, own_consequences, tried
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.income import income
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.staffing import reserve
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ENEMY


class Launch(NamedTuple):
    """A package that a side has prepared."""

    side: str
    order: Order
    this_week: bool
    """Otherwise it can be launched next week, if the side saves for it."""
    margins: Mapping[str, int]
    """For each resource and building that it needs, how much the side can lose and still launch."""


class Foil(NamedTuple):
    """An order that takes something which a package needs."""

    order: Order
    chance: int
    what: str
    """The resource that it takes, or the building that it idles."""
    amount: int
    enough: bool
    """Whether one success stops the package. Otherwise it only narrows the margin."""


class Taking(NamedTuple):
    """A legal order whose success would take stock from the opponent, or idle a building."""

    order: Order
    chance: int
    taken: Mapping[str, int]


def launches(scenario: Scenario, board: Board, side: str, *, staffed: bool = False) -> list[Launch]:
    """This week's first. Until assignments are `staffed`, any specialist may yet be freed."""
    nation, found = board.nations[side], []
    builder, paid = PlanBuilder(scenario, board, side), income(scenario, board, side)
    for key in scenario.lookups.packages[side]:
        action, targets = scenario.actions[key], builder.candidates(key)
        kind, levels = action.needs.specialist, action.needs.buildings
        hireable = not kind or nation.specialists[kind] > 0 or kind in board.market
        blocked = {obstacle.code for obstacle in builder.missing(key)}
        if not targets or not hireable or blocked - {"resource", "specialist", "idled"}:
            continue
        now = not blocked - {"specialist"} and not (staffed and kind and not reserve(nation)[kind])
        margins = {r: nation.stock[r] + paid[r] * (not now) - n for r, n in action.cost.items()}
        for building, least in levels.items():
            level = nation.working_level(building) if now else nation.buildings[building]
            margins[building] = level - least
        if min(margins.values(), default=0) >= 0:
            found.append(Launch(side, Order(key, targets[0]), now, margins))
    return sorted(found, key=lambda launch: not launch.this_week)


def foils(scenario: Scenario, board: Board, launch: Launch) -> list[Foil]:
    """The opponent's legal orders that bear on a launch: those that stop it first, then by chance.

    To stop this week's launch, the order has to run before the package does.
    """
    return foils_among(scenario, launch, takings(scenario, board, ENEMY[launch.side]))


def takings(scenario: Scenario, board: Board, side: str) -> list[Taking]:
    """This is the slow part of `foils`, and the same for all of the opponent's launches."""
    found = []
    for order in PlanBuilder(scenario, board, side).legal_orders():
        outcome = own_consequences(scenario, side, order)
        if outcome.clauses["hit"]:
            outcome = tried(Ledger(scenario, board), outcome, 0)
        if taken := losses(board, outcome, order.target):
            found.append(Taking(order, odds(scenario, board, side, order).chance or 100, taken))
    return found


def foils_among(scenario: Scenario, launch: Launch, orders: Iterable[Taking]) -> list[Foil]:
    # By next week a building is at work again.
    at_risk = {what for what in launch.margins if launch.this_week or what in scenario.resources}
    found = []
    for order, chance, taken in orders:
        if needed := [what for what in taken if what in at_risk]:
            what = max(needed, key=lambda each: taken[each] - launch.margins[each])
            found.append(Foil(order, chance, what, taken[what], taken[what] > launch.margins[what]))
    return sorted(found, key=lambda foil: (not foil.enough, -foil.chance))
