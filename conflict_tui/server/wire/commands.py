"""The few commands that may follow `ssh -t host`. None of them takes a path or a class."""

import argparse
import shlex
from collections.abc import Callable
from typing import NoReturn

from attrs import field, frozen

from conflict_tui.core.dice import MAX_SEED
from conflict_tui.core.errors import ConflictError
from conflict_tui.games import CLASSIC, CONFLICT_2026, MAIN_GAME, describe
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
    if words[0] not in _OPTIONS:
        raise ConflictError(f"{words[0]!r} is not one of this server's commands.")
    parser = _Parser(add_help=False, allow_abbrev=False)
    for flag in ("--plain", "--ascii", "--brisk", "--no-animation"):
        parser.add_argument(flag, action="store_true")
    _OPTIONS[words[0]](parser)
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


def _new_game(parser: _Parser) -> None:
    opponents = parser.add_mutually_exclusive_group()
    opponents.add_argument("--ai", choices=MAIN_GAME.levels, type=str.lower)
    opponents.add_argument("--hot-seat", action="store_true")
    parser.add_argument("--seed", type=_seed)


def _play(parser: _Parser) -> None:
    _new_game(parser)
    parser.add_argument("--side", choices=describe(CONFLICT_2026).sides, type=str.lower)
    parser.add_argument("--tutorial", action="store_true")
    parser.add_argument("--deal", action=argparse.BooleanOptionalAction)


def _classic(parser: _Parser) -> None:
    _new_game(parser)
    parser.add_argument("--players", choices=(2, 3, 4), type=int)


def _resume(parser: _Parser) -> None:
    parser.add_argument("guest_code", nargs="?", type=_code, metavar="GUEST-CODE")


def _status(parser: _Parser) -> None:
    _resume(parser)
    parser.add_argument("--json", action="store_true")


_OPTIONS: dict[str, Callable[[_Parser], object]] = {
    "menu": lambda parser: None,
    "play": _play,
    "classic": _classic,
    "daily": lambda parser: None,
    "puzzle": lambda parser: parser.add_argument("number", nargs="?", type=int, metavar="NUMBER"),
    "review": lambda parser: None,
    "resume": _resume,
    "lobby": lambda parser: None,
    "join": lambda parser: parser.add_argument("invitation", type=_code, metavar="INVITATION"),
    "guest": lambda parser: parser.add_argument("guest_code", type=_code, metavar="GUEST-CODE"),
    "link": lambda parser: parser.add_argument("link_code", type=_code, metavar="LINK-CODE"),
    "status": _status,
    "help": lambda parser: None,
}
