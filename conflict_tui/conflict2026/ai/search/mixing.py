"""Mixed strategies for a small table of payoffs, in which Israel has the rows and Iran the columns.

A table is a flat list, with `STRIDE` cells to a row.
"""

from conflict_tui.conflict2026.model.primitives import below, fractions
from conflict_tui.core.dice import Roller

STRIDE = 14
_ROUNDS = 80
_RARE = 0.03
"""A choice that comes out rarer than this is a remnant of the early rounds, and is dropped."""
_MEMORY = 0.85
"""What an opponent's choice counts for, beside the one after it."""
_DOUBT = 2.5
"""The number of choices that it takes for a habit to be trusted by half."""

Mix = list[float]


def payoff(table: list[float], side: int, own: int, other: int) -> float:
    """To `side`, when it makes the choice `own` and its opponent `other`."""
    return 1.0 - table[other * STRIDE + own] if side else table[own * STRIDE + other]


def payoffs_against(table: list[float], side: int, choices: int, mix: Mix) -> list[float]:
    """What each of the side's choices is worth against the opponent's mix."""
    worths = fractions(choices)
    for other in range(len(mix)):
        if mix[other] > 0.0:
            for own in range(choices):
                worths[own] += mix[other] * payoff(table, side, own, other)
    return worths


def best_of(worths: list[float]) -> int:
    best = 0
    for place in range(len(worths)):
        if worths[place] > worths[best]:
            best = place
    return best


def solve(table: list[float], rows: int, columns: int) -> tuple[Mix, Mix]:
    """Each side's mix, by regret matching, unless one pair of choices is the best for both."""
    counts, mixes = (rows, columns), (fractions(rows), fractions(columns))
    for row in range(rows):
        for column in range(columns):
            if _is_settled(table, rows, columns, row, column):
                mixes[0][row] = mixes[1][column] = 1.0
                return mixes
    regrets = (fractions(rows), fractions(columns))
    totals = (fractions(rows), fractions(columns))
    mixes[0][0] = mixes[1][0] = 1.0
    for turn in range(2 * _ROUNDS):
        side = turn % 2
        mix, regret = mixes[side], regrets[side]
        worths = payoffs_against(table, side, counts[side], mixes[1 - side])
        now, total = mean_of(worths, mix), 0.0
        for own in range(len(mix)):
            regret[own] = max(0.0, regret[own] + worths[own] - now)
            total += regret[own]
        for own in range(len(mix)):
            if total > 0.0:
                mix[own] = regret[own] / total
            totals[side][own] += mix[own] * turn * turn
    for side in range(2):
        _normalize(totals[side], 0.0)
        _normalize(totals[side], _RARE)
    return totals


def _is_settled(table: list[float], rows: int, columns: int, row: int, column: int) -> bool:
    cell, better = table[row * STRIDE + column], 0
    for other in range(rows):
        better += table[other * STRIDE + column] > cell
    for other in range(columns):
        better += table[row * STRIDE + other] < cell
    return better == 0


def mean_of(worths: list[float], mix: Mix) -> float:
    mean = 0.0
    for place in range(len(mix)):
        mean += mix[place] * worths[place]
    return mean


def _normalize(mix: Mix, least: float) -> None:
    total = 0.0
    for place in range(len(mix)):
        if mix[place] < least:
            mix[place] = 0.0
        total += mix[place]
    for place in range(len(mix)):
        mix[place] /= total


def draw(dice: Roller, mix: Mix) -> int:
    roll = (below(dice, 1000) + 0.5) / 1000
    for place in range(len(mix)):
        roll -= mix[place]
        if roll < 0.0:
            return place
    return best_of(mix)


def adapted(table: list[float], rows: int, columns: int, side: int, habits: list[int]) -> Mix:
    """The side's mix against an opponent who has made the choices in `habits`, oldest first.

    The longer they are, the more it trusts the opponent to choose so again; for the rest it expects
    the best answer to its own mix, which limits what a feint can gain.
    """
    own, others = (columns, rows) if side else (rows, columns)
    usual, seen = fractions(others), 0.0
    for choice in habits:
        for other in range(others):
            usual[other] *= _MEMORY
        usual[min(choice, others - 1)] += 1.0
        seen = seen * _MEMORY + 1.0
    worths, blended = payoffs_against(table, side, own, usual), fractions(STRIDE * STRIDE)
    for row in range(own):
        for column in range(others):
            against_best = _DOUBT * payoff(table, side, row, column)
            blended[row * STRIDE + column] = (worths[row] + against_best) / (seen + _DOUBT)
    return solve(blended, own, others)[0]
