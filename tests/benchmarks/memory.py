"""Resident memory through 200 weeks on the real screens, at 140x40.

Nobody can win this scenario, so it is one game, whose history is rightly kept. To tell that from
growth with screens visited, side screens are then opened without the game moving on.
"""

import re
import tempfile
from pathlib import Path

import psutil

from conflict_tui.storage.scenarios import load_scenario
from tests.benchmarks.watching import FRAME_END, game

WEEKS = (1, 10, 25, 50, 100, 150, 200)
SIDE_SCREENS = "vmce?"
ROUNDS = 40


def endless(folder):
    lines = ["format = 1", 'base = "conflict-2026"', 'remove = ["actions.offer_ceasefire"]']
    for key, path in load_scenario().paths.items():
        wanted = [(each.kind, each.what, each.goal) for each in path.conditions]
        conditions = ", ".join(
            f'{{ kind = "{kind}", what = "{what}", goal = {goal} }}'
            for kind, what, goal in (*wanted, ("strength", "china", 0))
        )
        lines.append(f"paths.{key}.conditions = [{conditions}]")
    (folder / "scenario.toml").write_text("\n".join(lines))
    return folder


def pressed(terminal, *keys):
    """The output is dropped unread but for the week, which keeps this side quick."""
    terminal.press(*keys)
    while FRAME_END not in terminal.output:
        assert terminal.read(30), "The game has ended, or stopped answering."
    terminal.settle(0.03)
    weeks = re.findall(rb"Week (\d+)(?:\x1b\[[\d;]*m)* \xc2\xb7", terminal.output)
    terminal.forget()
    return max(map(int, weeks), default=0)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        game("--no-animation", "--ai", "normal", "--scenario", endless(Path(folder))) as terminal,
    ):
        process, week, used = psutil.Process(terminal.process.pid), 0, {}
        for mark in WEEKS:
            while week <= mark:
                week = max(week, pressed(terminal, *"an" * 3))
            used[mark] = process.memory_info().rss / 1e6
        print("MB after week " + ", ".join(f"{mark}: {size:.1f}" for mark, size in used.items()))
        visits = []
        for _ in range(3):
            for key in SIDE_SCREENS * ROUNDS:
                pressed(terminal, key)
                pressed(terminal, "escape")
            visits.append(f"{process.memory_info().rss / 1e6:.1f}")
        print(f"MB after each {len(SIDE_SCREENS) * ROUNDS} more side screens: {', '.join(visits)}")
    print("(target under 80 MB, and no growth with screens visited)")


if __name__ == "__main__":
    main()
