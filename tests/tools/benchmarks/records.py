"""The main menu with ten records and with 1,000, until it has named the next challenge."""

import tempfile
import time
from pathlib import Path
from statistics import median

from attrs import evolve

from conflict_tui.match.batch import play_out
from conflict_tui.storage.records.recording import record_of
from tests.tools.career import recorded
from tests.tools.storage.games import seated, war
from tests.tools.terminal import Terminal, conflict

COUNTS, ROUNDS = (10, 1000), 11


def until_named(terminal, since):
    while b"challenge:" not in terminal.output[since:]:
        assert terminal.read(60), terminal.text
    return time.perf_counter()


def menu_times(folder):
    """Seconds from the launch, and from Escape in the Settings."""
    launched = time.perf_counter()
    with Terminal(conflict(), saves=folder) as terminal:
        launch = until_named(terminal, 0) - launched
        terminal.press(*["down"] * 7, "enter")
        terminal.wait("Typing speed")
        terminal.settle(0.3)
        seen, left = len(terminal.output), time.perf_counter()
        terminal.press("escape")
        return launch, until_named(terminal, seen) - left


def main():
    wars = (play_out(war(seed, level="easy")).transcript() for seed in range(5))
    records = [record_of(seated(each, "israel")) for each in wars]
    with tempfile.TemporaryDirectory() as root:
        folders = [Path(root, str(count)) for count in COUNTS]
        for folder, count in zip(folders, COUNTS, strict=True):
            recorded(folder, *(evolve(records[n % 5], id=f"game{n}") for n in range(count)))
        first, *rounds = ([menu_times(folder) for folder in folders] for _ in range(ROUNDS + 1))
    for column, what in enumerate(("launch to the menu", "back to the menu")):
        few, many = (1000 * median(pair[which][column] for pair in rounds) for which in (0, 1))
        print(f"{what}: {few:.0f} ms with 10 records, {many:.0f} with 1,000: {many / few:.2f}x")
    print(f"the one launch that indexes the 1,000: {1000 * first[1][0]:.0f} ms")


if __name__ == "__main__":
    main()
