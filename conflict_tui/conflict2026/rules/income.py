"""Step 1: weekly income, production, arena rewards, and what fades or mends."""

from conflict_tui.conflict2026.rules.arenas import controlled
from conflict_tui.conflict2026.rules.decisions import Staffing
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import BUDGET, ECONOMY, SIDES


def income(
    scenario: Scenario, board: Board, side: str, staffing: Staffing | None = None
) -> dict[str, int]:
    """What the next step 1 pays if the board stays as it is, or with another staffing."""
    rules, nation = scenario.rules, board.nations[side]
    paid = dict.fromkeys(scenario.resources, 0)
    paid[BUDGET] = rules.base_income + nation.indexes[ECONOMY] // rules.economy_per_budget
    for building, staff in (nation.staffing if staffing is None else staffing).items():
        working = min(len(staff), nation.working_level(building))
        for resource, amount in scenario.buildings[building].produces.items():
            paid[resource] += amount * working
    for actor in controlled(scenario, board, side):
        if arena := scenario.actors[actor].arena:
            for resource, amount in arena.income.items():
                paid[resource] += amount
    if nation.blockade:
        for resource, amount in rules.blockade.items():
            paid[resource] = max(0, paid[resource] - amount)
    return paid


def pay_income(ledger: Ledger) -> None:
    for side in SIDES:
        for resource, amount in income(ledger.scenario, ledger.board, side).items():
            if amount:
                ledger.add("stock", side, resource, amount)


def fade_counters(ledger: Ledger) -> None:
    for side, nation in ledger.board.nations.items():
        for key in tuple(nation.counters):
            ledger.add("counters", side, key, -ledger.scenario.counter_rule(key).fade)


def mend_sites(ledger: Ledger) -> None:
    for site in tuple(ledger.board.sites):
        ledger.add("sites", "", site, ledger.scenario.rules.site_repair)
