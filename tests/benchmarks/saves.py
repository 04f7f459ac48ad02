"""How long a save takes to open, and what saving adds to a key."""

import asyncio
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from attrs import evolve

from conflict_tui.ai.random_play import RandomPlay
from conflict_tui.core.frozen import freeze
from conflict_tui.match.batch import play_out
from conflict_tui.match.games import resume
from conflict_tui.match.table import Table
from conflict_tui.rules.scenario import Condition
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.scenarios import load_scenario
from tests.storage.games import saved, seated, war

SEAT, KEYS, PAUSE, FRAME = "israel", 100, 0.08, 0.004
COLD = """
import pathlib, sys, time
from conflict_tui.storage.profile import Profile
import conflict_tui.rules.game, conflict_tui.storage.shelf
began = time.perf_counter()
Profile(pathlib.Path()).load(pathlib.Path(sys.argv[1]))
print(time.perf_counter() - began)
"""


def endless_war(weeks):
    """The stock scenario with all its news text, but with no way to end."""
    stock, never = load_scenario(), Condition("strength", "china", 0)
    paths = {key: evolve(p, conditions=(*p.conditions, never)) for key, p in stock.paths.items()}
    actions = {key: action for key, action in stock.actions.items() if key != "offer_ceasefire"}
    actions["offer_ceasefire"] = evolve(stock.actions["offer_ceasefire"], on_success=())
    scenario = evolve(stock, paths=freeze(paths), actions=freeze(actions))
    return seated(play_out(war(scenario=scenario), last_period=weeks).transcript(), SEAT)


def opening_time(path):
    """In a new process each time, since that is how a save is opened."""
    command = [sys.executable, "-c", COLD, path]
    return median(float(subprocess.check_output(command)) for _ in range(7))


def draw_frame():
    """Stands for a screen: it needs the GIL, and gives it up at each of a few writes."""
    for _ in range(4):
        until = time.thread_time() + FRAME / 4
        while time.thread_time() < until:
            pass
        time.sleep(0)


async def key_times(transcript, store):
    """From when each key is due to the end of its frame. Every key is a decision."""
    match, times = resume(transcript), []
    async with Table(match, store) as table:
        client = table.client(SEAT)
        for _ in range(KEYS):
            while SEAT not in client.snapshot.awaited:
                await client.changed(client.snapshot)
            decision = RandomPlay().decide(client.snapshot.view, match.dice_for(SEAT))
            due = time.perf_counter() + PAUSE
            await asyncio.sleep(PAUSE)
            await client.decide(decision)
            draw_frame()
            times.append(1000 * (time.perf_counter() - due))
    return times


def main():
    with tempfile.TemporaryDirectory() as folder:
        profile, seconds = Profile(Path(folder)), {}
        for weeks in (20, 200):
            path = saved(profile, endless_war(weeks)).path
            seconds[weeks] = opening_time(path)
            size = path.stat().st_size / 1000
            print(f"A {weeks}-week save ({size:.0f} KB) opens in {seconds[weeks] * 1000:.0f} ms")
        print("  targets: 150 ms for 20 weeks; at most 10 times that for 200 weeks")
        print(f"  200 weeks cost {seconds[200] / seconds[20]:.1f} times as much as 20")
        print(f"A decision and a {FRAME * 1000:.0f} ms frame, every {PAUSE * 1000:.0f} ms:")
        for weeks, saving in ((0, False), (0, True), (20, True), (200, True)):
            transcript = endless_war(weeks)
            save = profile.load(saved(profile, transcript).path) if weeks else None
            store = profile.store_for(transcript, save) if saving else None
            times = asyncio.run(key_times(save.transcript if save else transcript, store))
            p95 = quantiles(times, n=20)[-1]
            print(
                f"  from week {weeks + 1}, {'saving' if saving else 'not saving'}: median "
                f"{median(times):.1f} ms, p95 {p95:.1f}, most {max(times):.1f}"
            )
        print("  target: a key takes no longer for saving (a frame is allowed 16 ms, p95 33)")


if __name__ == "__main__":
    main()
