"""The lobby and shared matches in plain mode, against a parent in this process."""

import asyncio
import io
import re
from contextlib import asynccontextmanager, suppress
from queue import SimpleQueue

import pytest

from conflict_tui.classic.ai.levels import classic_agent
from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.server.visitor.plain.flows import visit
from conflict_tui.server.wire.commands import parse
from conflict_tui.server.wire.launch import Launch
from conflict_tui.server.wire.limits import MINUTE, Limits
from conflict_tui.server.wire.summaries import Terms
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.settings import Settings
from conflict_tui.ui.plain.lines import Leave, Lines
from conflict_tui.ui.plain.session import PlainSession
from tests.tools.server.in_process import (
    DUEL,
    RATED,
    WAR,
    listed,
    parent,
    play,
    play_to_period,
    until,
)
from tests.tools.server.real_server import needs_openssh
from tests.tools.storage.games import after, saved, young_war

BOTH_GAMES = pytest.mark.parametrize("kind", [WAR, DUEL])
LIVE = Terms(pace="live")


class Listener:
    def __init__(self):
        self.keys, self.sink, self._heard = SimpleQueue(), io.StringIO(), 0

    def type(self, *lines):
        for line in lines:
            self.keys.put(f"{line}\n".encode())

    async def hears(self, pattern):
        """Waits for it to come after whatever was last heard."""
        found = await until(lambda: re.compile(pattern).search(self.sink.getvalue(), self._heard))
        self._heard = found.end()
        return found

    async def goes_on_to(self, pattern):
        """Takes the first choice at each prompt, or confirms."""
        while not re.search(pattern, (await self.hears(r"(?s).* \Z"))[0]):
            self.type("n" if re.search("to (confirm|submit)[^\n]*\\Z", self.sink.getvalue()) else 1)


@asynccontextmanager
async def listening(server, name, line="lobby", live=False):
    who, socket = await server.socket_for(name)
    home, player = server.folder.make_home(who.id), Listener()
    launch = Launch(who, parse(f"{line} --plain"), Limits(), home=home)
    session = PlainSession(Lines(player.keys.get, player.sink, False, live), Profile(home), name)
    task = asyncio.create_task(visit(launch, socket, session))
    try:
        yield player
    finally:
        print(player.sink.getvalue())
        player.keys.put(b"")
        with suppress(Leave):
            await task


async def awaited_last(server, kind, **options):
    """A match in its second week or round: its entry, who is waiting, and who is to move."""
    ada, bo, entry = await server.match(kind, **options)
    await play_to_period(server, entry, (ada, bo), 2)
    if kind is WAR:
        async with ada.seated(entry.id) as seat:
            await seat.decide(Bid(0))
    waiting, mover = (bo, ada) if (await listed(ada, entry)).your_move else (ada, bo)
    for player in (waiting, mover):
        async with player.seated(entry.id) as seat:
            await seat.read_to(len(seat.snapshot.events))
    return entry, waiting, mover


@BOTH_GAMES
async def test_two_people_set_a_match_up_and_play_it(tmp_path, kind):
    async with parent(tmp_path) as server, listening(server, "ada") as ada:
        ada.type("create", *(["game", "board"] if kind is DUEL else []))
        ada.type("who may join", "only", "clock", "live", "")
        code = (await ada.hears(r"Invitation (\S+): needed"))[1]
        async with listening(server, "bo", f"join {code}") as bo:
            await bo.hears(r"ada invites you to .*\nFriendly, advisor allowed. Live: 15 minutes")
            assert not any(shared.listing.full for shared in server.lobby.matches)
            bo.type("accept")

            async def take_part(player):
                await player.hears("Type o at any prompt")
                await player.goes_on_to("(Week|Round) 2")

            await asyncio.gather(take_part(ada), take_part(bo))
            for player in (ada, bo):
                assert "Your clock is running, with 1" in player.sink.getvalue()
                assert "\x1b" not in player.sink.getvalue() and "\a" not in player.sink.getvalue()


@BOTH_GAMES
async def test_time_is_given_and_claimed_and_a_rematch_follows(tmp_path, let_pass, kind):
    async with parent(tmp_path) as server:
        entry, waiting, late = await awaited_last(server, kind, terms=LIVE)
        let_pass(20 * MINUTE)
        async with listening(server, waiting.who.name, "resume") as player:
            await player.hears(f"Time is up for {late.who.name}")
            await player.hears(rf"Waiting for {late.who.name} \(away\)")
            player.type("o", "give more", "o")
            await player.hears(f"{late.who.name}, to move, 5 minutes\n")
            let_pass(5 * MINUTE)
            player.type("0", "o", "claim")
            await player.hears("on time")
            await player.goes_on_to("Offer a rematch")
            player.type("offer")
            assert "Offer" not in (await player.hears("(?s)Done.*Your choice"))[0]
            rematch = await late.rematch(entry.id)
            await player.hears("Type o at any prompt")
            assert list(server.shared(rematch).present) == [waiting.who.id]


