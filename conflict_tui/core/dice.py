"""Dice that are a seed and a counter, and fall alike in every process and Python version."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from struct import Struct
from typing import TypeVar

from attrs import frozen

T = TypeVar("T")

MAX_SEED = 2**63 - 1  # the largest integer that TOML holds
_POSITION = Struct("<qq")
_BLOCK = Struct("<8Q")


def derive_seed(*parts: int | str) -> int:
    """A seed made from others, from which they cannot be worked out."""
    digest = blake2b(repr(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little") & MAX_SEED


@frozen
class Dice:
    """A place in a random stream. States hold one; a Roller moves on from it."""

    seed: int
    counter: int = 0

    def roller(self) -> "Roller":
        return Roller(self.seed, self.counter)


class Roller:
    """Draws from a stream. `purpose` names a roll, so that a test can script that one alone."""

    __slots__ = ("_block", "_counter", "_seed")

    def __init__(self, seed: int, counter: int = 0) -> None:
        self._seed = seed
        self._counter = counter
        self._block: tuple[int, ...] = ()

    def dice(self) -> Dice:
        """Where the stream stands now."""
        return Dice(self._seed, self._counter)

    def below(self, limit: int, purpose: str = "") -> int:
        """A whole number from 0 to `limit` - 1."""
        counter = self._counter
        self._counter = counter + 1
        if not counter & 7 or not self._block:
            # A cryptographic hash, so that rolls already seen say nothing of those to come.
            position = _POSITION.pack(self._seed, counter >> 3)
            self._block = _BLOCK.unpack(blake2b(position).digest())
        return self._block[counter & 7] % limit

    def chance(self, percent: int, purpose: str = "") -> bool:
        return self.below(100, purpose) < percent

    def fraction(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return self.below(1 << 53) / (1 << 53)

    def choice(self, items: Sequence[T], purpose: str = "") -> T:
        return items[self.below(len(items), purpose)]

    def weighted(self, weights: Mapping[T, int], purpose: str = "") -> T:
        """A key, each as likely as its weight. At least one weight must be above 0."""
        roll = self.below(sum(weights.values()), purpose)
        for item, weight in weights.items():
            roll -= weight
            if roll < 0:
                return item
        raise ValueError("a weight is negative")

    def shuffled(self, items: Iterable[T]) -> list[T]:
        deck = list(items)
        for top in range(len(deck) - 1, 0, -1):
            other = self.below(top + 1)
            deck[top], deck[other] = deck[other], deck[top]
        return deck
