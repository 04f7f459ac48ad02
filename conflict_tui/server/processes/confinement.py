"""Restricts a child's file access to its player's folder, with a Python audit hook.

This guards against the game's own features and mistakes. It is no sandbox for hostile code, and
a child runs none.
"""

import os
import site
import sys
import sysconfig
from collections.abc import Iterable
from errno import EACCES
from pathlib import Path
from typing import Any

import conflict_tui
from conflict_tui.storage.files.locations import HOSTED_SCENARIOS, scenario_root

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# How many of each event's first arguments are paths that it changes.
_CHANGES = {
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), 2),
    **dict.fromkeys(("os.remove", "os.mkdir", "os.rmdir", "os.chmod", "os.truncate"), 1),
    "shutil.rmtree": 1,
}
_LISTINGS = ("os.listdir", "os.scandir")
_FORBIDDEN = (
    *("subprocess.Popen", "os.system", "os.exec", "webbrowser.open"),
    *("socket.connect", "socket.bind"),
)
_WATCHED = frozenset(("open", *_CHANGES, *_LISTINGS, *_FORBIDDEN))
_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib"))


def confine(*own_folders: Path) -> None:
    """From now on this process writes only in its folders, and reads only those and the program."""
    writable = _prefixes([*own_folders, os.devnull])
    readable = writable + _prefixes(_program_folders())
    importable = set(_prefixes(sys.path))

    def refuses(event: str, arguments: tuple[Any, ...]) -> bool:
        if event == "open":
            return not _within(arguments[0], writable if arguments[2] & _WRITING else readable)
        if event in _LISTINGS:
            folder = arguments[0] or os.curdir
            return not (_within(folder, readable) or _prefixes([folder])[0] in importable)
        if event in _CHANGES:
            return not all(_within(path, writable) for path in arguments[: _CHANGES[event]])
        return True

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _WATCHED and refuses(event, arguments):
            raise PermissionError(EACCES, "Not allowed on a server")

    sys.addaudithook(audit)


def _program_folders() -> list[str | Path]:
    # Dependencies may be installed anywhere on the import path, such as in a user's own folder.
    packages = (entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages")))
    own = Path(conflict_tui.__file__).parent
    scenarios = (scenario_root(), *(copy.parent for copy in HOSTED_SCENARIOS))
    return [*_LIBRARIES, *packages, *site.getsitepackages(), own, *scenarios]


def _prefixes(folders: Iterable[str | Path]) -> tuple[str, ...]:
    return tuple(os.path.realpath(folder) + os.sep for folder in folders)


def _within(path: Any, prefixes: tuple[str, ...]) -> bool:
    """Whether the path is in one of the folders. A file descriptor is already open, so it is."""
    return isinstance(path, int) or _prefixes([os.fsdecode(path)])[0].startswith(prefixes)
