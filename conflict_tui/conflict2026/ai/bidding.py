"""What the week's initiative is worth, and what to bid for it."""

from math import sqrt

from conflict_tui.conflict2026.ai.counterplay import Counterplay
from conflict_tui.conflict2026.ai.development import recruits, spare_budget
from conflict_tui.conflict2026.ai.position_values import PositionValues
from conflict_tui.conflict2026.rules.initiative import first_player, highest_bid
from conflict_tui.conflict2026.rules.tables import BUDGET
from conflict_tui.core.dice import Roller

_TIE = 0.4
_DECISIVE_WEEK = 12.0
"""Winning a tie, or resolving last, in a week that may decide the game."""


def first_pick_worth(position: PositionValues) -> float:
    """The first to draft gets the first, third and fifth best, in place of the others."""
    worths = [worth for worth, _ in recruits(position, position.board.market)]
    return sum(worths[::2]) - sum(worths[1::2])


def running_order_worth(position: PositionValues) -> float:
    """Going first can foil a package or protect one. It also settles a double victory."""
    paths = (position.goal, position.threat)
    decisive = [p is not None and p.gap <= 1.2 * p.burst for p in paths]
    # Where the plans simply alternate, it is the other side that acts last.
    alternate = position.scenario.rules.running_order == "alternate"
    ending = _DECISIVE_WEEK * (all(decisive) if alternate else sum(decisive))
    return ending + Counterplay(position, staffed=False).of_going_first()


def budget_price(position: PositionValues) -> float:
    glut = position.nation.stock[BUDGET] / position.weights.ample_stock
    return position.price[BUDGET] / (1 + glut * glut)


def sure_bid(position: PositionValues) -> int:
    """The bid above which more is wasted, or not to be had."""
    scenario, board, side = position.scenario, position.board, position.side
    theirs = highest_bid(scenario, board, position.enemy)
    enough = theirs if first_player(scenario, board.week) == side else theirs + 1
    return min(enough, highest_bid(scenario, board, side), spare_budget(position))


def likely_bids(position: PositionValues, count: int) -> list[int]:
    """Both sides pay, so 1 is bid readily and 3 only for a prize. It varies unpredictably."""
    worth = (first_pick_worth(position) + running_order_worth(position)) / budget_price(position)
    offer, most = max(0.0, worth) * position.weights.bid_share, sure_bid(position)
    # Whoever holds the tie gets the same result for less.
    holds_tie = first_player(position.scenario, position.board.week) == position.side
    shift = -_TIE if holds_tie else _TIE
    bids = [sqrt(offer * (0.3 + 1.4 * (n + 0.5) / count)) + shift for n in range(count)]
    return [min(int(amount), most) for amount in bids]


def bid(position: PositionValues, dice: Roller) -> int:
    return dice.choice(likely_bids(position, 16))
