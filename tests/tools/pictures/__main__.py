"""Plays the real game on a pseudo-terminal and photographs it into docs/pictures/."""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.tools.pictures.camera import in_few_colours, photograph
from tests.tools.terminal import Terminal, conflict, header, play_to

FOLDER = Path(__file__).parents[3] / "docs" / "pictures"
WAR = ("play", "--side", "israel", "--seed", 7, "--doctrine", "devastating_military_attack")
WAR += ("--scenario", "eight-weeks")


@contextmanager
def sitting(*words, size=(140, 40), saves=None, animated=False):
    command = conflict(*words, *([] if animated else ["--no-animation"]))
    with (
        tempfile.TemporaryDirectory() as empty,
        Terminal(command, saves=saves or empty, size=size) as player,
    ):
        player.wait("Help")
        yield player


def take(terminal, name, *keys):
    terminal.press(*keys)
    terminal.settle(1)
    path = FOLDER / f"{name}.png"
    in_few_colours([photograph(terminal.screen)])[0].save(path, optimize=True)
    print(f"{path.name}: {path.stat().st_size // 1000} KB")


def title():
    with sitting(size=(110, 32)) as terminal:
        take(terminal, "title")


def war():
    with sitting(*WAR) as terminal:
        terminal.press("n")
        terminal.wait("Weekly news")
        play_to(terminal, 2, "Action planning")
        terminal.press("/", "Air Strike", "enter")
        terminal.wait("Air Strike: choose")
        take(terminal, "planning", "/", "Natanz", "escape")
        terminal.press("escape")
        terminal.wait("─ Actions ─")
        terminal.press("a")
        terminal.wait("Plan: [1-9] of")
        terminal.press("x")  # So that the list of actions is not empty.
        terminal.settle(1)
        terminal.resize(80, 24)
        take(terminal, "planning-80x24")
        terminal.resize(140, 40)
        terminal.settle(1)
        play_to(terminal, 3, "Weekly news")
        take(terminal, "newspaper")
        play_to(terminal, 4, "Side actors")
        take(terminal, "map", "m")
        terminal.press("escape")
        terminal.settle(1)
        while header(terminal)[1] != "Game over":
            terminal.press(*"an" * 5)
            terminal.settle(0.5)
        terminal.press("enter")
        terminal.wait("Costliest decisions|Turning points")
        take(terminal, "debrief", "down")


def week():
    """Films the second week of a short war, with the advisor's choices."""
    frames, lengths = [], []

    def film(terminal, *keys, hold):
        """Takes a frame for as long as anything moves, and holds the last."""
        terminal.press(*keys)
        while terminal.read(2):
            terminal.watch(0.12)
            while terminal.read(0.01):
                pass
            frames.append(photograph(terminal.screen))
            lengths.append(140)
        lengths[-1] = hold

    with tempfile.TemporaryDirectory() as saves:
        with sitting(*WAR, saves=saves) as terminal:
            terminal.press("n")
            terminal.wait("Weekly news")
            play_to(terminal, 2, "Action planning")
        with sitting("resume", saves=saves, size=(120, 36), animated=True) as terminal:
            terminal.settle(1)
            terminal.press("a")
            terminal.wait("Plan: [1-9] of")
            film(terminal, "tab", hold=3000)
            while header(terminal)[0] == 2:
                film(terminal, "n", hold=1800)
    lengths[-1] = 4000
    path = FOLDER / "week.gif"
    first, *rest = in_few_colours(frames)
    first.save(path, save_all=True, append_images=rest, duration=lengths, loop=0)
    print(f"{path.name}: {path.stat().st_size // 1000} KB, {sum(lengths) // 1000} s")


def classic():
    with sitting("classic", "--players", 4, "--seed", 3) as terminal:
        for _ in range(14):
            terminal.press("a", "n")
            terminal.settle(0.5)
        take(terminal, "classic", "a")


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for scene in (title, week, war, classic):
        if scene.__name__ in sys.argv or not sys.argv[1:]:
            scene()
