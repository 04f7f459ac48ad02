import resource
import sys

import pytest

from conflict_tui.server.wire.launch import REFUSED
from tests.tools.server.real_server import needs_openssh


@needs_openssh
def test_a_plain_player_at_the_limit_of_saves_can_make_room_and_change_a_setting(server):
    new_game = ("play", "--plain", "--side", "iran", "--ai", "easy")
    for _ in range(2):
        assert server.run("hoarder", *new_game).returncode == 0
    refused = server.run("hoarder", *new_game)
    assert refused.returncode == REFUSED and "the limit here" in refused.stdout
    assert "The game is saved" in server.run("hoarder", *new_game, keys="2\nyes\n").stdout
    changed = server.run("hoarder", "menu", "--plain", keys="settings\nbrisk\n1\n")
    assert "Brisk pace: On." in changed.stdout


@needs_openssh
@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_quitting_a_game_of_ones_own_unsaved_gives_the_cause_and_a_failing_status(server):
    player = server.ssh("unsaved", "play", "--side", "iran", "--ai", "easy", "--no-animation")
    player.wait("Start Game")
    resource.prlimit(server.child_of("unsaved")[1], resource.RLIMIT_FSIZE, (8000, 8000))
    player.press("n")
    player.wait("Weekly news")
    player.press("q")
    assert player.status() == 1
    last_words = player.output.rpartition(b"\x1b[?1049l")[2]
    assert b"could not be saved: file too large" in last_words and b"is saved" not in last_words