@BOTH_GAMES
async def test_a_question_is_withdrawn_when_the_opponent_resigns(tmp_path, kind):
    async with parent(tmp_path) as server:
        entry, waiting, mover = await awaited_last(server, kind)
        async with listening(server, mover.who.name, "resume") as player:
            await player.hears("Your bid|to play:")
            await waiting.resign(entry.id)
            await player.hears("(?i)resign")
            await player.goes_on_to("You won")
            if kind is WAR:
                player.type("review")
                await player.hears("went from")
                player.type("0")
            player.type("leave")
            await player.hears("Lobby: ")


async def test_a_match_called_off_at_ones_own_prompt_leads_to_the_lobby(tmp_path, let_pass):
    async with parent(tmp_path) as server:
        await server.match(terms=LIVE)
        let_pass(15 * MINUTE)
        async with listening(server, "ada", "resume") as ada:
            ada.type("o", "call")
            await ada.hears(r"called off, with no result[\s\S]*you v bo, Conflict 2026: Called off")
            assert "is saved" not in ada.sink.getvalue()


async def test_messages_keep_their_letters_and_a_move_does_not_cut_one_short(tmp_path):
    async with parent(tmp_path) as server:
        entry, _, mover = await awaited_last(server, WAR, public=False)
        async with listening(server, "ada", "resume") as ada, mover.seated(entry.id) as iran:
            await ada.hears("Waiting for bo")
            await mover.say(entry.id, "[b]Hello")
            await ada.hears(r"\nbo says: \[b\]Hello\nWaiting for bo")
            ada.type("say " + "x" * 161, "o", "type a message")
            await ada.hears(r"limit: 160[\s\S]*Message, or Enter")
            await iran.decide(Bid(0))
            ada.type(said := "Shalom " + "ש" * 150)
            await ada.hears("Bid results")
            assert iran.status.chat[-1].text == said


@pytest.mark.parametrize("wanted", [True, False])
async def test_a_terminal_rings_when_the_wait_ends(tmp_path, monkeypatch, wanted):
    monkeypatch.setenv("TERM", "xterm")
    async with parent(tmp_path) as server:
        entry, waiting, mover = await awaited_last(server, DUEL)
        Profile(server.folder.make_home(waiting.who.id)).save_settings(Settings(alerts=wanted))
        async with listening(server, waiting.who.name, "resume", live=True) as player:
            await player.hears("Waiting for")
            async with mover.seated(entry.id) as seat:
                await play(
                    seat, classic_agent("random"), lambda seen: seen.seat not in seen.awaited
                )
            await player.hears("to play:")
            assert ("Your move - Conflict\x1b\\\a" in player.sink.getvalue()) == wanted


async def test_the_lobby_has_challenges_spectators_names_and_the_ladder(tmp_path):
    async with parent(tmp_path) as server:
        entry, winner, loser = await awaited_last(server, DUEL, terms=RATED)
        async with listening(server, "", "menu") as cy:
            cy.type("lobby", "ada")
            await cy.hears("The name ada is taken")
            cy.type("cy", "to watch", "1", "watch")
            await cy.hears("Waiting for")
            await loser.resign(entry.id)
            await cy.hears(f"{winner.who.name} won")
            cy.type("leave", "ladder", "board")
            await cy.hears(f"Number 1, {winner.who.name}: rating .*, won 1, lost 0")
            challenge = await winner.create(*WAR, True, None, "cy")
            await cy.hears("challenges you")
            cy.type("", "5", "decline", "yes")
            await until(lambda: server.shared(challenge) is None)
            cy.type("here now", "challenge bo", "")
            await cy.hears("Challenge sent")


async def test_resuming_a_damaged_save_offers_the_previous_copy_and_names_no_path(tmp_path):
    async with parent(tmp_path) as server:
        profile = Profile(server.folder.make_home((await server.player("ada")).who.id))
        path = saved(profile, young_war(), after(young_war(), "israel", Bid(0))).path
        path.write_bytes(path.read_bytes()[:500])
        async with listening(server, "ada", "resume") as ada:
            await ada.hears("cut short.*previous copy")
            assert str(tmp_path) not in ada.sink.getvalue()


@needs_openssh
def test_plain_mode_joins_a_player_on_screens_over_ssh(server):
    host = server.ssh("sighted", "lobby", "--no-animation")
    host.wait("Create a match")
    host.press("c", "n")
    code = host.wait(r"Invitation (\w{4}-\w{4})")[1]
    guest = server.run("listener", "join", code, "--plain", keys="1\n\n\n0\n")
    assert guest.returncode == 0 and "sighted invites you" in guest.stdout
    assert "Waiting for sighted" in guest.stdout and "The match is saved" in guest.stdout
    host.wait("Start Game")


@BOTH_GAMES
async def test_resigning_says_when_it_only_calls_the_match_off(tmp_path, kind):
    async with parent(tmp_path) as server:
        ada, _, entry = await server.match(kind)
        mover = "ada" if (await listed(ada, entry)).your_move else "bo"
        async with listening(server, mover, "resume") as player:
            player.type("resign")
            await player.hears("only calls the match off, with no result. Type yes or no")
