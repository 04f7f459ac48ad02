from collections import Counter
from hashlib import blake2b

import pytest

from conflict_tui.core.dice import MAX_SEED, Dice, Roller, derive_seed


def rolls(roller, count):
    return [roller.below(1000) for _ in range(count)]


def test_the_stream_is_blake2b_of_the_seed_and_the_block_number():
    # Saves hold only a seed and a counter, so this definition can never change.
    digest = blake2b((42).to_bytes(8, "little") + (1).to_bytes(8, "little")).digest()
    assert Roller(42, 10).below(1000) == int.from_bytes(digest[16:24], "little") % 1000


@pytest.mark.parametrize("pause", range(18))
def test_dice_put_down_and_picked_up_go_on_alike(pause):
    roller = Dice(5).roller()
    first = rolls(roller, pause)
    assert first + rolls(roller.dice().roller(), 20 - pause) == rolls(Roller(5), 20)


def test_faces_and_weights_come_up_as_often_as_they_should():
    roller = Roller(1)
    faces = Counter(roller.below(4) for _ in range(8000))
    weighted = Counter(roller.weighted({"a": 1, "never": 0, "b": 3}) for _ in range(8000))
    assert [faces[n] for n in range(4)] == pytest.approx([2000] * 4, abs=150)
    assert weighted == pytest.approx({"a": 2000, "b": 6000}, abs=150)


def test_a_shuffle_reaches_every_order():
    assert len({tuple(Roller(seed).shuffled("abc")) for seed in range(60)}) == 6


def test_any_number_makes_a_seed_that_fits_a_save():
    seeds = {derive_seed(n, use) for n in (-1, 0, 1, 10**40) for use in ("dice", "player")}
    assert len(seeds) == 8
    assert all(0 <= seed <= MAX_SEED for seed in seeds)
