"""Kills real processes in the middle of a game, and says what each kill cost."""

import asyncio
import itertools
import multiprocessing
import os
import random
import signal
import sys
import time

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


def play(folder, path, made, fatal_event=None, disk_delay=0):
    """Plays on from a save as fast as the game allows, resigning in the last week."""
    events = itertools.count()

    def watch(event, arguments):
        if event in _FILE_EVENTS and str(folder) in str(arguments[0]):
            if next(events) == fatal_event:
                os.kill(os.getpid(), signal.SIGKILL)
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
                await client.decide(match.game.resignation() if last else decision)
                made.value += 1

    profile = Profile(folder)
    save = profile.load(path)
    match = resume(save.transcript)
    sys.addaudithook(watch)
    asyncio.run(sit())


def processes():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "conflict_tui.storage.schema"])
    return context


def new_game(profile, seed):
    transcript = seated(war(seed).transcript(), SEAT)
    store = profile.store_for(transcript)
    store.save(transcript)
    store.close()
    return store.path


def losses(folder, kills, seed):
    """Decisions lost at each kill. Raises if a save is unsound or a finished game unrecorded.

    Half of the kills come from outside, a seeded time after a decision. The others land just
    before a seeded file operation, some of them on a slow disk.
    """
    dice, context, profile = random.Random(seed), processes(), Profile(folder)
    path, finished = new_game(profile, seed), 0
    while kills:
        before = decisions_in(profile.load(path).transcript)
        made, from_outside = context.RawValue("i", before), kills % 2
        fatal = None if from_outside else dice.randrange(2, 30)
        delay = dice.choice((0, 0, 0.005))
        child = context.Process(target=play, args=(folder, path, made, fatal, delay))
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
        if save.header.finished:
            finished += 1
            record = profile.service_records()["conflict-2026"]
            assert (record.summary.games, record.unreadable) == (finished, ())
            profile.delete(path)
            path = new_game(profile, seed + finished)
        assert [entry.path for entry in profile.saves()] == [path]


def _check_moves_lead_to_state(transcript):
    game, chapter = resume(transcript).game, transcript.chapters[-1]
    state = chapter.opening
    for move in chapter.moves:
        state, _ = game.apply(state, move.seat, move.decision)
    assert state == transcript.state
