"""The lobby through the real App, against a parent in this process."""

from contextlib import asynccontextmanager

import pytest

from conflict_tui.server.app import HostedApp
from conflict_tui.server.commands import parse
from conflict_tui.server.launch import Launch
from conflict_tui.server.limits import Limits
from conflict_tui.server.screens.lobby import LobbyScreen
from tests.tools.headless import SIZES, running
from tests.tools.server.in_process import BOARD, WAR, parent


@asynccontextmanager
async def sitting(server, name, line="lobby", size=(80, 24)):
    who, socket = await server.socket_for(name)
    home = server.folder.make_home(who.id)
    launch = Launch(who, home, parse(f"{line} --no-animation"), {}, "", Limits())
    async with running(
        home, size=size, app_class=lambda profile, *_: HostedApp(profile, launch, socket)
    ) as game:
        yield game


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
        await (await server.player("bo")).join(code)
        await ada.sees("Round 1")
        await ada.press("q")
        await ada.reaches(LobbyScreen)
        await ada.sees("you v random AI v bo")


async def test_a_wrong_code_is_explained_and_a_right_one_joins(tmp_path):
    async with parent(tmp_path) as server, sitting(server, "bo") as bo:
        entry = await (await server.player("ada")).create(*BOARD, False)
        await bo.reaches(LobbyScreen)
        for code, result in (("nonsense", "No match has that"), (entry.code.lower(), "Round 1")):
            await bo.press("i")
            await bo.sees("Type the code")
            await bo.press(*code, "enter")
            await bo.sees(result)
            await bo.press("escape")


async def test_resigning_asks_first_and_a_rematch_follows(tmp_path):
    async with parent(tmp_path) as server:
        _, bo, entry = await server.match()
        async with sitting(server, "ada") as ada:
            await ada.sees("you v bo +Week 1 +Your move")
            await ada.press("x")
            await ada.sees("cannot be taken back")
            await ada.press("y")
            await ada.sees("You lost")
            await bo.rematch(entry.id)
            await ada.sees("bo v you +Rematch offered")


async def test_the_main_menu_says_when_a_move_is_due(tmp_path):
    async with parent(tmp_path) as server:
        await server.match()
        async with sitting(server, "ada", "") as ada:
            await ada.sees("Your move in 1 match")


async def test_a_name_that_looks_like_markup_stays_text(tmp_path):
    async with parent(tmp_path) as server:
        await (await server.player("[/][b]{x}")).create(*WAR, True)
        async with sitting(server, "[red]bo") as bo:
            await bo.click("[/][b]{x} v (open)")
            await bo.sees(r"Israel +\[/\]\[b\]\{x\}")
