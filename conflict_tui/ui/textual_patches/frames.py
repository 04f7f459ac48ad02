"""One frame for a key or a new screen, drawn the moment that it is complete.

Left alone, Textual draws whatever is ready at each tick of a timer: a key then costs two or three
frames, a sixtieth of a second apart, and a new screen is seen half built.
Benchmark: screens, keys and changes of phase.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from textual import events
from textual.app import App
from textual.screen import Screen

_LONGEST_HOLD = 0.25
"""Seconds. A slow handler must not freeze the picture, nor must keys that keep coming."""
_MOST_TURNS = 300
"""Of the event loop, in case some task never rests."""


class Frames:
    """Holds drawing back from a key's arrival until all its effects are in place."""

    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._deadline: asyncio.TimerHandle | None = None
        self._inputs_in_hand = 0
        """How many keys or clicks the app or a screen has begun to handle and not finished."""

    @property
    def held(self) -> bool:
        return self._deadline is not None

    def hold(self) -> None:
        if self._deadline is None:
            self._deadline = asyncio.get_running_loop().call_later(_LONGEST_HOLD, self.release)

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
            elif app.screen._layout_required or app.screen._callbacks:
                app.screen._on_timer_update()
            else:
                return
        await _drained(app)

    def release(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None
            if self._app._screen_stack:
                self._app.screen._on_timer_update()


async def _drained(node: App[None] | Screen[object]) -> None:
    """Waits until a node has handled the messages that it has been sent so far."""
    reached = asyncio.get_running_loop().create_future()
    # Textual reads each callback's signature, and for a built-in method that is slow.
    if node.is_running and node.call_later(lambda: reached.set_result(None)):
        # A screen that is being removed may never get to it.
        ends = (reached,) if isinstance(node, App) else (reached, node.task)
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
