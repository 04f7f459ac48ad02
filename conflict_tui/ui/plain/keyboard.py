"""Reads a player's lines without blocking the event loop, and notices a held Enter."""

import asyncio
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from io import RawIOBase
from time import monotonic

from conflict_tui.ui.terminal.accidents import AccidentGuard, Press

LONGEST_ANSWER = 1000
"""In bytes: a message to another player fits, in any script."""
_MOST_AHEAD = 1000
"""Reads that a terminal may be ahead of the game."""


def read_typed(terminal: RawIOBase) -> bytes:
    """Every line that is waiting, so that lines pasted together are not taken for a held Enter."""
    typed = terminal.read(4096) or b""
    if sys.platform != "win32":
        import fcntl
        import termios

        while typed and any(fcntl.ioctl(terminal, termios.FIONREAD, bytes(4))):
            typed += terminal.read(4096) or b""
            if len(typed) >= 4096:
                break
    return typed


class NoAnswer(Exception):
    """The line that came cannot be taken, for this reason."""


class Keyboard:
    def __init__(self, read: Callable[[], bytes], live: bool) -> None:
        """A pipe is read only when a line is wanted; a terminal always, so as to time its lines."""
        self._read, self._live = read, live
        self._guard = AccidentGuard()
        self._lines: deque[tuple[bytes, Press]] = deque()
        self._partial = b""
        self._ended = self._answered = False
        self._arrived = asyncio.Event()
        self._reads_allowed = threading.Semaphore(_MOST_AHEAD if live else 0)
        self._reads_spent = 0 if live else 1
        self._thread: threading.Thread | None = None

    def answering(self) -> None:
        """Call before each write. Whoever has seen any of the reply to a line may type the next."""
        if not self._answered:
            self._answered = True
            self._guard.shown(monotonic())

    async def line(self, *, decides: bool) -> str | None:
        """None at the end of the input. Raises NoAnswer."""
        if self._thread is None:
            # A daemon, since a read cannot be called off.
            loop = asyncio.get_running_loop()
            self._thread = threading.Thread(target=self._read_all, args=(loop,), daemon=True)
            self._thread.start()
        while not self._lines and not self._ended:
            self._arrived.clear()
            for _ in range(self._reads_spent):
                self._reads_allowed.release()
            self._reads_spent = 0
            await self._arrived.wait()
        if not self._lines:
            return None
        (line, press), self._answered = self._lines.popleft(), False
        if self._live and decides and not line.strip() and not await self._is_meant(press):
            raise NoAnswer("Enter was held, or pressed before this question.")
        if len(line) > LONGEST_ANSWER:
            raise NoAnswer(f"That line is too long (limit: {LONGEST_ANSWER} bytes).")
        return line.decode("utf-8-sig", "replace")

    async def _is_meant(self, press: Press) -> bool:
        while seconds := self._guard.time_to_tell(press, monotonic()):
            await asyncio.sleep(seconds)
        if self._guard.accepts(press, decides=True):
            return True
        while self._guard.still_held(press, monotonic()):
            await asyncio.sleep(0.05)
        while self._lines and self._lines[0][1].run is press.run:
            self._lines.popleft()
        return False

    def _read_all(self, loop: asyncio.AbstractEventLoop) -> None:
        chunk = b"\n"
        with suppress(RuntimeError):  # The loop has closed.
            while chunk and self._reads_allowed.acquire():
                chunk = b""
                with suppress(OSError, ValueError):
                    chunk = self._read() or b""
                loop.call_soon_threadsafe(self._receive, chunk, monotonic())

    def _receive(self, chunk: bytes, at: float) -> None:
        self._ended = not chunk
        self._reads_spent += 1
        *lines, partial = (self._partial + chunk).split(b"\n")
        self._partial = partial[: LONGEST_ANSWER + 1]  # so that a cut shows
        for line in [partial] if self._ended and partial else lines:
            press = self._guard.note_key(repr(line.strip()[:LONGEST_ANSWER]), at)
            self._lines.append((line[: LONGEST_ANSWER + 1], press))
        self._arrived.set()
