"""Held keys, double clicks, other keyboards and the mouse alone, on the real screens."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

from conflict_tui.classic.new_game_options import Seating
from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.conflict2026.screens.start import new_game
from conflict_tui.ui.screens.dialogs import Confirm, Notice, Prompt
from conflict_tui.ui.textual_patches.internals import get_time, key_event
from tests.tools.headless import running


@asynccontextmanager
async def at_the_paper(folder, size=(80, 24)):
    options = NewGameOptions(side="israel", level="easy", seed=5)
    async with running(folder, lambda app: new_game(app, options), size=size) as game:
        await game.sees("Start Game")
        await game.press("n")
        await game.sees("Weekly news")
        yield game


async def plan(game):
    while "Action planning" not in game.text:
        await game.press("a", "n")


async def hold(game, key):
    game.app.keys.guarded, start = True, get_time()
    for offset in (0, *(0.5 + n / 30 for n in range(30))):
        event = key_event(key)
        event.time = start + offset
        game.app.post_message(event)
    await game.settled()


async def double_click(game, words):
    """The second click comes once the first has had its effect, stamped 120 ms later."""
    y, line = [pair for pair in enumerate(game.text.split("\n")) if words in pair[1]][-1]
    game.app.keys.guarded, start = True, get_time()
    for offset in (0, 0.12):
        for kind in (events.MouseDown, events.MouseUp):
            event = kind(None, line.index(words), y, 0, 0, 1, False, False, False)
            event.time = start + offset
            game.app.post_message(event)
        await game.settled()


@pytest.mark.parametrize("key", ["n", "N", "enter"])
async def test_a_held_key_stops_at_the_bid(tmp_path, key):
    async with at_the_paper(tmp_path) as game:
        await hold(game, key)
        assert "Seal the bid" in game.text


async def test_a_key_held_on_a_plan_submits_it_and_stops_at_the_next_bid(tmp_path):
    async with at_the_paper(tmp_path) as game:
        await plan(game)
        await game.press("a")
        await hold(game, "n")
        assert "Week 2" in game.text and "Seal the bid" in game.text


async def test_a_key_held_on_an_empty_plan_does_not_pass_the_week(tmp_path):
    async with at_the_paper(tmp_path) as game:
        await plan(game)
        await hold(game, "n")
        assert "Your plan is empty" in game.text


async def test_on_the_board_a_held_key_or_a_double_click_ends_one_turn(tmp_path):
    match = Seating(("human", "human"), seed=1).start()
    async with running(tmp_path, lambda app: app.play_match(match)) as game:
        for confirm in (lambda: hold(game, "n"), lambda: double_click(game, "n Confirm")):
            mover = match.awaited
            await game.press("a")
            await confirm()
            await game.sees("n Confirm")
            assert match.awaited != mover
            assert "Both dice must be used" not in game.text


async def test_a_held_letter_still_types(tmp_path):
    async with running(tmp_path, lambda app: app.show(Prompt("Name"))) as game:
        await hold(game, "n")
        assert "n" * 31 in game.text


async def test_a_double_click_on_the_paper_seals_no_bid(tmp_path):
    async with at_the_paper(tmp_path) as game:
        await double_click(game, "n Next")
        assert "Seal the bid" in game.text


async def test_a_double_click_does_not_pass_the_week(tmp_path):
    async with at_the_paper(tmp_path) as game:
        await plan(game)
        await double_click(game, "n Submit")
        assert "Your plan is empty" in game.text


async def test_a_key_meant_for_a_screen_that_news_replaced_decides_nothing(tmp_path):
    news, answers = asyncio.Event(), []

    async def flow(app):
        await app.present(Notice("Waiting", "for the other side"))
        await news.wait()
        answers.append(await app.show(Confirm("Accept?", "An offer")))

    async with running(tmp_path, flow) as game:
        game.app.keys.guarded, early = True, key_event("y")
        news.set()
        await game.sees("An offer")
        game.app.post_message(early)
        await game.settled()
        assert not answers
        await game.press("down", "enter")
        assert answers == [True]


@pytest.mark.parametrize("key", ["N", "ｎ"])
async def test_caps_lock_and_wide_letters_work(tmp_path, key):
    async with at_the_paper(tmp_path) as game:
        await game.press(key)
        assert "Seal the bid" in game.text


@pytest.mark.parametrize("key", ["т", "ν", "מ", "د", "é"])
async def test_another_layout_gets_a_hint(tmp_path, key):
    async with at_the_paper(tmp_path) as game:
        await game.press(key)
        await game.sees(f"“{key}” does nothing here")


async def test_typed_text_keeps_its_case_and_alphabet(tmp_path):
    async with running(tmp_path, lambda app: app.show(Prompt("Name"))) as game:
        await game.press(*"Nат")
        assert "Nат" in game.text and "does nothing" not in game.text


async def test_the_mouse_opens_the_game_menu(tmp_path):
    async with at_the_paper(tmp_path) as game:
        for _ in range(2):
            await game.click("esc Menu")
            await game.click("Back to the game")
            await plan(game)


@pytest.mark.parametrize("colourless", ["", "1"])
async def test_each_hint_under_the_list_does_what_it_says(tmp_path, monkeypatch, colourless):
    monkeypatch.setenv("NO_COLOR", colourless)
    async with at_the_paper(tmp_path) as game:
        await plan(game)
        await game.click("/ Find")
        await game.click("esc Stop finding")
        await game.click("[ ] Show all")
        await game.click("[x] Show all")
        await game.press("/", *"Air Strike", "enter")
        await game.click("m Map")
        assert game.app.screen.map.has_focus


async def test_a_key_that_only_help_lists_can_be_clicked_there(tmp_path):
    async with at_the_paper(tmp_path, (140, 40)) as game:
        await game.click("? Help")
        await game.click("b Back issues")
        assert "Help:" not in game.text
        assert len(game.app.screen_stack) == 3


async def test_each_arrow_in_the_key_bar_is_its_own_button(tmp_path):
    async with running(tmp_path) as game:
        await game.click("Settings")
        await game.click("→ Change")
        assert game.app.settings.theme == "light"
        await game.click("←→ Change")
        assert game.app.settings.theme == "dark"
