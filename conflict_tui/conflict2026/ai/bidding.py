"""What the week's initiative is worth, and what to bid for it."""

from math import sqrt

from conflict_tui.conflict2026.ai.appraisal import Appraisal
from conflict_tui.conflict2026.ai.counterplay import Counterplay
from conflict_tui.conflict2026.ai.development import recruits, spare_budget
from conflict_tui.conflict2026.rules.initiative import first_player, highest_bid
from conflict_tui.conflict2026.rules.scenario import BUDGET
from conflict_tui.core.dice import Roller

_TIE = 0.4
_LAST_WORD = 12.0
"""Winning a tie, or resolving last, in a week that may decide the game."""


def first_pick_worth(appraisal: Appraisal) -> float:
    """The first to draft gets the first, third and fifth best, in place of the others."""
    worths = [worth for worth, _ in recruits(appraisal, appraisal.board.market)]
    return sum(worths[::2]) - sum(worths[1::2])


def running_order_worth(appraisal: Appraisal) -> float:
    """Going first can foil a package or protect one. It also settles a double victory."""
    prospects = (appraisal.goal, appraisal.threat)
    decisive = [p is not None and p.gap <= 1.2 * p.burst for p in prospects]
    # Where the plans simply alternate, it is the other side that has the last word.
    alternate = appraisal.scenario.rules.running_order == "alternate"
    ending = _LAST_WORD * (all(decisive) if alternate else sum(decisive))
    return ending + Counterplay(appraisal, staffed=False).of_going_first()


def budget_price(appraisal: Appraisal) -> float:
    glut = appraisal.nation.stock[BUDGET] / appraisal.style.glut
    return appraisal.price[BUDGET] / (1 + glut * glut)


def sure_bid(appraisal: Appraisal) -> int:
    """The bid above which more is wasted, or not to be had."""
    scenario, board, side = appraisal.scenario, appraisal.board, appraisal.side
    theirs = highest_bid(scenario, board, appraisal.enemy)
    enough = theirs if first_player(scenario, board.week) == side else theirs + 1
    return min(enough, highest_bid(scenario, board, side), spare_budget(appraisal))


def likely_bids(appraisal: Appraisal, count: int) -> list[int]:
    """Both sides pay, so 1 is bid readily and 3 only for a prize. It varies, to stay unreadable."""
    worth = (first_pick_worth(appraisal) + running_order_worth(appraisal)) / budget_price(appraisal)
    offer, most = max(0.0, worth) * appraisal.style.boldness, sure_bid(appraisal)
    # Whoever holds the tie gets the same result for less.
    holds_tie = first_player(appraisal.scenario, appraisal.board.week) == appraisal.side
    shift = -_TIE if holds_tie else _TIE
    bids = [sqrt(offer * (0.3 + 1.4 * (n + 0.5) / count)) + shift for n in range(count)]
    return [min(int(amount), most) for amount in bids]


def bid(appraisal: Appraisal, dice: Roller) -> int:
    return dice.choice(likely_bids(appraisal, 16))
