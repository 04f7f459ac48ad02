"""Steps 2 and 3: the sealed bid."""

from collections.abc import Mapping

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import BUDGET, ENEMY
from conflict_tui.core.errors import IllegalDecision


def highest_bid(scenario: Scenario, board: Board, side: str) -> int:
    return min(scenario.rules.max_bid, board.nations[side].stock[BUDGET])


def check_bid(scenario: Scenario, board: Board, side: str, amount: int) -> None:
    highest = highest_bid(scenario, board, side)
    if type(amount) is not int or not 0 <= amount <= highest:
        raise IllegalDecision(f"A bid must be a whole number from 0 to {highest}, not {amount!r}.")


def first_player(scenario: Scenario, week: int) -> str:
    """Who takes a tied bid this week."""
    first = scenario.rules.first_player
    return first if week % 2 else ENEMY[first]


def bid_winner(scenario: Scenario, week: int, bids: Mapping[str, int]) -> str:
    first = first_player(scenario, week)
    return first if bids[first] >= bids[ENEMY[first]] else ENEMY[first]
