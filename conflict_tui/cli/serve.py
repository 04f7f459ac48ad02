"""conflict serve"""

import argparse
import os
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path

from attrs import fields

from conflict_tui.cli.screens import whole_number
from conflict_tui.core.errors import ConflictError
from conflict_tui.server.wire.limits import Limits

_port = whole_number(0, 65535)


def _web_address(text: str) -> str:
    if text and not re.fullmatch(r"https?://[a-z0-9.:\[\]-]+(/[\w./~-]*)?", text, re.ASCII):
        raise argparse.ArgumentTypeError("give an address such as https://example.org/conflict/")
    return text and text.rstrip("/") + "/"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default: loopback only)")
    add("--port", type=_port, default=2222, help="the ssh port (default: 2222)")
    add("--web", type=_port, metavar="PORT", help="also offer play in a browser")
    about = "the page's public address, for invitation links and behind a proxy"
    add("--web-address", type=_web_address, default="", metavar="URL", help=about)
    about = "a reverse proxy, whose X-Forwarded-For gives a browser's address"
    add("--proxy", type=ip_network, action="append", default=[], metavar="ADDRESS", help=about)
    add("--authorized-keys", type=Path, metavar="FILE", help="let in only these public keys")
    add("--saves", type=Path, metavar="DIR", help="keep the server's files in DIR/server")
    about = "offer your own scenario, in the lobby and for solo play; may be repeated"
    add("--scenario", type=Path, action="append", metavar="DIR", help=about)
    limits = parser.add_argument_group("limits")
    for limit in fields(Limits):
        limits.add_argument(
            "--" + limit.name.replace("_", "-"),
            type=whole_number(0 if limit.default == 0 else 1, 10**9),
            default=limit.default,
            metavar="N",
            help=f"{limit.metadata['help']} (default: {limit.default})",
        )


def run(args: argparse.Namespace) -> int:
    if os.name != "posix":
        raise ConflictError("Hosting needs Linux, macOS or WSL. Players can use any system.")
    if args.web is not None and args.authorized_keys is not None:
        raise ConflictError("A browser has no key, so --web cannot go with --authorized-keys.")
    if (args.web_address or args.proxy) and args.web is None:
        raise ConflictError(f"--{'proxy' if args.proxy else 'web-address'} needs --web PORT.")
    if args.web is not None and find_spec("textual_serve") is None:
        raise ConflictError("--web needs the `web` extra: in a checkout, pip install '.[web]'")
    import asyncio
    import logging
    import warnings

    # asyncssh's own use of old algorithms is nothing that a host can act on.
    warnings.filterwarnings("ignore", module=r"asyncssh\.")
    from conflict_tui.server.gateway.host import Doors, serve
    from conflict_tui.server.lobby.store.folder import ServerFolder
    from conflict_tui.server.wire.log import LOGGER
    from conflict_tui.storage.files.locations import saves_folder

    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%S%z"))
    LOGGER.addHandler(handler)
    LOGGER.setLevel(logging.INFO)
    # Otherwise a library would print a traceback for each malformed request.
    logging.getLogger().addHandler(logging.NullHandler())
    # The paths are absolute, since the server makes its folder the current one.
    folder, keys = ServerFolder(saves_folder(args.saves) / "server"), args.authorized_keys
    limits = Limits(**{limit.name: getattr(args, limit.name) for limit in fields(Limits)})
    doors = Doors(
        args.host, args.port, keys and keys.absolute(), args.web, args.web_address, args.proxy
    )
    lost = asyncio.run(serve(folder, limits, doors, [*_scenarios(args.scenario or ())]))
    for what, cause in lost.items():
        print(
            f"conflict: the latest changes to {what} could not be saved: {cause}", file=sys.stderr
        )
    return 1 if lost else 0


def _scenarios(paths: Iterable[Path]) -> Iterator[dict[str, bytes]]:
    """The files of each, once it has passed the checks of `conflict check`."""
    from conflict_tui.conflict2026.scenarios.loading import inspect_scenario, list_scenarios
    from conflict_tui.storage.files.overlays import scenario_files
    from conflict_tui.storage.files.problems import quoted, refusal

    names = {listing.name.casefold() for listing in list_scenarios()}
    for folder in (path.parent if path.is_file() else path for path in paths):
        if (name := inspect_scenario(folder)[0].name).casefold() in names:
            raise refusal(folder, f"{quoted(name)} is offered already. Give this one its own name.")
        names.add(name.casefold())
        yield {file.name: file.read_bytes() for file in scenario_files(folder)}
