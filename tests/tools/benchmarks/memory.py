"""Resident memory through 200 weeks on the real screens, at 140x40, by the advisor's choices.

First game after game in one sitting, with every side screen opened in each, where nothing should
grow. Then one game that nobody can win, whose history is kept for the replay and must grow.
"""

import re
import sys
import tempfile
from pathlib import Path

import psutil

from tests.tools.benchmarks.endless import write_endless_scenario
from tests.tools.benchmarks.watching import FRAME_END, game

WEEKS = 200
SIDE_SCREENS = "vmce?"
_HEADER = re.compile(r"Week (\d+) · (Game over)?")
_STYLE = re.compile(r"\x1b\[[\d;]*m")


def pressed(terminal, *keys):
    """The latest week that was drawn, and whether it ended the game."""
    terminal.press(*keys)
    while FRAME_END not in terminal.output:
        assert terminal.read(60), "The game stopped answering."
    terminal.settle(0.03)
    headers = _HEADER.findall(_STYLE.sub("", terminal.output.decode(errors="replace")))
    terminal.forget()
    return max(((int(week), bool(over)) for week, over in headers), default=(0, False))


def visit(terminal, key):
    """One key at a time: sent together, they would change nothing and so draw nothing."""
    pressed(terminal, key)
    pressed(terminal, "escape")


def megabytes(terminal):
    return f"{psutil.Process(terminal.process.pid).memory_info().rss / 1e6:.1f}"


def many_games():
    played, used = 0, []
    with game("--no-animation") as terminal:
        while played < WEEKS:
            week, over = 0, False
            while not over:
                week, over = pressed(terminal, "a", "n")
            for key in SIDE_SCREENS:
                visit(terminal, key)
            played += week
            used.append(f"{played}: {megabytes(terminal)}")
            terminal.press("escape", "n", "n")
            terminal.wait("Start Game")
    print(f"MB after each game of a sitting, by weeks so far: {', '.join(used)}")


def one_game():
    week, used = 0, []
    with (
        tempfile.TemporaryDirectory() as folder,
        game("--no-animation", "--scenario", write_endless_scenario(Path(folder))) as terminal,
    ):
        for mark in (1, 25, 50, 100, 150, WEEKS):
            while week <= mark:
                week = max(week, pressed(terminal, "a", "n")[0])
            used.append(f"{mark}: {megabytes(terminal)}")
    print(f"MB in one endless game, by week: {', '.join(used)}")


def revisits():
    """No move is made, so no history adds to the figure."""
    used = []
    with game("--no-animation") as terminal:
        pressed(terminal, "n", "n")
        for _ in range(6):
            for key in SIDE_SCREENS * 20:
                visit(terminal, key)
            used.append(megabytes(terminal))
    print(f"MB after each 100 side screens: {', '.join(used)}")


if __name__ == "__main__":
    for part in (revisits, many_games, one_game):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
