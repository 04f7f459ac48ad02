import logging
import os
import sqlite3
from errno import ENOSPC
from functools import partial
from pathlib import Path

import pytest

from tests.tools.server.real_server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its host has settings that would ruin a player's screen if they reached it."""
    hostile = {"TEXTUAL_DRIVER": "no.such:Driver", "TEXTUAL_LOG": "textual.log", "NO_COLOR": "1"}
    folder = tmp_path_factory.mktemp("server")
    with Server(folder, "--max-saves", 2, "--max-per-address", 99, **hostile) as running:
        yield running


@pytest.fixture
def full(monkeypatch, caplog):
    """The patterns of the files for which there is no room."""
    patterns, replace, connect = set(), Path.replace, sqlite3.connect

    def is_full(path):
        return any(map(Path(path).match, tuple(patterns)))

    def failing(path, target):
        if is_full(target):
            raise OSError(ENOSPC, os.strerror(ENOSPC))
        return replace(path, target)

    class Database(sqlite3.Connection):
        def execute(self, statement, *values):
            """Fails after the statement, so that there is something to roll back."""
            cursor = super().execute(statement, *values)
            if self.in_transaction and is_full("server.db"):
                raise sqlite3.OperationalError("database or disk is full")
            return cursor

    monkeypatch.setattr(Path, "replace", failing)
    monkeypatch.setattr(sqlite3, "connect", partial(connect, factory=Database))
    monkeypatch.setattr("conflict_tui.server.lobby.store.write_behind.RETRY_SECONDS", 0.02)
    caplog.set_level(logging.INFO, "conflict.server")
    return patterns


@pytest.fixture
def let_pass(monkeypatch):
    """Stops the time that clocks, link codes and rate limits run on. Call it to move that on."""
    now = [1000.0]
    for module in (
        "lobby.matches.clocks",
        "wire.summaries",
        "lobby.players.accounts",
        "lobby.players.presence",
    ):
        monkeypatch.setattr(f"conflict_tui.server.{module}.monotonic", lambda: now[0])

    def let_pass(seconds):
        now[0] += seconds

    return let_pass
