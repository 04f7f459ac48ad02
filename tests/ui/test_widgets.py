from contextlib import asynccontextmanager
from typing import ClassVar

import pytest
from textual import events

from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.widgets.charts import meter
from conflict_tui.ui.widgets.chooser import Choice, Chooser
from conflict_tui.ui.widgets.form import Field, Form
from tests.tools.headless import running

SITES = [
    Choice(None, "Nuclear", heading=True),
    Choice("fordow", "Fordow", "62%", keywords="near Qom"),
    Choice("natanz", "Natanz [/", "71%"),
    Choice(None, "Cities", heading=True),
    Choice("qom", "Qom", enabled=False),
    Choice("urmia", "Orūmīyeh"),
    *(Choice(number, f"Town {number}") for number in range(60)),
]


class Holder(BaseScreen):
    BINDINGS: ClassVar = [("n", "dismiss", "Submit")]

    def __init__(self, widget):
        super().__init__()
        self.widget = widget
        self.picked, self.highlighted = [], []

    def compose(self):
        yield self.widget

    def on_chooser_picked(self, message):
        self.picked.append(message.value)

    def on_chooser_highlighted(self, message):
        self.highlighted.append(message.value)


@asynccontextmanager
async def showing(folder, widget):
    page = Holder(widget)
    async with running(folder, lambda app: app.show(page)) as game:
        yield game, page


async def test_the_cursor_skips_headings_and_a_dim_row_cannot_be_picked(tmp_path):
    async with showing(tmp_path, Chooser(SITES)) as (game, page):
        await game.press("j", "enter", "down", "enter", "k", "up", "up")
        assert page.highlighted == ["fordow", "natanz", "qom", "natanz", "fordow", 59]
        assert page.picked == ["natanz"]
        assert "▸ Town 59" in game.text


async def test_the_filter_takes_every_letter(tmp_path):
    async with showing(tmp_path, Chooser(SITES)) as (game, page):
        await game.press("/", *"Natanz")
        assert "Natanz [/" in game.text
        assert "Fordow" not in game.text
        await game.press(*"q?hjkl", "enter")
        assert "No match." in game.text
        await game.press(*["backspace"] * 6, "enter")
        assert page.picked == ["natanz"]
        assert not page.finished
        await game.press("n")
        assert page.finished


async def test_the_filter_ranks_names_over_keywords_and_ignores_accents(tmp_path):
    async with showing(tmp_path, Chooser(SITES)) as (game, page):
        await game.press("/", *"qom")
        assert game.text.index("Qom") < game.text.index("Fordow")
        await game.press("escape", "/")
        game.app.post_message(events.Paste("orumi\x1b"))
        await game.press("enter")
        assert page.picked == ["urmia"]


async def test_a_paste_outside_a_filter_presses_nothing(tmp_path):
    async with showing(tmp_path, Chooser(SITES)) as (game, page):
        game.app.post_message(events.Paste("n\nq"))
        await game.press("j")
        assert not (page.finished or page.picked or game.ended)


@pytest.mark.parametrize(("click_picks", "picks"), [(True, 2), (False, 1)])
async def test_clicks(tmp_path, click_picks, picks):
    async with showing(tmp_path, Chooser(SITES, click_picks=click_picks)) as (game, page):
        await game.click("Natanz")
        await game.click("Natanz")
        await game.click("Cities")
        assert page.picked == ["natanz"] * picks


async def test_a_long_list_is_paged_by_clicks_beside_it_without_picking(tmp_path):
    async with showing(tmp_path, Chooser(SITES)) as (game, page):
        page.widget.styles.height = 10
        await game.settled()
        await game.pilot.click(offset=(79, 9))
        await game.sees("▸ Town 5\\b")
        await game.pilot.click(offset=(79, 0))
        await game.sees("▸ Fordow")
        assert not page.picked


async def test_new_choices_keep_the_cursor_on_its_value(tmp_path):
    async with showing(tmp_path, Chooser(SITES)) as (game, page):
        page.widget.select(3)
        page.widget.set_choices(SITES[4:])
        assert page.widget.value == 3
        page.widget.set_choices([])
        await game.press("j", "end", "enter")
        assert "Nothing here." in game.text


async def test_a_form_turns_by_keys_and_by_its_arrows(tmp_path):
    form = Form([Field("size", "Size", {1: "One", 2: "Two", 3: "Three"}, 1), Field("go", "Go", {})])
    async with showing(tmp_path, form) as (game, page):
        await game.press("l", "right")
        assert form["size"] == 3
        await game.click("◂")
        assert form["size"] == 2
        await game.click("Two")
        assert form["size"] == 3
        await game.press("j", "l", "enter")
        assert page.picked == ["go"]


@pytest.mark.parametrize(
    ("value", "bar"),
    [(0, "▱▱▱▱▱"), (1, "▰▱▱▱▱"), (60, "▰▰▰▱▱"), (99, "▰▰▰▰▱"), (100, "▰▰▰▰▰"), (140, "▰▰▰▰▰")],
)
def test_a_meter_is_empty_or_full_only_at_its_ends(value, bar):
    assert meter(value, 5).plain == bar
