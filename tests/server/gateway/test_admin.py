"""`conflict admin` against a real server."""

import json
import shutil
import signal
import subprocess

import pytest

from tests.tools.server.kills import RELEASED
from tests.tools.server.real_server import Server, needs_openssh
from tests.tools.terminal import conflict


def admin(folder, *words):
    command = conflict("admin", *words, "--saves", folder / "saves")
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("words", [["players", "--json"], ["ban", "ada"]])
def test_without_a_server_it_says_so(tmp_path, words):
    result = admin(tmp_path, *words)
    assert (result.returncode, result.stdout) == (2, "") and "No server is running" in result.stderr


@needs_openssh
def test_a_host_looks_after_players_and_matches_and_a_ban_outlives_a_kill(tmp_path):
    folder = tmp_path / ("too-long-for-the-path-of-a-socket-" * 4)
    with Server(folder) as server:
        assert (server.files / "admin.sock").stat().st_mode & 0o777 == 0o600
        ada = server.ssh("ada", "lobby", "--no-animation")
        ada.wait("Create a match")
        ada.press("c", "right", "n")
        code = ada.wait(r"Invitation (\w{4}-\w{4})")[1]
        bo = server.ssh("bo", "join", code, "--no-animation")
        bo.wait("ada invites you")
        bo.press("enter")
        for terminal in (ada, bo):
            terminal.wait("Round 1")

        players = json.loads(admin(folder, "players", "--json").stdout)
        assert [(p["name"], p["activity"], p["addresses"]) for p in players] == [
            (name, "in a match", ["127.0.0.1"]) for name in ("ada", "bo")
        ]
        assert admin(folder, "announce", "[b]Back", "\x1b[2Jsoon").stdout == "Told 2 connections.\n"
        bo.wait(r"From the host: \[b\]Back \[2Jsoon")

        _, row = admin(folder, "matches").stdout.splitlines()
        assert "round 1" in row and "ada v bo" in row
        assert admin(folder, "close", row[:6]).returncode == 0
        ada.wait("called off, with no result")

        assert admin(folder, "kick", "ADA").returncode == admin(folder, "ban", "bo").returncode == 0
        assert ada.status() == bo.status() == 1
        assert "disconnected you" in ada.text and "banned you" in bo.text
        unknown = admin(folder, "kick", "cy")
        assert unknown.returncode == 2 and "No player is called 'cy'" in unknown.stderr

        server.stop(signal.SIGKILL)
        assert "No server is running" in admin(folder, "players").stderr
        server.start()

        def admitted(name, **how):
            result = server.run(name, "menu", "--plain", **how)
            assert ("banned you" in result.stderr) == (result.returncode == 2)
            return result.returncode == 0

        assert admitted("ada") and not admitted("another", key="bo")
        assert admin(folder, "unban", "bo").returncode == 0 and admitted("bo")
        admin(folder, "ban", "127.0.0.0/8")
        assert not admitted("guest", key=False) and admin(folder, "bans").stdout == "127.0.0.0/8\n"


def test_a_host_strikes_a_result_and_restores_a_backup_of_the_running_server(tmp_path):
    first, second, copy = tmp_path / "first", tmp_path / "second", tmp_path / "copy.tar.gz"
    shutil.copytree(RELEASED, first / "saves" / "server")
    with Server(first):
        _, row, _ = admin(first, "results").stdout.splitlines()
        assert "ada v bo" in row and admin(first, "strike", row[:5]).returncode == 0
        assert admin(first, "backup", copy).returncode == 0 and copy.stat().st_mode & 0o077 == 0
        assert "exists already" in admin(first, "backup", copy).stderr
    (second / "saves").mkdir(parents=True)
    subprocess.run(["tar", "-xzf", copy, "-C", second / "saves"], check=True)
    with Server(second) as restored:
        results = json.loads(admin(second, "results", "--json").stdout)
        assert [result["struck"] for result in results] == [True, False]
    assert (restored.files / "host_key").read_text() == (
        first / "saves/server/host_key"
    ).read_text()
    assert len(list(restored.files.glob("matches/*/save.toml"))) == 2
