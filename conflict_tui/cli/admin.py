"""conflict admin"""

import argparse
import json
import os
import socket
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from rich.cells import cell_len, set_cell_size

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import describe
from conflict_tui.storage.files.locations import ADMIN_SOCKET, saves_folder
from conflict_tui.storage.files.problems import reason

_PATIENCE = 30
_WHO = "a name or an id, as `players` lists them"
_WHO_OR_WHERE = f"{_WHO}, or an address such as 203.0.113.7 or 2001:db8::/48"
_ACTIONS = {
    "players": ("list who is connected", None),
    "matches": ("list the shared matches", None),
    "kick": ("disconnect a player, who may come back", ("PLAYER", _WHO)),
    "ban": ("disconnect a player or an address, and keep them out", ("PLAYER", _WHO_OR_WHERE)),
    "unban": ("lift a ban", ("PLAYER", _WHO_OR_WHERE)),
    "bans": ("list the bans", None),
    "close": ("end a match with no result", ("MATCH", "its id, or the start of that")),
    "results": ("list the results of rated matches", None),
    "strike": ("take a result off the ladder", ("MATCH", "its id, or the start of that")),
    "backup": ("copy the server's files, even while people play", ("FILE", "a new .tar.gz file")),
    "announce": ("show a line to everyone who is connected", ("TEXT", "what to say")),
}


def configure(parser: argparse.ArgumentParser) -> None:
    saves = {"type": Path, "metavar": "DIR", "help": "the same as the server's --saves"}
    parser.add_argument("--saves", **saves)  # type: ignore[arg-type]
    actions = parser.add_subparsers(title="actions", metavar="ACTION", dest="action", required=True)
    for name, (summary, subject) in _ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=summary)
        action.add_argument("--saves", default=argparse.SUPPRESS, **saves)  # type: ignore[arg-type]
        if subject is None:
            action.add_argument("--json", action="store_true", help="print JSON")
        else:
            action.add_argument("words", nargs="+", metavar=subject[0], help=subject[1])
    actions.choices["players"].add_argument(
        "--all", action="store_true", help="also those who are not connected"
    )


def run(args: argparse.Namespace) -> int:
    folder = saves_folder(args.saves) / "server"
    if args.action == "backup":
        return _back_up(folder, Path(" ".join(args.words)))
    if "words" in args:
        print(_ask(folder, [args.action, " ".join(args.words)]))
        return 0
    rows = _ask(folder, ["players", args.all] if args.action == "players" else [args.action])
    if args.json:
        print(json.dumps(rows, indent=2))
    elif not rows:
        print(
            "Nobody is connected." if args.action == "players" else f"There are no {args.action}."
        )
    elif args.action == "players":
        _print_table(("NAME", "ID", "NOW", "MATCHES", "ADDRESS"), map(_player_row, rows))
    elif args.action == "matches":
        _print_table(("ID", "GAME", "STATE", "TERMS", "PLAYERS"), map(_match_row, rows))
    elif args.action == "results":
        _print_table(("ID", "GAME", "ENDED", "PLAYERS", "WON BY"), map(_result_row, rows))
    else:
        print(*rows, sep="\n")
    return 0


def _back_up(folder: Path, target: Path) -> int:
    """In this process, which may write where the server may not, and needs no server running."""
    from conflict_tui.server.lobby.store.backup import back_up
    from conflict_tui.server.lobby.store.folder import ServerFolder

    if not os.path.lexists(folder / "host_key"):
        raise ConflictError(
            f"No server's files can be seen in {folder}. Give its --saves, and be its user."
        )
    back_up(ServerFolder(folder), target)
    print(f"Copied {folder} to {target}. It holds the host key, so keep it private.")
    return 0


def _ask(folder: Path, request: list[object]) -> Any:
    not_running = ConflictError(
        f"No server is running in {folder}. If yours has --saves, give the same here."
    )
    if os.name != "posix":
        raise not_running
    try:
        os.chdir(folder)  # A socket's path has to be short.
        with socket.socket(socket.AF_UNIX) as server:
            server.settimeout(_PATIENCE)
            server.connect(ADMIN_SOCKET)
            server.sendall(json.dumps(request).encode() + b"\n")
            with server.makefile("rb") as stream:
                text = stream.read()
    except (FileNotFoundError, ConnectionRefusedError):
        raise not_running from None
    except PermissionError:
        raise ConflictError(f"Only the user who runs the server in {folder} can do that.") from None
    except OSError as error:
        raise ConflictError(f"The server in {folder} does not answer: {reason(error)}.") from None
    reply = json.loads(text) if text else {"error": "The server gave no answer. See its log."}
    if "error" in reply:
        raise ConflictError(reply["error"])
    return reply["answer"]


def _player_row(player: dict[str, Any]) -> Sequence[str]:
    now = (player["activity"] or "arriving") if player["connected"] else "away"
    return (
        player["name"] or "-",
        player["id"],
        "banned" if player["banned"] else now,
        str(player["matches"]),
        " ".join(player["addresses"]),
    )


def _match_row(match: dict[str, Any]) -> Sequence[str]:
    state = match["state"]
    if state == "under way":
        state = f"{describe(match['game']).period} {match['period']}"
    access = "open" if match["public"] else "by invitation"
    return (
        match["id"],
        match["game"],
        state if match["saved"] else f"{state}, NOT SAVED",
        f"{'rated' if match['rated'] else 'friendly'}, {match['pace']}, {access}",
        " v ".join(name or "(open)" for name in match["players"].values()),
    )


def _result_row(result: dict[str, Any]) -> Sequence[str]:
    players = " v ".join(" and ".join(team) for team in result["teams"])
    winners = (" and ".join(result["winners"]) or "nobody") + ", STRUCK" * result["struck"]
    return result["id"], result["game"], result["ended"], players, winners


def _print_table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [heading, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(set_cell_size, line, widths)).rstrip())
