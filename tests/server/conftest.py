import pytest

from tests.tools.server.real_server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its host has settings that would ruin a player's screen if they reached it."""
    hostile = {"TEXTUAL_DRIVER": "no.such:Driver", "TEXTUAL_LOG": "textual.log", "NO_COLOR": "1"}
    folder = tmp_path_factory.mktemp("server")
    with Server(folder, "--max-saves", 2, "--max-per-address", 99, **hostile) as running:
        yield running
