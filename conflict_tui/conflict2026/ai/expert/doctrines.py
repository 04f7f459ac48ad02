"""The paths on which the expert may set out, so that it does not fight the same war every time."""

from conflict_tui.conflict2026.ai.expert.kernel.preparation import drafts, value_to
from conflict_tui.conflict2026.ai.expert.kernel.primitives import Judge
from conflict_tui.conflict2026.ai.expert.kernel.rows import Board, Tables
from conflict_tui.conflict2026.ai.expert.tabulation import Tabulation
from conflict_tui.conflict2026.rules.game import Conflict2026

WEEKS_OF_DOCTRINE = 8
"""For so long it plays as if no other path were open. Then it goes where its chances are best."""
_NEARLY_AS_GOOD = 0.8
"""The share of its best path's chance that another must have. An underdog can spare less."""
_MARKETS = 4
"""The first weeks that a path is judged over."""


def keep_to(t: Tables, board: Board, path: int) -> None:
    for number, track in enumerate(t.tracks):
        if track.side == t.tracks[path].side:
            board[track.closed] = int(number != path)


def opening_chances(made: Tabulation, judge: Judge, side: int) -> dict[int, float]:
    """For each of the side's paths, by number, its chance of winning on that one alone."""
    t, game = made.tables, Conflict2026(made.scenario)
    chances = {number: 0.0 for number, track in enumerate(t.tracks) if track.side == side}
    for seed in range(_MARKETS):
        board = made.slot.flatten(game.start(seed)[0].board)
        for number in chances:
            keep_to(t, board, number)
            for drafted in drafts(t, judge, board):
                chances[number] += value_to(t, judge, drafted, side) / (2 * _MARKETS)
    return chances


def sound_doctrines(made: Tabulation, judge: Judge, side: int) -> list[int]:
    chances = opening_chances(made, judge, side)
    return [n for n in chances if chances[n] >= max(chances.values()) * _NEARLY_AS_GOOD]
