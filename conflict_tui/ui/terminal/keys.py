"""Hands keys and clicks over one at a time, each to the screen that those before it led to.

Textual sends a key to whatever has the focus on its arrival, and only later runs its binding.
Keys typed ahead would reach a screen that is about to go, or miss a filter that is about to open.
"""

import asyncio
from collections import deque
from collections.abc import Callable

from textual import events
from textual.app import App
from textual.dom import DOMNode

Typed = events.Key | events.Paste | events.MouseDown | events.MouseUp
MOST_WAITING = 4096


class KeyQueue:
    def __init__(self, app: App[None], listening: Callable[[], bool]) -> None:
        """`listening` says whether a screen is ready for keys; call `wake` when that may change."""
        self._app = app
        self._listening = listening
        self._waiting: deque[Typed] = deque()
        self._released: Typed | None = None
        self._settled_on: object = None
        self._news = asyncio.Event()
        self.idle = asyncio.Event()
        """Set while every key so far has had its effect and a screen awaits the next."""

    def next_is(self, key: str) -> bool:
        return bool(self._waiting) and getattr(self._waiting[0], "key", None) == key

    def admit(self, event: Typed) -> bool:
        """Whether it is this event's turn. If not, the app is sent it again when it is."""
        if event is self._released:
            self._released = None
            return True
        if len(self._waiting) < MOST_WAITING:
            self._waiting.append(event)
        self.wake()
        return False

    def wake(self) -> None:
        self.idle.clear()
        self._news.set()

    async def run(self) -> None:
        while True:
            self._news.clear()
            if not self._listening():
                await self._news.wait()
            elif self._settled_on != self._target():
                await self._settle()
            elif self._waiting:
                self._released = self._waiting.popleft()
                self._app.post_message(self._released)
                await self._settle()
            else:
                self.idle.set()
                await self._news.wait()

    def _target(self) -> tuple[int, int]:
        return id(self._app.screen), id(self._app.focused)

    async def _settle(self) -> None:
        """Follows a key up to the app, and then the messages that its binding sent."""
        self._settled_on = self._target()
        await _drained(self._app)
        for _ in range(2):
            for node in (self._app.focused or self._app.screen).ancestors_with_self:
                await _drained(node)


async def _drained(node: DOMNode) -> None:
    reached = asyncio.get_running_loop().create_future()
    if node.is_running and node.call_later(_mark, reached):
        # A widget that is being removed may never get to it.
        ends = (reached,) if isinstance(node, App) else (reached, node.task)
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)


def _mark(reached: "asyncio.Future[None]") -> None:
    """Not the builtin method itself, whose signature Textual would work out at every call."""
    reached.set_result(None)
