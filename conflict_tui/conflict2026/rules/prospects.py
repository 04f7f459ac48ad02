"""What a bid or a plan can come to, before the opponent's is known."""

from collections import defaultdict
from collections.abc import Iterable

from conflict_tui.conflict2026.rules.consequences import damages
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.initiative import bid_winner, highest_bid
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ENEMY


def bids_beaten(scenario: Scenario, board: Board, side: str, amount: int) -> list[bool]:
    """For each bid that the opponent can make, from 0 up, whether this one wins against it."""
    return [
        bid_winner(scenario, board.week, {side: amount, ENEMY[side]: rival}) == side
        for rival in range(highest_bid(scenario, board, ENEMY[side]) + 1)
    ]


def damage_chances(
    scenario: Scenario, board: Board, side: str, orders: Iterable[tuple[Order, int | None]]
) -> dict[str, dict[int, float]]:
    """For each number that these orders damage, at these chances, the chance of each total.

    No total is more than the number has left to lose.
    """
    values = {**board.strengths, **board.nations[ENEMY[side]].indexes}
    found: dict[str, dict[int, float]] = {}
    for order, percent in orders:
        hit = (percent or 100) / 100
        for gauge, bands, _ in damages(scenario, side, order):
            sums: defaultdict[int, float] = defaultdict(float)
            for so_far, chance in found.get(gauge, {0: 1.0}).items():
                sums[so_far] += chance * (1 - hit)
                for amount in bands:
                    sums[min(so_far + amount, values[gauge])] += chance * hit / len(bands)
            found[gauge] = sums
    return {gauge: sums for gauge, sums in found.items() if values[gauge]}
