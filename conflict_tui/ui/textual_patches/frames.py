"""One frame for a key or a new screen, drawn the moment that it is complete.

Left alone, Textual draws whatever is ready at each tick of a timer: a key then costs two or three
frames, a sixtieth of a second apart, and a new screen is seen half built.
Benchmark: screens, keys and changes of phase.
"""

import asyncio
from time import monotonic
from typing import TypeVar

from textual.app import App
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

ResultT = TypeVar("ResultT")
_LONGEST_HOLD = 0.25
"""Seconds. A slow handler must not freeze the picture, nor must keys that keep coming."""
_MOST_TURNS = 60


class Frames:
    """Holds drawing back from a key's arrival until all its effects are in place."""

    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._held_until: float | None = None

    @property
    def held(self) -> bool:
        return self._held_until is not None and monotonic() < self._held_until

    def hold(self) -> None:
        if not self.held:
            self._held_until = monotonic() + _LONGEST_HOLD

    async def complete(self) -> None:
        """Lets the widgets answer one another and be laid out, without drawing."""
        quiet_turns = 0
        for _ in range(_MOST_TURNS):
            await asyncio.sleep(0)
            screen = self._app.screen
            nodes = (self._app, *screen.walk_children(with_self=True))
            quiet_turns = 0 if any(node.message_queue_size for node in nodes) else quiet_turns + 1
            if quiet_turns == 2:
                if not screen._layout_required:
                    return
                screen._on_timer_update()
                quiet_turns = 0

    def release(self) -> None:
        if self._held_until is not None:
            self._held_until = None
            self._app.screen._on_timer_update()


class FramedScreen(Screen[ResultT], inherit_bindings=False):
    """A screen that draws nothing while frames are held, and catches up afterwards."""

    _frame_due = False

    def on_screen_suspend(self) -> None:
        """Frees the painted lines, a megabyte or two, of a screen that is kept for later.

        Benchmark: memory.
        """
        if self not in self.app.screen_stack:
            for widget in self.walk_children(Widget, with_self=True):
                widget._styles_cache.clear()

    def _compositor_refresh(self) -> None:
        app = self.app
        frames: Frames = app.frames  # type: ignore[attr-defined]
        if not app._screen_stack:
            return
        hidden = self is not app.screen and app.screen.styles.background.a == 1
        self._frame_due = not hidden and (frames.held or app._batch_count > 0)
        if hidden:
            # Textual would repaint the screen on top, although nothing shows through it.
            self._dirty_widgets.clear()
        elif self._frame_due:
            self._update_timer.resume()
        else:
            super()._compositor_refresh()

    def _screen_resized(self, size: Size) -> None:
        """Drops outdated sizes: two in the queue would retrigger each other forever.

        Test: test_two_sizes_on_their_way_at_once_end_in_the_windows_own.
        """
        super()._screen_resized(self.app.size)

    def _on_timer_update(self) -> None:
        super()._on_timer_update()
        if self._frame_due and self.is_current:
            self._compositor_refresh()
