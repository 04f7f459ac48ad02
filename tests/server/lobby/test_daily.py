from tests.tools.server.real_server import needs_openssh

pytestmark = needs_openssh


def test_a_visitor_has_one_scored_try_and_a_career(server):
    first = server.run("dee", "daily", "--plain", keys="resign\nyes\n")
    assert "one scored try" in first.stdout and "0 points as" in first.stdout
    terminal = server.ssh("dee", "menu", "--no-animation")
    terminal.wait("Next challenge: beat the easy AI")
    terminal.press("down", "down", "down", "down", "down", "enter")
    terminal.wait("Another game on this deal is practice")
