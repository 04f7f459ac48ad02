"""What the week's initiative is worth, and what to bid for it."""

from collections.abc import Sequence
from math import sqrt

from conflict_tui.conflict2026.ai.counterplay import Counterplay
from conflict_tui.conflict2026.ai.development import recruits, spare_budget
from conflict_tui.conflict2026.ai.position_values import PositionValues
from conflict_tui.conflict2026.rules.initiative import first_player, highest_bid
from conflict_tui.conflict2026.rules.tables import BUDGET
from conflict_tui.core.dice import Roller

_TIE = 0.4
_HABIT_WEEKS = 3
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


def _holds_tie(position: PositionValues) -> bool:
    return first_player(position.scenario, position.board.week) == position.side


def _enough_against(position: PositionValues, theirs: int) -> int:
    """The least that beats a bid, or as much of it as the enemy can afford."""
    most = highest_bid(position.scenario, position.board, position.enemy)
    return min(theirs, most) + (not _holds_tie(position))


def sure_bid(position: PositionValues) -> int:
    """The bid above which more is wasted, or not to be had."""
    scenario = position.scenario
    enough = _enough_against(position, scenario.rules.max_bid)
    return min(enough, highest_bid(scenario, position.board, position.side), spare_budget(position))


def likely_bids(position: PositionValues, count: int) -> list[int]:
    """Both sides pay, so 1 is bid readily and 3 only for a prize. It varies unpredictably."""
    worth = (first_pick_worth(position) + running_order_worth(position)) / budget_price(position)
    offer, most = max(0.0, worth) * position.weights.bid_share, sure_bid(position)
    # Whoever holds the tie gets the same result for less.
    shift = -_TIE if _holds_tie(position) else _TIE
    bids = [sqrt(offer * (0.3 + 1.4 * (n + 0.5) / count)) + shift for n in range(count)]
    return [min(int(amount), most) for amount in bids]


def bid(position: PositionValues, dice: Roller, their_bids: Sequence[int]) -> int:
    """A bid that would have lost in each of the last few weeks is raised to win, or not made."""
    amount = dice.choice(likely_bids(position, 16))
    if len(their_bids) < _HABIT_WEEKS:
        return amount
    enough = _enough_against(position, min(their_bids[-_HABIT_WEEKS:]))
    if amount >= enough:
        return amount
    return enough if 0 < amount == enough - 1 < sure_bid(position) else 0
