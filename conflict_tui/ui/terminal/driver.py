"""Textual's POSIX driver, made to outlive bad bytes and to notice a terminal that has gone."""

import os
import select
import signal
from codecs import getincrementaldecoder
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TextIO, cast

from textual._parser import ParseError
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message
from textual.messages import ExitApp

_ESCAPE_WAIT = 0.025
"""How often to look whether a lone escape byte was the escape key."""
_ESCAPE_LOOKS = 12


class SturdyDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._file = cast(Any, _Output(cast(TextIO, self._file)))
        self._stop, self._stopper = os.pipe()
        for ending in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            self._loop.add_signal_handler(ending, app.exit)

    def disable_input(self) -> None:
        if self._key_thread is not None and self._key_thread.is_alive():
            os.write(self._stopper, b".")
        super().disable_input()

    def run_input_thread(self) -> None:
        """Sleeps until there is input, so that an idle game costs nothing."""
        parser = XTermParser()
        decode = getincrementaldecoder("utf-8")("ignore").decode
        looks = 0
        while True:
            ready = select.select(
                [self.fileno, self._stop], [], [], _ESCAPE_WAIT if looks else None
            )[0]
            if self._stop in ready:
                os.read(self._stop, 1)
                return
            looks = _ESCAPE_LOOKS if ready else looks - 1
            data = self._read() if ready else b""
            if ready and not data:
                self.send_message(ExitApp())
                return
            try:
                text = decode(data)
                self._pass_on(parser.feed(text) if text else parser.tick())
            except (ParseError, ValueError, OverflowError, LookupError):
                # A sequence that no terminal sends has ended the parser. It means nothing.
                parser = XTermParser()

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""

    def _pass_on(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.process_message(message)


class _Output:
    """A closed terminal must not end Textual's writer, whose queue would then fill and block."""

    def __init__(self, file: TextIO) -> None:
        self._descriptor = file.fileno()
        self._pending: list[str] = []

    def write(self, text: str) -> None:
        self._pending.append(text)
        if len(self._pending) > 16:
            self.flush()

    def flush(self) -> None:
        data = memoryview("".join(self._pending).encode("utf-8", "replace"))
        self._pending.clear()
        with suppress(OSError):
            while data:
                select.select([], [self._descriptor], [])
                with suppress(BlockingIOError):
                    data = data[os.write(self._descriptor, data) :]

    def fileno(self) -> int:
        return self._descriptor
