"""From starting the process to the main menu on a pseudo-terminal, beside a one-widget app."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from conflict_tui.storage.profile import Profile
from conflict_tui.storage.settings import Settings
from tests.tools.terminal import Terminal, conflict

ROUNDS = 15
BARE = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("Service Record")

Bare().run()
"""


def launch(command, saves):
    """Seconds on the clock and on the processor until the words have been written."""
    started = time.perf_counter()
    with Terminal(command, saves=saves, size=(140, 40)) as terminal:
        while b"Service Record" not in terminal.output:
            assert terminal.read(30), terminal.text
        elapsed = time.perf_counter() - started
        return elapsed, sum(psutil.Process(terminal.process.pid).cpu_times()[:2])


def main():
    with tempfile.TemporaryDirectory() as folder:
        Profile(Path(folder)).save_settings(Settings())
        commands = ([sys.executable, "-c", BARE], conflict())
        rounds = [[launch(command, folder) for command in commands] for _ in range(ROUNDS + 1)][1:]
    for column, kind in enumerate(("clock", "processor")):
        bare, menu = (median(pair[which][column] for pair in rounds) for which in (0, 1))
        print(
            f"launch to the menu, {kind}: {menu * 1000:.0f} ms, one-widget app "
            f"{bare * 1000:.0f} ms: {menu / bare:.2f}x (medians of {ROUNDS})"
        )
    command = [sys.executable, "-X", "importtime", *conflict("--help")[1:]]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    print(f"Textual modules imported by --help: {imports.count(' textual')}")


if __name__ == "__main__":
    main()
