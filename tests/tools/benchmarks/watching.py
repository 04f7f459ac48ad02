"""Times frames as a terminal receives them."""

import tempfile
import time
from contextlib import contextmanager

from tests.tools.terminal import Terminal, conflict

SIZE = (140, 40)
FRAME_END = b"\x1b[?2026l"
_SYNCHRONISED_OUTPUT = b"\x1b[?2026;2$y"


@contextmanager
def game(*flags):
    """A solo game at its opening speech, on a terminal that asks for each frame to be marked."""
    command = conflict("play", "--side", "israel", "--seed", 7, *flags)
    with (
        tempfile.TemporaryDirectory() as saves,
        Terminal(command, saves=saves, size=SIZE) as player,
    ):
        player.wait("Start Game")
        player.send(_SYNCHRONISED_OUTPUT)
        yield player


def frames_after(terminal, *keys, silence=0.12, patience=5):
    """Seconds from the keys to the end of each frame that follows, with the bytes so far."""
    start, seen, frames = len(terminal.output), 0, []
    pressed = time.perf_counter()
    terminal.press(*keys)
    while terminal.read(silence if frames else patience):
        now, ended = time.perf_counter(), terminal.output.count(FRAME_END, start)
        frames += [(now - pressed, len(terminal.output) - start)] * (ended - seen)
        seen = ended
    return frames


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
