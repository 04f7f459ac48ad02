"""Kills real processes in the middle of a game, and says what each kill cost."""

import asyncio
import errno
import itertools
import multiprocessing
import os
import random
import signal
import sys
import time

from attrs import frozen

from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.match.match import resume
from conflict_tui.storage.profile import Profile
from tests.tools.storage.games import seated, war

SEAT = "israel"
LAST_WEEK = 6
_FILE_EVENTS = ("open", "os.link", "os.rename", "os.remove")


def decisions_in(transcript):
    return sum(move.seat == SEAT for chapter in transcript.chapters for move in chapter.moves)


@frozen
class Outage:
    """Some file operations, counted from 0, during which writing fails."""

    events: range = range(0)
    room: int | None = None
    """The bytes at which the system cuts a write off. If None, the operation itself fails."""

    def apply(self, event):
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
        is_cut = event in self.events and self.room is not None
        resource.setrlimit(resource.RLIMIT_FSIZE, (self.room if is_cut else most, most))
        if event in self.events and not is_cut:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def play(folder, path, made, fatal_event=None, disk_delay=0, outage=None, warned=None):
    """Plays on from a save as fast as the game allows, resigning in the last week.

    `made` counts decisions up to the last that was made with no warning on show, and `warned`
    those that were made under one.
    """
    events = itertools.count()

    def watch(event, arguments):
        if event in _FILE_EVENTS and str(folder) in str(arguments[0]):
            if (number := next(events)) == fatal_event:
                os.kill(os.getpid(), signal.SIGKILL)
            # Reading and tidying up still work on a full disk.
            if outage and event != "os.remove" and arguments[1] != "r":
                outage.apply(number)
            time.sleep(disk_delay)

    async def sit():
        async with LiveMatch(match, profile.store_for(save.transcript, save)) as table:
            client, player = table.client(SEAT), RandomPlay()
            while (seen := client.snapshot).awaited:
                if SEAT not in seen.awaited:
                    await client.changed(seen)
                    continue
                await client.read_to(len(seen.events))
                decision = player.decide(seen.view, match.dice_for(SEAT))
                last = match.period >= LAST_WEEK
                await table.saved()
                notice = table.notice
                await client.decide(match.game.resignation() if last else decision)
                if notice:
                    warned.value += 1
                else:
                    made.value = decisions_in(match.transcript())
            await client.read_to(len(seen.events))

    profile = Profile(folder)
    save = profile.load(path)
    match = resume(save.transcript)
    sys.addaudithook(watch)
    asyncio.run(sit())


def processes():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "tests.tools.storage.warm"])
    return context


def new_game(profile, seed):
    transcript = seated(war(seed).transcript(), SEAT)
    store = profile.store_for(transcript)
    store.save(transcript)
    store.close()
    return store.path


def losses(folder, kills, seed, failing_writes=False):
    """Decisions lost at each kill. Raises if a save is unsound or a finished game unrecorded.

    Half of the kills come from outside, a seeded time after a decision. The others land just
    before a seeded file operation, some of them on a slow disk. With `failing_writes` the disk is
    full for a while, and a decision that the player made under a warning does not count as lost.
    """
    dice, context, profile = random.Random(seed), processes(), Profile(folder)
    path, finished = new_game(profile, seed), 0
    warned = context.RawValue("i", 0)
    while kills:
        before = decisions_in(profile.load(path).transcript)
        made, from_outside = context.RawValue("i", before), kills % 2
        fatal = None if from_outside else dice.randrange(2, 30)
        delay = dice.choice((0, 0, 0.005))
        start, room = dice.randrange(1, 12), dice.choice((None, None, 0, 20_000))
        outage = (
            Outage(range(start, start + dice.randrange(1, 8)), room) if failing_writes else None
        )
        arguments = (folder, path, made, fatal, delay, outage, warned)
        child = context.Process(target=play, args=arguments)
        child.start()
        if from_outside:
            enough = before + dice.randrange(1, 4)
            while made.value < enough and child.is_alive():
                time.sleep(0.001)
            time.sleep(dice.random() * 0.02)
            child.kill()
        child.join()
        assert child.exitcode in (0, -signal.SIGKILL), child.exitcode
        save = profile.load(path)
        _check_moves_lead_to_state(save.transcript)
        if child.exitcode:
            kills -= 1
            yield max(0, made.value - decisions_in(save.transcript))
        if not save.header.resumable:
            finished += 1
            record = profile.service_records()["conflict-2026"]
            assert (record.summary.games, record.unreadable) == (finished, ())
            profile.delete(path)
            path = new_game(profile, seed + finished)
        assert [entry.path for entry in profile.saves()] == [path]
    assert bool(warned.value) == failing_writes


def _check_moves_lead_to_state(transcript):
    game, chapter = resume(transcript).game, transcript.chapters[-1]
    state = chapter.opening
    for move in chapter.moves:
        state, _ = game.apply(state, move.seat, move.decision)
    assert state == transcript.state
