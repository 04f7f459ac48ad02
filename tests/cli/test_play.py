"""`conflict`, `conflict play` and `conflict resume`, as far as they go without a terminal."""

import subprocess
import sys

import pytest

from conflict_tui.cli import main
from conflict_tui.storage.profile import Profile

BOT = """
from pathlib import Path
from conflict_tui.conflict2026.ai.random_play import RandomPlay

Path(__file__).with_name("imported").touch()

class Bot(RandomPlay):
    pass
"""


@pytest.fixture
def refusal(tmp_path, capsys):
    def refused(*words):
        try:
            status = main([*words, "--saves", str(tmp_path)])
        except SystemExit as ending:
            status = ending.code
        assert status == 2
        return capsys.readouterr().err

    return refused


def conflict(folder, *words, typed="q\n"):
    command = [sys.executable, "-m", "conflict_tui", *words, "--saves", "saves"]
    return subprocess.run(command, cwd=folder, input=typed, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "need a terminal"),
        ("play --side IRAN --ai Easy", "--plain"),
        ("play --side syria", "invalid choice"),
        ("play --ai norml", "normal"),
        ("play --ai no_such_module:Bot", "no_such_module"),
        ("play --seed -1", "not a whole number from 0"),
        ("play --hot-seat --ai easy", "two people"),
        ("play --side israel --doctrine economic_collapse", "political_isolation"),
        ("play --ai random --doctrine economic_collapse", "easy, normal, hard and expert"),
        ("play --scenario nowhere", "nowhere"),
        ("resume", "no game in progress"),
        ("resume nothing.toml", "nothing.toml"),
    ],
)
def test_bad_input_gets_its_cause(refusal, tmp_path, words, cause):
    assert cause in refusal(*words.split())
    assert not list(tmp_path.iterdir())


def test_the_levels_are_listed_once(refusal):
    assert refusal("play", "--ai", "brutal").count("easy, normal, hard") == 1


def test_a_damaged_save_is_named_with_its_previous_copy(refusal, tmp_path):
    assert conflict(tmp_path, "play", "--plain", "--side", "iran").returncode == 0
    path = Profile(tmp_path / "saves").latest()
    path.with_name(f"{path.name}.bak").write_bytes(path.read_bytes())
    path.write_bytes(path.read_bytes()[:500])
    for command in ("resume", "replay"):
        message = refusal(command, str(path))
        assert "cut short" in message
        assert f'conflict {command} "{path}.bak"' in message
    assert len(path.read_bytes()) == 500


def test_a_save_never_imports_its_bot_by_itself(tmp_path):
    (tmp_path / "mine.py").write_text(BOT)
    started = conflict(tmp_path, "play", "--plain", "--side", "iran", "--ai", "mine:Bot")
    assert started.returncode == 0
    (tmp_path / "imported").unlink()
    refused = conflict(tmp_path, "resume", "--plain")
    assert refused.returncode == 2
    assert "mine:Bot" in refused.stderr
    assert not (tmp_path / "imported").exists()
    assert conflict(tmp_path, "resume", "--plain", "--ai", "mine:Bot").returncode == 0
    assert (tmp_path / "imported").exists()


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("from conflict_tui.cli import menu, play, resume", ("textual", "rich")),
        (
            "import conflict_tui.ui.app",
            ("asyncssh", "conflict_tui.conflict2026.rules", "conflict_tui.conflict2026.map"),
        ),
    ],
    ids=["help", "menu"],
)
def test_launching_imports_no_more_than_it_needs(code, unwanted):
    listing = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)"]
    modules = subprocess.run(listing, capture_output=True, text=True, check=True).stdout.split()
    assert not set(unwanted) & set(modules)
