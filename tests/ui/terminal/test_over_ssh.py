"""Hands and terminals through a real server, which relays a browser's bytes in the same way."""

import re

import pytest

from tests.tools.server.real_server import Server, needs_openssh
from tests.tools.terminal import holds_a_key

pytestmark = needs_openssh
PLAY = ("play", "--side", "israel", "--ai", "easy", "--no-animation")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@holds_a_key
def test_neither_a_held_key_nor_a_double_click_decides_and_ctrl_z_does_nothing(server):
    terminal = server.ssh("ada", *PLAY)
    terminal.wait("Start Game")
    terminal.hold("n")
    terminal.press("\x1a", "?")
    terminal.wait("Help: Initiative bid")
    terminal.press("escape", "n")
    terminal.wait("n Next")
    terminal.click("n Next", times=2)
    terminal.wait("Specialist draft")
    terminal.press("?")
    terminal.wait("Help: Specialist draft")
    assert "Pick again" not in terminal.text


def test_an_unknown_terminal_gets_256_colours_and_iterm_is_not_asked_for_pixels(server):
    variables = {"TERM": "xterm-ghostty", "COLORTERM": None, "LC_TERMINAL": "iTerm2"}
    terminal = server.ssh("bo", LANG="en_IN", **variables)
    terminal.wait("▸ Tutorial")
    assert re.search(rb"[34]8;5;", terminal.output) and not re.search(rb"8;2;", terminal.output)
    assert b"?2048" not in terminal.output
