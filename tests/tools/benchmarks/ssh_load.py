"""Players on a real server on loopback, each really playing, with a key every two seconds.

By default all play alone against `normal`. The clients run in this process, on the same cores as
the server. It stops by itself.
"""

import argparse
import asyncio
import tempfile
import time
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from statistics import median, quantiles

import psutil

from conflict_tui.games import MAIN_GAME
from conflict_tui.server.gateway.capacity import usable_cores
from conflict_tui.server.wire.limits import Limits
from tests.tools.server.load_player import LONGEST_WAIT, PAUSE, PLANNING, LoadPlayer, Refused
from tests.tools.server.real_server import Server

BETWEEN_ARRIVALS = 0.37  # Not a divisor of the pause, so that the players' keys spread out.
ARRIVAL_SECONDS = Limits().wait_seconds + LONGEST_WAIT
MEGABYTE = 2**20
SHARED = "in shared matches"


class Crowd:
    """The players so far, who arrive mixed in the shares that the options ask for."""

    def __init__(self, server, options):
        self.server, self.options = server, options
        self.playing = defaultdict(list)
        self.first_frames, self.waited, self.refused = [], 0, 0
        self.tasks = []

    @property
    def players(self):
        return [player for group in self.playing.values() for player in group]

    async def grow_to(self, size):
        options, shared, searching = self.options, 0, 0
        began, wanted = len(self.tasks), size - len(self.tasks)
        while (arrived := len(self.tasks) - began) < wanted:
            if searching < options.searching * (arrived + 1) / 100:
                searching += 1
                await self._add(self._solo(options.level))
            elif shared + 1 <= options.shared * (arrived + 2) / 100 and arrived + 2 <= wanted:
                shared += 2
                code = asyncio.get_running_loop().create_future()
                await self._add(self._host(code))
                await self._add(self._guest(code))
            else:
                await self._add(self._solo("normal"))

    async def settled(self):
        """Waits until everyone has been let in or refused."""
        async with asyncio.timeout(2 * ARRIVAL_SECONDS):
            while len(self.players) + self.refused < len(self.tasks) or (
                self.options.planning and any(p.step != PLANNING for p in self.players)
            ):
                self.check()
                await asyncio.sleep(0.2)

    def check(self):
        for task in filter(asyncio.Task.done, self.tasks):
            task.result()

    async def _add(self, playing):
        async def counting_refusal():
            try:
                await playing
            except Refused as refusal:
                if "too busy" not in str(refusal):
                    raise
                self.refused += 1

        self.tasks.append(asyncio.create_task(counting_refusal()))
        await asyncio.sleep(BETWEEN_ARRIVALS)

    @asynccontextmanager
    async def _arrival(self, command, first_screen):
        player, began = LoadPlayer(self.options.size), time.perf_counter()
        name = f"load{time.monotonic_ns() % 10**10}"
        async with player.connected(self.server.port, name, f"{command} --no-animation"):
            await player.shows(first_screen, ARRIVAL_SECONDS)
            self.first_frames.append(time.perf_counter() - began)
            self.waited += player.told_to_wait
            yield player

    async def _play(self, player, group):
        self.playing[group].append(player)
        await asyncio.sleep(PAUSE)
        await player.play(self.options.planning)

    async def _solo(self, level):
        async with self._arrival(f"play --side iran --ai {level}", "Start Game") as player:
            await self._play(player, f"against {level}")

    async def _host(self, code):
        try:
            async with self._arrival("lobby", "Create") as player:
                player.send(b"cn")
                # With its colon, or half a frame could end the code with the word beneath it.
                code.set_result((await player.shows(r"Invitation (\w{4}-\w{4}):"))[1])
                with suppress(TimeoutError):  # Their guest has been refused.
                    await player.shows("Start Game", ARRIVAL_SECONDS)
                    return await self._play(player, SHARED)
                raise Refused("too busy")
        except Refused as refusal:
            if not code.done():
                code.set_exception(refusal)
            raise

    async def _guest(self, code):
        async with self._arrival(f"join {await code}", "invites you") as player:
            player.send(b"\r")
            await player.shows("Start Game", ARRIVAL_SECONDS)
            await self._play(player, SHARED)


