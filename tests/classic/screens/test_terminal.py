from tests.tools.terminal import Terminal, conflict


def test_ascii_sends_nothing_else_and_a_quit_game_resumes(tmp_path):
    command = conflict("classic", "--players", "4", "--seed", "1", "--ascii")
    with Terminal(command, saves=tmp_path, size=(140, 40)) as terminal:
        terminal.wait("Red to move")
        terminal.press(*"anan", "enter", "tab")
        terminal.wait("Round [23]")
        terminal.press("q")
        assert terminal.status() == 0
        assert terminal.output.isascii()
    with Terminal(conflict("resume", "--plain"), saves=tmp_path) as terminal:
        terminal.wait("Let the advisor move")
