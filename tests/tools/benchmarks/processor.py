"""Processor time of a key and of a change of screen, beside the release, in one run.

Both programs play a solo game on a pseudo-terminal and take each key in turn, so that a busy
machine slows them alike. A key is charged with all that its process does until it sleeps again,
rules, opponent, saving and garbage collection included. Needs Linux and this project's git history.

    python -m tests.tools.benchmarks.processor [--size 80x24] [--against COMMIT]
"""

import argparse
import ctypes
import io
import subprocess
import tarfile
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import mean

import psutil

from tests.tools.terminal import Terminal, conflict, header

RELEASE = "2eee7ac"
PROJECT = Path(__file__).parents[3]
WEEKS = 6
TARGET = 0.5
PLANNING = "Action planning"
AIR_STRIKE = ("/", *"Air Strike", "enter")


class Player:
    """One version of the program, and what its keys have cost, by kind."""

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


def press(players, keys, kind=None):
    for key in keys:
        for player in players:
            player.costs[kind].append(player.press(key))


def plan(players):
    for player in players:
        while header(player.terminal)[1] != PLANNING:
            press([player], "an")
    press(players, ["down"] * 40 + ["up"] * 20, "key: list of actions")
    press(players, AIR_STRIKE)
    press(players, ["down"] * 40 + ["up"] * 20, "key: targets, the map following")
    press(players, "m")
    press(players, "llljjhhhkk" * 6, "key: cursor on the map")
    press(players, ["escape", "escape", *AIR_STRIKE, "escape"])
    press(players, ["enter", "enter", "u"] * 10, "key: opening targets, adding, undoing")


def play_weeks(players):
    seen = {player: set() for player in players}
    playing = list(players)
    while playing:
        for player in list(playing):
            before = header(player.terminal)
            press([player], "a")
            cost = player.press("n")
            week, step = header(player.terminal)
            if (week, step) != before:
                visit = "later" if step in seen[player] else "first"
                player.costs[f"screen: {visit} visits"].append(cost)
            seen[player].add(step)
            if week > WEEKS or step == "Game over":
                playing.remove(player)


def report(release, ours):
    for group in ("key", "screen"):
        kinds = [kind for kind in ours.costs if kind and kind.startswith(group)]
        rows = {kind: [kind] for kind in kinds} | {f"{group}: all": kinds}
        for name, among in rows.items() if kinds else ():
            then, now = (
                [cost for kind in among for cost in player.costs[kind]]
                for player in (release, ours)
            )
            ratio = mean(now) / mean(then)
            verdict = f"; target {TARGET}: {'met' if ratio <= TARGET else 'MISSED'}"
            print(
                f"{name}: {mean(now) * 1000:.1f} ms against {mean(then) * 1000:.1f}, "
                f"{ratio:.2f}x (means of {len(now)}{verdict if name.endswith('all') else ''})"
            )


def unpack(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=PROJECT, capture_output=True)
    if archive.returncode:
        raise SystemExit(f"git cannot find {commit}: {archive.stderr.decode().strip()}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    subprocess.run([conflict()[0], "-m", "compileall", "-q", folder / "conflict_tui"], check=True)
    return folder


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", default="140x40")
    parser.add_argument("--against", default=RELEASE, metavar="COMMIT")
    parser.add_argument("--only", choices=("keys", "screens"))
    args = parser.parse_args()
    size = tuple(map(int, args.size.split("x")))
    python, *command = conflict("play", "--side", "israel", "--seed", 7, "--no-animation")
    print(f"processor time at {args.size}, against {args.against}")
    with tempfile.TemporaryDirectory() as folder:
        sources = (unpack(args.against, Path(folder) / "source"), PROJECT)
        for name, part in (("keys", plan), ("screens", play_weeks)):
            if args.only not in (None, name):
                continue
            with ExitStack() as stack:
                # -P keeps the current folder from hiding the source in PYTHONPATH.
                terminals = [
                    Terminal(
                        [python, "-P", *command],
                        saves=tempfile.mkdtemp(dir=folder),
                        size=size,
                        PYTHONPATH=source,
                    )
                    for source in sources
                ]
                players = [Player(each) for each in [*map(stack.enter_context, terminals)]]
                press(players, "n")
                part(players)
                report(*players)


if __name__ == "__main__":
    main()
