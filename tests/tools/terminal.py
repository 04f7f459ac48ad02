"""The real program on a pseudo-terminal, as a player meets it. POSIX only.

with Terminal(conflict("play", "--side", "iran"), saves=tmp_path) as terminal:
    terminal.wait("Start Game")
    terminal.press("n")
"""

import codecs
import os
import re
import select
import struct
import subprocess
import sys
import time

import pyte
import pytest

if os.name == "posix":
    import fcntl
    import termios

PATIENCE = 60
"""Seconds before a wait fails. It only turns a hang into a failure."""
_SEQUENCES = {
    **{name: f"\x1b[{letter}" for name, letter in (("up", "A"), ("down", "B"))},
    **{name: f"\x1b[{letter}" for name, letter in (("right", "C"), ("left", "D"))},
    "enter": "\r",
    "tab": "\t",
    "backspace": "\x7f",
    "ctrl+c": "\x03",
    # As the kitty protocol spells it, which no later key can be taken for a part of.
    "escape": "\x1b[27u",
}
_NOT_FOR_PYTE = re.compile(r"\x1b\[[<>?][0-9;]*(?:u|\$p)|[\u200c-\u200e\u202c\u202d]")
_CUT_SEQUENCE = re.compile(r"\x1b(?:\[[0-?$]*)?$")
_INHERITED = ("PATH", "HOME", "PYTHONPATH", "TMPDIR")


def conflict(*words):
    return [sys.executable, "-m", "conflict_tui", *map(str, words)]


class Terminal:
    def __init__(self, command, *, saves=None, size=(80, 24), **variables):
        """`variables` are set in the environment, or left out of it if None."""
        if os.name != "posix":
            pytest.skip("needs a pseudo-terminal")
        environment = {
            **{name: os.environ.get(name) for name in _INHERITED},
            **{"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"},
            "CONFLICT_SAVES": saves,
            **variables,
        }
        self.output = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self._screen)
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._parsed, self._unfinished = 0, ""
        self._master, slave = os.openpty()
        self.resize(*size)
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={name: str(value) for name, value in environment.items() if value is not None},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def screen(self):
        """Output is interpreted only here, so that a benchmark can time without that cost."""
        text = self._unfinished + self._decode(bytes(self.output[self._parsed :]))
        cut = _CUT_SEQUENCE.search(text[-40:])
        self._parsed, self._unfinished = len(self.output), cut[0] if cut else ""
        self._stream.feed(_NOT_FOR_PYTE.sub("", text.removesuffix(self._unfinished)))
        return self._screen

    @property
    def text(self):
        screen = self.screen
        rows = (screen.buffer[y] for y in range(screen.lines))
        return "\n".join("".join(r[x].data for x in range(screen.columns)).rstrip() for r in rows)

    def forget(self):
        """Drops the output so far. `text` then lacks whatever it had not yet taken in."""
        self.output.clear()
        self._parsed = 0

    def send(self, data):
        os.write(self._master, data.encode() if isinstance(data, str) else data)

    def press(self, *keys):
        """All at once, as if typed ahead. A word that names no key is typed."""
        self.send("".join(_SEQUENCES.get(key, key) for key in keys))

    def hold(self, key, seconds=1.0):
        """As a keyboard does: one press, and after a pause thirty a second."""
        self.press(key)
        for pause in (0.4, *[1 / 30] * int(seconds * 30)):
            self.watch(pause)
            self.press(key)

    def watch(self, seconds):
        """Lets time pass while reading, so that the program is never held up in a write."""
        due = time.monotonic() + seconds
        while (left := due - time.monotonic()) > 0:
            self.read(left)

    @property
    def foreground_group(self):
        return os.tcgetpgrp(self._master)

    def click(self, words, times=1):
        """After a person's reaction time: the game refuses a click made as a screen appears."""
        self.wait(re.escape(words))
        self.watch(0.5)
        self.wait(re.escape(words))
        y, line = next(pair for pair in enumerate(self.text.split("\n"), 1) if words in pair[1])
        self.send("".join(f"\x1b[<0;{line.index(words) + 1};{y}{edge}" for edge in "Mm" * times))

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def hang_up(self):
        """Closes the terminal under the program."""
        master, self._master = self._master, None
        if master is not None:
            os.close(master)

    def read(self, seconds):
        """Takes in what comes first within that time, and says whether anything did."""
        if not select.select([self._master], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:
            data = b""
        self.output += data
        return bool(data)

    def settle(self, silence=0.2):
        """Reads until the program has written nothing for that long."""
        deadline = time.monotonic() + PATIENCE
        while self.read(silence):
            assert time.monotonic() < deadline, f"{self.text}\nnever came to rest"

    def wait(self, pattern):
        """Reads until a regular expression shows, and gives the match."""
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, self.text)):
            ended = self.process.poll() is not None
            failed = (not self.read(0.05) and ended) or time.monotonic() > deadline
            assert not failed, f"{self.text}\nnever showed {pattern!r}"
            while self.read(0):
                pass
        return found

    def status(self):
        """Waits for the program to end."""
        deadline = time.monotonic() + PATIENCE
        while self._master is not None and (self.read(0.05) or self.process.poll() is None):
            assert time.monotonic() < deadline, f"{self.text}\nnever ended"
        return self.process.wait(PATIENCE)


def header(terminal):
    """The week and the step on show."""
    found = re.search(r"Week (\d+) [·.] (\S+(?: \S+)?)", terminal.text)
    return int(found[1]), found[2]


def play_to(terminal, week, step):
    """By the advisor's choices. Help is opened and closed to learn that each has been made."""
    while (at := header(terminal))[0] < week or at[1] != step:
        assert at[1] != "Game over", f"The game ended before week {week}."
        terminal.press("a", "n", "?")
        terminal.wait("Help:")
        terminal.press("escape")
        terminal.wait(r"\A(?![\s\S]*Help:)")
        terminal.settle(0.05)


holds_a_key = pytest.mark.flaky(reruns=2)
"""A machine that stalls for a tenth of a second has let the key go, so the test is tried again."""
