"""Games played through the real screens, from the speech to the end."""

import random
import re

import pytest

from conflict_tui.conflict2026.rules.events import GameEnded
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.screens.game_over import GameOver
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.match.transcript import Player
from conflict_tui.ui.screens.menu import Menu
from tests.tools.headless import SIZES
from tests.tools.positions import stock
from tests.tools.staged_screens import SOLO, TWO, advance_to, fresh, header, playing, staged

WEEK = [
    "Weekly news", "Initiative bid", "Bid results", "Specialist draft", "Specialist assignment",
    "Action planning", "Action results", "Side actors", "Crisis", "Victory check",
]  # fmt: skip


async def steps_of_a_whole_game(game):
    seen = []
    while not isinstance(game.app.screen, GameOver):
        week, step = re.search(r"Week (\d+) · (.+?)  ", header(game)).groups()
        seen.append((int(week), step))
        await game.press("a", "n")
    return list(dict.fromkeys(seen))


async def test_a_then_n_plays_a_solo_game_through_all_ten_steps_of_every_week(tmp_path):
    match = fresh(scenario=stock())
    async with playing(tmp_path, match) as game:
        seen = await steps_of_a_whole_game(game)
        weeks = [(week, step) for week in range(1, match.period + 1) for step in WEEK]
        assert seen == [(1, "Opening address"), *weeks]
        assert not match.awaited
        await game.press("a", "n", "a", "n")
        assert f"Week {match.period} · Game over" in header(game)


async def test_a_then_n_plays_a_hot_seat_game_to_the_end(tmp_path):
    worn = {"iran.indexes.nuclear": 30, "israel.indexes.domestic_support": 30}
    match = staged(changes=worn, success=None, severity=None, activation=None, crisis=None)
    async with playing(tmp_path, match) as game:
        await steps_of_a_whole_game(game)
        assert match.events[-1].path is not None
        assert f"{match.events[-1].winner.title()} wins by" in game.text


async def test_resigning_asks_first_and_then_ends_the_game(tmp_path):
    match = fresh()
    async with playing(tmp_path, match) as game:
        await game.press("n", "escape")
        await game.click("Resign as Israel")
        await game.press("enter")
        assert match.awaited
        await game.press("escape", "end", "enter", "y")
        await game.sees("Game over(.|\n)*DEFEAT · Israel resigns")
        assert match.events[-1] == GameEnded(1, "iran")


async def test_the_last_screen_opens_the_review_and_the_replay_and_frees_the_rest(tmp_path):
    async with playing(tmp_path, fresh()) as game:
        await advance_to(game, "Week 2")
        await game.press("escape", "end", "enter", "y")
        for key, title in (("enter", "chance of winning"), ("r", "REPLAY")):
            await game.press(key)
            assert re.search(title, game.text) and not isinstance(game.app.screen, GameOver)
            await game.press("escape")
            await game.reaches(GameOver)
        await game.press("escape")
        await game.reaches(Menu)
        await game.until(lambda: not any(isinstance(n, StepScreen) for n in game.app._registry))


async def test_the_game_menu_leaves_a_game_saved_at_its_step(tmp_path):
    async with playing(tmp_path, fresh()) as game:
        await advance_to(game, "Action planning")
        await game.press("escape")
        await game.click("Save and leave")
        await game.reaches(Menu)
        await game.click("Resume")
        await game.sees("Week 1 · Action planning")


async def test_a_kept_screen_fits_a_window_that_was_resized_meanwhile(tmp_path):
    async with playing(tmp_path, fresh()) as game:
        await advance_to(game, "Week 2 · Weekly news")
        await game.resize(140, 40)
        await advance_to(game, "Action planning")
        resized = game.text
    async with playing(tmp_path, fresh(), size=(140, 40)) as game:
        await advance_to(game, "Week 2 · Action planning")
        assert resized == game.text


async def test_names_from_a_scenario_stay_text_and_odd_rules_still_fit(tmp_path):
    name = "[/][b]{x.y} 長い名前"
    tables = ("sides.iran", "actions.invest", "buildings.war_room", "specialists.diplomat")
    tuning = {f"{table}.name": name for table in (*tables, "paths.civilian_unrest")}
    tuning |= {"rules.max_bid": 9, "rules.max_actions": 8, "rules.action_points": 8}
    match = staged(Phase.BID, {"market": ("diplomat",)}, players=SOLO, tuning=tuning)
    async with playing(tmp_path, match, size=(140, 40)) as game:
        while "Week 2" not in header(game):
            assert name in game.text
            await game.press("a", "n")
        await game.resize(80, 24)
        for keys in ("v", "n", "c", "l", "l", "l", "n", "n", "9"):
            await game.press(keys)
        assert "You keep" in game.text


KEYS = [
    *"nnnnnaauvmcebwsrtxfdp-+/?12hjkl",
    "enter",
    "enter",
    "escape",
    "tab",
    "down",
    "space",
    "end",
]
SHAPES = [*SIZES, (120, 30), (90, 50), (120, 36)]


@pytest.mark.parametrize(
    ("seed", "players"),
    [(1, SOLO), (2, TWO), (3, {"israel": Player(level="easy"), "iran": Player()})],
)
async def test_random_keys_clicks_and_resizes_never_crash_a_game(tmp_path, seed, players):
    dice, match = random.Random(seed), fresh(players, seed, stock())
    async with playing(tmp_path, match, animation=seed == 3) as game:
        for _ in range(140):
            if not game.app.clients:
                break
            if (roll := dice.random()) < 0.02:
                await game.resize(*dice.choice(SHAPES))
            elif roll < 0.1:
                width, height = game.app.size
                await game.pilot.click(offset=(dice.randrange(width), dice.randrange(height - 1)))
            else:
                await game.press(dice.choice(KEYS))
        assert not game.ended
        assert len(match.events) > 2
