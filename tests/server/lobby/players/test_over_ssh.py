"""Linking a key and the daily game, with a real server and the real OpenSSH client."""

from tests.tools.server.real_server import needs_openssh

pytestmark = needs_openssh


def test_a_second_key_is_linked_by_command_and_finds_the_first_ones_game(server):
    assert server.run("desk", "daily", "--plain").returncode == 0
    desk = server.ssh("desk", "lobby", "--no-animation")
    desk.wait("Name and keys +desk")
    desk.press("down", "down", "down", "enter", "down", "enter")
    code = desk.wait(r"link (\w{4}-\w{4}-\w{4})")[1]
    server.ssh("laptop", "link", code).wait("This key now plays as desk")
    assert "no game in progress" not in server.run("laptop", "resume", "--plain").stdout
    again = server.run("third", "link", code, "--plain")
    assert again.returncode == 2 and "has been used or has expired" in again.stderr
    assert "no game in progress" in server.run("third", "resume", "--plain").stdout
    assert code not in server.log
