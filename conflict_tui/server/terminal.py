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
    def __init__(self, on_output: Callable[[bytes], None], *, lines: bool, piped: bool) -> None:
        """`lines` keeps the kernel's line editing; `piped` says that the client has no terminal."""
        self._on_output = on_output
        self._loop = asyncio.get_running_loop()
        self._unwritten = bytearray()
        # The parent holds the child's end too, so that reading never fails as the child exits.
        self._ours, self._theirs = os.openpty()
        self.path = os.ttyname(self._theirs)
        os.set_blocking(self._ours, False)
        modes = termios.tcgetattr(self._theirs)
        modes[tty.IFLAG] &= ~termios.IXON
        modes[tty.CC][termios.VSUSP] = modes[tty.CC][termios.VQUIT] = _DISABLED
        if not lines:
            # Keys typed before the App is up must reach it as they are, and not be echoed.
            modes[tty.IFLAG] &= ~termios.ICRNL
            modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.ISIG)
        if piped:
            modes[tty.LFLAG] &= ~termios.ECHO
            modes[tty.OFLAG] &= ~termios.OPOST
        termios.tcsetattr(self._theirs, termios.TCSANOW, modes)
        self.resume_output()

    @property
    def unread_input(self) -> int:
        return len(self._unwritten)

    def resize(self, columns: int, rows: int) -> None:
        termios.tcsetwinsize(self._ours, (rows, columns))

    def type(self, data: bytes) -> None:
        self._unwritten += data
        self._write()

    def pause_output(self) -> None:
        self._loop.remove_reader(self._ours)

    def resume_output(self) -> None:
        self._loop.add_reader(self._ours, self._read)

    def close(self) -> None:
        """Passes on the child's last words first."""
        self._loop.remove_reader(self._ours)
        self._loop.remove_writer(self._ours)
        while self._read():
            pass
        os.close(self._theirs)
        os.close(self._ours)

    def _read(self) -> bool:
        try:
            data = os.read(self._ours, _CHUNK)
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
            del self._unwritten[: os.write(self._ours, self._unwritten)]
        if self._unwritten:
            self._loop.add_writer(self._ours, self._write)
        else:
            self._loop.remove_writer(self._ours)
