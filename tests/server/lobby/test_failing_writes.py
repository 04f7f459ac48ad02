"""Whatever the server cannot write stays in memory, is tried again, and is owned up to."""

import re
import resource
import shutil
import sys
from types import SimpleNamespace

import pytest

from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.core.errors import ConflictError
from conflict_tui.server.gateway.admin import AdminCommands
from conflict_tui.server.lobby.matches.shared_match import UNSAVED
from tests.tools.server import kills
from tests.tools.server.in_process import DUEL, RATED, parent, play_to_period, until
from tests.tools.server.real_server import Server, needs_openssh


async def test_a_match_on_a_full_disk_waits_in_memory_for_both_to_come_back(tmp_path, full, caplog):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match()
        full.add("*")
        await play_to_period(server, entry, (ada, bo), 3)
        await until(lambda: server.shared(entry).live is None)
        assert not await server.lobby.is_stored(ada.who.id)
        async with ada.browsed():
            assert ada.public.cannot_save
        async with ada.seated(entry.id) as israel:
            assert (israel.snapshot.view.board.week, israel.snapshot.notice) == (3, UNSAVED)
            full.clear()
            await until(lambda: not israel.snapshot.notice)
    assert caplog.text.count(f'write-failed what=match/{entry.id} cause="no space left') == 1
    assert f"write-recovered what=match/{entry.id}" in caplog.text and server.lost == {}
    async with parent(tmp_path) as server, (await server.player("bo")).seated(entry.id) as iran:
        assert iran.snapshot.view.board.week == 3


async def test_a_decision_that_could_not_be_saved_comes_with_the_warning(tmp_path, full):
    async with parent(tmp_path) as server:
        ada, _, entry = await server.match()
        async with ada.seated(entry.id) as israel:
            full.add("save.toml")
            await israel.decide(Bid(0))
            assert israel.snapshot.notice == UNSAVED
    assert list(server.lost) == [f"match/{entry.id}"]


KINDS = ["save.toml", "record/*.toml", "server.db"]


async def finish_without(pattern, server, full):
    ada, bo, entry = await server.match(DUEL, terms=RATED)
    await server.finish(entry, (ada, bo))
    full.add(pattern)
    await ada.resign(entry.id)
    assert server.shared(entry).warning == UNSAVED
    return ada, bo, entry


async def after_a_restart(folder):
    """How many matches are over, how many results there are, and how many records."""
    async with parent(folder) as server:
        await server.lobby.recover()
    over = sum(shared.listing.standing.over for shared in server.lobby.matches)
    return over, len(server.lobby.database.results), len(list(folder.glob("*/*/record/*.toml")))


@pytest.mark.parametrize("pattern", KINDS)
async def test_each_kind_of_file_is_written_once_there_is_room(tmp_path, full, pattern):
    async with parent(tmp_path) as server:
        await finish_without(pattern, server, full)
        full.clear()
        await until(lambda: not server.lobby.database.unfinished)
        assert await after_a_restart(shutil.copytree(tmp_path, tmp_path / "copy")) == (1, 1, 2)


@pytest.mark.parametrize("pattern", KINDS)
async def test_each_kind_of_file_is_reported_if_there_never_is(tmp_path, full, caplog, pattern):
    async with parent(tmp_path) as server:
        await finish_without(pattern, server, full)
    assert server.lost and all(re.search("no space|is full", c) for c in server.lost.values())
    assert caplog.text.count("write-lost") == len(server.lost)
    full.clear()
    # A game whose end reached its save gets its result and records now. Any other has neither.
    assert await after_a_restart(tmp_path) == ((0, 0, 0) if pattern == "save.toml" else (1, 1, 2))


async def test_removing_a_match_does_not_lose_its_unwritten_result(tmp_path, full):
    async with parent(tmp_path) as server:
        ada, bo, entry = await finish_without("*", server, full)
        for player in (ada, bo):
            await player.leave(entry.id)
        full.clear()
    assert await after_a_restart(tmp_path) == (0, 1, 2)
    assert not list(tmp_path.glob("matches/*"))


async def test_a_ban_that_cannot_be_saved_holds_and_the_host_is_told(tmp_path, full):
    async with parent(tmp_path) as server:
        await server.player("ada")
        commands = AdminCommands(SimpleNamespace(lobby=server.lobby, connections=set()))
        full.add("server.db")
        with pytest.raises(ConflictError, match=r"Banned ada\. But that could not be saved: datab"):
            await commands.answer(["ban", "ada"])
        with pytest.raises(ConflictError, match="banned you"):
            await server.player("ada")


def test_a_kill_loses_no_decision_that_was_shown_and_each_result_counts_once(tmp_path):
    assert set(kills.losses(tmp_path, kills=10, seed=1)) == {0}


def test_a_kill_leaves_a_link_whole_or_undone(tmp_path):
    assert set(kills.links(tmp_path, every=3)) == {False, True}


def test_a_kill_in_the_migration_loses_nothing(tmp_path):
    assert set(kills.migrations(tmp_path, every=4)) == {False, True}


@needs_openssh
@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_real_server_that_cannot_save_says_so_to_players_log_and_shell(tmp_path):
    with Server(tmp_path) as server:
        ada = server.ssh("ada", "lobby", "--no-animation")
        ada.wait("Create a match")
        ada.press("c", "n")
        code = ada.wait(r"Invitation (\w{4}-\w{4})")[1]
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (8000, 8000))
        bo = server.ssh("bo", "join", code, "--no-animation")
        bo.wait("ada invites you")
        bo.press("enter")
        bo.wait("The server cannot save")
        assert server.stop() == 1
        for terminal in (ada, bo):
            terminal.status()
            assert b"could not save" in terminal.output and b"are saved" not in terminal.output
        assert "write-failed what=match/" in server.log and "write-lost" in server.log
        assert "could not be saved" in server.log


@needs_openssh
@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_so_it_does_of_a_players_own_game(tmp_path):
    with Server(tmp_path) as server:
        ada = server.ssh("ada", "classic", "--players", "2", "--hot-seat", "--no-animation")
        ada.wait("Round 1")
        resource.prlimit(server.child_of("ada")[1], resource.RLIMIT_FSIZE, (100, 100))
        ada.press("x", "y")
        ada.wait("Game over")
        assert server.stop() == ada.status() == 1
        assert b"could not save your game" in ada.output and b"are saved" not in ada.output
        assert "write-lost what=game/" in server.log
