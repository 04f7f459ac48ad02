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
def let_pass(monkeypatch):
    """Stops the time that clocks, link codes and rate limits run on. Call it to move that on."""
    now = [1000.0]
    for module in (
        "lobby.matches.uptime",
        "wire.summaries",
        "lobby.players.accounts",
        "lobby.players.presence",
    ):
        monkeypatch.setattr(f"conflict_tui.server.{module}.monotonic", lambda: now[0])

    def let_pass(seconds):
        now[0] += seconds

    return let_pass
