"""Kills a lobby as it hosts rated matches, links a key or migrates, and checks its folder."""

import asyncio
import itertools
import multiprocessing
import os
import random
import shutil
import signal
import sqlite3
import sys
import tarfile
from errno import ENOSPC
from functools import partial
from pathlib import Path

from conflict_tui.classic.ai.levels import classic_agent
from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.core.dice import Roller
from conflict_tui.games import CLASSIC, GAMES
from conflict_tui.server.lobby.store.folder import BEFORE_MIGRATION
from conflict_tui.server.wire import identity
from conflict_tui.storage.saves.loading import read_save
from tests.tools.server.in_process import DUEL, RATED, WAR, parent

RELEASED = Path(__file__).parents[2] / "server" / "released"
GUEST = identity.guest("cy", "ABCD-EFGH-JKMN")
_FILE_EVENTS = ("open", "os.link", "os.rename", "os.remove", "os.rmdir")


def die_at(folder, fatal_step, full_disk=()):
    """Kills this process just before a numbered change of a file or statement of a transaction.

    The steps in `full_disk` fail.
    """
    steps = itertools.count()

    def step(failure=None):
        if (number := next(steps)) == fatal_step:
            os.kill(os.getpid(), signal.SIGKILL)
        if number in full_disk and failure:
            raise failure

    def watch(event, arguments):
        writing = event in _FILE_EVENTS and (event != "open" or arguments[2] & os.O_CREAT)
        if writing and str(folder) in str(arguments[0]):
            step(event == "open" and OSError(ENOSPC, os.strerror(ENOSPC)))

    class Database(sqlite3.Connection):
        def execute(self, statement, *values):
            cursor = super().execute(statement, *values)
            if self.in_transaction:
                step(sqlite3.OperationalError("database or disk is full"))
            return cursor

    sqlite3.connect = partial(sqlite3.connect, factory=Database)
    sys.addaudithook(watch)


def _context():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    return context


def _was_killed(function, *arguments):
    child = _context().Process(target=function, args=arguments)
    child.start()
    child.join()
    assert child.exitcode in (0, -signal.SIGKILL), child.exitcode
    return child.exitcode != 0


def host(folder, kind, shown, fatal_step, full_disk):
    """Hosts match after match, each resigned in its second week or round, until it is killed.

    `shown` is set to the latest match, and to how many of its decisions the players have been
    shown without a warning.
    """

    async def play(server):
        ada, bo, entry = await server.match(kind, terms=RATED)
        agent = classic_agent("random") if entry.game == CLASSIC else RandomPlay()
        async with ada.seated(entry.id) as first, bo.seated(entry.id) as second:
            game = server.shared(entry).live.match.game
            for made in itertools.count(1):
                for seat in (first, second):
                    await seat.read_to(len(seat.snapshot.events))
                while not {first.snapshot.seat, second.snapshot.seat} & {*first.snapshot.awaited}:
                    await first.changed(first.snapshot)
                await second.read_to(0)
                seat = first if first.snapshot.seat in first.snapshot.awaited else second
                last = server.shared(entry).listing.standing.period > 1
                view = seat.snapshot.view
                await seat.decide(game.resignation() if last else agent.decide(view, Roller(made)))
                if not seat.snapshot.notice:
                    shown.value = f"{entry.id} {made}".encode()
                if last:
                    return

    async def serve():
        async with parent(folder, max_matches=10_000) as server:
            while True:
                await play(server)

    die_at(folder, fatal_step, full_disk)
    asyncio.run(serve())


def losses(folder, kills, seed):
    """At each kill, the decisions lost of those that were shown as saved.

    Raises unless, after a restart, each finished match is counted once on the ladder and is in both
    Service Records, and no other match is.
    """
    dice = random.Random(seed)
    for number in range(kills):
        own, shown = folder / str(number), _context().RawArray("c", 40)
        fatal, first_failure = dice.randrange(15, 120), dice.randrange(8, 80)
        full_disk = range(first_failure, first_failure + dice.choice((0, 0, 4, 12)))
        kind = dice.choice((WAR, DUEL, DUEL))
        assert _was_killed(host, own, kind, shown, fatal, full_disk)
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


def files_in(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


async def _records(folder):
    """What the database holds after a start, but for times."""
    async with parent(folder) as server:
        database = server.lobby.database
        names = ("accounts", "links", "results", "daily_scores", "bans")
        seats = {shared.listing.id: shared.listing.seats for shared in server.lobby.matches}
        return {name: dict(getattr(database, name)) for name in names} | {"seats": seats}


def _migrate(folder, fatal_step):
    die_at(folder, fatal_step)
    asyncio.run(_records(folder))


def migrations(folder, every=1):
    """Kills the first start at each step, and yields whether it had deleted a file by then."""
    whole = asyncio.run(_records(shutil.copytree(RELEASED, folder / "whole")))
    for step in itertools.count(0, every):
        own = shutil.copytree(RELEASED, folder / str(step))
        if not _was_killed(_migrate, own, step):
            return
        begun = not (own / "bans.toml").exists()
        assert asyncio.run(_records(own)) == whole
        with tarfile.open(own / BEFORE_MIGRATION) as tar:
            kept = {e.name.partition("/")[2]: tar.extractfile(e).read() for e in tar if e.isfile()}
        assert files_in(RELEASED).items() <= kept.items()
        yield begun


def _link(folder, fatal_step, told):
    async def link():
        async with parent(folder) as server:
            code, _ = await (await server.player("ada")).ask_of_account("link-code")
            server.lobby.admit(GUEST, "", code)
            told.value = True

    die_at(folder, fatal_step)
    asyncio.run(link())


async def _guest_with_a_match(folder):
    async with parent(folder) as server:
        cy, bo = await server.player("cy", GUEST), await server.player("bo")
        entry = await cy.create(*DUEL, False)
        await bo.join(entry.code)
        await server.finish(entry, (cy, bo), bo)
    return entry.id, identity.key_holder(b"ada", "").id


def links(folder, every=1):
    """Kills a link at each step, and yields whether it holds. All follows it, or nothing does."""
    model = shutil.copytree(RELEASED, folder / "model")
    match, ada = asyncio.run(_guest_with_a_match(model))
    games = files_in(model / "players" / GUEST.id)
    for step in itertools.count(0, every):
        own, told = shutil.copytree(model, folder / str(step)), _context().RawValue("b")
        if not _was_killed(_link, own, step, told):
            return
        records = asyncio.run(_records(own))
        owner = records["links"].get(GUEST.id, GUEST.id)
        assert owner == ada or not told.value
        assert games.items() <= files_in(own / "players" / owner).items()
        assert records["seats"][match][0].player == owner
        assert (GUEST.id in records["accounts"]) == (owner == GUEST.id)
        yield owner == ada
