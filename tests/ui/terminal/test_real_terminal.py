"""The program itself, on a pseudo-terminal."""

import os
import random
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time

import pytest

from conflict_tui.storage.profile import Profile

if os.name != "posix":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tests.tools.terminal import PATIENCE, Terminal, conflict, holds_a_key, play_to

GAME = conflict("play", "--side", "iran", "--ai", "random", "--seed", 1, "--no-animation")
RESTORED = b"\x1b[?1049l"
FAULTY = """
from pathlib import Path
from conflict_tui.storage.profile import Profile
from conflict_tui.ui.app import ConflictApp

async def flow(app):
    plan = "-".join(["secret", "plan"])
    raise RuntimeError(len(plan))

raise SystemExit(ConflictApp(Profile(Path.cwd() / "none"), start=flow).run_to_the_end())
"""


def play_a_week(terminal):
    terminal.wait("Start Game")
    terminal.press("n")
    terminal.wait("Weekly news")
    play_to(terminal, 2, "Weekly news")


def colour_codes(terminal):
    """Each colour that was sent: `38;2` is true colour, `38;5` one of 256, `3` one of 16."""
    codes = b" ".join(re.findall(rb"\x1b\[([\d;]*)m", terminal.output)).decode()
    found = re.findall(r"\b(?:[34]8;(2);\d+;\d+;\d+|[34]8;(5);\d+|((?:[349]|10)[0-7]))\b", codes)
    return {"truecolor" if true else "256" if many else "16" for true, many, _ in found}


@pytest.mark.parametrize(
    ("variables", "allowed", "only_ascii"),
    [
        ({"COLORTERM": None, "LANG": "en_US.ISO-8859-1"}, {"256", "16"}, True),
        ({"COLORTERM": None, "TERM": "xterm", "LANG": "C"}, {"16"}, True),
        ({"NO_COLOR": "1"}, set(), False),
        ({"COLORTERM": None, "TERM": "xterm-ghostty", "LANG": "en_IN"}, {"256", "16"}, False),
    ],
)
def test_a_terminal_is_sent_only_what_it_can_show(tmp_path, variables, allowed, only_ascii):
    with Terminal(GAME, saves=tmp_path, size=(140, 40), **variables) as terminal:
        play_a_week(terminal)
        terminal.press("?")
        terminal.wait("Help:")
        assert colour_codes(terminal) <= allowed
        assert bool(colour_codes(terminal)) == bool(allowed)
        assert ("256" in colour_codes(terminal)) == ("256" in allowed)
        assert terminal.output.isascii() == only_ascii


@pytest.mark.parametrize("ending", ["q", "ctrl+c", "hang up", signal.SIGTERM, "end of input"])
def test_however_it_ends_the_game_is_saved(tmp_path, ending):
    command = GAME
    if ending == "end of input":
        # As a child of `nohup` or a multiplexer: its terminal goes, and no signal says so.
        command = ["sh", "-c", f"trap '' HUP; {shlex.join(GAME)}; exit $?"]
    with Terminal(command, saves=tmp_path) as terminal:
        play_a_week(terminal)
        if ending in ("hang up", "end of input"):
            terminal.hang_up()
        elif ending == signal.SIGTERM:
            terminal.process.send_signal(ending)
        else:
            terminal.press(ending)
        assert terminal.status() == 0
        if ending not in ("hang up", "end of input"):
            assert b"saved" in terminal.output.partition(RESTORED)[2]
    (entry,) = Profile(tmp_path).saves()
    assert entry.header.period == 2


def test_any_size_is_survived_and_play_goes_on_after_it(tmp_path):
    with Terminal(
        [*GAME, "--ascii"], saves=tmp_path, size=(1, 1), COLUMNS=99, LINES=30
    ) as terminal:
        terminal.wait("W")
        terminal.resize(79, 24)
        terminal.wait("80x24 or more, and this is 79x24")
        terminal.resize(80, 24)
        terminal.wait("Start Game")
        terminal.resize(20, 3)
        terminal.wait("too small")
        terminal.press("q")
        assert terminal.status() == 0
        assert terminal.output.isascii()


def test_stray_bytes_and_pastes_do_no_harm(tmp_path):
    noise = bytes(byte for byte in random.Random(1).randbytes(2000) if byte > 127)
    with Terminal(conflict(), saves=tmp_path) as terminal:
        terminal.wait("New game")
        terminal.send(noise + b"\x00\x1a\x1c\x10\x1b[0n\x1b[200~q\rq\x03\x1b[201~")
        terminal.press("?")
        terminal.wait("Help: Main menu")
        terminal.send(b"\x1b")
        terminal.wait("Service Record")
        terminal.click("Quit")
        assert terminal.status() == 0


