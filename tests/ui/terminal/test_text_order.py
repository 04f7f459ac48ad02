"""Text in any script, as it reaches the terminal."""

import re
from pathlib import Path
from unicodedata import normalize

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

import conflict_tui
from conflict_tui.ui.look import Look
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.terminal.output_filter import OutputFilter
from conflict_tui.ui.terminal.text_order import in_order
from conflict_tui.ui.textual_patches.runs import UNEVEN
from conflict_tui.ui.widgets.caption import Caption
from tests.tools.headless import running

A, B, C = "אבג"
FAMILY = "👨\u200d👩\u200d👧"


def cells(text):
    return re.sub("[\u202c\u202d]", "", in_order(text, reorder=True))


@pytest.mark.parametrize(
    ("typed", "from_the_left"),
    [
        (f"{A}{B} {C}?", f"?{C} {B}{A}"),
        (f"{A} 25 ({B}{C})", f"({C}{B}) 25 {A}"),
        (f"{A} NATO {B}", f"{B} NATO {A}"),
        (f"{A}\u05b8{B} {FAMILY}", f"{FAMILY} {B}{A}\u05b8"),
        (f"{A}{B}:", f"{B}{A}:"),
        (f"Welcome, {A}{B}.", f"Welcome, {B}{A}."),
        (f"you 1:00 v {A}{B} 2:00", f"you 1:00 v {B}{A} 2:00"),
        (f"{A}{B} and {C}{A} won", f"{B}{A} and {A}{C} won"),
        ("किरण 5²", "किरण 5²"),
    ],
)
def test_only_what_runs_leftwards_is_turned(typed, from_the_left):
    assert cells(typed) == from_the_left


def test_persian_is_joined_but_not_across_a_non_joiner():
    """By Unicode's Arabic Presentation Forms: meem, yeh and reh, first and last in a word."""
    assert cells("میر") == "\ufeae\ufbff\ufee3"
    assert cells("می\u200cر") == "\ufead\ufbfd\u200c\ufee3"


_AWKWARD = "אבلاسلمهـ۱1a (.\u064e\u05b8\u200c\u200d\u200f\u00ad\ufe0f👍🏽\U000e0041\u0378"


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.text(_AWKWARD, min_size=1))
def test_no_text_fails_or_loses_a_letter(text):
    def letters(words):
        return sorted(sign for sign in normalize("NFKD", words) if sign.isalnum())

    assert letters(cells(text)) == letters(text)


def test_the_games_own_signs_take_the_quick_way_to_the_terminal():
    games = Path(conflict_tui.__file__).parent
    files = [*games.glob("c*/**/*.py"), *games.glob("ui/widgets/*.py")]
    assert not {sign for path in files for sign in UNEVEN.findall(path.read_text("utf-8"))}


def sent(text, **look):
    return OutputFilter(Look(**look)).encode([(text, None)], 0)


def test_a_terminal_that_reorders_is_told_not_to_or_is_kept_to_the_name():
    row = f"1  {A}{B}   1138  3"
    assert re.search(f"\x1b\\[8l.*\u202d{B}{A}\u202c\x1b\\[9G[^ ]*1138", sent(row))
    assert re.search(f"\x1b\\[8h.*{A}{B}\u200e\x1b\\[9G[^ ]*1138", sent(row, reorder_text=False))
    assert sent(row, glyphs="ascii").isascii()


@pytest.mark.parametrize("name", ["किरण", "🫡🫡", "👨👩", "李雷", "❤\ufe0f❤\ufe0f"])
@pytest.mark.parametrize("width", [1, 2])
async def test_a_row_keeps_its_shape_however_wide_a_terminal_draws_it(
    tmp_path, monkeypatch, name, width
):
    monkeypatch.setattr("pyte.screens.wcwidth", lambda sign: 1 if sign.isascii() else width)
    terminal, caption = pyte.Screen(80, 24), Caption("old letters here|")

    class Table(BaseScreen):
        def compose(self):
            yield caption

    async with running(tmp_path, lambda app: app.show(Table())) as game:
        game.app._display = lambda _, frame: frame and pyte.Stream(terminal).feed(frame.text)
        game.app.draw_afresh()
        for words in (name, "x"):
            caption.show(f"{words}{' ' * (16 - cell_len(words))}|")
            await game.sees(words[0])
            await game.press("f9")
            row = [terminal.buffer[0][x].data for x in range(80)]
            assert row.index("|") == 16 and "".join(row).replace(" ", "") == f"{words}|"
