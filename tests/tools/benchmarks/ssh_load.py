"""Players on a real server on loopback, each pressing a key every two seconds.

Each logs in with a key of their own and really plays a solo game: `n` on a screen to read, and on
a screen to decide some moves of the cursor, the advisor's choice, and `n`. With --planning, the
lighter load, they all stay on the planning screen and move the cursor. The clients run in this
process, on the same cores as the server. It stops by itself.
"""

import argparse
import asyncio
import re
import tempfile
import time
import warnings
from contextlib import suppress
from itertools import repeat
from pathlib import Path
from statistics import median, quantiles

import psutil

from tests.tools.server.real_server import Server

with warnings.catch_warnings(action="ignore"):
    import asyncssh

COMMAND = "play --side iran --ai normal --no-animation"
PAUSE = 2.0
BETWEEN_ARRIVALS = 0.37  # Not a divisor of the pause, so that the players' keys spread out.
LONGEST_WAIT = 30
MEGABYTE = 2**20
# A terminal that can synchronise its output is told where each frame ends.
QUERY, ANSWER, FRAME_END = b"\x1b[?2026$p", b"\x1b[?2026;2$y", b"\x1b[?2026l"
DOWN = b"\x1b[B"
PLANNING = b"Action planning"
CURSOR_MOVES = {b"Initiative bid": 1, b"Specialist draft": 2, PLANNING: 12}
HEADER = re.compile(rb"Week \d+ \xc2\xb7 ([A-Za-z -]*[a-z])")
STYLE = re.compile(rb"\x1b\[[0-9;]*m")


class Player(asyncssh.SSHClientSession):
    def __init__(self):
        self.output = bytearray()
        self.news = asyncio.Event()
        self.step = b""
        self.heard_at = 0.0

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        if QUERY in data:
            self.channel.write(ANSWER)
        self.output += data
        self.heard_at = time.perf_counter()
        self.news.set()

    async def shows(self, words):
        async with asyncio.timeout(LONGEST_WAIT):
            while words not in self.output:
                self.news.clear()
                await self.news.wait()

    async def press(self, key):
        """Seconds until a whole frame has arrived, and until the last that followed it had."""
        self.output.clear()
        pressed = time.perf_counter()
        self.channel.write(key)
        with suppress(TimeoutError):  # It then counts with the whole of its wait.
            await self.shows(FRAME_END)
        first = time.perf_counter() - pressed
        await asyncio.sleep(PAUSE - first % PAUSE)
        return first, max(first, self.heard_at - pressed)

    def keystrokes(self, planning):
        """Only keys that change the screen, so that each has a frame to wait for."""
        while True:
            step = (HEADER.findall(STYLE.sub(b"", self.output)) or [self.step])[-1]
            self.step = step
            if planning and step == PLANNING:
                yield from repeat(DOWN)
            if b"Advisor" in self.output and step in CURSOR_MOVES:
                yield from [DOWN] * CURSOR_MOVES[step]
                yield b"a"
            yield b"n"


class Run:
    def __init__(self, port, options):
        self.port, self.options = port, options
        self.players = []
        self.first_frames = []
        self.keys = []
        self.measuring = False

    async def all_planning(self):
        async with asyncio.timeout(4 * LONGEST_WAIT):
            while any(player.step != PLANNING for player in self.players):
                await asyncio.sleep(PAUSE)

    async def play(self):
        key = asyncssh.generate_private_key("ssh-ed25519")
        began = time.perf_counter()
        async with asyncssh.connect(
            *("127.0.0.1", self.port),
            **{"username": "load", "client_keys": [key], "encoding": None},
            **{"config": None, "known_hosts": None, "agent_path": None},
        ) as connection:
            _, player = await connection.create_session(
                Player, COMMAND, term_type="xterm-256color", term_size=self.options.size
            )
            await player.shows(b"Start Game")  # on the frame's last line
            self.players.append(player)
            self.first_frames.append(time.perf_counter() - began)
            await asyncio.sleep(PAUSE)
            for key in player.keystrokes(self.options.planning):
                counts = self.measuring
                seconds = await player.press(key)
                if counts:
                    self.keys.append((key, *seconds))


def family(server):
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


def megabytes(server, kind="pss"):
    return sum(getattr(process.memory_full_info(), kind) for process in family(server)) / MEGABYTE


def processor_seconds(server):
    return sum(sum(process.cpu_times()[:2]) for process in family(server))


async def wave(server, players, seconds, options):
    """Gives the run, and the server's memory and share of a core with everyone there."""
    run, tasks = Run(server.port, options), []
    try:
        for _ in range(players):
            tasks.append(asyncio.create_task(run.play()))
            await asyncio.sleep(BETWEEN_ARRIVALS)
        if options.planning and players == options.players:
            await run.all_planning()
        run.measuring, used = True, processor_seconds(server)
        await asyncio.sleep(seconds)
        run.measuring, cores = False, (processor_seconds(server) - used) / seconds
        for task in filter(asyncio.Task.done, tasks):
            task.result()
        return run, megabytes(server), cores
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                while server.log.count(" leave ") < server.log.count(" play "):
                    await asyncio.sleep(0.2)


def spread(seconds):
    p95 = quantiles(seconds, n=20, method="inclusive")[-1]
    return f"median {median(seconds) * 1000:.0f} ms, p95 {p95 * 1000:.0f} ms, of {len(seconds)}"


async def measure(server, options):
    players, seconds, size = options.players, options.seconds, options.size
    await wave(server, 1, PAUSE, options)  # The first visitor loads what the parent keeps for good.
    idle, processes = megabytes(server), len(family(server))
    run, busy, cores = await wave(server, players, seconds, options)
    print(f"{players} players at {size[0]}x{size[1]}, {seconds} s, {psutil.cpu_count()} cores")
    print(f"key to frame: {spread([s for _, s, _ in run.keys])} (target: p95 under 100 ms)")
    if not options.planning:
        print(f"  within a screen: {spread([s for key, s, _ in run.keys if key != b'n'])}")
        print(f"  to the next screen: {spread([s for key, s, _ in run.keys if key == b'n'])}")
    print(f"  to the key's last frame: {spread([s for _, _, s in run.keys])}")
    slowest = max(run.first_frames) * 1000
    print(f"first frame: {spread(run.first_frames)}, slowest {slowest:.0f} ms (target: 500 ms)")
    print(f"memory a connection (PSS): {(busy - idle) / players:.1f} MB (target: at most 25 MB)")
    print(f"server's processor use: {cores:.2f} cores; its memory when empty: {idle:.0f} MB")
    left, grown = len(family(server)) - processes, megabytes(server) - idle
    print(f"left behind: {left} processes, {grown:+.1f} MB (target: none)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100, choices=range(2, 201), metavar="N")
    parser.add_argument("--seconds", type=int, default=60, choices=range(20, 301), metavar="S")
    parser.add_argument(
        "--size", type=lambda text: tuple(map(int, text.split("x"))), default="80x24"
    )
    parser.add_argument("--planning", action="store_true")
    args = parser.parse_args()
    room = ("--max-connections", 256, "--max-per-address", 256)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), *room) as server:
        asyncio.run(measure(server, args))


if __name__ == "__main__":
    main()
