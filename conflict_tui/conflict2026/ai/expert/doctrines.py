"""The paths on which the expert may set out, so that it does not fight the same war every time."""

from conflict_tui.conflict2026.ai.expert.kernel.primitives import Judge
from conflict_tui.conflict2026.ai.expert.kernel.rows import WEEK, Board, Tables
from conflict_tui.conflict2026.ai.expert.tabulation import Tabulation
from conflict_tui.conflict2026.rules.setup import set_up

WEEKS_OF_DOCTRINE = 8
"""For so long it plays as if no other path were open. Then it goes where its chances are best."""
_NEARLY_AS_GOOD = 0.08


def keep_to(t: Tables, board: Board, path: int) -> None:
    for number, track in enumerate(t.tracks):
        if track.side == t.tracks[path].side:
            board[track.closed] = int(number != path)


def opening_chances(made: Tabulation, judge: Judge, side: int) -> dict[int, float]:
    """For each of the side's paths, by number, its chance of winning on that one alone."""
    chances = {}
    for number, track in enumerate(made.tables.tracks):
        if track.side == side:
            board = made.slot.flatten(set_up(made.scenario))
            board[WEEK] = 1
            keep_to(made.tables, board, number)
            chances[number] = abs(side - judge.value(board))
    return chances


def sound_doctrines(made: Tabulation, judge: Judge, side: int) -> list[int]:
    chances = opening_chances(made, judge, side)
    return [n for n in chances if chances[n] >= max(chances.values()) - _NEARLY_AS_GOOD]
