"""Writes a file whole or not at all."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_TEMPORARY = ".conflict-tmp"
_ABANDONED_AFTER = 600
_IN_USE = (5, 32)
"""What Windows says of a file that another program has open: access denied, sharing violation."""
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)


def write_file(path: Path, pieces: Iterable[bytes], previous: Path | None = None) -> None:
    """Temporary file, sync, rename. What `path` held is kept as `previous`. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with _temporary_beside(path) as temporary:
        with temporary.open("xb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if previous is not None:
            with suppress(OSError):  # The new copy matters more than the spare.
                _keep(path, previous)
        _when_free(lambda: temporary.replace(path))
    _sync_folder(path.parent)


def remove_file(path: Path) -> None:
    """Raises OSError, but not for a file that has gone already."""
    _when_free(lambda: path.unlink(missing_ok=True))


def sweep(folder: Path) -> None:
    """Removes the temporary files of games that were killed in the middle of a write."""
    with suppress(OSError):
        for path in folder.glob(f".*{_TEMPORARY}"):
            if time.time() - path.stat().st_ctime > _ABANDONED_AFTER:
                path.unlink()


@contextmanager
def _temporary_beside(path: Path) -> Iterator[Path]:
    """A name of this write's own, so that two running games never share a temporary file."""
    temporary = path.with_name(f".{os.urandom(8).hex()}{_TEMPORARY}")
    try:
        yield temporary
    finally:
        with suppress(OSError):
            remove_file(temporary)


def _keep(path: Path, previous: Path) -> None:
    """Links or copies rather than renames, so that `path` is never missing for an instant."""
    with _temporary_beside(path) as spare:
        if not _linked(path, spare):
            spare.write_bytes(path.read_bytes())
        spare.replace(previous)


def _linked(path: Path, link: Path) -> bool:
    """FAT has no links, and Windows cannot remove a link to a file that a program has open."""
    if os.name == "posix":
        with suppress(OSError):
            os.link(path, link)
            return True
    return False


def _when_free(change: Callable[[], object]) -> None:
    """Waits about a second for a virus scanner or a sync program to let go of a file."""
    for pause in _PAUSES:
        try:
            change()
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    change()


def _sync_folder(folder: Path) -> None:
    """Makes the rename outlive a power cut, on systems that let a folder be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
