"""The guard alone, on made-up times."""

import random

import pytest

from conflict_tui.ui.terminal.accidents import AccidentGuard


def decisions(times, *, keys=None, drawing=0.01):
    """Which presses count, if each makes a decision and brings up the screen for another."""
    guard, keys, presses, made = AccidentGuard(), keys or "n" * len(times), [], []

    def arrive(now):
        while len(presses) < len(times) and times[len(presses)] <= now:
            presses.append(guard.note_key(keys[len(presses)], times[len(presses)]))

    now = 0
    for number, at in enumerate(times):
        arrive(now := max(now, at))
        while (wait := guard.time_to_tell(presses[number], now)) > 1e-9:
            arrive(now := now + wait)
        if guard.accepts(presses[number], decides=True):
            made.append(number)
            guard.shown(now := now + drawing)
    return made


def held(delay, interval, seconds=1.5):
    return [1, *(1 + delay + n * interval for n in range(int(seconds / interval)))]


@pytest.mark.parametrize(
    ("delay", "interval"), [(0.66, 0.04), (0.5, 0.03), (0.25, 0.033), (0.42, 0.09), (0.03, 0.03)]
)
def test_a_held_key_decides_once_at_the_usual_rates(delay, interval):
    assert decisions(held(delay, interval)) == [0]


def test_a_held_key_decides_once_over_an_uneven_network():
    chance = random.Random(1)
    for _ in range(200):
        assert decisions(sorted(at + chance.uniform(0, 0.06) for at in held(0.5, 0.033))) == [0]


def test_the_key_works_again_once_it_is_let_go():
    times = held(0.5, 0.033)
    assert decisions([*times, times[-1] + 0.3]) == [0, len(times)]


def test_the_last_repeat_of_a_key_held_through_pages_to_read_does_not_decide():
    guard = AccidentGuard()
    for at in held(0.5, 0.033, 0.2):
        assert guard.accepts(guard.note_key("n", at), decides=False)
        guard.shown(at + 0.01)
    assert not guard.accepts(guard.note_key("n", at + 0.033), decides=True)


@pytest.mark.parametrize("gap", [0, 0.001, 0.14, 0.3])
def test_typing_ahead_and_quick_tapping_all_count(gap):
    assert decisions([1 + n * gap for n in range(12)]) == list(range(12))


def test_alternating_keys_count_at_any_speed_and_never_wait():
    assert decisions([1 + n * 0.03 for n in range(12)], keys="an" * 6, drawing=1) == list(range(12))
    guard = AccidentGuard()
    guard.note_key("a", 1)
    assert guard.time_to_tell(guard.note_key("n", 1.03), 1.03) == 0


def test_a_key_pressed_again_while_the_next_screen_is_on_its_way_does_not_decide_there():
    assert decisions([1, 1.3], drawing=0.5) == [0]


@pytest.mark.parametrize(("after", "counts"), [(0.1, False), (0.5, True)])
def test_a_screen_that_came_by_itself_needs_time_to_be_seen(after, counts):
    guard = AccidentGuard()
    guard.shown(1, unasked=True)
    assert guard.accepts(guard.note_key("enter", 1 + after), decides=True) == counts


@pytest.mark.parametrize(
    ("gap", "column", "counts"),
    [(0.12, 5, False), (0.12, 6, False), (0.12, 30, True), (0.6, 5, True)],
)
def test_the_second_half_of_a_double_click_does_not_decide_on_a_new_screen(gap, column, counts):
    guard = AccidentGuard()
    assert guard.accepts(guard.note_click(5, 23, 1), decides=True)
    guard.shown(1.02)
    assert guard.accepts(guard.note_click(column, 23, 1 + gap), decides=True) == counts


def test_a_double_click_on_one_screen_counts_twice():
    guard = AccidentGuard()
    assert all(guard.accepts(guard.note_click(5, 5, at), decides=True) for at in (1, 1.12))


def test_a_click_made_before_a_screen_appeared_does_nothing_there():
    guard = AccidentGuard()
    click = guard.note_click(5, 5, 1)
    guard.shown(2)
    assert not guard.accepts(click, decides=False)
