"""The draft, and the veterans who keep their seats."""

from conflict_tui.conflict2026.ai.search.judging import Judge, new_batch, submit, verdicts, worth_of
from conflict_tui.conflict2026.ai.search.mixing import best_of
from conflict_tui.conflict2026.model.orders import take
from conflict_tui.conflict2026.model.primitives import copied, fractions
from conflict_tui.conflict2026.model.rows import Board, Tables


def on_offer(tables: Tables, board: Board) -> list[int]:
    return [each for each in range(tables.recruits) if board[tables.market + each] > 0]


def trim_council(tables: Tables, judge: Judge, board: Board, side: int) -> None:
    """Sends home the veterans who are worth least, until the rest have seats."""
    first = tables.sides[side].specialists
    held = [first + each for each in range(tables.kinds, tables.recruits) if board[first + each]]
    while len(held) > tables.council_seats:
        batch, left = new_batch(len(held)), fractions(len(held))
        for place in range(len(held)):
            board[held[place]] = 0
            submit(judge, batch, place, board)
            board[held[place]] = 1
        worths = verdicts(judge, batch, len(held))
        for place in range(len(held)):
            left[place] = worths[place] * (1 - 2 * side)
        board[held.pop(best_of(left))] = 0


def recruit(tables: Tables, judge: Judge, board: Board, side: int, pick: int) -> None:
    take(tables, board, side, pick)
    if pick >= tables.kinds:
        trim_council(tables, judge, board, side)


def finish_draft(tables: Tables, judge: Judge, board: Board, side: int) -> None:
    """Each side in turn takes the one for whom it matters most who gets them."""
    picks = on_offer(tables, board)
    while len(picks) > 0:
        stakes = fractions(len(picks))
        if len(picks) > 1:
            batch = new_batch(2 * len(picks))
            for place in range(2 * len(picks)):
                after = copied(board)
                recruit(tables, judge, after, place % 2, picks[place // 2])
                submit(judge, batch, place, after)
            worths = verdicts(judge, batch, 2 * len(picks))
            for place in range(len(picks)):
                stakes[place] = worths[2 * place] - worths[2 * place + 1]
        recruit(tables, judge, board, side, picks[best_of(stakes)])
        side, picks = 1 - side, on_offer(tables, board)


def pick_worths(tables: Tables, judge: Judge, board: Board, side: int) -> list[float]:
    """To the side, for each pick `on_offer`, once the rest of the draft has been played out."""
    picks = on_offer(tables, board)
    worths = fractions(len(picks))
    for place in range(len(picks)):
        after = copied(board)
        recruit(tables, judge, after, side, picks[place])
        finish_draft(tables, judge, after, 1 - side)
        worths[place] = worth_of(judge, after) * (1 - 2 * side)
    return worths
