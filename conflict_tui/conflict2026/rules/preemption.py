"""Which packages a side could launch, by what margin, and which orders could foil them.

All of it is worked out from the board, so both players see the same.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from conflict_tui.conflict2026.rules.consequences import foresee, losses, own_consequences, tried
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.income import fade_counters, income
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
    """At the open target where it would do most."""
    this_week: bool
    """Otherwise it can be launched next week, if the side saves for it."""
    margins: Mapping[str, int]
    """For each resource and building that it needs, how much the side can lose and still launch."""


class Foil(NamedTuple):
    """An order that takes something which a package needs."""

    order: Order
    chance: int
    what: str
    """The resource that it takes, the building that it idles, or the package that it shuts."""
    amount: int
    enough: bool
    """Whether one success stops the package. Otherwise it only narrows the margin."""


class Taking(NamedTuple):
    """A legal order whose success would take stock, idle a building or shut a package."""

    order: Order
    chance: int
    taken: Mapping[str, int]


def launches(scenario: Scenario, board: Board, side: str, *, staffed: bool = False) -> list[Launch]:
    """This week's first. Until assignments are `staffed`, any specialist may yet be freed."""
    nation, found = board.nations[side], []
    builder, paid = PlanBuilder(scenario, board, side), income(scenario, board, side)
    fade_counters(faded := Ledger(scenario, board, ("counters",)))
    later = PlanBuilder(scenario, faded.board, side)
    for key in scenario.lookups.packages[side]:
        action = scenario.actions[key]
        kind, levels = action.needs.specialist, action.needs.buildings
        hireable = not kind or nation.specialists[kind] > 0 or kind in board.market
        blocked = {obstacle.code for obstacle in builder.missing(key)}
        now = not blocked - {"specialist"} and not (staffed and kind and not reserve(nation)[kind])
        then = builder if now else later
        if not hireable or {each.code for each in then.missing(key)} - {"resource", "specialist"}:
            continue
        margins = {r: nation.stock[r] + paid[r] * (not now) - n for r, n in action.cost.items()}
        for building, least in levels.items():
            level = nation.working_level(building) if now else nation.buildings[building]
            margins[building] = level - least
        if min(margins.values(), default=0) >= 0:
            orders = [Order(key, t) for t in then.candidates(key) if then.can_aim(key, t)]
            order = max(orders, key=lambda each: foresee(scenario, board, side, each).mean_damage)
            found.append(Launch(side, order, now, margins))
    return sorted(found, key=lambda launch: not launch.this_week)


def foils(scenario: Scenario, board: Board, launch: Launch) -> list[Foil]:
    """The opponent's legal orders that bear on a launch: those that stop it first, then by chance.

    To stop this week's launch, the order has to run before the package does.
    """
    return foils_among(scenario, launch, takings(scenario, board, ENEMY[launch.side]))


def takings(scenario: Scenario, board: Board, side: str) -> list[Taking]:
    """This is the slow part of `foils`, and the same for all of the opponent's launches."""
    found, enemy = [], ENEMY[side]
    needs = {key: scenario.actions[key].needs for key in scenario.lookups.packages[enemy]}
    gates = {measure.what for each in needs.values() for measure in each.only_if + each.unless}
    for order in PlanBuilder(scenario, board, side).legal_orders():
        outcome, shut = own_consequences(scenario, side, order), {}
        changes = outcome.launch + outcome.success
        if outcome.clauses["hit"] or any(e.per or e.what.split(":")[0] in gates for e in changes):
            outcome = tried(ledger := Ledger(scenario, board), outcome, 0)
            if any(change.what.split(":")[0] in gates for change in ledger.take_changes()):
                before, after = (_shut(scenario, each, enemy) for each in (board, ledger.board))
                shut = dict.fromkeys(after - before, 1)
        if taken := losses(board, outcome, order.target) | shut:
            found.append(Taking(order, odds(scenario, board, side, order).chance or 100, taken))
    return found


def _shut(scenario: Scenario, board: Board, side: str) -> set[str]:
    """The side's packages that are closed at every target by what they need of the board."""
    missing, packages = PlanBuilder(scenario, board, side).missing, scenario.lookups.packages[side]
    return {key for key in packages if any(e.code in ("shut", "unlock") for e in missing(key))}


def foils_among(scenario: Scenario, launch: Launch, orders: Iterable[Taking]) -> list[Foil]:
    # By next week a building is at work again.
    margins = {**launch.margins, launch.order.action: 0}
    at_risk = {what for what in margins if launch.this_week or what in scenario.resources}
    found = []
    for order, chance, taken in orders:
        if needed := [what for what in taken if what in at_risk]:
            what = max(needed, key=lambda each: taken[each] - margins[each])
            found.append(Foil(order, chance, what, taken[what], taken[what] > margins[what]))
    return sorted(found, key=lambda foil: (not foil.enough, -foil.chance))
