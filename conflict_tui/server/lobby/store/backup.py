"""A copy of a server's whole folder in one file, which can be made while people play."""

import gzip
import io
import os
import sqlite3
import tarfile
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.lobby.store.folder import BEFORE_MIGRATION, ServerFolder, write_privately
from conflict_tui.storage.files.atomic import read_whole
from conflict_tui.storage.files.locations import ADMIN_SOCKET
from conflict_tui.storage.files.problems import reason, refusal

_ATTEMPTS = 5


def back_up(folder: ServerFolder, target: Path) -> None:
    """A gzipped tar file of `server/`, for its owner alone. Raises ConflictError."""
    if os.path.lexists(target):
        raise refusal(target, "exists already. Give another name.")
    try:
        for _ in range(_ATTEMPTS):
            # A file that has gone since it was listed may have moved, as in a link.
            with suppress(_Moved):
                return write_privately(target, _archive(folder))
    except (OSError, sqlite3.Error) as error:
        cause = reason(error) if isinstance(error, OSError) else error
        raise ConflictError(f"{folder.root} could not be copied to {target}: {cause}.") from None
    raise ConflictError("The server's files kept moving while they were copied. Try again.")


class _Moved(Exception):
    pass


def _archive(folder: ServerFolder) -> Iterator[bytes]:
    buffer = io.BytesIO()
    with (
        gzip.open(buffer, "wb", compresslevel=3) as packed,
        tarfile.open(None, "w|", packed) as tar,
    ):
        top = tarfile.TarInfo("server")
        top.type, top.mode, top.mtime = tarfile.DIRTYPE, 0o700, int(time.time())
        tar.addfile(top)
        for path, content in _contents(folder):
            entry = tarfile.TarInfo(f"server/{path.relative_to(folder.root)}")
            entry.size, entry.mode, entry.mtime = len(content), 0o600, top.mtime
            tar.addfile(entry, io.BytesIO(content))
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def _contents(folder: ServerFolder) -> Iterator[tuple[Path, bytes]]:
    """The database comes first: a save may be ahead of it, as after a kill, but never behind."""
    database = folder.database_path
    if database.exists():
        with (
            closing(sqlite3.connect(database)) as live,
            closing(sqlite3.connect(":memory:")) as copy,
        ):
            live.backup(copy)
            yield database, copy.serialize()
    left_out = (".", database.stem + ".", BEFORE_MIGRATION, ADMIN_SOCKET)
    for path in [path for path in _files(folder.root) if not path.name.startswith(left_out)]:
        try:
            yield path, read_whole(path)
        except FileNotFoundError:
            raise _Moved from None


def _files(folder: Path) -> Iterator[Path]:
    """Unlike `rglob`, it passes over no folder that cannot be read."""
    with suppress(FileNotFoundError):
        for path in folder.iterdir():
            yield from _files(path) if path.is_dir() else [path]
