"""Kills a process that hosts rated matches, some of them on a full disk, and checks its folder."""

import asyncio
import itertools
import multiprocessing
import os
import random
import signal
import sys
from errno import ENOSPC

from conflict_tui.classic.ai.levels import classic_agent
from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.core.dice import Roller
from conflict_tui.games import CLASSIC, GAMES
from conflict_tui.storage.saves.loading import read_save
from tests.tools.server.in_process import DUEL, RATED, WAR, parent

DECISIONS_A_MATCH = 3
_FILE_EVENTS = ("open", "os.link", "os.rename", "os.remove")


def host(folder, kind, shown, fatal_event, full_disk):
    """Hosts match after match until it is killed, just before a numbered file operation.

    The operations in the range `full_disk` fail. `shown` is set to the latest match, and to how
    many of its decisions the players have been shown without a warning.
    """
    events = itertools.count()

    def watch(event, arguments):
        writing = event in _FILE_EVENTS and (event != "open" or arguments[2] & os.O_CREAT)
        if writing and str(folder) in str(arguments[0]):
            if (number := next(events)) == fatal_event:
                os.kill(os.getpid(), signal.SIGKILL)
            if number in full_disk and event == "open":
                raise OSError(ENOSPC, os.strerror(ENOSPC))

    async def play(server):
        ada, bo, entry = await server.match(kind, terms=RATED)
        agent = classic_agent("random") if entry.game == CLASSIC else RandomPlay()
        async with ada.seated(entry.id) as first, bo.seated(entry.id) as second:
            game = server.shared(entry).live.match.game
            for made in range(1, DECISIONS_A_MATCH + 1):
                for seat in (first, second):
                    await seat.read_to(len(seat.snapshot.events))
                seat = first if first.snapshot.seat in first.snapshot.awaited else second
                last = made == DECISIONS_A_MATCH
                view = seat.snapshot.view
                await seat.decide(game.resignation() if last else agent.decide(view, Roller(made)))
                if not seat.snapshot.notice:
                    shown.value = f"{entry.id} {made}".encode()

    async def serve():
        async with parent(folder, max_matches=10_000) as server:
            while True:
                await play(server)

    sys.addaudithook(watch)
    asyncio.run(serve())


def losses(folder, kills, seed):
    """At each kill, the decisions lost of those that were shown as saved.

    Raises unless, after a restart, each finished match is counted once on the ladder and is in both
    Service Records, and no other match is.
    """
    dice, context = random.Random(seed), multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    for number in range(kills):
        own, shown = folder / str(number), context.RawArray("c", 40)
        fatal, first_failure = dice.randrange(15, 65), dice.randrange(8, 45)
        full_disk = range(first_failure, first_failure + dice.choice((0, 0, 4, 12)))
        kind = dice.choice((WAR, DUEL, DUEL))
        child = context.Process(target=host, args=(own, kind, shown, fatal, full_disk))
        child.start()
        child.join()
        assert child.exitcode == -signal.SIGKILL, child.exitcode
        yield asyncio.run(_restart(own, shown.value.decode()))


async def _restart(folder, shown):
    async with parent(folder, max_matches=10_000) as server:
        await server.lobby.recover()
    assert server.lost == {}
    saves = {path.parent.name: read_save(path) for path in folder.glob("matches/*/save.toml")}
    finished = {match for match, save in saves.items() if save.header.finished}
    async with parent(folder) as server:
        lobby = server.lobby
        assert {s.listing.id for s in lobby.matches if s.listing.standing.over} == finished
        competitors = [each for game in GAMES for each in lobby.ladder.of(game).values()]
        assert sum(each.outcomes.total() for each in competitors) == 2 * len(finished)
    assert len(list(folder.glob("players/*/record/*.toml"))) == 2 * len(finished)
    if not shown:
        return 0
    match, made = shown.split()
    transcript = saves[match].transcript
    moves = [move for chapter in transcript.chapters for move in chapter.moves]
    return max(0, int(made) - sum(move.seat in transcript.humans for move in moves))
