"""A scripted player for the load benchmarks, who presses a key every two seconds over ssh.

They press `n` on a screen to read. On a screen to decide they move the cursor a few times, take the
advisor's choice, and press `n`. They press nothing while waiting for their opponent.
"""

import asyncio
import codecs
import re
import time
import warnings
from contextlib import asynccontextmanager, suppress
from itertools import repeat
from typing import NamedTuple

with warnings.catch_warnings(action="ignore"):
    import asyncssh

PAUSE = 2.0
LONGEST_WAIT = 30
PLANNING = "Action planning"
# A terminal that can synchronise its output is told where each frame ends.
_QUERY, _ANSWER, _FRAME_END = b"\x1b[?2026$p", b"\x1b[?2026;2$y", b"\x1b[?2026l"
_DOWN = b"\x1b[B"
_CURSOR_MOVES = {"Initiative bid": 1, "Specialist draft": 2, PLANNING: 12}
_HEADER = re.compile(r"Week \d+ · ([A-Za-z-]+(?: [a-z-]+)*)")
_NOTHING_TO_DO = re.compile("Waiting for|is thinking|Game over")
_ONE_LEFT_TO_DRAFT = re.compile(r" to pick .*\n│▸.*\n│ {20}")
_MOVE = re.compile(r"\x1b\[(?:(\d+);(\d+))?H")
_OTHER_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-GI-~]|\x1b\][^\a\x1b]*(?:\a|\x1b\\)|[\a\r]")


class Press(NamedTuple):
    key: bytes
    at: float
    first_frame: float
    """Seconds until a whole frame had arrived."""
    last_frame: float


class Refused(Exception):
    """The server closed the session."""


class LoadPlayer(asyncssh.SSHClientSession):
    def __init__(self, size):
        self.presses = []
        self.step = ""
        self.told_to_wait = False
        self._size = size
        self._rows = [""] * size[1]
        self._unread = bytearray()
        self._news = asyncio.Event()
        self._frames, self._heard_at, self._closed = 0, 0.0, False

    @asynccontextmanager
    async def connected(self, port, name, command):
        key = asyncssh.generate_private_key("ssh-ed25519")
        async with asyncssh.connect(
            *("127.0.0.1", port),
            **{"username": name, "client_keys": [key], "encoding": None},
            **{"config": None, "known_hosts": None, "agent_path": None},
        ) as connection:
            self._channel, _ = await connection.create_session(
                lambda: self, command, term_type="xterm-256color", term_size=self._size
            )
            yield

    def data_received(self, data, datatype):
        if _QUERY in data:
            self._channel.write(_ANSWER)
        self.told_to_wait |= b"The server is busy" in data
        self._frames += _FRAME_END in self._unread[-len(_FRAME_END) + 1 :] + data
        self._unread += data
        self._heard_at = time.perf_counter()
        self._news.set()

    def connection_lost(self, exc):
        self._closed = True
        self._news.set()

    @property
    def text(self):
        """A rough picture of the screen. A real emulator would take the server's processor."""
        # What follows the last move may be incomplete, so it is drawn now and again next time.
        drawn = codecs.decode(self._unread, "utf-8", "ignore")
        last = max((move.start() for move in _MOVE.finditer(drawn)), default=0)
        del self._unread[: len(drawn[:last].encode())]
        _, *parts = _MOVE.split(_OTHER_SEQUENCE.sub("", drawn))
        for row, column, lines in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            x = int(column or 1) - 1
            for y, line in enumerate(lines.split("\n"), int(row or 1) - 1):
                if y < len(self._rows):
                    old = self._rows[y].ljust(x)
                    self._rows[y], x = old[:x] + line + old[x + len(line) :], 0
        return "\n".join(self._rows)

    async def shows(self, pattern, seconds=LONGEST_WAIT):
        try:
            return await self._until(lambda: re.search(pattern, self.text), seconds)
        except TimeoutError:
            raise TimeoutError(f"{pattern!r} did not come. On show:\n{self.text}") from None

    def send(self, keys):
        self._channel.write(keys)

    async def play(self, planning):
        """With `planning`, stays on the planning screen and moves the cursor."""
        keys = iter(())
        while True:
            text = self.text
            step = (_HEADER.findall(text) or [""])[0]
            if _NOTHING_TO_DO.search(text):
                keys = iter(())
                await asyncio.sleep(PAUSE)
                continue
            if step != self.step or (key := next(keys, None)) is None:
                self.step, keys = step, _keys_for(step, text, planning)
                key = next(keys)
            await self._press(key)

    async def _press(self, key):
        frames, pressed = self._frames, time.perf_counter()
        self.send(key)
        with suppress(TimeoutError):  # It then counts with the whole of its wait.
            await self._until(lambda: self._frames > frames, LONGEST_WAIT)
        first = time.perf_counter() - pressed
        self.presses.append(Press(key, pressed, first, first))
        await asyncio.sleep(PAUSE - first % PAUSE)
        self.presses[-1] = Press(key, pressed, first, max(first, self._heard_at - pressed))

    async def _until(self, condition, seconds):
        async with asyncio.timeout(seconds):
            while not (found := condition()):
                if self._closed:
                    raise Refused(self._unread[-300:].decode(errors="replace"))
                self._news.clear()
                await self._news.wait()
        return found


def _keys_for(step, text, planning):
    """Only keys that change the screen, so that each has a frame to wait for."""
    if planning and step == PLANNING:
        return repeat(_DOWN)
    if "Advisor" in text and step in _CURSOR_MOVES:
        moves = 0 if _ONE_LEFT_TO_DRAFT.search(text) else _CURSOR_MOVES[step]
        return iter([*[_DOWN] * moves, b"a", b"n"])
    return iter([b"n"])
