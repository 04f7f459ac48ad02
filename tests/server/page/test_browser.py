"""A real server's page in headless Chromium, worked by touch alone."""

import re
from contextlib import suppress

import pytest

from tests.tools.server.browser import SIDEWAYS, UPRIGHT, Phone, chromium
from tests.tools.server.real_server import Server, needs_openssh


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web"), "--web", 0) as running:
        running.address = running.logs(r"In a browser: (\S+)")[1]
        yield running


async def play_until(phone, pattern):
    """Taps the advisor where there is one, and then the key bar's first key."""
    for _ in range(900):
        if re.search(pattern, text := await phone.text()):
            return
        keys, row = text.rpartition("\n")[2], text.count("\n")
        if "a Advisor" in keys:
            await phone.tap_at(keys.index("a Advisor") + 4, row)
        if keys.startswith(" n "):
            await phone.tap_at(3, row)
        else:
            await phone.press("Esc")  # a screen that a tap opened as the step changed under it
        with suppress(TimeoutError):  # A first tap may only finish an animation.
            await phone.wait(rf"\A(?!{re.escape(text[:30])})", seconds=0.6)
    pytest.fail(text)


async def test_a_phone_plays_a_whole_game_by_taps_and_swipes_held_either_way(server):
    async with chromium() as browser:
        phone = await Phone.open(browser, server.address, UPRIGHT)
        await phone.tap("New game")
        await phone.wait("Your side")
        while (row := (await phone.wait(r"│▸ (\w+)"))[1]) != "Scenario":
            await phone.press("Down")
            await phone.wait(rf"│▸ (?!{row})")
        while "Eight" not in (before := await phone.wait(r"Scenario .*"))[0]:
            await phone.swipe("Scenario", right=80)
            await phone.wait(rf"Scenario (?!{re.escape(before[0].removeprefix('Scenario '))})")
        await phone.tap("n Begin")
        await play_until(phone, "Action planning")
        assert (await phone.size())[1] > 40

        await phone.turn(SIDEWAYS)
        await phone.wait(r"\A(.*\n){23} n Submit")
        await phone.wait("│. Invest")
        for _ in range(2):
            await phone.swipe("Air Strike", up=200)
        await phone.wait(r"\A(?![\s\S]*│. Invest)")  # It has scrolled out of sight.

        await play_until(phone, "Game over")
        await phone.page.reload()
        await phone.tap("Saved games")
        await phone.wait(r"Finished[\s\S]*Saved (just now|\d+ minutes? ago)")
        assert not phone.errors


@needs_openssh
async def test_an_invitation_is_a_link_between_browsers_and_from_ssh(server):
    async def arrive(address, name):
        phone = await Phone.open(browser, address, SIDEWAYS)
        await phone.tap("Accept, and play" if "join" in address else "Lobby")
        await phone.wait("Choose a name")
        await phone.type(name)
        await phone.wait(name)
        await phone.press("Enter")
        return phone

    async with chromium() as browser:
        ada = await arrive(server.address, "ada")
        await ada.wait("Name and keys +ada")
        await ada.tap("c Create")
        await ada.tap("Create the match")
        await ada.page.evaluate("navigator.share = async ({ url }) => (window.shared = url); 0")
        await ada.press("Share the invitation")
        link = await ada.page.evaluate("window.shared")
        assert link in await ada.text()
        bo = await arrive(link, "bobbin")
        for phone in (ada, bo):
            await phone.wait("Start Game")
            assert not phone.errors

        host = server.ssh("cy", "lobby", "--no-animation")
        host.wait("Create a match")
        host.press("c", "n")
        await bo.page.goto(host.wait(r"http://\S+join=\S+")[0])
        await bo.tap("Accept, and play")
        await bo.wait("Start Game")
        host.wait("Start Game")
