"""Change of phase, and memory over 200 weeks, in real games on a 140x40 pseudo-terminal."""

import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import psutil

from conflict_tui.storage.scenarios import load_scenario
from tests.benchmarks.map import SYNCHRONIZED, frames, processor_time
from tests.terminal import Terminal, conflict

TIMED_WEEKS = 6
LONG_WAR = 200
PAIRS_AT_ONCE = 10
NEVER = ("strength", "oman", 0)
_WEEK = re.compile(rb"Week (\d+) \xc2\xb7")


def endless(folder):
    """The stock scenario with no way to end: every path also needs what cannot be had."""
    stock = load_scenario()
    lines = ["format = 1", 'base = "conflict-2026"', 'name = "Endless"', 'description = "No end."']
    for key, path in stock.paths.items():
        terms = [(each.kind, each.what, each.goal) for each in path.conditions]
        tables = (f'{{ kind = "{k}", what = "{w}", goal = {g} }}' for k, w, g in [*terms, NEVER])
        lines.append(f"[paths.{key}]\nconditions = [{', '.join(tables)}]")
    lines += ["[actions.offer_ceasefire]\ncost = { diplomacy = 1000 }"]
    folder.mkdir()
    (folder / "scenario.toml").write_text("\n".join(lines), encoding="utf-8")
    return folder


def game(folder, *options):
    command = conflict("play", "--side", "israel", "--seed", 1, "--no-animation", *options)
    terminal = Terminal(command, saves=folder, size=(140, 40))
    terminal.wait("Start Game")
    terminal.send(SYNCHRONIZED)
    return terminal


def week_of(terminal):
    return int((_WEEK.findall(terminal.output[-200_000:]) or [0])[-1])


def change_of_phase(folder):
    """From `n` to the next screen's last frame, the work of the rules and the AI included."""
    first, later, spent = [], [], 0
    with game(folder) as terminal:
        while (week := week_of(terminal)) <= TIMED_WEEKS:
            terminal.press("a")
            terminal.settle(0.15)
            before, pressed = processor_time(terminal), time.perf_counter()
            terminal.press("n")
            while not (drawn := frames(terminal, 0.25)):
                pass
            (first if week == 1 else later).append((drawn[-1][0] - pressed) * 1000)
            spent += processor_time(terminal) - before
    waits = first + later
    print(
        f"change of phase: median {median(waits):.0f} ms, p95 {quantiles(waits, n=20)[-1]:.0f} ms, "
        f"slowest {max(first):.0f} ms in week 1 and {max(later):.0f} ms after it "
        f"(target under 100); {spent * 1000 / len(waits):.0f} ms of processor each, "
        f"{len(waits)} changes"
    )


def resident(terminal):
    return psutil.Process(terminal.process.pid).memory_info().rss / 1e6


def memory(folder, weeks):
    marks, sizes = [weeks // 10, weeks // 2, weeks], []
    with game(folder, "--ai", "easy", "--scenario", endless(folder / "endless")) as terminal:
        for mark in marks:
            while week_of(terminal) < mark:
                terminal.press("an" * PAIRS_AT_ONCE)
                terminal.settle(0.12)
                assert terminal.process.poll() is None, terminal.output[-2000:]
                del terminal.output[:-200_000]
            sizes.append(resident(terminal))
    figures = ", ".join(f"{mb:.1f} MB in week {at}" for mb, at in zip(sizes, marks, strict=True))
    weekly = (sizes[-1] - sizes[1]) * 1000 / (marks[-1] - marks[1])
    print(f"memory: {figures} (target under 80); {weekly:.0f} KB a week, the history included")


def revisits(folder):
    """Screens opened without a move being made, so that no history adds to the figure."""
    sizes = []
    with game(folder) as terminal:
        terminal.press("nn")
        for _ in range(3):
            for _ in range(20):
                terminal.press("v", "escape", "e", "escape", "c", "escape", "b", "escape")
                terminal.settle(0.12)
            sizes.append(resident(terminal))
    print(f"memory after 80, 160 and 240 panels: {', '.join(f'{mb:.1f}' for mb in sizes)} MB")


def main(weeks=LONG_WAR):
    with tempfile.TemporaryDirectory() as folder:
        change_of_phase(Path(folder))
        revisits(Path(folder))
        memory(Path(folder), int(weeks))


if __name__ == "__main__":
    main(*sys.argv[1:])
