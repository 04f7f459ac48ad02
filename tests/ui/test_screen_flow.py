import asyncio
import gc
from typing import ClassVar

import pytest
from textual.geometry import Size

from conflict_tui.core.errors import ConflictError
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.screens.dialogs import Confirm, Prompt
from conflict_tui.ui.screens.menu import Menu
from conflict_tui.ui.widgets.bars import KeyBar
from conflict_tui.ui.widgets.caption import Caption
from tests.tools.headless import running


class Step(BaseScreen):
    TITLE = "A step"
    HELP = """
        Press [bold]a digit
        to go on.
    """
    BINDINGS: ClassVar = [
        *((digit, f"dismiss({digit})", f"Choice number {digit}") for digit in "123456"),
        ("n", "dismiss(0)", "Go on"),
    ]

    def __init__(self, words="A page"):
        super().__init__()
        self.words = words

    def compose(self):
        yield Caption(self.words)
        yield KeyBar()


def steps(results, between=lambda: asyncio.sleep(0)):
    async def flow(app):
        while True:
            results.append(await app.show(Step(f"Page {len(results)}")))
            await between()

    return flow


async def test_keys_typed_ahead_each_reach_their_own_page(tmp_path):
    results = []
    async with running(tmp_path, steps(results)) as game:
        await game.press(*"316254" * 3)
        assert results == [3, 1, 6, 2, 5, 4] * 3
        assert "Page 18" in game.text


async def test_keys_wait_while_a_flow_is_busy_between_pages(tmp_path):
    results, thought = [], asyncio.Event()
    async with running(tmp_path, steps(results, thought.wait)) as game:
        game.type_ahead(*"123")
        while not results:
            await asyncio.sleep(0)
        assert "Page 0" in game.text
        thought.set()
        await game.settled()
        assert results == [1, 2, 3]


async def test_keys_typed_ahead_pass_through_dialogs(tmp_path):
    results = []

    async def flow(app):
        results.append(await app.show(Step()))
        results.append(await app.ask(Prompt("Name")))
        results.append(await app.ask(Confirm("Sure?", "Really?")))
        results.append(await app.ask(Confirm("Sure?", "Really?")))
        results.append(await app.show(Step()))

    async with running(tmp_path, flow) as game:
        await game.press("1", *"qn?2", "enter", "y", "n", "enter", "?", "escape", "4")
        assert results == [1, "qn?2", True, False, 4]
        await game.reaches(Menu)


async def test_old_pages_are_freed(tmp_path):
    async with running(tmp_path, steps([])) as game:
        await game.press(*["?", "escape", "n"] * 12)
        gc.collect()
        assert sum(type(thing) is Step and thing.is_attached for thing in gc.get_objects()) == 1
        assert sum(type(thing) is Step for thing in gc.get_objects()) <= 3


async def test_news_ends_a_page_even_under_its_help(tmp_path):
    news = asyncio.Event()

    async def flow(app):
        await app.present(Step())
        await news.wait()
        await app.show(Step("The news"))

    async with running(tmp_path, flow) as game:
        await game.press("?")
        news.set()
        await game.sees("The news")
        assert len(game.app.screen_stack) == 2


async def test_launching_a_flow_unwinds_the_last(tmp_path):
    unwound = []

    async def flow(app):
        try:
            await app.show(Step())
        finally:
            unwound.append(True)

    async with running(tmp_path, flow) as game:
        game.app.launch(lambda app: app.show(Step("The other flow")))
        await game.sees("The other flow")
        assert unwound == [True]


async def test_a_flows_complaint_is_shown_as_text_and_the_menu_follows(tmp_path):
    async def flow(app):
        raise ConflictError("[/ is \x1b[31mbroken")

    async with running(tmp_path, flow) as game:
        assert "[/ is [31mbroken" in game.text
        await game.press("enter")
        await game.reaches(Menu)


@pytest.mark.parametrize("key", ["q", "ctrl+c"])
async def test_quitting_unwinds_the_flow(tmp_path, key):
    unwound = []

    async def flow(app):
        try:
            unwound.append(await app.show(Step()))
            await app.show(Step())
        finally:
            await asyncio.sleep(0)
            unwound.append(True)

    async with running(tmp_path, flow) as game:
        await game.press("1", "?", key)
        await game.until(lambda: game.ended)
    assert unwound == [1, True]


async def test_the_key_bar_fits_and_its_keys_are_buttons(tmp_path):
    results = []
    async with running(tmp_path, steps(results)) as game:
        bar = game.text.split("\n")[-1]
        assert bar == " n Go on  1 Choice number 1  2 Choice number 2  ? Help  q Quit"
        await game.click("Choice number 2")
        assert results == [2]


async def test_help_has_the_pages_text_and_the_keys_that_did_not_fit(tmp_path):
    async with running(tmp_path, steps([])) as game:
        await game.click("Help")
        assert "Help: A step" in game.text
        assert "Press [bold]a digit to go on." in game.text
        assert "6 Choice number 6" in game.text


async def test_a_dialogs_buttons_stay_in_reach_under_any_amount_of_text(tmp_path):
    results = []

    async def flow(app):
        results.append(await app.show(Confirm("Long", "word " * 2000, yes="Do it")))

    async with running(tmp_path, flow) as game:
        assert "esc Close" in game.text
        await game.click("Do it")
        assert results == [True]


async def test_a_prompt_says_what_is_wrong_and_stays(tmp_path):
    results = []

    async def flow(app):
        results.append(await app.show(Prompt("Name", check=lambda v: "" if v else "Type a name.")))

    async with running(tmp_path, flow) as game:
        await game.press("enter")
        assert "Type a name." in game.text
        await game.press("x")
        await game.click("OK")
        assert results == ["x"]


async def test_no_key_acts_while_the_window_is_too_small(tmp_path):
    results = []
    async with running(tmp_path, steps(results)) as game:
        await game.resize(40, 10)
        await game.press("1")
        assert game.app.screen.size == (80, 24)
        await game.resize(100, 30)
        await game.press("2")
        assert results == [2]


@pytest.mark.parametrize("key", ["q", "ctrl+c"])
async def test_a_flow_that_never_comes_back_can_still_be_quit(tmp_path, key):
    async with running(tmp_path, steps([], asyncio.Event().wait)) as game:
        await game.press("1", key)
        assert game.ended


async def test_two_sizes_on_their_way_at_once_end_in_the_windows_own(tmp_path):
    async with running(tmp_path, steps([])) as game:
        page = game.app.screen
        with game.app.batch_update():
            page._screen_resized(Size(90, 30))
            page._screen_resized(Size(100, 31))
            assert page.outer_size == (80, 24)
