"""The lobby through the real App, against a parent in this process."""

import pytest
from attrs import evolve

from conflict_tui.server.visitor.screens.lobby import LobbyScreen
from conflict_tui.server.wire import identity
from conflict_tui.server.wire.limits import DAY
from conflict_tui.server.wire.protocol import ServerNotice
from tests.tools.headless import SIZES
from tests.tools.server.hosted_app import sitting
from tests.tools.server.in_process import BOARD, DUEL, RATED, WAR, parent, play_to_period, until


@pytest.mark.parametrize("size", SIZES)
async def test_a_board_game_is_set_up_by_keys_and_opens_when_its_seats_fill(tmp_path, size):
    async with parent(tmp_path) as server, sitting(server, "ada", size=size) as ada:
        await ada.reaches(LobbyScreen)
        await ada.press("c")
        await ada.sees("New match")
        await ada.press("right", "down", "right", "down", "down", "right", "down", "right", "n")
        await ada.sees("Leave a seat open")
        await ada.press("left", "down", "right", "n")
        code = (await ada.sees(r"Invitation (\S+): needed to join"))[1]
        await ada.sees(r"you v random AI v \(open\)")
        await ada.press("i")
        await ada.sees("What it means")
        await ada.press("end")
        await ada.sees("Friendly +A match that changes no rating")
        await ada.press("escape")
        await (await server.player("bo")).join(code)
        await ada.sees("Round 1")
        await ada.press("q")
        await ada.reaches(LobbyScreen)
        await ada.sees("you v random AI v bo")


async def test_a_wrong_code_is_explained_and_a_right_one_invites(tmp_path):
    async with parent(tmp_path) as server, sitting(server, "bo") as bo:
        entry = await (await server.player("ada")).create(*BOARD, False)
        await bo.reaches(LobbyScreen)
        for code, result in (("nonsense", "No match has that"), (entry.code.lower(), "invites")):
            await bo.press("e")
            await bo.sees("Type the code")
            await bo.press(*code, "enter")
            await bo.sees(result)
            await bo.press("escape")


@pytest.mark.parametrize("accepted", [True, False])
async def test_an_invitation_gives_its_terms_and_a_choice_before_any_clock(tmp_path, accepted):
    async with parent(tmp_path) as server:
        terms = evolve(RATED, pace="live")
        entry = await (await server.player("ada")).create(*WAR, False, terms)
        async with sitting(server, "bo", f"join {entry.code}") as bo:
            await bo.sees(r"ada invites you to Conflict 2026[\s\S]*Rated, advisor off\. Live: 15")
            assert not server.shared(entry).listing.full
            await bo.click("Accept, and play Iran" if accepted else "Not now")
            await bo.sees(" o you 1" if accepted else "Create a match")
            assert server.shared(entry).listing.full == accepted


async def test_resigning_asks_first_and_a_rematch_follows(tmp_path):
    async with parent(tmp_path) as server:
        first, bo, entry = await server.match()
        await server.finish(entry, (first, bo))
        async with sitting(server, "ada") as ada:
            await ada.sees("you v bo +Week 2 +Your move")
            await ada.press("x")
            await ada.sees("cannot be taken back")
            await ada.press("y")
            await ada.sees("You lost")
            await bo.rematch(entry.id)
            await ada.sees("bo v you +Rematch offered")
            await ada.click("Rematch offered")
            await ada.sees("enter Accept .*x Decline")
            await ada.press("r")
            await ada.sees("Start Game")


async def test_a_finished_match_is_not_claimable_however_long_it_had_waited(tmp_path, let_pass):
    async with parent(tmp_path) as server:
        first, bo, entry = await server.match()
        await server.finish(entry, (first, bo))
        let_pass(7 * DAY)
        async with sitting(server, "ada") as ada:
            await ada.sees("claimable in")
            await bo.resign(entry.id)
            await ada.sees("You won")
            assert "claimable in" not in ada.text


async def test_an_announcement_shows_once_however_often_the_screen_changes(tmp_path):
    async with parent(tmp_path) as server, sitting(server, "ada") as ada:
        await ada.reaches(LobbyScreen)
        ada.app._show_notice(ServerNotice("Back at noon", warning=True))
        for _ in range(2):
            await ada.sees("Back at noon")
            ada.app.clear_notifications()
            ada.app.clear_notifications()
            await ada.press("down")
            await ada.sees("Back at noon")
            assert ada.text.count("Back at noon") == 1


async def test_the_main_menu_says_when_a_move_is_due(tmp_path):
    async with parent(tmp_path) as server:
        await server.match()
        async with sitting(server, "ada", "") as ada:
            await ada.sees("Your move in 1 match")


async def test_resume_in_the_main_menu_leads_to_the_match_and_then_to_its_result(tmp_path):
    async with parent(tmp_path) as server:
        first, bo, entry = await server.match()
        await server.finish(entry, (first, bo))
        async with sitting(server, "ada", "") as ada:
            await ada.sees("Your move in 1 match")
            await ada.press("home", "down")
            await ada.sees("Your match with bo")
            await ada.press("enter")
            await ada.sees(" o Friendly, chat ")
            await ada.press("q")
            await ada.reaches(LobbyScreen)
            await ada.press("escape")
            await ada.sees("Your move in 1 match")
            await bo.resign(entry.id)
            await ada.sees("You have won your match with bo")
            assert "Your move" not in ada.text
            await ada.press("enter")
            await ada.sees(" o Rematch ")


