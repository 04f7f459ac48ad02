"""Textual's POSIX driver, made to outlive bad bytes and to notice a terminal that has gone.

Test: test_real_terminal.py. Benchmark: screens, idle.
"""

import os
import re
import select
import signal
from contextlib import suppress
from typing import Any, cast

from attrs import frozen
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from conflict_tui.ui.textual_patches.decoding import Decoder
from conflict_tui.ui.textual_patches.internals import get_time

_NOT_ASKED_FOR = re.compile(r"\x1b\[(?:[<>]\d*u|\?2048\$p)")
"""The kitty keyboard protocol, with which Textual loses keypad keys and composed text; and sizes
and clicks in pixels, which iTerm2 gets wrong. The game needs neither."""


class PosixDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        # Textual draws on standard error, which a player may have sent to a file.
        self._output = _Output(2 if os.isatty(2) else 1)
        self._file = cast(Any, self._output)
        self._unflushed: list[str] = []
        self._stop, self._stopper = os.pipe()
        for ending in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            self._loop.add_signal_handler(ending, app.exit)
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self._loop.add_signal_handler(signal.SIGCONT, self._resume)

    def write(self, data: str) -> None:
        if not _NOT_ASKED_FOR.fullmatch(data):
            if not self._unflushed:
                self._loop.call_soon(self.flush)
            self._unflushed.append(data)

    def flush(self) -> None:
        """Once for a frame. Waking Textual's writing thread would cost more than the write."""
        text, self._unflushed = "".join(self._unflushed), []
        if text:
            self._output.write(text)

    def _suspend(self) -> None:
        """Textual does this inside the signal handler, perhaps in the middle of a frame."""
        self._leave_terminal()
        os.kill(os.getpid(), signal.SIGSTOP)

    def _resume(self) -> None:
        """Also after SIGSTOP, which gave no chance to leave the terminal first."""
        self._leave_terminal()
        self.resume_application_mode()

    def _leave_terminal(self) -> None:
        if self._key_thread is not None and self._key_thread.is_alive():
            self.suspend_application_mode()

    def _get_terminal_size(self) -> tuple[int, int]:
        """Textual would believe an exported COLUMNS or LINES, and so miss every resize."""
        with suppress(OSError):
            width, height = os.get_terminal_size(self.fileno)
            if width and height:
                return width, height
        return super()._get_terminal_size()

    def disable_input(self) -> None:
        if self._key_thread is not None and self._key_thread.is_alive():
            os.write(self._stopper, b".")
        super().disable_input()

    def run_input_thread(self) -> None:
        """Sleeps until there is input, so that an idle game costs nothing."""
        decoder = Decoder()
        while True:
            ready = select.select([self.fileno, self._stop], [], [], decoder.timeout)[0]
            if self._stop in ready:
                os.read(self._stop, 1)
                return
            data = self._read() if ready else b""
            if ready and not data:
                self._loop.call_soon_threadsafe(self._app.exit)
                return
            arrived = get_time()
            for message in decoder.feed(data) if ready else decoder.flush():
                # Keys that came together keep one time, however slowly this thread is run.
                message.time = arrived
                self.process_message(message)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""


@frozen
class _Output:
    """Ignores a closed terminal, which would end Textual's writer thread and so block the app."""

    descriptor: int

    def write(self, text: str) -> None:
        data = memoryview(text.encode("utf-8", "replace"))
        with suppress(OSError):
            while data:
                select.select([], [self.descriptor], [])
                with suppress(BlockingIOError):
                    data = data[os.write(self.descriptor, data) :]

    def flush(self) -> None:
        """Nothing is held back."""
