"""What a shared match adds to either game's screens."""

import pytest

from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.server.visitor.screens.lobby import LobbyScreen
from conflict_tui.server.visitor.screens.match_menu import MatchMenu
from conflict_tui.server.wire import identity
from conflict_tui.server.wire.limits import MINUTE
from conflict_tui.server.wire.summaries import Terms
from tests.tools.server.hosted_app import sitting
from tests.tools.server.in_process import DUEL, RATED, WAR, listed, parent, play_to_period, until

BOTH_GAMES = pytest.mark.parametrize("kind", [WAR, DUEL])


async def at_a_decision(server, entry, ada, bo):
    """The name of a player who has read everything and owes a move."""
    mover = ada if (await listed(ada, entry)).your_move else bo
    async with mover.seated(entry.id) as seat:
        await seat.read_to(len(seat.snapshot.events))
    return mover.who.name


@BOTH_GAMES
@pytest.mark.parametrize(("terms", "label"), [(Terms(), "Friendly"), (RATED, "Rated")])
async def test_the_advisor_works_only_where_it_is_allowed(tmp_path, kind, terms, label):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(kind, terms=terms)
        async with sitting(server, await at_a_decision(server, entry, ada, bo), "resume") as mover:
            await mover.sees(f" o {label}, chat ")
            stakes = f"{label}, advisor {'allowed' if terms.advisor else 'off'}"
            await mover.sees(stakes)
            mover.app.clear_notifications()
            await mover.until(lambda: stakes not in mover.text)
            before = mover.text
            await mover.press("a")
            assert ("a Advisor" in before, mover.text != before) == (terms.advisor,) * 2


@BOTH_GAMES
async def test_the_clocks_show_and_time_is_given_and_then_claimed(tmp_path, let_pass, kind):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(kind, terms=Terms(pace="live"))
        waiting = "ada" if (await listed(bo, entry)).your_move else "bo"
        if kind is WAR:
            async with ada.seated(entry.id) as israel:
                await israel.decide(Bid(0))
        async with sitting(server, waiting, "resume") as player:
            await player.sees(" o you 15:00 v 15:00 ")
            let_pass(15 * MINUTE)
            await player.sees(" o Call the match off ")
            await player.press("o")
            await player.click("Give more time")
            await player.sees(" o you 15:00 v 5:00 ")
            let_pass(5 * MINUTE)
            await player.sees(" o Call the match off ")
            await player.press("o", "enter")
            await player.sees("called off, with no result")
            await player.press("enter")
            await player.reaches(LobbyScreen)
            await player.sees("Called off")


async def test_a_message_being_typed_survives_the_opponents_move_and_stays_text(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(public=False)
        async with ada.seated(entry.id) as israel:
            await israel.read_to(len(israel.snapshot.events))
            await israel.decide(Bid(0))
        async with sitting(server, "ada", "resume") as player, bo.seated(entry.id) as iran:
            await player.sees("Your sealed bid")
            await bo.say(entry.id, "[b]hello[/x]")
            await player.sees(r"\[b\]hello\[/x\]")
            await player.press("o", "down", "enter", *"no qu")
            await iran.decide(Bid(0))
            await until(
                lambda: len(player.app.clients[0].snapshot.events) == len(iran.snapshot.events)
            )
            await player.press(*"arter", "enter")
            await player.sees(r"bo: \[b\]hello\[/x\].*\n.*ada: no quarter")
            assert isinstance(player.app.screen, MatchMenu)
            await player.press("escape")
            await player.until(lambda: "Your sealed bid" not in player.text)


@BOTH_GAMES
async def test_a_rematch_is_answered_at_the_ending_and_spectators_follow(tmp_path, kind):
    async with parent(tmp_path) as server:
        first, bo, entry = await server.match(kind, public=False)
        await server.finish(entry, (first, bo))
        async with (
            sitting(server, "ada", "resume") as ada,
            sitting(server, "cy", f"join {entry.code}") as cy,
        ):
            for player in (ada, cy):
                await player.sees(" o Friendly, chat ")
            await bo.resign(entry.id)
            await ada.sees(" o Rematch ")
            rematch = await bo.rematch(entry.id)
            await ada.sees(" o Rematch offered ")
            await ada.press("o", "enter")
            await until(lambda: len(server.shared(rematch).present) == 2)
            await ada.sees(" o Friendly, chat ")
            assert [p.app.clients[0].snapshot.seat for p in (ada, cy)] == [
                entry.seats[1].seat,
                None,
            ]


async def test_a_guests_code_is_a_key_away_and_a_lost_guest_is_told_the_way_back(tmp_path):
    async with parent(tmp_path) as server:
        entry = await (await server.player("ada")).create(*DUEL, False)
        first, second = identity.guest("bo"), identity.guest("bo")
        async with sitting(server, "", f"join {entry.code}", key=first) as bo:
            await bo.click("Accept, and play")
            await bo.sees("Round 1")
            for keys in (["o"], ["escape", "q", "o"]):
                await bo.press(*keys)
                await bo.sees(f"ssh -t HOST resume {first.guest_code}")
        async with sitting(server, "", f"join {entry.code}", key=second) as again:
            await again.sees("You are watching. If one of")
            await again.press("o")
            await again.sees("resume GUEST-CODE")


@BOTH_GAMES
async def test_a_spectator_who_presses_nothing_follows_the_play(tmp_path, kind):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(kind)
        async with sitting(server, "cy", f"join {entry.code}") as cy:
            await cy.sees(r"\A.*(Week|Round) 1")
            await play_to_period(server, entry, (ada, bo), 3)
            await cy.sees(r"\A.*(Week|Round) 3")


@BOTH_GAMES
async def test_an_unconfirmed_decision_comes_back_after_a_dropped_line(tmp_path, kind):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(kind)
        name = await at_a_decision(server, entry, ada, bo)
        async with sitting(server, name, "resume") as mover:
            await mover.sees("a Advisor")
            await mover.press(*(["right", "right"] if kind is WAR else ["a"]))
            await until(lambda: server.shared(entry).live.match.transcript().drafts)
            (draft,) = server.shared(entry).live.match.transcript().drafts.values()
        async with sitting(server, name, "resume") as mover:
            await mover.sees("a Advisor")
            await mover.press("n")
            match = server.shared(entry).live.match
            moves = await until(lambda: match.transcript().chapters[0].moves)
            assert moves[0].decision == draft


@BOTH_GAMES
async def test_a_reload_at_the_ending_leads_back_to_it_until_it_has_been_left(tmp_path, kind):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(kind)
        await server.finish(entry, (ada, bo))
        await at_a_decision(server, entry, ada, bo)
        async with sitting(server, "ada", "resume") as player:
            await player.sees(" o Friendly, chat ")
            await bo.resign(entry.id)
            await player.sees(" o Rematch ")
        async with sitting(server, "ada", "") as player:
            await player.sees("Resume shows the result")
            await player.click("Resume")
            await player.sees(" o Rematch ")
            await player.press("q")
            await player.reaches(LobbyScreen)
        assert not (await listed(ada, entry)).result_unseen
