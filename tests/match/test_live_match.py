import subprocess
import sys
from pathlib import Path

import pytest

from conflict_tui.conflict2026.rules.decisions import Bid, Resign
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.core.errors import ConflictError, IllegalDecision
from conflict_tui.match.batch import play_out
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.match.match import Match, resume
from conflict_tui.match.transcript import Player
from tests.tools.positions import stock

RANDOM = Player(level="random")


def start(israel=RANDOM, iran=RANDOM, seed=3):
    return Match.start(Conflict2026(stock()), {"israel": israel, "iran": iran}, seed)


class Shelf:
    warning = ""

    def __init__(self):
        self.saved = []

    def save(self, transcript):
        self.saved.append(transcript)

    async def settled(self):
        pass

    def close(self):
        self.saved.append("closed")


def test_a_transcript_keeps_a_chapter_for_each_week_with_its_opening():
    match = play_out(start(), last_period=4)
    chapters = match.transcript().chapters
    assert [chapter.opening.board.week for chapter in chapters] == [1, 2, 3, 4, 5]
    state = chapters[2].opening
    for move in chapters[2].moves:
        state, _ = match.game.apply(state, move.seat, move.decision)
    assert state == chapters[3].opening


def test_a_resumed_match_goes_on_as_if_it_had_never_stopped():
    whole, broken = play_out(start(), last_period=6), play_out(start(), last_period=2)
    assert play_out(resume(broken.transcript()), last_period=6).events == whole.events


def test_an_ais_stream_does_not_depend_on_whether_the_other_side_has_moved():
    match = start(israel=Player())
    before = match.dice_for("iran").dice()
    match.decide("israel", Bid(2))
    assert match.dice_for("iran").dice() == before
    assert before.seed not in (match.state.dice.seed, match.dice_for("world").dice().seed)


def test_a_snapshot_hides_the_ais_seed_and_doctrine():
    match = start(Player(), Player(level="random", doctrine="civilian_unrest"))
    assert match.snapshot("israel").players["iran"] == RANDOM


async def test_the_ai_decides_while_the_person_reads_and_each_decision_is_saved():
    shelf = Shelf()
    async with LiveMatch(start(israel=Player()), shelf) as table:
        client = table.client("israel")
        assert (await client.changed(client.snapshot)).awaited == ("israel",)
        await client.decide(Bid(1))
        assert shelf.saved[-1].state == table.match.state
        assert [len(saved.chapters[0].moves) for saved in shelf.saved] == [0, 1, 2]
    assert shelf.saved[-1] == "closed"


async def test_a_table_and_a_batch_play_the_same_game():
    async with LiveMatch(start()) as table:
        watcher = table.client(None)
        while watcher.snapshot.view.board.week <= 3:
            await watcher.changed(watcher.snapshot)
    expected = play_out(start(), last_period=3).events
    assert table.match.events[: len(expected)] == expected


async def test_a_refused_decision_changes_nothing():
    async with LiveMatch(start(Player(), Player())) as table:
        client, seen = table.client("iran"), table.match.state
        with pytest.raises(IllegalDecision):
            await client.decide(Bid(9))
        with pytest.raises(IllegalDecision, match="spectator"):
            await table.client(None).decide(Resign())
        assert table.match.state is seen


async def test_the_transcript_is_withheld_until_the_game_is_over():
    async with LiveMatch(start(Player(), Player())) as table:
        client = table.client("iran")
        with pytest.raises(ConflictError, match="when the game is over"):
            await client.transcript()
        await client.decide(Resign())
        assert (await client.transcript()).state.board.outcome.winner == "israel"


async def test_an_ai_that_fails_is_reported_to_whoever_waits_for_it():
    class Overbidder:
        def decide(self, view, dice):
            return Bid(9)

    async with LiveMatch(start(israel=Player()), agents={"iran": Overbidder()}) as table:
        client = table.client("israel")
        with pytest.raises(IllegalDecision, match="not 9"):
            await client.changed(client.snapshot)


def test_an_ai_that_never_stops_thinking_holds_up_neither_the_game_nor_its_exit():
    program = """
import asyncio, threading
from conflict_tui.match.live_match import LiveMatch
from tests.tools.staged_screens import fresh

thinking = threading.Event()

class Endless:
    def decide(self, view, dice):
        thinking.set()
        threading.Event().wait()

async def main():
    async with LiveMatch(fresh(), agents={"iran": Endless()}):
        while not thinking.is_set():
            await asyncio.sleep(0.01)

asyncio.run(main())
"""
    root = Path(__file__).parents[2]
    assert subprocess.run([sys.executable, "-c", program], cwd=root, timeout=60).returncode == 0
