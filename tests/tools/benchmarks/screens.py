"""Keys, changes of phase, animation and idling, through a pseudo-terminal of 140x40.

A key's time runs to the last byte of the last frame that it causes.
"""

import sys
import time
from itertools import pairwise
from statistics import median

import psutil

from tests.tools.benchmarks.watching import frames_after, game, percentile
from tests.tools.terminal import header, play_to

PLANNING = "Action planning"
IDLE_SECONDS = 10


def spread(seconds):
    figures = (median(seconds), percentile(seconds, 0.95), max(seconds))
    shown = "median {:.1f} ms, p95 {:.1f} ms, worst {:.1f} ms".format(*(s * 1000 for s in figures))
    return f"{shown} of {len(seconds)}"


def processor_time(terminal):
    return sum(psutil.Process(terminal.process.pid).cpu_times()[:2])


def keys():
    costs = []

    def times(presses):
        before = processor_time(terminal)
        answers = [frames_after(terminal, key, silence=0.1) for key in presses]
        costs.append(f"{(processor_time(terminal) - before) / len(presses) * 1000:.1f} ms")
        return [frames[-1][0] for frames in answers if frames]  # none at the edge of the map

    with game("--no-animation") as terminal:
        play_to(terminal, 1, PLANNING)
        actions = times(["down"] * 40 + ["up"] * 20)
        frames_after(terminal, "/", "Air Strike", "enter", silence=0.5)
        terminal.wait("Air Strike: choose")
        targets = times(["down"] * 40 + ["up"] * 20)
        frames_after(terminal, "m", silence=0.5)
        on_map = times("llljjhhhkk" * 6)
        frames_after(terminal, "escape", silence=0.3)
        frames_after(terminal, "escape", silence=0.3)
        frames_after(terminal, "/", "Air Strike", "enter", silence=0.3)
        frames_after(terminal, "escape", silence=0.3)
        ordering = times(["enter", "enter", "u"] * 10)
        print(f"key to frame, list of actions: {spread(actions)}")
        print(f"key to frame, targets with the map following: {spread(targets)}")
        print(f"key to frame, cursor on the map: {spread(on_map)}")
        print(f"key to frame, opening targets, adding and undoing: {spread(ordering)}")
        every = actions + targets + on_map + ordering
        print(f"key to frame, all: {spread(every)}")
        print(f"processor time a key, on average: {', '.join(costs)}")
        idle(terminal)


def idle(terminal):
    terminal.settle(1)
    written, spent = len(terminal.output), processor_time(terminal)
    deadline = time.monotonic() + IDLE_SECONDS
    while (left := deadline - time.monotonic()) > 0:
        terminal.read(left)
    share = (processor_time(terminal) - spent) / IDLE_SECONDS
    print(
        f"idle for {IDLE_SECONDS} s while planning: {share:.1%} of a core, "
        f"{len(terminal.output) - written} bytes"
    )


def phases():
    first, later, seen = {}, [], set()
    with game("--no-animation") as terminal:
        terminal.settle()
        while (before := header(terminal))[0] <= 6 and before[1] != "Game over":
            frames_after(terminal, "a", patience=0.4)
            frames = frames_after(terminal, "n", silence=0.25)
            if (step := header(terminal)[1]) in seen and step != before[1]:
                later.append(frames[-1][0])
            elif step != before[1]:
                first[step] = frames[-1][0]
            seen.add(step)
    slowest = max(first, key=first.get)
    print(f"change of phase, first visits: {spread(list(first.values()))} ({slowest})")
    print(f"change of phase, later visits: {spread(later)}")


def animation():
    """A flight is ten frames or more with no gap of 0.1 s: the rest between two is longer."""
    flights = []
    with game() as terminal:
        terminal.press("n")
        terminal.wait("Weekly news")
        play_to(terminal, 1, PLANNING)
        for _ in range(2):
            frames_after(terminal, "/", "Air Strike", "enter", silence=0.5)
            frames_after(terminal, "enter", silence=0.5)
        frames = frames_after(terminal, "n", silence=2)
    for frame, following in pairwise([(-1, 0), *frames]):
        if following[0] - frame[0] > 0.1:
            flights.append([])
        flights[-1].append(following)
    flights = [flight for flight in flights if len(flight) >= 10]
    seconds = sum(flight[-1][0] - flight[0][0] for flight in flights)
    count = sum(len(flight) - 1 for flight in flights)
    size = sum(flight[-1][1] - flight[0][1] for flight in flights)
    print(
        f"attack animation, {len(flights)} flights: {count / seconds:.1f} frames a second, "
        f"{size / seconds / 1000:.0f} KB/s"
    )


if __name__ == "__main__":
    for part in (keys, phases, animation):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
