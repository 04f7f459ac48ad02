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

from conflict_tui.ui.textual_patches.frames import Frames

QueuedInput = events.Key | events.Paste | events.MouseDown | events.MouseUp
MOST_WAITING = 4096


class KeyQueue:
    def __init__(self, app: App[None], frames: Frames, listening: Callable[[], bool]) -> None:
        """`listening` says whether a screen is ready for keys; call `wake` when that may change."""
        self._app = app
        self._frames = frames
        self._listening = listening
        self._waiting: deque[QueuedInput] = deque()
        self._released: QueuedInput | None = None
        self._unsettled = True
        self._changed = asyncio.Event()
        self.idle = asyncio.Event()
        """Set while every key so far has had its effect and a screen awaits the next."""

    def next_is(self, key: str) -> bool:
        return bool(self._waiting) and getattr(self._waiting[0], "key", None) == key

    def admit(self, event: QueuedInput) -> bool:
        """Whether it is this event's turn. If not, the app is sent it again when it is."""
        if event is self._released:
            self._released = None
            return True
        if len(self._waiting) < MOST_WAITING:
            self._waiting.append(event)
        self._notify()
        return False

    def wake(self) -> None:
        self._unsettled = True
        self._notify()

    def _notify(self) -> None:
        self.idle.clear()
        self._frames.hold()
        self._changed.set()

    async def run(self) -> None:
        while True:
            self._changed.clear()
            if not self._listening():
                self._frames.release()
                await self._changed.wait()
            elif self._unsettled:
                await self._settle()
            elif self._waiting:
                self._released = self._waiting.popleft()
                self._app.post_message(self._released)
                await self._settle()
            else:
                self._frames.release()
                self.idle.set()
                await self._changed.wait()

    async def _settle(self) -> None:
        """Waits until the last key has bubbled up to the app, and its effects are complete."""
        self._unsettled = False
        await _drained(self._app)
        for node in (self._app.focused or self._app.screen).ancestors_with_self:
            await _drained(node)
        await self._frames.complete()


async def _drained(node: DOMNode) -> None:
    """Waits until a node has handled the messages that it has been sent so far."""
    reached = asyncio.get_running_loop().create_future()
    if node.is_running and node.call_later(_resolve, reached):
        # A widget that is being removed may never get to it.
        ends = (reached,) if isinstance(node, App) else (reached, node.task)
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)


def _resolve(reached: "asyncio.Future[None]") -> None:
    """Wraps `set_result`: Textual would inspect a builtin's signature again at every call."""
    reached.set_result(None)
