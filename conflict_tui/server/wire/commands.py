"""The few commands that may follow `ssh -t host`. None of them takes a path or a class."""

import argparse
import shlex
from typing import Any, NoReturn

from attrs import field, frozen

from conflict_tui.core.dice import MAX_SEED
from conflict_tui.core.errors import ConflictError
from conflict_tui.games import CLASSIC, CONFLICT_2026, MAIN_GAME
from conflict_tui.match.hosting import GameRequest
from conflict_tui.server.wire.codes import invitation_in

MAX_LENGTH = 200
USAGE = f"""\
Commands, as in `ssh -t HOST play --side iran`:
  menu                 the main menu (the default)
  play                 a new game: [--side israel|iran] [--tutorial] [--deal]
  classic              the board game: [--players 2|3|4]
  daily                today's daily game
  puzzle [NUMBER]      a week to win or to survive
  review               the review of your latest game here, outside the lobby
  resume [GUEST-CODE]  your latest game or match
  lobby                matches against other people
  join INVITATION      take a seat in a match, or watch it if it is full
  guest GUEST-CODE     the main menu, as a returning guest
  link LINK-CODE       make this key play as the player who gave you the code
  status [GUEST-CODE]  a line for each match that waits for you, if any: [--json]
  help                 this list
All take --plain, --ascii, --brisk and --no-animation.
New games take --ai {"|".join(MAIN_GAME.levels)} or --hot-seat, and --seed N."""


@frozen
class Command(GameRequest):
    name: str = "menu"
    number: int | None = None
    invitation: str = field(default="", repr=False)
    guest_code: str | None = field(default=None, repr=False)
    link_code: str = field(default="", repr=False)
    ascii: bool = False
    no_animation: bool = False
    plain: bool = False
    brisk: bool = False
    json: bool = False

    @property
    def game(self) -> str | None:
        """The id of the game that the command starts, if it starts one."""
        return {"play": CONFLICT_2026, "classic": CLASSIC}.get(self.name)


def parse(line: str) -> Command:
    """Raises ConflictError for anything that is not on the list."""
    if len(line) > MAX_LENGTH or not line.isprintable():
        raise ConflictError("That is not one of this server's commands.")
    try:
        words = shlex.split(line)
    except ValueError:
        raise ConflictError("The command has an unfinished quotation.") from None
    if words[:1] == ["conflict"]:
        del words[0]
    if "--help" in words or "-h" in words:
        words = ["help"]
    if not words or words[0].startswith("-"):
        words.insert(0, "menu")
    if words[0] not in _COMMANDS:
        raise ConflictError(f"{words[0]!r} is not one of this server's commands.")
    parser = _Parser(add_help=False, allow_abbrev=False)
    opponents = parser.add_mutually_exclusive_group()
    for name in f"--plain --ascii --brisk --no-animation {_COMMANDS[words[0]]}".split():
        group = opponents if name in ("--ai", "--hot-seat") else parser
        how = _ARGUMENTS.get(bare := name.removesuffix("?"), {"action": "store_true"})
        group.add_argument(bare, **(how if bare == name else how | {"nargs": "?"}))
    return Command(words[0], **vars(parser.parse_args(words[1:])))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ConflictError(f"Refused: {message}.")


def _seed(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= MAX_SEED):
        raise argparse.ArgumentTypeError(f"a seed is a whole number from 0 to {MAX_SEED}")
    return int(text)


def _code(text: str) -> str:
    text = invitation_in(text)
    if not (text.isascii() and text.replace("-", "").isalnum()):
        raise argparse.ArgumentTypeError("a code has only letters, digits and dashes")
    return text


_ARGUMENTS: dict[str, dict[str, Any]] = {
    "--ai": {"choices": MAIN_GAME.levels, "type": str.lower},
    "--side": {"choices": MAIN_GAME.sides, "type": str.lower},
    "--seed": {"type": _seed},
    "--deal": {"action": argparse.BooleanOptionalAction},
    "--players": {"choices": (2, 3, 4), "type": int},
    "number": {"type": int, "metavar": "NUMBER"},
    "invitation": {"type": _code, "metavar": "INVITATION"},
    "guest_code": {"type": _code, "metavar": "GUEST-CODE"},
    "link_code": {"type": _code, "metavar": "LINK-CODE"},
}
"""Any other is a flag."""
_COMMANDS = {
    **dict.fromkeys(("menu", "daily", "review", "lobby", "help"), ""),
    "play": "--ai --hot-seat --seed --side --tutorial --deal",
    "classic": "--ai --hot-seat --seed --players",
    "puzzle": "number?",
    "resume": "guest_code?",
    "join": "invitation",
    "guest": "guest_code",
    "link": "link_code",
    "status": "guest_code? --json",
}
"""What each takes. An argument with a ? may be left out."""