@pytest.mark.parametrize(("kind", "keys"), [(DUEL, ["x"]), (WAR, ["escape", "Resign as"])])
async def test_resigning_at_the_table_before_any_move_calls_the_match_off(tmp_path, kind, keys):
    async with parent(tmp_path) as server:
        await server.match(kind, terms=RATED)
        async with sitting(server, "ada", "resume") as ada:
            await ada.sees(" o Rated, chat ")
            for key in keys:
                await (ada.click(key) if " " in key else ada.press(key))
            await ada.sees("only calls the match off")
            await ada.press("y")
            await ada.sees("called off, with no result")


async def test_a_name_that_looks_like_markup_stays_text(tmp_path):
    async with parent(tmp_path) as server:
        await (await server.player("[/][b]{x}")).create(*WAR, True)
        async with sitting(server, "[red]bo") as bo:
            await bo.click("[/][b]{x} v (open)")
            await bo.sees(r"Israel +\[/\]\[b\]\{x\}")


@pytest.mark.parametrize("size", SIZES)
async def test_someone_who_is_here_can_be_challenged_on_the_terms_shown(tmp_path, size):
    async with (
        parent(tmp_path) as server,
        sitting(server, "bo", "", size=size) as bo,
        sitting(server, "ada", size=size) as ada,
    ):
        await ada.sees(r"Lobby · 2 here[\s\S]*Here now.*\n.* bo +here")
        await ada.press("end", "enter")
        await ada.sees("Challenge bo")
        await ada.press(*["down"] * 5, "right", "n")
        await ada.sees("Challenge sent")
        await bo.sees("ada challenges you")
        await bo.click("Lobby")
        await bo.sees(r"Rated, advisor off\. Live: 15 minutes")
        await bo.press("enter")
        for player in (ada, bo):
            await player.sees(r" o you 1[45]:\d\d v ")


async def test_the_deal_is_on_by_default_once_a_game_has_been_finished(tmp_path):
    async with parent(tmp_path) as server:
        first, bo, entry = await server.match()
        await server.finish(entry, (first, bo))
        async with sitting(server, "ada") as ada:
            await ada.reaches(LobbyScreen)
            await ada.press("c")
            await ada.sees("Deal +◂ The same start")
            await bo.resign(entry.id)
            await ada.press("escape", "c")
            await ada.sees("Deal +◂ A different war")
            await ada.press("n")
            await ada.sees("Conflict 2026, dealt")


@pytest.mark.parametrize("line", ["lobby", "join {}"])
async def test_a_second_player_with_a_name_is_asked_for_another(tmp_path, line):
    async with parent(tmp_path) as server:
        entry = await (await server.player("bob")).create(*DUEL, True)
        async with sitting(server, "bob", line.format(entry.code), key="other") as second:
            if line != "lobby":
                await second.click("Accept, and play")
            await second.sees("The name bob is taken")
            await second.press(*"...", "enter")
            await second.sees("needs a letter")
            await second.press(*"rob", "enter")
            await second.sees("Name and keys +rob" if line == "lobby" else "Round 1")


async def test_a_browser_types_a_link_code_in_place_of_a_name(tmp_path):
    browser = identity.browser_visitor("cookie")
    async with parent(tmp_path) as server, sitting(server, "ada") as ada:
        await ada.reaches(LobbyScreen)
        await ada.press("down", "down", "down", "enter", "down", "enter")
        code = (await ada.sees(r"link code is (\S{14})\."))[1]
        async with sitting(server, "", key=browser, browser=True) as visitor:
            await visitor.sees("Choose a name")
            await visitor.press(*code.lower().replace("-", " "), "enter")
            await until(lambda: server.lobby.database.links)
        assert server.lobby.admit(browser, "").name == "ada"


@pytest.mark.parametrize("size", SIZES)
async def test_the_card_of_a_full_table_has_room_for_its_link_and_advice(tmp_path, size):
    address = "https://example.org/conflict/"
    async with parent(tmp_path) as server:
        four = ("classic", "4", ["me", "open", "open", "open"])
        entry = await (await server.player("ada")).create(*four, False)
        async with sitting(server, "ada", size=size, web_address=address) as ada:
            await ada.reaches(LobbyScreen)
            await ada.press("end")
            await ada.sees("It starts when every seat")
            assert f"{address}?join={entry.code}" in ada.text


async def test_a_win_on_time_is_claimed_from_the_list_and_shows_on_the_ladder(tmp_path, let_pass):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(DUEL, terms=RATED)
        await play_to_period(server, entry, (ada, bo), 2)
        ada_waits = server.shared(entry).listing.standing.awaited == ("blue",)
        winner, loser = ("ada", "bo") if ada_waits else ("bo", "ada")
        let_pass(14 * DAY)
        async with sitting(server, winner) as player:
            await player.sees("Their time is up")
            await player.press("w", "y")
            await player.sees("You won on time")
            await player.press("enter")
            await player.sees("on time")
            await player.press("q")
            await player.reaches(LobbyScreen)
            await player.press("v")
            await player.sees(rf"1 +{winner} +1032\? +1 +0 +0.*\n.*2 +{loser} .* won 1, lost 0")
