"""One frame for a key or a new screen, drawn the moment that it is complete.

Left alone, Textual draws whatever is ready at each tick of a timer: a key then costs two or three
frames, a sixtieth of a second apart, and a new screen is seen half built.
Benchmark: screens, keys and changes of phase.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

from textual import events
from textual.app import App
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

ResultT = TypeVar("ResultT")
_LONGEST_HOLD = 0.25
"""Seconds. A slow handler must not freeze the picture, nor must keys that keep coming."""
_MOST_TURNS = 300
"""Of the event loop, in case some task never rests."""


class Frames:
    """Holds drawing back from a key's arrival until all its effects are in place."""

    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._held_until: float | None = None
        self._inputs_in_hand = 0
        """How many keys or clicks the app or a screen has begun to handle and not finished."""

    @property
    def held(self) -> bool:
        return self._held_until is not None and monotonic() < self._held_until

    def hold(self) -> None:
        if not self.held:
            self._held_until = monotonic() + _LONGEST_HOLD

    @contextmanager
    def handling(self, event: events.Event) -> Iterator[None]:
        counts = isinstance(event, events.InputEvent)
        self._inputs_in_hand += counts
        try:
            yield
        finally:
            self._inputs_in_hand -= counts

    async def complete(self) -> None:
        """Waits until the app and its widgets have answered one another and are laid out."""
        app, loop = self._app, asyncio.get_running_loop()
        for _ in range(_MOST_TURNS):
            await asyncio.sleep(0)
            if loop._ready:  # type: ignore[attr-defined]
                continue
            if self._inputs_in_hand:
                # A key's handler is waiting for something, such as a server or an animation.
                await _drained(app.screen)
                await _drained(app)
            elif app.screen._layout_required:
                app.screen._on_timer_update()
            else:
                return
        await _drained(app)

    def release(self) -> None:
        if self._held_until is not None:
            self._held_until = None
            self._app.screen._on_timer_update()


async def _drained(node: App[None] | Screen[object]) -> None:
    """Waits until a node has handled the messages that it has been sent so far."""
    reached = asyncio.get_running_loop().create_future()
    if node.is_running and node.call_later(reached.set_result, None):
        # A screen that is being removed may never get to it.
        ends = (reached,) if isinstance(node, App) else (reached, node.task)
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)


class FramedScreen(Screen[ResultT], inherit_bindings=False):
    """A screen that draws nothing while frames are held, and catches up afterwards."""

    _frame_due = False

    async def on_event(self, event: events.Event) -> None:
        with self.frames.handling(event):
            await super().on_event(event)

    @property
    def frames(self) -> Frames:
        return self.app.frames  # type: ignore[attr-defined, no-any-return]

    def on_screen_suspend(self) -> None:
        """Frees the painted lines, a megabyte or two, of a screen that is kept for later.

        Benchmark: memory.
        """
        if self not in self.app.screen_stack:
            for widget in self.walk_children(Widget, with_self=True):
                widget._styles_cache.clear()

    def _compositor_refresh(self) -> None:
        app = self.app
        if not app._screen_stack:
            return
        hidden = self is not app.screen and app.screen.styles.background.a == 1
        self._frame_due = not hidden and (self.frames.held or app._batch_count > 0)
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
