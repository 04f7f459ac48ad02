"""Routes across a board. A set of squares is an integer with one bit for each."""

from conflict_tui.classic.rules.board import STRIDE, gap


def squares_of(bits: int) -> list[int]:
    squares = []
    while bits:
        square = bits.bit_length() - 1
        squares.append(square)
        bits ^= 1 << square
    return squares


def around(bits: int) -> int:
    """Every square next to one of these. The caller masks off those that are not on the board."""
    beside = bits << 1 | bits >> 1
    rank = beside | bits
    return beside | rank << STRIDE | rank >> STRIDE


def walks(start: int, free: int, steps: int) -> list[int]:
    """Where 1, 2 ... `steps` steps may end, if a square could be crossed twice.

    That is a quick upper bound on what a die reaches; `route` gives the exact answer.
    """
    ends = []
    for _ in range(steps):
        # `around`, spelt out: the AIs spend most of their time in this loop.
        beside = start << 1 | start >> 1
        rank = beside | start
        reached = beside | rank << STRIDE | rank >> STRIDE
        ends.append(reached)
        start = reached & free
    return ends


def rings(start: int, free: int) -> list[int]:
    """The free squares by their distance from `start`, which is ring 0."""
    found = []
    while start:
        found.append(start)
        free &= ~start
        start = around(start) & free
    return found


def route(start: int, goal: int, steps: int, free: int) -> tuple[int, ...] | None:
    """The squares crossed in exactly `steps` steps from `start` to `goal`, none of them twice."""
    aim = goal.bit_length() - 1
    dead_ends: set[tuple[int, int]] = set()

    def onward(here: int, left: int, free: int) -> tuple[int, ...] | None:
        if left == 1:
            return () if around(here) & goal else None
        promising = around(here) & walks(goal, free, left - 1)[-1] & free
        for square in sorted(squares_of(promising), key=lambda square: gap(square, aim)):
            if (square, free) not in dead_ends:
                rest = onward(1 << square, left - 1, free ^ 1 << square)
                if rest is not None:
                    return (square, *rest)
                dead_ends.add((square, free))
        return None

    return onward(start, steps, free & ~start & ~goal)
