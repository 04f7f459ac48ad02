"""A real server, and the real OpenSSH client on a terminal."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile

import pytest

from conflict_tui.storage.profile import Profile
from tests.tools.server.real_server import Server, eventually, is_running, needs_openssh
from tests.tools.terminal import Terminal, conflict

pytestmark = needs_openssh
PLAY = ("play", "--side", "iran", "--ai", "easy", "--no-animation")
MENU_KEYS = r"enter Choose +\? Help +q Quit"


def at_the_bid(server, name, **how):
    terminal = server.ssh(name, *PLAY, **how)
    terminal.wait("Start Game")
    terminal.press("n", "n")
    terminal.wait("Initiative bid")
    return terminal


def test_it_says_that_it_listens_on_loopback_and_gives_its_fingerprint(server):
    server.run("ada", "help")
    known = subprocess.check_output(["ssh-keygen", "-lf", server.folder / "known_hosts"], text=True)
    assert f"fingerprint: {known.split()[1]}\n" in server.log
    assert "listening on 127.0.0.1" in server.log and "only this machine" in server.log
    assert server.files.stat().st_mode & 0o777 == 0o700


def test_a_second_server_keeps_out_of_the_folder_and_off_the_port(server, tmp_path):
    for saves, cause in ((server.files.parent, "Another server"), (tmp_path, "already in use")):
        command = conflict("serve", "--saves", saves, "--port", server.port)
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        assert result.returncode == 2 and cause in result.stderr
        assert len(result.stderr.splitlines()) == 1


def test_a_player_is_their_key_whatever_their_name(server):
    first = at_the_bid(server, "../../ada", key="ada")
    first.press("q")
    assert first.status() == 0
    server.ssh("another", "resume", key="ada").wait("Initiative bid")
    server.ssh("../../ada", "resume", key="bo").wait("no game in progress")
    assert all(re.fullmatch(r"\w+-\w{32}", p.name) for p in server.files.glob("players/*"))


def test_a_guest_resumes_with_their_code_which_the_log_never_holds(server):
    guest = at_the_bid(server, "guest", key=False)
    guest.press("q")
    code = guest.wait(r"resume (\w{4}-\w{4}-\w{4})")[1]
    server.ssh("guest", "resume", code.lower(), key=False).wait("Initiative bid")
    wrong = server.ssh("guest", "resume", "AAAA-AAAA-AAAA", key=False)
    assert wrong.status() == 2 and "Nothing is saved" in wrong.text
    assert code not in server.log


def test_other_commands_are_refused_with_a_status(server):
    result = server.run("ada", "touch", "here")
    assert result.returncode == 2 and "not one of this server's commands" in result.stderr
    assert not list(server.folder.rglob("here"))


def test_keys_mouse_and_resize_follow_the_client(server):
    terminal = server.ssh("mouse")
    terminal.click("Lobby")
    terminal.wait("Create a match")
    terminal.resize(140, 40)
    terminal.wait(r"\A(.*\n){39} enter Open")


def test_each_client_gets_its_own_colours_and_none_of_the_hosts_settings(server):
    def colours(**variables):
        terminal = server.ssh("colours", **variables)
        terminal.wait("Quit")
        return bytes(terminal.output)

    true = colours(TEXTUAL_DRIVER="no.such:Driver")
    many, few = colours(COLORTERM=None), colours(COLORTERM=None, TERM="xterm")
    none = colours(NO_COLOR="1", LANG="C")
    assert b"38;2;" in true and not true.isascii()
    assert b"38;5;" in many and b"38;2;" not in many
    assert re.search(rb"[\[;][39][0-7][;m]", few) and not re.search(rb"38;[25];", few)
    assert not re.search(rb"[\[;][349][0-8][;m]", re.sub(rb"\x1b\[[\d;]*H", b"", none))
    assert none.isascii() and not list(server.home.iterdir())


def test_all_that_the_menu_offers_opens_and_none_of_it_shows_a_path(server):
    first = at_the_bid(server, "tourist")
    first.press("q")
    first.status()
    terminal = server.ssh("tourist", "menu", "--no-animation")
    for entry in ("New game", "Saved games", "Board game", "Rules", "Settings", "Service Record"):
        terminal.wait(MENU_KEYS)
        terminal.click(entry)
        terminal.wait(r"esc \w.*\Z")
        assert "did not work" not in terminal.text
        terminal.press("escape")
    terminal.wait(MENU_KEYS)
    terminal.click("Tutorial")
    terminal.wait("Mission 1")
    assert str(server.folder).encode()[:12] not in first.output + terminal.output


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_the_game_runs_inside_tmux(tmp_path):
    with tempfile.TemporaryDirectory() as short:  # A socket's path must be.
        tmux = ["tmux", "-u", "-f", os.devnull, "-S", f"{short}/socket"]
        game = shlex.join(conflict(*PLAY))
        try:
            with Terminal([*tmux, "new-session", game], saves=tmp_path, size=(80, 25)) as terminal:
                terminal.wait("Start Game")
                terminal.press("n", "n")
                terminal.wait("Initiative bid")
                terminal.press("q")
                assert terminal.status() == 0
        finally:
            subprocess.run([*tmux, "kill-server"], capture_output=True, check=False)
    assert Profile(tmp_path).latest()


def test_invalid_utf_8_does_no_harm(server):
    terminal = server.ssh("bytes")
    terminal.wait("Lobby")
    terminal.send(b"\xff\xc3\x80\x80")
    terminal.press("up", "up", "up")
    terminal.wait("No game is in progress")


def test_a_dropped_line_saves_and_leaves_no_process(server):
    terminal = at_the_bid(server, "dropped")
    player, child = server.child_of("dropped")
    terminal.process.kill()
    server.logs(f"leave player={player} cause=hung-up")
    assert not is_running(child)
    server.ssh("dropped", "resume").wait("Initiative bid")


def test_a_killed_child_gives_its_terminal_back_and_harms_nobody_else(server):
    victim, bystander = server.ssh("victim"), server.ssh("bystander")
    victim.wait("Lobby")
    bystander.wait("Lobby")
    os.kill(server.child_of("victim")[1], signal.SIGKILL)
    assert victim.status() == 1 and b"\x1b[?1049l" in victim.output
    victim.wait("stopped unexpectedly")
    bystander.press("up", "up", "up")
    bystander.wait("No game is in progress")


def test_forked_children_roll_different_dice_and_a_players_saves_are_limited(tmp_path):
    # Without the tests' PYTHONPATH, its dice are not fixed.
    with Server(tmp_path, "--max-saves", 2, PYTHONPATH="") as server:
        for _ in range(2):
            assert server.run("dice", *PLAY, "--plain").returncode == 0
        profile = Profile(server.files / "players" / server.child_of("dice")[0])
        third = server.run("dice", *PLAY, "--plain")
    first, second = (profile.load(entry.path).transcript for entry in profile.saves())
    assert first.state.dice.seed != second.state.dice.seed
    assert third.returncode == 2 and "2 saves, which is the limit" in third.stdout


def test_plain_mode_plays_through_a_pipe(server):
    result = server.run("piped", *PLAY, "--plain", keys="a\n\n" * 12)
    assert result.returncode == 0 and "Week 1" in result.stdout and "\x1b" not in result.stdout
    assert "Week" in server.run("piped", "resume", "--plain").stdout


def test_the_searching_ai_thinks_for_a_remote_player(server):
    terminal = server.ssh("hard", "play", "--side", "iran", "--ai", "hard", "--no-animation")
    terminal.wait("Start Game")
    terminal.press(*"an" * 8)
    terminal.wait(r"Action results|Side actors|Crisis|Victory check|Week 2")


def play_to_the_end(terminals):
    """Everyone follows the advisor. A key too many at the end leads to the lobby."""
    for _ in range(5000):
        screens = {terminal: terminal.text for terminal in terminals}
        playing = [t for t, text in screens.items() if not re.search("Game over|Lobby", text)]
        if not playing:
            return
        for terminal in playing:
            if "Waiting for" not in screens[terminal]:
                terminal.press("a", "n")
        for terminal in terminals:
            terminal.settle(0.04)
    pytest.fail("\n".join(screens.values()))


def test_two_clients_finish_a_match_across_a_dropped_line_and_a_killed_server(tmp_path):
    with Server(tmp_path) as server:
        ada = server.ssh("ada", "lobby", "--no-animation")
        ada.wait("Create a match")
        ada.press("c", "down", "left", "n")  # the last of the starts, which is the shortest
        code = ada.wait(r"Invitation (\w{4}-\w{4})")[1]
        bo = server.ssh("bo", "join", code, "--no-animation")
        bo.wait("ada invites you")
        bo.press("enter")
        for terminal in (ada, bo):
            terminal.wait("Start Game")
            terminal.press("n", "n")
            terminal.wait("Initiative bid")
        ada.press("a", "n")
        ada.wait("Your sealed bid")
        bo.wait("is ready")

        bo.process.kill()
        bo = server.ssh("bo", "resume", "--no-animation")
        bo.wait("Initiative bid")
        bo.wait("is ready")

        children = [server.child_of(name)[1] for name in ("ada", "bo")]
        server.stop(signal.SIGKILL)
        assert ada.status() != 0 and bo.status() != 0
        eventually(lambda: not any(map(is_running, children)))
        server.start()
        resume = ("resume", "--no-animation", "--brisk")
        ada, bo = (server.ssh(name, *resume) for name in ("ada", "bo"))
        ada.wait("Your sealed bid")
        bo.wait("is ready")
        play_to_the_end([ada, bo])

        server.logs("match-over")
        for name in ("ada", "bo"):
            assert len(list(server.files.glob(f"players/{server.child_of(name)[0]}/record/*"))) == 1
        assert server.stop() == 0
        for terminal in (ada, bo):
            assert terminal.status() == 0 and "Your games are saved. Goodbye." in terminal.text
        assert code not in server.log and "Traceback" not in server.log


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--port", "99999"], "from 0 to 65535"),
        (["--max-saves", "0"], "from 1 to"),
        (["--web", "0", "--authorized-keys", "keys"], "A browser has no key"),
    ],
)
def test_bad_options_are_explained(tmp_path, options, cause):
    command = conflict("serve", "--saves", tmp_path, *options)
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 2 and cause in result.stderr
