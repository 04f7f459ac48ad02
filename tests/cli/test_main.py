import os
import subprocess

import pytest

from conflict_tui import __version__
from conflict_tui.cli import COMMANDS, main
from tests.tools.terminal import conflict


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: conflict {command}")


def test_the_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"conflict {__version__}\n"


def test_options_may_come_before_the_command(tmp_path, capsys):
    assert main(["--saves", str(tmp_path), "record", "--json"]) == 0
    assert capsys.readouterr().out.startswith("{")


def test_a_name_that_the_output_cannot_encode_is_no_crash(tmp_path):
    command = conflict("scenario", "new", tmp_path / "שלי")
    done = subprocess.run(
        command, env={**os.environ, "PYTHONIOENCODING": "ascii"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
