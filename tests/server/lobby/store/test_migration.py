"""`released/` was made by the second release's own lobby. It must never be edited."""

import logging
import shutil

import pytest

from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.core.errors import ConflictError
from conflict_tui.server.lobby.players.standings import standings
from conflict_tui.server.wire import identity
from conflict_tui.storage.profile import Profile
from tests.tools.server.in_process import parent
from tests.tools.server.kills import GUEST, RELEASED, files_in

ADA = identity.key_holder(b"ada", "").id
FINISHED, UNDER_WAY, WAITING = "9e9ed2eabbc63644", "4554f1455ffc4d15", "67cf0a32ceb80028"


@pytest.fixture
def folder(tmp_path, caplog):
    caplog.set_level(logging.INFO, "conflict.server")
    return shutil.copytree(RELEASED, tmp_path / "server")


async def test_a_released_folder_opens_whole_and_plays_on(folder):
    async with parent(folder):
        assert {path.name for path in folder.iterdir()} == {
            *("server.db", "before-2.0.0.tar.gz", "matches", "players")
        }
    async with parent(folder) as server:
        lobby = server.lobby
        ada = await server.player("", identity.browser_visitor("cookie"))
        bo = await server.player("bo")
        await bo.refresh_own()
        assert {entry.id for entry in bo.own.entries} == {FINISHED, UNDER_WAY, WAITING}
        tables = standings(lobby.overview, lobby.daily_scores, ADA, "2026-12-31")
        ladder = [(row[1], *row[3:5]) for row in tables["Board game"][1]]
        assert ladder == [("ada", "2", "0"), ("bo", "0", "2")]
        (row,) = tables["Today's daily game"][1]
        assert row[1::2] == ("ada", "a resignation after a restrained war")
        async with bo.seated("C8WM-JXTX") as iran:
            assert (iran.snapshot.awaited, iran.status.chat[0].text) == (("iran",), "Your move, Bo")
            await iran.decide(Bid(0))
        async with ada.seated(FINISHED) as seat:
            assert (await seat.transcript()).state.scene.winners == ("red",)
        assert lobby.admit(GUEST, "").name == "cy"
        assert len(Profile(server.folder.home(GUEST.id)).saves()) == 1
        for who, address in ((identity.key_holder(b"troll", ""), ""), (GUEST, "203.0.113.7")):
            with pytest.raises(ConflictError, match="banned"):
                lobby.admit(who, address)


@pytest.mark.parametrize(
    ("name", "good", "bad", "cause"),
    [
        (f"accounts/{ADA}.toml", "format = 1", "format = 2", "newer version"),
        (f"accounts/{ADA}.toml", 'name = "ada"', "name = ", ""),
        (f"results/{FINISHED}.toml", "    ],\n    [\n", "", "two teams or more"),
        (f"matches/{WAITING}/listing.toml", "public = true", "public = 3", "public"),
    ],
)
async def test_a_bad_file_is_reported_and_left_until_it_is_mended(
    folder, caplog, name, good, bad, cause
):
    whole = (path := folder / name).read_text()
    path.write_text(damaged := whole.replace(good, bad))
    for start in (1, 2):
        async with parent(folder) as server:
            assert (await server.player("bo")).who.name == "bo"
        assert caplog.text.count(f"not-migrated file={name}") == start and cause in caplog.text
        assert path.read_text() == damaged
    path.write_text(whole)
    async with parent(folder) as server:
        database = server.lobby.database
        assert (len(database.links), len(database.results), len(database.listings)) == (1, 2, 3)


async def test_bans_that_cannot_be_read_stop_the_start(folder):
    (folder / "bans.toml").write_text('format = 1\naddresses = ["10.0.0.300"]')
    with pytest.raises(ConflictError, match=r"bans\.toml.*10\.0\.0\.300"):
        async with parent(folder):
            pass


@pytest.mark.parametrize("pattern", ["*.gz", "server.db"])
async def test_without_room_the_start_is_refused_and_the_files_stay(folder, full, pattern):
    full.add(pattern)
    with pytest.raises(ConflictError, match=r"no space|is full"):
        async with parent(folder):
            pass
    assert files_in(RELEASED).items() <= files_in(folder).items()
