"""The parent's end of a child's pseudo-terminal."""

import asyncio
import os
import termios
import tty
from collections.abc import Callable
from contextlib import suppress

_CHUNK = 1 << 16
_DISABLED = b"\0"


class PseudoTerminal:
    def __init__(self, on_output: Callable[[bytes], None], lines: bool, piped: bool) -> None:
        """`lines` keeps the kernel's line editing; `piped` says that the client has no terminal."""
        self._on_output = on_output
        self._loop = asyncio.get_running_loop()
        self._unwritten = bytearray()
        # The parent holds the child's end too, so that reading never fails as the child exits.
        self._parent_end, self._child_end = os.openpty()
        self.path = os.ttyname(self._child_end)
        os.set_blocking(self._parent_end, False)
        modes = termios.tcgetattr(self._child_end)
        modes[tty.IFLAG] &= ~termios.IXON
        modes[tty.CC][termios.VSUSP] = modes[tty.CC][termios.VQUIT] = _DISABLED
        if not lines:
            # Keys typed before the App is up must reach it as they are, and not be echoed.
            modes[tty.IFLAG] &= ~termios.ICRNL
            modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.ISIG)
        if piped:
            modes[tty.LFLAG] &= ~termios.ECHO
            modes[tty.OFLAG] &= ~termios.OPOST
        termios.tcsetattr(self._child_end, termios.TCSANOW, modes)
        self.resume_output()

    @property
    def unread_input(self) -> int:
        return len(self._unwritten)

    def resize(self, columns: int, rows: int) -> None:
        termios.tcsetwinsize(self._parent_end, (rows, columns))

    def type(self, data: bytes) -> None:
        self._unwritten += data
        self._write()

    def pause_output(self) -> None:
        self._loop.remove_reader(self._parent_end)

    def resume_output(self) -> None:
        self._loop.add_reader(self._parent_end, self._read)

    def close(self) -> None:
        """Relays any remaining output, and closes both ends."""
        self._loop.remove_reader(self._parent_end)
        self._loop.remove_writer(self._parent_end)
        while self._read():
            pass
        os.close(self._child_end)
        os.close(self._parent_end)

    def _read(self) -> bool:
        try:
            data = os.read(self._parent_end, _CHUNK)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if data:
            self._on_output(data)
        else:
            # Some kernels hang the terminal up when its session leader exits.
            self.pause_output()
        return bool(data)

    def _write(self) -> None:
        with suppress(OSError):
            del self._unwritten[: os.write(self._parent_end, self._unwritten)]
        if self._unwritten:
            self._loop.add_writer(self._parent_end, self._write)
        else:
            self._loop.remove_writer(self._parent_end)
