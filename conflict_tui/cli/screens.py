"""What every command that opens the screens has in common."""

import argparse
import gc
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from conflict_tui.storage.profile import Profile
    from conflict_tui.ui.game_app import Flow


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


def add_plain_option(parser: argparse.ArgumentParser) -> None:
    about = "numbered prompts and sentences, for screen readers and pipes"
    parser.add_argument("--plain", action="store_true", help=about)


def profile_for(args: argparse.Namespace) -> "Profile":
    from conflict_tui.storage.files.locations import saves_folder
    from conflict_tui.storage.profile import Profile

    return Profile(saves_folder(args.saves))


def run_screens(args: argparse.Namespace, flow: "Flow | None" = None) -> int:
    """Runs a flow and then the main menu, until the player quits."""
    from conflict_tui.ui.terminal.capabilities import require_terminal

    require_terminal()
    # Modules live for good: looking for garbage among them slows the launch and every later frame.
    gc.disable()
    from conflict_tui.ui.app import ConflictApp
    from conflict_tui.ui.options import Options

    gc.freeze()
    gc.enable()
    options = Options(ascii=args.ascii, animation=not args.no_animation, brisk=args.brisk)
    app = ConflictApp(profile_for(args), options, flow)
    status = app.run_to_the_end()
    if status == 0:
        app.say(app.farewell)
    return status or int(app.unsaved)
