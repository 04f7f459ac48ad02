import os
import shutil
import signal
import sys

import psutil
import pytest

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.processes import forks
from tests.tools.server.real_server import Server, needs_openssh


@needs_openssh
def test_games_start_without_the_current_or_temporary_folder_and_after_a_killed_fork_server(
    tmp_path,
):
    (temporary := tmp_path / "tmp").mkdir()
    with Server(tmp_path, TMPDIR=str(temporary)) as server:
        shutil.rmtree(temporary)
        shutil.rmtree(server.home)  # where it was started
        first = server.ssh("ada")
        first.wait("Lobby")
        fork_server = psutil.Process(server.child_of("ada")[1]).parent()
        assert fork_server.cwd() == "/" and fork_server.num_threads() == 1
        assert len(fork_server.children()) == 1
        os.kill(fork_server.pid, signal.SIGKILL)
        first.press("?")
        first.wait("Help")
        server.ssh("bo").wait("Lobby")
        first.press("escape")
        first.wait("Lobby")
        first.settle(0.2)
        first.press("q")
        assert first.status() == 0 and b"unexpectedly" not in first.output


async def test_a_server_that_cannot_start_games_says_so(monkeypatch):
    monkeypatch.setattr(forks, "_FORK_SERVER", forks._ForkServerProcess())
    monkeypatch.setattr(forks, "python_command", lambda *_: [sys.executable, "-c", "exit(1)"])
    with pytest.raises(ConflictError, match="cannot run"):
        await forks.warm_up()
