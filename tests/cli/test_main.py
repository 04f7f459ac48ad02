import os
import subprocess
from pathlib import Path

import pytest

from conflict_tui import __version__
from conflict_tui.cli import COMMANDS, main
from tests.tools.terminal import Terminal, conflict


def run(*words, typed=b"", output=subprocess.PIPE, **variables):
    streams = {"input": typed, "stdout": output, "stderr": subprocess.PIPE}
    return subprocess.run(conflict(*words), env={**os.environ, **variables}, **streams)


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
    done = run("scenario", "new", tmp_path / "שלי", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_sign_that_the_output_cannot_encode_gets_a_stand_in(tmp_path):
    (tmp_path / "scenario.toml").write_text(
        'format = 2\nbase = "conflict-2026"\nname = "Budget −2 → war"', "utf-8"
    )
    assert b"Budget -2 > war" in run("check", tmp_path, PYTHONIOENCODING="cp1252").stdout


def test_plain_mode_into_a_pipe_of_an_old_encoding_is_clean_text(tmp_path):
    game = ["play", "--plain", "--side", "israel", "--ai", "random", "--saves", tmp_path]
    done = run(*game, typed=b"a\nn\n" * 20, PYTHONIOENCODING="cp1252")
    assert b"Week 2" in done.stdout and done.stdout.isascii() and b"\\u" not in done.stdout


PRINTING = [["record"], ["record", "--json"], ["rules", "--all"], ["--help"], ["--plain"]]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("words", PRINTING, ids=" ".join)
def test_output_that_cannot_be_written_gives_the_cause_and_a_failing_status(tmp_path, words):
    with Path("/dev/full").open("wb") as full:
        done = run(*words, output=full, CONFLICT_SAVES=str(tmp_path))
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert line == b"conflict: The output could not be written: No space left on device."


@pytest.mark.parametrize("words", PRINTING, ids=" ".join)
def test_a_closed_pipe_ends_a_command_quietly(tmp_path, words):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*words, output=writer, CONFLICT_SAVES=str(tmp_path))
    os.close(writer)
    assert done.returncode in (0, 141) and done.stderr == b""


@pytest.mark.parametrize("game", [["play", "--side", "iran"], ["classic", "--players", "2"]])
def test_quitting_the_screens_unsaved_gives_the_cause_and_a_failing_status(tmp_path, game):
    (tmp_path / "file").touch()
    with Terminal(conflict(*game), saves=tmp_path / "file" / "saves") as terminal:
        terminal.wait("Start Game|Round 1")
        terminal.press("ctrl+c")
        assert terminal.status() == 1
        last_words = terminal.output.rpartition(b"\x1b[?1049l")[2]
    assert b"The game could not be saved: not a directory.\r\n" in last_words
    assert b"is saved" not in last_words
