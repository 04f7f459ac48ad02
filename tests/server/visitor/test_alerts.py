"""The bell and the window's title, when a shared match wants its player."""

import re

import pytest

from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.server.wire.limits import MINUTE
from conflict_tui.server.wire.summaries import Terms
from conflict_tui.storage.settings import Settings
from tests.tools.server.hosted_app import sitting
from tests.tools.server.in_process import WAR, parent

RESTORED = "\x1b[23;2t"


def overhear(player):
    """The list of what the terminal is sent from now on, apart from the picture."""
    sent = []
    player.app.write_to_terminal = sent.append
    return sent


def titles(sent):
    """Those that came with a bell."""
    return re.findall("\x1b]2;([^\x1b]+)\x1b\\\\\a", "".join(sent))


async def read_all(player, entry):
    async with player.seated(entry.id) as seat:
        await seat.read_to(len(seat.snapshot.events))


@pytest.mark.parametrize("wanted", [True, False])
async def test_the_end_of_a_wait_rings_once_unless_alerts_are_off(tmp_path, wanted):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match()
        await read_all(ada, entry)
        async with sitting(server, "ada", "resume") as player, bo.seated(entry.id) as iran:
            player.app.apply_settings(Settings(alerts=wanted))
            sent = overhear(player)
            await player.sees("Initiative")
            await player.press("n")
            await player.sees("Your sealed bid")
            assert not titles(sent)
            await iran.decide(Bid(0))
            await player.until(lambda: "Your sealed bid" not in player.text)
            await bo.say(entry.id, "Well played.")
            await player.sees("Well played")
            assert titles(sent) == ["Your move - Conflict"] * wanted
            assert RESTORED not in "".join(sent)
            await player.press("down")
            assert "".join(sent).count(RESTORED) == wanted


async def test_whoever_seals_last_has_not_waited_and_hears_nothing(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match()
        await read_all(ada, entry)
        async with sitting(server, "ada", "resume") as player, bo.seated(entry.id) as iran:
            sent = overhear(player)
            await iran.decide(Bid(0))
            await player.sees("Initiative")
            await player.press("n")
            await bo.say(entry.id, "Well played.")
            await player.sees("Well played")
            assert not titles(sent)


async def test_low_time_rings_once_and_leaving_gives_the_title_back(tmp_path, let_pass):
    async with parent(tmp_path) as server:
        await server.match(terms=Terms(pace="live"))
        async with sitting(server, "ada", "resume") as player:
            await player.sees(" o you 15:00 ")
            sent = overhear(player)
            for seconds, face in ((14 * MINUTE - 1, "1:01"), (2, "0:59"), (9, "0:50")):
                assert bool(titles(sent)) == (face == "0:50")
                let_pass(seconds)
                await player.sees(f" o you {face} ")
            assert titles(sent) == ["Under a minute left - Conflict"]
        assert "".join(sent).count(RESTORED) == 1


async def test_the_start_of_a_match_rings_once(tmp_path):
    async with parent(tmp_path) as server:
        entry = await (await server.player("ada")).create(*WAR, True)
        async with sitting(server, "ada") as player:
            await player.click("you v (open)")
            sent = overhear(player)
            await (await server.player("bo")).join(entry.code)
            await player.sees(" o Friendly, chat ")
            assert titles(sent) == ["bo has joined: your match has begun. - Conflict"]
