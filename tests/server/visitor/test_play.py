import resource
import sys
from types import SimpleNamespace

import pytest

from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.server.visitor.play import play
from conflict_tui.server.wire import identity
from conflict_tui.server.wire.commands import parse
from conflict_tui.server.wire.launch import REFUSED
from conflict_tui.server.wire.limits import Limits
from conflict_tui.storage.profile import Profile
from tests.tools.server.real_server import needs_openssh
from tests.tools.storage.games import after, saved, young_war


def test_a_plain_resume_of_a_damaged_save_tells_of_the_previous_copy(tmp_path, capsys):
    path = saved(Profile(tmp_path), young_war(), after(young_war(), "israel", Bid(0))).path
    path.write_bytes(path.read_bytes()[:500])
    launch = SimpleNamespace(
        who=identity.guest("ada"), home=tmp_path, command=parse("resume --plain"), limits=Limits()
    )
    assert play(launch, None) == REFUSED
    said = capsys.readouterr().out
    assert "cut short" in said and "menu --plain" in said and str(tmp_path) not in said


@needs_openssh
def test_a_plain_player_at_the_limit_of_saves_can_make_room_and_change_a_setting(server):
    new_game = ("play", "--plain", "--side", "iran", "--ai", "easy")
    for _ in range(2):
        assert server.run("hoarder", *new_game).returncode == 0
    refused = server.run("hoarder", *new_game)
    assert refused.returncode == REFUSED and "the limit here" in refused.stdout
    assert "The game is saved" in server.run("hoarder", *new_game, keys="2\nyes\n").stdout
    changed = server.run("hoarder", "menu", "--plain", keys="settings\nbrisk\n1\n")
    assert "Brisk pace: on." in changed.stdout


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
