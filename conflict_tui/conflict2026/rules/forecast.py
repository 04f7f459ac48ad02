"""What a plan will do, as far as that can be known before the opponent's is seen."""

from collections.abc import Sequence
from typing import NamedTuple

from conflict_tui.conflict2026.rules.consequences import own_consequences, tried
from conflict_tui.conflict2026.rules.crisis import crisis_chance
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import Adjustment
from conflict_tui.conflict2026.rules.escalation import bands_entered, entry_price
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.requests import heeds
from conflict_tui.conflict2026.rules.resolution import breach_price
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board


class PlanForecast(NamedTuple):
    """The opponent's orders will come between these, and move escalation too."""

    escalation: int
    """Where the plan leaves it, counting only what is certain."""
    escalation_if_successful: int
    """The same if every order succeeds, which is when escalation falls."""
    entered: tuple[tuple[Order, str], ...]
    """Each band that the plan enters if nothing lowers escalation first, with the order."""
    entry_price: tuple[Adjustment, ...]
    """What entering them costs."""
    breach_price: tuple[Adjustment, ...]
    """What the first attack through the opponent's ceasefire offer costs, if there is one."""
    crisis_chance: int
    """With this plan's risk and `escalation`. Others will add their own risk."""
    heeds_request: bool | None
    """None unless this side has a request to answer."""
    board: Board
    """The board once all that is certain has happened. Costs are not taken from it."""


def forecast(scenario: Scenario, board: Board, side: str, orders: Sequence[Order]) -> PlanForecast:
    ledger, hoped = Ledger(scenario, board), Ledger(scenario, board)
    entered, risk = list[tuple[Order, str]](), 0
    breach: list[Adjustment] = []
    for order in orders:
        outcome, before = own_consequences(scenario, side, order), ledger.escalation
        breach = breach or breach_price(scenario, board, side, outcome.action)
        if outcome.action.contest or outcome.action.chance or outcome.damages:
            ledger.fire(outcome.clauses["launch"])
            ledger.apply(outcome.launch + outcome.tallies)
        else:
            tried(ledger, outcome, 0)
        for band in bands_entered(scenario, before, ledger.escalation):
            entered.append((order, band))
            ledger.apply(entry_price(scenario, side, band))
        hoped.apply(each for each in outcome.launch + outcome.success if each.kind == "escalation")
        risk += outcome.risk
    asked = board.request if board.request and board.request.side == side else None
    return PlanForecast(
        escalation=ledger.escalation,
        escalation_if_successful=hoped.escalation,
        entered=tuple(entered),
        entry_price=tuple(a for _, band in entered for a in entry_price(scenario, side, band)),
        breach_price=tuple(breach),
        crisis_chance=crisis_chance(scenario, ledger.escalation, risk),
        heeds_request=heeds(scenario, asked, orders) if asked else None,
        board=ledger.close(),
    )
