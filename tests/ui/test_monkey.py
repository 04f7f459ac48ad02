"""Seeded random keys, clicks and sizes over the whole app, in ASCII."""

import random

import pytest
from textual import events

from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.ui import flows
from tests.tools.headless import running

KEYS = [
    *"abcdefghijklmnoprstuvwxyz0123456?/+-[] é",
    *("up", "down", "left", "right", "enter", "escape", "tab") * 3,
    *("shift+tab", "home", "end", "pageup", "pagedown", "backspace", "delete", "f1", "ctrl+p"),
]
SIZES = [(1, 1), (79, 23), (80, 24), (81, 60), (119, 35), (120, 36), (140, 40), (230, 24)]
STARTS = {
    "menu": None,
    "solo": lambda app: flows.new_game(app, NewGameOptions("iran", "random", seed=1)),
    "hot-seat": lambda app: flows.new_game(app, NewGameOptions(hot_seat=True, seed=2)),
    "tutorial": lambda app: flows.new_game(app, NewGameOptions(tutorial=True, seed=3)),
    "board game": flows.board_game,
}


async def fumble(game, chance):
    roll = chance.random()
    if roll < 0.05:
        await game.resize(*chance.choice(SIZES))
        if game.app.too_small:
            await game.resize(*chance.choice(SIZES[2:]))
    elif roll < 0.17:
        x, y = (chance.randrange(length) for length in game.app.size)
        wheel = chance.choice([events.MouseScrollDown, events.MouseScrollUp])
        for kind in (events.MouseDown, events.MouseUp) if roll < 0.15 else (wheel,):
            game.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await game.settled()
    elif roll < 0.19:
        game.app.post_message(events.Paste("[/ \x1b[31m\n{x}"))
    elif roll < 0.45:
        await game.press("a", "n")
    else:
        await game.press(*chance.choices(KEYS, k=chance.choice([1, 1, 3])))


async def monkey(folder, start, seed, steps):
    chance = random.Random(seed)
    while steps > 0:
        async with running(folder, STARTS[start], ascii=True, animation=seed % 2 == 1) as game:
            while steps > 0 and not game.ended:
                assert game.text.isascii(), game.text
                await fumble(game, chance)
                steps -= 1


@pytest.mark.parametrize(("seed", "start"), list(enumerate(STARTS)))
async def test_nothing_crashes_and_nothing_but_ascii_is_drawn(tmp_path, monkeypatch, seed, start):
    monkeypatch.chdir(tmp_path)
    await monkey(tmp_path, start, seed, steps=70)
