from types import SimpleNamespace

from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.server import identity
from conflict_tui.server.commands import parse
from conflict_tui.server.launch import REFUSED
from conflict_tui.server.limits import Limits
from conflict_tui.server.play import play
from conflict_tui.storage.profile import Profile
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
