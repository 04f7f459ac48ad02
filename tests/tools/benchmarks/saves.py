"""How long a save takes to open, what saving adds to a key, and how much it writes."""

import asyncio
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import psutil

from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.conflict2026.play.context import page_of
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.match.batch import play_out
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.match.match import resume
from conflict_tui.storage.profile import Profile
from tests.tools.benchmarks.endless import write_endless_scenario
from tests.tools.storage.games import read_to_the_end, saved, seated, war

SEAT, KEYS, PAUSE, FRAME = "israel", 100, 0.08, 0.004
COLD = """
import pathlib, sys, time
from conflict_tui.storage.profile import Profile
import conflict_tui.conflict2026.rules.game, conflict_tui.storage.saves.folder
began = time.perf_counter()
Profile(pathlib.Path()).load(pathlib.Path(sys.argv[1]))
print(time.perf_counter() - began)
"""


def endless_war(weeks):
    with tempfile.TemporaryDirectory() as folder:
        scenario = load_scenario(write_endless_scenario(Path(folder)))
    return read_to_the_end(
        seated(play_out(war(scenario=scenario), last_period=weeks).transcript(), SEAT)
    )


def opening_times(paths):
    """In a new process each time, since that is how a save is opened, and taking turns."""
    rounds = [
        [float(subprocess.check_output([sys.executable, "-c", COLD, path])) for path in paths]
        for _ in range(9)
    ]
    return [1000 * median(times) for times in zip(*rounds, strict=True)]


def draw_frame():
    """Stands for a screen: it needs the GIL, and gives it up at each of a few writes."""
    for _ in range(4):
        until = time.thread_time() + FRAME / 4
        while time.thread_time() < until:
            pass
        time.sleep(0)


async def key_time(table):
    """From when a key is due to the end of its frame. Every key is a decision."""
    client = table.client(SEAT)
    while SEAT not in client.snapshot.awaited:
        await client.changed(client.snapshot)
    decision = RandomPlay().decide(client.snapshot.view, table.match.dice_for(SEAT))
    due = time.perf_counter() + PAUSE
    await asyncio.sleep(PAUSE)
    await client.decide(decision)
    draw_frame()
    return 1000 * (time.perf_counter() - due)


async def key_times(profile, save):
    """The same game with saving and without, in alternating runs of ten keys."""
    store = profile.store_for(save.transcript, save)
    async with (
        LiveMatch(resume(save.transcript), store) as saving,
        LiveMatch(resume(save.transcript)) as bare,
    ):
        times = {saving: [], bare: []}
        for _ in range(KEYS // 10):
            for table, taken in times.items():
                taken += [await key_time(table) for _ in range(10)]
    return {"saving": times[saving], "not saving": times[bare]}


async def bytes_a_week(profile, save):
    """All that this process writes in the second week after a save is resumed, if every page is
    turned, every decision is drafted first, and each of those reaches the disk by itself."""
    store, totals = profile.store_for(save.transcript, save), {}
    async with LiveMatch(resume(save.transcript), store) as live:
        client = live.client(SEAT)
        while len(totals) < 3:
            store.close()
            seen = client.snapshot
            totals.setdefault(live.match.period, psutil.Process().io_counters().write_chars)
            page = page_of(seen)
            if page.task == "read":
                await client.read_to(page.end)
            elif page.task == "wait":
                await client.changed(seen)
            else:
                decision = RandomPlay().decide(seen.view, live.match.dice_for(SEAT))
                client.keep_draft(decision)
                await client.read_to(len(seen.events))
                store.close()
                await client.decide(decision)
    _, before, after = totals.values()
    return after - before


def main():
    with tempfile.TemporaryDirectory() as folder:
        profile = Profile(Path(folder))
        paths = {weeks: saved(profile, endless_war(weeks)).path for weeks in (20, 200)}
        short, long = opening_times(paths.values())
        sizes = [f"{path.stat().st_size / 1000:.0f} KB" for path in paths.values()]
        print(f"A 20-week save ({sizes[0]}) opens in {short:.0f} ms")
        print(f"A 200-week save ({sizes[1]}) opens in {long:.0f} ms")
        print(f"  which is {long / short:.1f} times as long")
        print(f"A decision and a {FRAME * 1000:.0f} ms frame, every {PAUSE * 1000:.0f} ms")
        for weeks, path in paths.items():
            for label, times in asyncio.run(key_times(profile, profile.load(path))).items():
                spread = f"p95 {quantiles(times, n=20)[-1]:.1f}, most {max(times):.1f}"
                print(f"  after {weeks} weeks, {label}: median {median(times):.1f} ms, {spread}")
        for weeks in paths:
            save = profile.load(saved(profile, endless_war(weeks - 2)).path)
            written = asyncio.run(bytes_a_week(profile, save))
            print(f"Week {weeks} writes {written / 1000:.0f} KB")


if __name__ == "__main__":
    main()
