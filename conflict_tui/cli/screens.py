"""What the commands have in common: options, and the way to the screens or to plain mode."""

import argparse
import gc
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from conflict_tui.storage.profile import Profile
    from conflict_tui.ui.game_app import Flow
    from conflict_tui.ui.plain.session import PlainFlow


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            if low <= (number := int(text)) <= high:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")

    return parse


def add_screen_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--saves",
        type=Path,
        metavar="DIR",
        help="the folder for saves, settings and the Service Record (or set CONFLICT_SAVES)",
    )
    parser.add_argument("--ascii", action="store_true", help="send nothing but ASCII")
    parser.add_argument("--no-animation", action="store_true", help="show everything at once")
    parser.add_argument("--brisk", action="store_true", help="five stops or fewer in a week")


def add_game_options(parser: argparse.ArgumentParser) -> None:
    about = "numbered prompts and sentences, for screen readers and pipes"
    parser.add_argument("--plain", action="store_true", help=about)
    add_screen_options(parser)


def print_lines(text: str, only_ascii: bool) -> None:
    """With stand-ins for the signs that the terminal lacks."""
    from conflict_tui.ui.terminal.capabilities import speaks_utf8
    from conflict_tui.ui.terminal.glyphs import Glyphs

    glyphs = Glyphs("ascii" if only_ascii or not speaks_utf8() else "full")
    print("\n".join(line.translate(glyphs) for line in text.removesuffix("\n").split("\n")))


def profile_for(args: argparse.Namespace) -> "Profile":
    from conflict_tui.storage.files.locations import saves_folder
    from conflict_tui.storage.profile import Profile

    return Profile(saves_folder(args.saves))


def run_game(
    args: argparse.Namespace, on_screens: "Flow | None", in_plain: "PlainFlow | None"
) -> int:
    if not args.plain:
        return run_screens(args, on_screens)
    from conflict_tui.ui.plain.menu import run_plain

    return run_plain(profile_for(args), in_plain, ascii=args.ascii, brisk=args.brisk)


def run_screens(args: argparse.Namespace, flow: "Flow | None" = None) -> int:
    """Runs a flow and then the main menu, until the player quits."""
    from conflict_tui.ui.terminal.capabilities import require_terminal

    require_terminal()
    # Modules live for good: looking for garbage among them slows the launch and every later frame.
    gc.disable()
    from conflict_tui.ui.app import ConflictApp
    from conflict_tui.ui.game_app import Options

    gc.freeze()
    gc.enable()
    options = Options(ascii=args.ascii, animation=not args.no_animation, brisk=args.brisk)
    app = ConflictApp(profile_for(args), options, flow)
    status = app.run_to_the_end()
    if status == 0:
        app.say(app.farewell)
    return status or int(app.unsaved)