def wait_for_mouse_reports(terminal, on):
    """The switch may come a little after the screen that needs it."""
    deadline = time.monotonic() + PATIENCE
    while (terminal.output.rfind(b"\x1b[?1000h") > terminal.output.rfind(b"\x1b[?1000l")) != on:
        assert time.monotonic() < deadline, f"the reports never went {'on' if on else 'off'}"
        terminal.read(0.05)


def test_the_mouse_setting_switches_the_terminals_reports(tmp_path):
    """And the mouse alone can switch it back."""
    with Terminal(conflict(), saves=tmp_path) as terminal:
        for before, after in (("On", "Off"), ("Off", "On")):
            terminal.click("Settings")
            terminal.click(f"{before} ▸")
            terminal.wait(f"Mouse +◂ {after}")
            terminal.click("esc Back")
            terminal.click("Rules")
            terminal.wait("Topics")
            wait_for_mouse_reports(terminal, on=after == "On")
            terminal.press("escape")
            terminal.wait("Saved games")
            wait_for_mouse_reports(terminal, on=True)


@holds_a_key
def test_a_held_enter_stops_at_a_decision_in_plain_mode_and_pasted_lines_do_not(tmp_path):
    with Terminal([*GAME, "--plain"], saves=tmp_path) as terminal:
        terminal.wait("Enter to")
        terminal.hold("enter")
        terminal.wait(r"Nothing is decided.\nYour bid")
        assert b"Whom do you hire" not in terminal.output
        terminal.press("enter", "enter")
        terminal.wait("Whom do you hire")


@holds_a_key
def test_a_held_key_stops_at_a_decision_and_typing_ahead_does_not(tmp_path):
    with Terminal(GAME, saves=tmp_path) as terminal:
        terminal.wait("Start Game")
        terminal.hold("n")
        terminal.press("?")
        terminal.wait("Help: Initiative bid")
        terminal.press("escape", "n", "n", "?")
        terminal.wait("Help: Specialist draft")


def test_a_terminal_is_left_to_order_text_as_it_did_before(tmp_path):
    with Terminal(conflict(), saves=tmp_path) as terminal:
        terminal.wait("New game")
        terminal.press("q")
        assert terminal.status() == 0
        assert b"\x1b[8h" in terminal.output


def test_no_protocol_is_asked_for_that_some_terminal_gets_wrong(tmp_path):
    """Kitty's keys, and the reports in pixels that Textual avoids only for a local iTerm2."""
    with Terminal(conflict(), saves=tmp_path) as terminal:
        terminal.wait("New game")
        terminal.press("q")
        assert terminal.status() == 0
        assert not re.search(rb"\x1b\[([<>]\d*u|\?2048|\?1016)", terminal.output)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_it_is_suspended_and_comes_back_drawn(tmp_path):
    with Terminal(["bash", "--norc", "-i"], saves=tmp_path, HISTFILE=os.devnull) as terminal:
        terminal.send(shlex.join(conflict()) + "\n")
        for way in ("ctrl+z", signal.SIGTSTP, signal.SIGSTOP):
            terminal.wait("Service Record")
            terminal.settle()
            terminal.forget()
            if way == "ctrl+z":
                terminal.send("\x1a")
            else:
                os.killpg(terminal.foreground_group, way)
            terminal.wait("Stopped")
            assert (RESTORED in terminal.output) == (way != signal.SIGSTOP)
            terminal.screen.reset()
            terminal.send("fg\n")
        terminal.wait("Service Record")
        terminal.press("?")
        terminal.wait("Help: Main menu")
        os.killpg(terminal.foreground_group, signal.SIGKILL)


def test_a_crash_shows_no_local_variable(tmp_path):
    with Terminal([sys.executable, "-c", FAULTY], saves=tmp_path) as terminal:
        assert terminal.status() == 1
        assert b"RuntimeError: 11" in terminal.output.partition(RESTORED)[2]
        assert b"secret-plan" not in terminal.output


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_it_plays_inside_tmux(tmp_path):
    tmux = ["tmux", "-f", os.devnull, "-S", str(tmp_path / "socket")]
    try:
        with Terminal([*tmux, "new-session", *GAME], saves=tmp_path, size=(100, 31)) as terminal:
            terminal.wait("Start Game")
            terminal.press("n")
            terminal.wait("Week 1")
            terminal.press("q")
            assert terminal.status() == 0
    finally:
        subprocess.run([*tmux, "kill-server"], capture_output=True, check=False)
    assert Profile(tmp_path).latest()
