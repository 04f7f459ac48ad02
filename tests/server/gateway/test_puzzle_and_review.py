"""The puzzles and the review, with a real server and the real OpenSSH client."""

from tests.tools.server.real_server import needs_openssh

pytestmark = needs_openssh


def test_a_puzzle_opens_by_its_number_on_screens_and_in_plain_mode(server):
    server.ssh("desk", "puzzle", "2", "--no-animation").wait("Puzzle 2(.|\n)*GOAL")
    assert "Puzzle 1: " in server.run("desk", "puzzle", "1", "--plain").stdout
    refused = server.run("desk", "puzzle", "999", "--plain")
    assert refused.returncode == 2 and "There is no puzzle 999" in refused.stderr + refused.stdout


def test_a_finished_game_is_reviewed_in_the_servers_workers(server):
    game = server.ssh("desk", "play", "--side", "iran", "--ai", "easy", "--plain")
    game.wait("Enter to start")
    game.press(*"resign", "enter")
    game.wait("yes or no")
    game.press(*"yes", "enter")
    game.wait("Game over")
    assert game.status() == 0
    assert "Iran went from" in server.run("desk", "review", "--plain").stdout
    server.ssh("desk", "review", "--no-animation").wait("had the doctrine")
