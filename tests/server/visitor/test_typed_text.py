"""Messages and invitations, as people type, paste and copy them."""

import pytest
from textual.events import Paste

from conflict_tui.server.wire.commands import parse
from tests.tools.server.hosted_app import sitting
from tests.tools.server.in_process import DUEL, parent, until


async def paste(player, text):
    player.app.post_message(Paste(text))
    await player.sees(text[:12])


async def test_a_message_that_is_too_long_or_too_soon_stays_in_its_field(tmp_path, let_pass):
    async with parent(tmp_path, max_messages=1) as server:
        ada, bo, entry = await server.match(public=False)
        await ada.say(entry.id, "first")
        async with sitting(server, "ada", "resume") as player, bo.seated(entry.id) as seat:
            await player.sees(" o Friendly, chat ")
            await player.press("o", "down", "enter")
            await paste(player, "x" * 150 + "the end" + "y" * 59)
            await player.press("enter")
            await player.sees(r"216 characters \(limit: 160\)")
            await player.press(*["backspace"] * 59, "enter")
            await player.sees(r"limit: 1[\s\S]*xthe end")
            let_pass(60)
            await player.press("enter")
            await until(lambda: seat.status.chat[-1].text == "x" * 150 + "the end")


async def test_joiners_can_be_typed(tmp_path):
    words = "می\u200cروم 👩\u200d🚀 5²"
    async with parent(tmp_path) as server:
        _, bo, entry = await server.match(public=False)
        async with sitting(server, "ada", "resume") as player, bo.seated(entry.id) as seat:
            await player.sees(" o Friendly, chat ")
            await player.press("o", "down", "enter", *words, "enter")
            assert (await until(lambda: seat.status.chat))[0].text == words


@pytest.mark.parametrize("address", ["", "https://example.org/"])
async def test_a_key_copies_an_invitation(tmp_path, address):
    async with parent(tmp_path) as server:
        entry = await (await server.player("ada")).create(*DUEL, False)
        async with sitting(server, "ada", web_address=address) as player:
            await player.click("1 seat open")
            await player.sees("y Copy code")
            await player.press("y")
            assert player.app.clipboard == (address and f"{address}?join=") + entry.code


@pytest.mark.parametrize("query", ["join={}&utm_source=x", "fbclid=a&join={}#top", "join={}."])
async def test_a_link_is_taken_with_whatever_it_has_gathered(tmp_path, query):
    async with parent(tmp_path) as server:
        entry = await (await server.player("ada")).create(*DUEL, False)
        link = f"https://example.org/?{query.format(entry.code)}"
        assert parse(f"join {link}").invitation == entry.code
        async with sitting(server, "bo") as player:
            await player.sees("Create a match")
            await player.press("e")
            player.app.post_message(Paste(link))
            await player.sees("example.org|join=")
            await player.press("enter")
            await player.sees("ada invites you")


@pytest.mark.parametrize("length", [1000, 1001])
async def test_a_paste_that_is_cut_says_so(tmp_path, length):
    async with parent(tmp_path) as server, sitting(server, "ada") as player:
        await player.sees("Use an invitation code")
        await player.press("e")
        await paste(player, "x" * length)
        await player.press("y")
        await player.sees("xy")
        assert ("cut short" in player.text) == (length > 1000)
