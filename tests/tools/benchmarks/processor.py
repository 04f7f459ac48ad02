"""Processor time of a key and of a change of screen, in a solo game on a pseudo-terminal.

A key is charged with all that its process does until it sleeps again: rules, opponent, saving and
garbage collection included. So the figures hold on a busy machine. Needs Linux.

    python -m tests.tools.benchmarks.processor [--size 80x24]
"""

import argparse
import ctypes
import tempfile
import time
from collections import defaultdict
from statistics import mean

import psutil

from tests.tools.terminal import Terminal, conflict, header

WEEKS = 6
PLANNING = "Action planning"
AIR_STRIKE = ("/", *"Air Strike", "enter")


class Player:
    """The program, and what its keys have cost, by kind."""

    def __init__(self, terminal):
        self.terminal = terminal
        self.costs = defaultdict(list)
        self._process = psutil.Process(terminal.process.pid)
        self._clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(terminal.process.pid, ctypes.byref(self._clock))
        terminal.wait("Start Game")
        self._counted = self._wait_until_asleep()

    def press(self, key):
        """Seconds of processor time since the last key was done with."""
        self.terminal.press(key)
        before, self._counted = self._counted, self._wait_until_asleep()
        return self._counted - before

    def _wait_until_asleep(self):
        spent = None
        while True:
            self.terminal.settle(0.03)
            earlier, spent = spent, time.clock_gettime(self._clock.value)
            if spent == earlier and self._process.status() == psutil.STATUS_SLEEPING:
                return spent


def press(player, keys, kind=None):
    player.costs[kind] += map(player.press, keys)


def plan(player):
    while header(player.terminal)[1] != PLANNING:
        press(player, "an")
    press(player, ["down"] * 40 + ["up"] * 20, "list of actions")
    press(player, AIR_STRIKE)
    press(player, ["down"] * 40 + ["up"] * 20, "targets, the map following")
    press(player, "m")
    press(player, "llljjhhhkk" * 6, "cursor on the map")
    press(player, ["escape", "escape", *AIR_STRIKE, "escape"])
    press(player, ["enter", "enter", "u"] * 10, "opening targets, adding, undoing")


def play_weeks(player):
    seen, (week, step) = set(), header(player.terminal)
    while week <= WEEKS and step != "Game over":
        press(player, "a")
        cost, before = player.press("n"), (week, step)
        week, step = header(player.terminal)
        if (week, step) != before:
            player.costs["later visits" if step in seen else "first visits"].append(cost)
        seen.add(step)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", default="140x40")
    size = tuple(map(int, parser.parse_args().size.split("x")))
    command = conflict("play", "--side", "israel", "--seed", 7, "--no-animation")
    for name, part in (("key", plan), ("screen", play_weeks)):
        with (
            tempfile.TemporaryDirectory() as folder,
            Terminal(command, saves=folder, size=size) as terminal,
        ):
            press(player := Player(terminal), "n")
            part(player)
        del player.costs[None]
        every = [cost for costs in player.costs.values() for cost in costs]
        for kind, costs in (*player.costs.items(), ("all", every)):
            print(f"{name}, {kind}: {mean(costs) * 1000:.1f} ms (mean of {len(costs)})")


if __name__ == "__main__":
    main()