@asynccontextmanager
async def crowd_on(server, options):
    crowd = Crowd(server, options)
    try:
        yield crowd
    finally:
        for task in crowd.tasks:
            task.cancel()
        await asyncio.gather(*crowd.tasks, return_exceptions=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                while server.log.count(" leave ") < server.log.count(" login "):
                    await asyncio.sleep(0.2)


def family(server, *, workers=False):
    """The server's processes: the AI workers, or all the others."""
    parent = psutil.Process(server.process.pid)
    processes = [parent, *parent.children(recursive=True)]
    return [p for p in processes if any("job_worker" in word for word in p.cmdline()) == workers]


def megabytes(processes):
    return sum(process.memory_full_info().pss for process in processes) / MEGABYTE


def processor_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def observe(crowd, seconds):
    """The keys of each group in that time, and the cores used by the screens and by the AIs."""

    def used():
        return [processor_seconds(family(crowd.server, workers=w)) for w in (False, True)]

    before, began = used(), time.perf_counter()
    await asyncio.sleep(seconds)
    ended = time.perf_counter()
    cores = [(now - then) / (ended - began) for now, then in zip(used(), before, strict=True)]
    await asyncio.sleep(2 * PAUSE)  # for the answers to the last keys
    crowd.check()
    keys = {
        group: [press for p in players for press in p.presses if began <= press.at < ended]
        for group, players in crowd.playing.items()
    }
    return keys, *cores


def spread(seconds):
    if len(seconds) < 2:
        return "too few to measure"
    p95 = quantiles(seconds, n=20, method="inclusive")[-1]
    return f"median {median(seconds) * 1000:.0f} ms, p95 {p95 * 1000:.0f} ms, of {len(seconds)}"


def latency(presses):
    return spread([press.first_frame for press in presses])


async def measure(server, options):
    async with crowd_on(server, options) as crowd:  # Loads what the server keeps for good.
        await crowd.grow_to(3)
        await crowd.settled()
    idle, processes = megabytes(family(server)), len(family(server))
    async with crowd_on(server, options) as crowd:
        await crowd.grow_to(options.players)
        await crowd.settled()
        groups, cores, ai_cores = await observe(crowd, options.seconds)
        busy, workers = megabytes(family(server)), family(server, workers=True)
        in_workers = megabytes(workers)
    keys, players = [press for group in groups.values() for press in group], len(crowd.players)
    columns, rows = options.size
    print(f"{players} players at {columns}x{rows}, {options.seconds} s, {usable_cores()} cores")
    print(f"key to frame: {latency(keys)}")
    print(f"  within a screen: {latency([press for press in keys if press.key != b'n'])}")
    print(f"  to the next screen: {latency([press for press in keys if press.key == b'n'])}")
    print(f"  to the key's last frame: {spread([press.last_frame for press in keys])}")
    for group, presses in groups.items():
        print(f"  {len(crowd.playing[group])} {group}: {latency(presses)}")
    slowest = max(crowd.first_frames) * 1000
    print(f"first frame: {spread(crowd.first_frames)}, slowest {slowest:.0f} ms")
    print(f"  told to wait: {crowd.waited}; refused: {crowd.refused}")
    print(f"memory a connection (PSS): {(busy - idle) / players:.1f} MB")
    print(f"  the empty server: {idle:.0f} MB; {len(workers)} AI workers: {in_workers:.0f} MB")
    a_key, room = cores * options.seconds / len(keys), Limits().max_load / 100 * usable_cores()
    print(f"processor: {cores:.2f} cores, {a_key * 1000:.1f} ms a key; AIs {ai_cores:.2f} cores")
    print(f"  this machine has room for about {room / cores * players:.0f} such players")
    left, grown = len(family(server)) - processes, megabytes(family(server)) - idle
    print(f"left behind: {left} processes, {grown:+.1f} MB")


async def ramp(server, options):
    print(f"--max-load {options.max_load}, {usable_cores()} cores")
    print("came  playing  refused  load  key to frame")
    async with crowd_on(server, options) as crowd:
        for size in range(options.ramp, options.players + 1, options.ramp):
            await crowd.grow_to(size)
            groups, cores, _ = await observe(crowd, options.seconds)
            keys = [press for group in groups.values() for press in group]
            counts = f"{size:4}  {len(crowd.players):7}  {crowd.refused:7}"
            print(f"{counts}  {cores / usable_cores():4.0%}  {latency(keys)}", flush=True)


def main(**defaults):
    parser = argparse.ArgumentParser(description=__doc__)

    def number(name, default, most, meaning):
        choices = range(most + 1)
        parser.add_argument(
            name, type=int, default=default, choices=choices, metavar="N", help=meaning
        )

    number("--players", 100, 400, "how many connect")
    number("--seconds", 60, 300, "time to measure, once all have come")
    number("--shared", 0, 100, "percent who play each other")
    number("--searching", 0, 100, "percent who play against --level")
    number("--ramp", 0, 400, "add N players at a time, and print a line for each step")
    number("--max-load", Limits().max_load, 1000, "the server's option; 1000 lets everyone in")
    parser.add_argument("--level", default="expert")
    parser.add_argument("--size", type=lambda s: tuple(map(int, s.split("x"))), default="80x24")
    parser.add_argument("--planning", action="store_true", help="only move the planning cursor")
    parser.set_defaults(**defaults)
    options = parser.parse_args()
    if options.searching and options.level not in MAIN_GAME.levels:
        parser.error(f"--level must be one of {', '.join(MAIN_GAME.levels)}")
    limits = ("--max-connections", 512, "--max-per-address", 512, "--max-load", options.max_load)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), *limits) as server:
        asyncio.run((ramp if options.ramp else measure)(server, options))


if __name__ == "__main__":
    main()
