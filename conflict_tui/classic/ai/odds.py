"""Distances on an empty board, and what the next throw is likely to cover."""

from functools import lru_cache
from operator import add

from conflict_tui.classic.rules.bitboards import Bitboards, around, rings, squares_of
from conflict_tui.classic.rules.position import FACES, chance
from conflict_tui.classic.rules.state import KINDS, Kind

FAR = 2 * FACES + 1
"""Beyond a double and the throw that follows it."""

# A piece may turn freely, so any die that is high enough nearly always has an exact way.
HIT = tuple(chance(FACES + 1 - max(far, 1)) if far <= FACES else 0.0 for far in range(FAR + 1))
"""By distance: the chance that one throw covers it."""

HIT_AFTER_DOUBLE = tuple(
    sum(HIT[far - double] for double in range(1, min(far, FACES + 1))) / FACES**2
    for far in range(FAR + 1)
)
"""By distance: the chance of covering it with a double and the throw after that."""
REACH = tuple(map(add, HIT, HIT_AFTER_DOUBLE))
"""By distance: the chance of covering it in one turn, either way."""


class Approaches:
    """How far every square is from each home, for each kind of piece."""

    def __init__(self, bitboards: Bitboards) -> None:
        self.rings = {
            seat: {kind: rings(home, bitboards.ground[kind]) for kind in KINDS}
            for seat, home in bitboards.homes.items()
        }
        self.distance = {
            seat: {kind: _by_square(bitboards, found) for kind, found in kinds.items()}
            for seat, kinds in self.rings.items()
        }


@lru_cache(maxsize=16)
def approaches_of(bitboards: Bitboards) -> Approaches:
    return Approaches(bitboards)


def nearest(reached: list[int], pieces: int) -> int:
    """The fewest steps at which a list from `walks` meets one of the pieces, or FAR."""
    for steps, squares in enumerate(reached, 1):
        if squares & pieces:
            return steps
    return FAR


def _by_square(bitboards: Bitboards, found: list[int]) -> dict[int, int]:
    squares = [*squares_of(bitboards.ground[Kind.PLANE]), *bitboards.home_at]
    distance = dict.fromkeys(squares, len(found))
    for far, ring in enumerate(found):
        distance.update(dict.fromkeys(squares_of(ring), far))
    for seat, home in bitboards.homes.items():
        if home != found[0]:
            beside = (far + 1 for far, ring in enumerate(found) if ring & around(home))
            distance[bitboards.home_square[seat]] = next(beside, len(found))
    return distance
