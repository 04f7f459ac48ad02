"""What the painter sends leaves a terminal showing just what Textual would have drawn in full."""

import random

import pyte
import pytest
from textual.widget import Widget
from textual.widgets import Static

from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.conflict2026.screens.start import new_game
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.textual_patches.runs import cropped
from conflict_tui.ui.widgets.chooser import Choice, Chooser
from tests.tools.headless import running

KEYS = ["a", "n"] * 4 + ["down", "up", "enter", "tab", "escape", "u", "m", "v", "c", "s", "/", "?"]


def cells(terminal):
    """A blank's ink cannot be seen."""
    rows = (terminal.buffer[y] for y in range(terminal.lines))
    return [
        [
            (" ", c.bg, c.reverse) if (c := row[x]).data == " " else c
            for x in range(terminal.columns)
        ]
        for row in rows
    ]


def watch(game):
    """A terminal that is fed every frame, and the list of those frames."""
    terminal, frames = pyte.Screen(*game.app.size), []
    stream = pyte.Stream(terminal)

    def display(screen, frame):
        if frame is not None:
            frames.append(frame.text)
            stream.feed(frame.text)

    game.app._display = display
    game.app.draw_afresh()
    return terminal, frames


def drawn_by_textual(app):
    for widget in app.screen.walk_children(Widget, with_self=True):
        widget.refresh()
    update = app.screen._compositor.render_update(True, app._background_screens)
    terminal = pyte.Screen(*app.size)
    pyte.Stream(terminal).feed(update.render_segments(app.console))
    return terminal


@pytest.mark.parametrize(("size", "keys"), [((80, 24), 45), ((140, 40), 25)])
async def test_the_changes_add_up_to_the_whole_picture(tmp_path, monkeypatch, size, keys):
    monkeypatch.setenv("COLORTERM", "truecolor")
    options, chance = NewGameOptions(side="iran", level="easy", seed=3), random.Random(size[0])
    async with running(tmp_path, lambda app: new_game(app, options), size=size) as game:
        terminal, _ = watch(game)
        for _ in range(keys // 5):
            await game.press(*"ananan"[: 2 * chance.randrange(3)])
            for key in chance.choices(KEYS, k=5):
                await game.press(key)
            shown = cells(terminal)
            assert shown == cells(drawn_by_textual(game.app)), game.text


class BothKinds(BaseScreen):
    def compose(self):
        yield Static("before")
        yield Chooser([Choice(1, "one"), Choice(2, "two")])

    def key_c(self):
        self.query_one(Static).update("after", layout=False)


async def test_one_frame_holds_the_changes_of_both_kinds_of_widget(tmp_path):
    async with running(tmp_path, lambda app: app.show(BothKinds())) as game:
        await game.press("c", "down")
        assert "after" in game.text and "▸ two" in game.text


def test_cropping_keeps_the_width_through_wide_characters():
    line = [("a你好", None), ("bc", None)]
    assert cropped(line, 2, 6) == [(" 好", None), ("b", None)]
    assert cropped(line, 0, 4) == [("a你 ", None)]


async def test_only_what_changes_is_sent_in_one_frame(tmp_path):
    async with running(tmp_path) as game:
        _, frames = watch(game)
        await game.settled()
        frames.clear()
        await game.press("f9")
        assert not frames
        await game.press("down")
        (frame,) = frames
        assert "Challenges" in frame and "Resume" not in frame
        await game.press("ctrl+l")
        assert "Resume" in frames[-1]
