"""The conflict command. A subcommand's module is imported only when it is asked for."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from importlib import import_module
from typing import TextIO, cast

from conflict_tui import __version__
from conflict_tui.cli.output import Output
from conflict_tui.core.errors import ConflictError

MENU = "menu"
COMMANDS = {
    MENU: "open the main menu (the default)",
    "play": "start a new game of Conflict 2026",
    "daily": "play today's deal, the same for everyone",
    "resume": "go on with the latest game, or with a named one",
    "replay": "step through a saved or finished game",
    "review": "see a game's chances week by week, and its costliest decisions",
    "puzzle": "solve one week: reach a path's goal, or hold it off",
    "record": "show the Service Record",
    "rules": "look something up in the rules",
    "check": "validate a save, a scenario folder or a board",
    "scenario": "make a scenario of your own",
    "simulate": "play AI against AI",
    "gauntlet": "play a bot against each level, and say where it stands",
    "classic": "play the 1940 board game",
    "serve": "host games over ssh and in a browser",
    "admin": "look after a running server",
}


def main(arguments: Sequence[str] | None = None) -> int:
    output = Output(sys.stdout or io.StringIO())
    try:
        with redirect_stdout(cast("TextIO", output)):
            status = _run(list(sys.argv[1:] if arguments is None else arguments))
    except ConflictError as error:
        status = _complain(str(error))
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        if error is not output.failure and not isinstance(error, BrokenPipeError):
            raise
        status = 141  # As a shell reports a command whose reader has gone, such as `| head`.
    except SystemExit:  # From --help and --version, which have their own output to lose.
        if _output_arrived(output):
            raise
        return 2
    return status if _output_arrived(output) else 2


def _output_arrived(output: Output) -> bool:
    """Or was no longer wanted. Otherwise it says why not."""
    with suppress(OSError):
        output.flush()
    if output.failure is None or output.reader_has_gone:
        return True
    _complain(f"The output could not be written: {output.failure.strerror}.")
    return False


def _complain(message: str) -> int:
    with suppress(OSError):
        print(f"conflict: {message}", file=sys.stderr)
    return 2


def _run(words: list[str]) -> int:
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = _command_first(words)
    parser = argparse.ArgumentParser(
        prog="conflict",
        description="Conflict 2026, a political strategy game, and the 1940 board game.",
        epilog="`conflict COMMAND --help` lists a command's options.",
    )
    parser.add_argument("--version", action="version", version=f"conflict {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:
            module = import_module(f"{__name__}.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    options = parser.parse_args(words)
    if saves := getattr(options, "saves", None):
        os.environ["CONFLICT_SAVES"] = str(saves)  # The AI's own processes look there for networks.
    status = int(options.run(options))
    sys.stdout.flush()
    return status


def _command_first(words: list[str]) -> list[str]:
    """Lets options come before the command, and makes the menu the command if there is none."""
    for place, word in enumerate(words):
        if word in COMMANDS and words[place - 1] not in ("--saves", "--scenario"):
            return [word, *words[:place], *words[place + 1 :]]
    return [MENU, *words]
