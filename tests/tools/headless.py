"""Runs the real app without a terminal.

async with running(tmp_path, flow) as game:
    await game.press("down", "enter")
    await game.sees("Week 1")
"""

import asyncio
import re
from contextlib import asynccontextmanager

from rich.segment import Segment

from conflict_tui.storage.profile import Profile
from conflict_tui.ui.app import ConflictApp
from conflict_tui.ui.game_app import Options
from conflict_tui.ui.textual_patches.internals import key_event
from conflict_tui.ui.textual_patches.runs import strip_of

SIZES = ((80, 24), (140, 40))
PATIENCE = 60
"""Seconds before a wait fails. It only turns a hang into a failure."""


@asynccontextmanager
async def running(folder, start=None, *, size=(80, 24), app_class=ConflictApp, **options):
    """`start` is a flow, such as `lambda app: app.show(page)`. Animation is off by default."""
    app = app_class(Profile(folder), Options(**{"animation": False, **options}), start)
    async with app.run_test(size=size, notifications=True) as pilot:
        game = HeadlessGame(app, pilot)
        await game.settled()
        yield game


def fitted(output, segments):
    """As an `OutputFilter` would have a terminal show them."""
    return [
        Segment(s.text.translate(output.glyphs), s.style and output.fit(s.style)) for s in segments
    ]


class HeadlessGame:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    def strips(self):
        """The lines on show, as the terminal would be sent them."""
        app = self.app
        app.screen._on_timer_update()
        rows = [[] for _ in range(app.screen.size.height)]
        for (y, _, _), line in sorted(app.painter.shown.items()):
            rows[y] += strip_of(line)
        return [list(Segment.simplify(fitted(app.output_filter, row))) for row in rows]

    @property
    def text(self):
        return "\n".join("".join(part.text for part in line).rstrip() for line in self.strips())

    def type_ahead(self, *keys):
        for key in keys:
            self.app.post_message(key_event(key))

    async def press(self, *keys):
        """Returns when every key has had its effect. `press(*"Natanz")` types a word."""
        self.type_ahead(*keys)
        await self.settled()

    async def click(self, words):
        """Clicks the first place where these words are shown."""
        await self.sees(re.escape(words))
        row, line = next(pair for pair in enumerate(self.text.split("\n")) if words in pair[1])
        await self.pilot.click(offset=(line.index(words), row))
        await self.settled()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settled()

    async def sees(self, pattern):
        """Waits for a regular expression to show, and gives the match."""
        return await self.until(lambda: re.search(pattern, self.text), f"never saw {pattern!r}")

    async def reaches(self, screen_class):
        """Waits for a kind of screen, and gives it."""
        await self.until(lambda: isinstance(self.app.screen, screen_class), f"no {screen_class}")
        await self.settled()
        return self.app.screen

    async def until(self, condition, complaint="never came true"):
        deadline = asyncio.get_running_loop().time() + PATIENCE
        while True:
            await self.settled()
            if found := condition():
                await self.settled()  # A change that has only just come may be half drawn.
                return found
            assert not self.ended, f"the app ended: {complaint}"
            assert asyncio.get_running_loop().time() < deadline, f"{self.text}\n{complaint}"
            await asyncio.sleep(0.01)

    @property
    def ended(self):
        return self.app._exit or self.app._exception is not None

    async def settled(self):
        """Waits until a screen is drawn and ready for the next key, or the app has ended."""
        app, calm = self.app, 0
        async with asyncio.timeout(PATIENCE):
            while calm < 3 and not self.ended:
                screen = app.screen
                nodes = (app, *screen.walk_children(with_self=True))
                busy = not app.keys.idle.is_set() or any(n.message_queue_size for n in nodes)
                if not busy and (
                    screen._layout_required or screen._dirty_widgets or screen._frame_due
                ):
                    with app.as_active_app():  # A test may be running several.
                        screen._on_timer_update()
                    busy = True
                calm = 0 if busy else calm + 1
                await asyncio.sleep(0.001 if busy else 0)
        if app._exception is not None:
            raise getattr(app._exception, "error", app._exception)
