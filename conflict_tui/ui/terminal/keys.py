"""Hands keys and clicks over one at a time, each to the screen that those before it led to.

Textual sends a key to whatever has the focus on its arrival, and only later runs its binding.
Keys typed ahead would reach a screen that is about to go, or miss a filter that is about to open.
Input that would make a decision must first pass the `AccidentGuard`.
"""

import asyncio
import unicodedata
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from textual import events

from conflict_tui.ui.terminal.accidents import AccidentGuard, Press
from conflict_tui.ui.textual_patches.app import PatchedApp
from conflict_tui.ui.textual_patches.internals import get_time, key_event

QueuedInput = events.Key | events.Paste | events.MouseDown | events.MouseUp
MOST_WAITING = 4096
_LAYOUT_HINT = (
    "“{}” does nothing here: the game's keys are Latin letters. "
    "Switch your keyboard's layout, or use the mouse."
)


class KeyQueue:
    def __init__(
        self, app: PatchedApp, listening: Callable[[], bool], decides: Callable[[str], bool]
    ) -> None:
        """`listening` says whether a screen is ready for keys; call `wake` when that may change.

        `decides` says whether a key would now do something that cannot be taken back.
        """
        self._app = app
        self._listening, self._decides = listening, decides
        self._guard = AccidentGuard()
        self.guarded = True
        self._waiting: deque[tuple[QueuedInput, Press | None]] = deque()
        self._released: QueuedInput | None = None
        self._click: Press | None = None
        """The latest press of the mouse button, unless it was refused."""
        self._unsettled = True
        self._changed = asyncio.Event()
        self.idle = asyncio.Event()
        """Set while every key so far has had its effect and a screen awaits the next."""

    def next_is(self, key: str) -> bool:
        return bool(self._waiting) and getattr(self._waiting[0][0], "key", "").lower() == key

    def admit(self, event: QueuedInput) -> bool:
        """Whether it is this event's turn. If not, the app is sent it again when it is."""
        if event is self._released:
            self._released = None
            return True
        press = None
        if isinstance(event, events.Key):
            press = self._guard.note_key(event.key, event.time)
        elif isinstance(event, events.MouseDown):
            press = self._guard.note_click(event.x, event.y, event.time)
        if len(self._waiting) < MOST_WAITING:
            self._waiting.append((event, press))
        self._notify()
        return False

    def click_key(self, key: str) -> None:
        """Presses a key whose name was clicked. A double click decides only once."""
        event, double = key_event(key), self._click is not None and self._click.gap is not None
        if not (self.guarded and double and self._decides(event.key)):
            self._waiting.appendleft((event, None))
            self._notify()

    def screen_changed(self) -> None:
        self._guard.shown(get_time(), unasked=self.idle.is_set())
        self.wake()

    def wake(self) -> None:
        self._unsettled = True
        self._notify()

    def _notify(self) -> None:
        self.idle.clear()
        self._app.frames.hold()
        self._changed.set()

    async def run(self) -> None:
        frames = self._app.frames
        while True:
            self._changed.clear()
            if not self._listening():
                frames.release()
                await self._changed.wait()
            elif self._unsettled:
                self._unsettled = False
                await frames.complete()
            elif self._waiting:
                await self._pass_on(*self._waiting[0])
            else:
                frames.release()
                self.idle.set()
                await self._changed.wait()

    async def _pass_on(self, event: QueuedInput, press: Press | None) -> None:
        """Sends the first waiting event on, drops it, or waits a moment to tell which is right."""
        if isinstance(event, events.Key) and not self._is_text(event):
            event = self._as_command(event)
            decides = self._decides(event.key)
        else:
            decides = isinstance(event, events.MouseDown) and self._decides("n")
        accepted = True
        if self.guarded and press is not None:
            if decides and (seconds := self._guard.time_to_tell(press, get_time())):
                self._app.frames.release()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), seconds)
                return
            accepted = self._guard.accepts(press, decides=decides)
        if isinstance(event, events.MouseDown):
            self._click = press if accepted else None
        elif isinstance(event, events.MouseUp):
            accepted = self._click is not None
        self._waiting.popleft()
        if accepted:
            self._released = event
            self._app.post_message(event.set_sender(self._app))
            self.wake()

    def _is_text(self, event: events.Key) -> bool:
        focused = self._app.focused
        return focused is not None and focused.check_consume_key(event.key, event.character)

    def _as_command(self, event: events.Key) -> events.Key:
        """Undoes Caps Lock and an input method's wide letters. Another alphabet gets a hint."""
        if event.character is None or not event.is_printable:
            return event
        plain = unicodedata.normalize("NFKC", event.character).lower()
        if len(plain) == 1 and plain.isascii():
            return event if plain == event.character else key_event(plain)
        self._app.clear_notifications()
        self._app.notify(_LAYOUT_HINT.format(event.character), markup=False)
        return event
