"""How long the lobby takes to open on a server with 5,000 players and 2,000 stored matches.

A real server, and a real ssh client on a terminal, which presses Enter on the main menu's Lobby.
"""

import asyncio
import random
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from attrs import evolve

from conflict_tui.server.lobby.store.database import Database
from conflict_tui.server.lobby.store.folder import ServerFolder
from conflict_tui.server.lobby.store.records import Result
from conflict_tui.server.wire import codes, identity
from conflict_tui.server.wire.summaries import Standing
from tests.tools.server.in_process import DUEL, RATED, WAR, parent, play_to_period
from tests.tools.server.real_server import Server

PLAYERS, MATCHES, OWN_MATCHES, RESULTS, OPENINGS, TARGET_MS = 5000, 2000, 20, 5000, 10, 200


async def samples(folder):
    """The listing and save of a real match of each game, in its second period."""
    async with parent(folder) as server:
        for kind in (WAR, DUEL):
            ada, bo, entry = await server.match(kind, terms=evolve(RATED, pace="days"))
            await play_to_period(server, entry, (ada, bo), 2)
    return [(s.listing, server.folder.save_path(s.listing.id)) for s in server.lobby.matches]


async def fill(folder, viewer, models):
    """Three matches in four are under way, and of the rest half wait and half are over."""
    dice, database = random.Random(2026), Database(folder.database_path, lambda: None)
    players = [identity.key_holder(b"%d" % number, "").id for number in range(PLAYERS - 1)]
    names = {player: f"player{number}" for number, player in enumerate(players)} | {viewer: "ada"}
    for player, name in names.items():
        folder.make_home(player)
        database.accounts.put(player, name)
    for number in range(MATCHES):
        (listing, save), pair = models[number % 2], dice.sample(players, 2)
        pair[0] = viewer if number < OWN_MATCHES else pair[0]
        seats = [
            evolve(s, player=p, name=names[p]) for s, p in zip(listing.seats, pair, strict=True)
        ]
        standing = listing.standing
        if number % 8 == 6:
            standing, seats[1] = Standing(), evolve(seats[1], player="", name="")
        elif number % 8 == 7:
            standing = Standing(2, winners=(seats[0].seat,))
        match, code = f"{number:016x}", codes.new_code(codes.INVITATION_GROUPS)
        listing = evolve(listing, id=match, code=code, seats=tuple(seats), standing=standing)
        if standing.period:
            folder.save_path(match).parent.mkdir(parents=True)
            folder.save_path(match).hardlink_to(save)
        database.listings.put(match, listing)
    for number in range(RESULTS):
        winner, loser = dice.sample(players, 2)
        result = Result(models[number % 2][0].game, ((winner,), (loser,)), (winner,), float(number))
        database.results.put(f"{number:016x}", result)
    await database.close()


def timed(terminal, processes, key, expected):
    """Milliseconds until the key has led to that text: on the clock, and of processor time."""

    def used():
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    began, before = time.perf_counter(), used()
    terminal.press(key)
    terminal.wait(expected)
    return 1000 * (time.perf_counter() - began), 1000 * (used() - before)


def report(what, times):
    clock, processor = zip(*times, strict=True)
    print(
        f"  {what}: median {median(clock):.0f} ms, slowest {max(clock):.0f} ms; "
        f"{sum(processor) / len(processor):.0f} ms of processor time each"
    )
    return max(clock)


def main():
    if not shutil.which("ssh"):
        return "This needs the OpenSSH client."
    with tempfile.TemporaryDirectory() as temporary, Server(Path(temporary)) as server:
        server.run("ada", "menu", "--plain")
        viewer = server.child_of("ada")[0]
        server.stop()
        models = asyncio.run(samples(server.folder / "samples"))
        asyncio.run(fill(ServerFolder(server.files), viewer, models))
        began = time.perf_counter()
        server.start()
        print(f"{PLAYERS} players, {MATCHES} matches, {RESULTS} results")
        print(f"  the server starts in {time.perf_counter() - began:.1f} s")
        terminal = server.ssh("ada", "menu", "--no-animation")
        terminal.wait("Your move in")
        terminal.press("up", "up")  # The menu opens on the tutorial.
        terminal.wait("Play other people")
        processes = [psutil.Process(pid) for pid in (server.process.pid, server.child_of("ada")[1])]
        lobby, ladder = [], []
        for _ in range(OPENINGS):
            terminal.settle(0.4)
            lobby.append(timed(terminal, processes, "enter", r"Your matches[\s\S]*q Quit"))
            terminal.settle(0.1)
            ladder.append(timed(terminal, processes, "v", r"Rating[\s\S]*esc Back"))
            timed(terminal, processes, "escape", "Your matches")
            timed(terminal, processes, "escape", "Play other people")
        slowest = report(f"the lobby opens (target: under {TARGET_MS} ms)", lobby)
        report("the ladder opens", ladder)
    return 0 if slowest < TARGET_MS else "The target is missed."


if __name__ == "__main__":
    raise SystemExit(main())
