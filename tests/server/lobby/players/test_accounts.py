import shutil
from pathlib import Path

import pytest

from conflict_tui.conflict2026.career.solved import SolvedList
from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.core.errors import ConflictError
from conflict_tui.server.wire import identity
from conflict_tui.server.wire.protocol import NameNeeded
from conflict_tui.storage.profile import Profile
from tests.tools.server.in_process import DUEL, RATED, WAR, listed, parent

RELEASED = Path(__file__).parents[3] / "storage" / "format-1" / "server"
BROWSER = identity.browser_visitor("cookie")


async def test_a_name_is_its_first_takers_for_good_and_a_second_must_choose_another(tmp_path):
    async with parent(tmp_path) as server:
        await server.player("bob")
    async with parent(tmp_path) as server:
        second = await server.player("Bob", key="other")
        assert (second.who.name, await second.ask_of_account("objection")) == (
            "",
            "The name Bob is taken.",
        )
        with pytest.raises(NameNeeded):
            await second.create(*WAR, True)
        with pytest.raises(ConflictError, match="is taken"):
            await second.rename("b.o.b")
        await second.rename("rob")
        assert (await second.create(*WAR, True)).seats[0].name == "rob"
        assert (await server.player("root", key="bob")).who.name == "bob"


async def test_a_new_name_frees_the_old_and_shows_in_matches_under_way(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(DUEL)
        await ada.rename("Lovelace")
        assert (await server.player("ada", key="other")).who.name == "ada"
        async with bo.seated(entry.id) as seat:
            assert seat.snapshot.players["red"].name == "Lovelace"


async def test_two_who_shared_a_name_in_the_release_both_keep_their_games(tmp_path):
    folder = shutil.copytree(RELEASED, tmp_path / "server")
    for listing in folder.glob("matches/*/listing.toml"):
        listing.write_text(listing.read_text().replace('name = "ada"', 'name = "bo"'))
    for _ in range(2):
        async with parent(folder) as server:
            first, second = await server.player("bo"), await server.player("bo", key="ada")
            assert (first.who.name, second.who.name) == ("bo", "")
            async with first.browsed(), second.browsed():
                assert (len(first.own.entries), len(second.own.entries)) == (3, 2)
            async with second.seated("fcb370cd3a67163c") as israel:
                assert israel.snapshot.view.sealed is not None
                assert [held.name for held in israel.status.entry.seats] == ["bo#33d", "bo"]
    async with (
        parent(folder) as server,
        (await server.player("bo")).seated("fcb370cd3a67163c") as iran,
    ):
        await iran.decide(Bid(0))


async def test_a_linked_browser_is_the_same_player_and_brings_its_files(tmp_path):
    async with parent(tmp_path) as server:
        ada, _, entry = await server.match(DUEL)
        for player, text in ((ada.who.id, "ada's"), (BROWSER.id, "the browser's")):
            (server.folder.make_home(player) / "settings.toml").write_text(text)
        (server.folder.home(BROWSER.id) / "game.toml").write_text("a save")
        browser = await server.player("", BROWSER)
        await browser.rename("temporary")
        code, _ = await ada.ask_of_account("link-code")
        with pytest.raises(ConflictError, match="Type it there"):
            await ada.ask_of_account("link", code)
        await browser.ask_of_account("link", code.lower())
        with pytest.raises(ConflictError, match="has been used"):
            await (await server.player("cy")).ask_of_account("link", code)
    async with parent(tmp_path) as server:
        browser = await server.player("", BROWSER)
        assert (browser.who.name, (await listed(browser, entry)).seat) == ("ada", "red")
        assert server.lobby.accounts.owner_of("temporary") is None
    files = {path.name: path.read_text() for path in server.folder.home(ada.who.id).iterdir()}
    theirs = f"settings.toml.{BROWSER.id[-6:]}"
    assert files == {"settings.toml": "ada's", theirs: "the browser's", "game.toml": "a save"}


async def test_a_link_code_is_short_lived_and_a_new_one_replaces_it(tmp_path, let_pass):
    async with parent(tmp_path) as server:
        ada, key = await server.player("ada"), identity.key_holder(b"laptop", "root")
        (replaced, _), (expired, seconds) = (
            await ada.ask_of_account("link-code"),
            await ada.ask_of_account("link-code"),
        )
        for code, wait in ((replaced, 0), (expired, seconds)):
            let_pass(wait)
            with pytest.raises(ConflictError, match="limit: 600 seconds"):
                server.lobby.admit(key, "", code)
        code, _ = await ada.ask_of_account("link-code")
        assert server.lobby.admit(key, "", code).id == ada.who.id
        assert server.lobby.accounts.owner_of("root") is None


async def test_linking_never_loses_a_match_or_a_rating(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(DUEL, terms=RATED)
        code, _ = await (await server.player("cy")).ask_of_account("link-code")
        with pytest.raises(ConflictError, match="linking would lose"):
            await ada.ask_of_account("link", code)
        await server.finish(entry, (ada, bo), ada)
        with pytest.raises(ConflictError, match="linking would lose"):
            await ada.ask_of_account("link", code)


async def test_links_are_limited_and_can_be_undone(tmp_path):
    async with parent(tmp_path, max_links=1) as server:
        ada = await server.player("ada")
        server.lobby.admit(BROWSER, "", (await ada.ask_of_account("link-code"))[0])
        browser = await server.player("", BROWSER)
        with pytest.raises(ConflictError, match=r"limit: 1\). Unlink the others"):
            await ada.ask_of_account("link-code")
        await ada.ask_of_account("unlink")
        with pytest.raises(ConflictError, match="Connect again"):
            await browser.rename("thief")
        assert server.lobby.admit(BROWSER, "").id == BROWSER.id
        await ada.ask_of_account("link-code")


async def test_a_guest_who_only_looks_in_keeps_no_name_but_one_with_a_key_is_kept(tmp_path):
    async with parent(tmp_path) as server:
        lobby = server.lobby
        passer_by, stayer = (lobby.admit(identity.guest(name), "") for name in ("ada", "bo"))
        lobby.admit(identity.key_holder(b"key", ""), "", lobby.accounts.new_link_code(stayer.id))
        for guest in (passer_by, stayer):
            server.folder.make_home(guest.id)
            lobby.tidy_up_after(guest.id)
        assert [lobby.knows(guest) for guest in (passer_by, stayer)] == [False, True]
        assert lobby.accounts.owner_of("ada") is None
    assert list(lobby.database.accounts) == [stayer.id]


async def test_linking_keeps_the_puzzles_and_finished_matches_of_both(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, between_them = await server.match(DUEL)
        await server.finish(between_them, (ada, bo), ada)
        await ada.leave(between_them.id)
        cy = await server.player("cy")
        other = await bo.create(*DUEL, False)
        await cy.join(other.code)
        await server.finish(other, (bo, cy), cy)
        offer = await cy.create(*DUEL, False, opponent="bo")
        for player in (ada, bo):
            for kind in ("puzzles", "missions"):
                SolvedList(Profile(server.folder.home(player.who.id)), kind).add(player.who.name)
        await bo.ask_of_account("link", (await ada.ask_of_account("link-code"))[0])
    async with parent(tmp_path) as server:
        both = await server.player("bo")
        await both.refresh_own()
        assert {entry.id for entry in both.own.entries} == {between_them.id, other.id, offer.id}
        async with both.seated(other.id) as seat:
            assert seat.snapshot.seat == "red"
    profile = Profile(server.folder.home(ada.who.id))
    assert SolvedList(profile).ids() == SolvedList(profile, "missions").ids() == {"ada", "bo"}
    assert len(profile.service_records()["classic"].finished) == 2


async def test_a_link_that_cannot_be_saved_is_refused_whole_and_its_code_lasts(tmp_path, full):
    async with parent(tmp_path) as server:
        code, _ = await (await server.player("ada")).ask_of_account("link-code")
        (save := server.folder.make_home(BROWSER.id) / "game.toml").touch()
        full.add("server.db")
        with pytest.raises(ConflictError, match="nothing has been linked"):
            server.lobby.admit(BROWSER, "", code)
        assert server.lobby.admit(BROWSER, "").id == BROWSER.id and save.exists()
        full.clear()
        assert server.lobby.admit(BROWSER, "", code).name == "ada"


def wide(text):
    return "".join(chr(ord(letter) + 0xFEE0) for letter in text)


SPELLINGS = [str, str.lower, wide, lambda c: c.replace("-", " "), lambda c: c.replace("-", "")]
SLIPS = [lambda c: c[:-1], lambda c: f"{c[:6]}0{c[7:]}".replace("-", " "), lambda c: f"{c} x"]


@pytest.mark.parametrize("spell", SPELLINGS)
async def test_a_link_code_at_the_name_prompt_links_however_it_is_spelled(tmp_path, spell):
    async with parent(tmp_path) as server:
        code, _ = await (await server.player("ada")).ask_of_account("link-code")
        await (await server.player("", BROWSER)).link.ask("account", "rename", spell(code))
        assert server.lobby.admit(BROWSER, "").name == "ada"
        assert list(server.lobby.accounts.all.values()) == ["ada"]


@pytest.mark.parametrize("spell", SPELLINGS + SLIPS)
async def test_no_live_code_is_a_name_or_a_message(tmp_path, spell):
    async with parent(tmp_path) as server:
        ada, _, entry = await server.match(DUEL, public=False)
        guest = await server.player("", identity.guest("cy"))
        await guest.join((await ada.create(*DUEL, False)).code)
        link_code, _ = await ada.ask_of_account("link-code")
        for player, code in ((ada, link_code), (guest, link_code), (guest, guest.who.guest_code)):
            await player.refresh_own()
            with pytest.raises(ConflictError, match="cannot be a name"):
                await player.rename(spell(code))
            with pytest.raises(ConflictError, match="holds a code"):
                await player.say(player.own.entries[0].id, f"Mine is {spell(code)}, see?")
        newcomer = await server.player(spell(link_code), key="new")
        assert (newcomer.who.name, newcomer.who.login_name) == ("", "")
        for code in (guest.who.guest_code, entry.code) if spell in SPELLINGS else ():
            with pytest.raises(ConflictError, match="cannot be a name"):
                await newcomer.rename(spell(code))
        await newcomer.rename("Dave Bart Fred")
