"""Key to frame, the attack animation and idling, in a real game on a 140x40 pseudo-terminal."""

import tempfile
import time
from itertools import pairwise
from statistics import median, quantiles

import psutil

from tests.terminal import Terminal, conflict

KEYS = 60
IDLE_SECONDS = 10
# A terminal that answers so has each frame bracketed, which lets frames be told apart.
SYNCHRONIZED, FRAME_END = "\x1b[?2026;2$y", b"\x1b[?2026l"


def processor_time(terminal):
    return sum(psutil.Process(terminal.process.pid).cpu_times()[:2])


def frames(terminal, silence):
    """The time and the size of each frame, until none has come for `silence` seconds."""
    found, seen = [], len(terminal.output)
    while terminal.read(silence):
        now = time.perf_counter()
        while (end := terminal.output.find(FRAME_END, seen)) >= 0:
            found.append((now, end + len(FRAME_END) - seen))
            seen = end + len(FRAME_END)
    return found


def key_to_frame(terminal, what, keys):
    """To the last frame that a key causes, so that list, card and map have all caught up."""
    terminal.settle()
    waits, before = [], processor_time(terminal)
    for key in keys:
        pressed = time.perf_counter()
        terminal.press(key)
        if drawn := frames(terminal, 0.12):
            waits.append((drawn[-1][0] - pressed) * 1000)
    spent = (processor_time(terminal) - before) * 1000 / len(keys)
    print(
        f"key to frame, {what}: median {median(waits):.1f} ms (target under 16), "
        f"p95 {quantiles(waits, n=20)[-1]:.1f} ms (under 33); "
        f"{spent:.1f} ms of processor a key, {len(waits)} keys"
    )


def idle(terminal, what):
    terminal.settle(1)
    written, before = len(terminal.output), processor_time(terminal)
    deadline = time.perf_counter() + IDLE_SECONDS
    while (left := deadline - time.perf_counter()) > 0:
        terminal.read(left)
    share = (processor_time(terminal) - before) / IDLE_SECONDS
    print(
        f"idle, {what}: {share:.2%} of a core (target under 0.5%), "
        f"{len(terminal.output) - written} bytes (target 0)"
    )


def animation(terminal):
    """From submitting the plan to the last result, the first drawing of the screen included."""
    terminal.press("n")
    drawn = frames(terminal, 1.5)
    gap = median(later - sooner for (sooner, _), (later, _) in pairwise(drawn))
    rate = sum(size for _, size in drawn) / (drawn[-1][0] - drawn[0][0])
    peak = max(sum(size for at, size in drawn if start <= at < start + 1) for start, _ in drawn)
    print(
        f"attack animation: {1 / gap:.1f} frames a second at the median (target 30), "
        f"{rate / 1000:.0f} KB/s (under 100), {peak / 1000:.0f} KB in the busiest second; "
        f"{len(drawn)} frames"
    )


def reach_planning(terminal):
    terminal.wait("Start Game")
    terminal.send(SYNCHRONIZED)
    while "Action planning" not in terminal.text:
        terminal.press("a", "n")
        terminal.settle(0.5)


def aim(terminal, action):
    terminal.press("/", action, "enter")
    terminal.wait(f"{action}: choose")


def main():
    command = conflict("play", "--side", "israel", "--ai", "easy", "--seed", "1")
    with (
        tempfile.TemporaryDirectory() as folder,
        Terminal(command, saves=folder, size=(140, 40)) as terminal,
    ):
        reach_planning(terminal)
        key_to_frame(terminal, "list of actions", ["down"] * KEYS)
        aim(terminal, "Drone Swarm")
        key_to_frame(terminal, "list of targets, map following", ["down"] * KEYS)
        terminal.press("m")
        key_to_frame(terminal, "cursor on the map", "llljjhhhkk" * (KEYS // 10))
        idle(terminal, "choosing a target")
        terminal.press("escape", "/", "Mashhad", "enter")
        for action, target in (("Air Strike", "Natanz"), ("Cyber Attack", "Baalbek")):
            aim(terminal, action)
            terminal.press("/", target, "enter")
        terminal.wait("Plan 3/")
        terminal.settle()
        animation(terminal)
        idle(terminal, "after the animation")


if __name__ == "__main__":
    main()
