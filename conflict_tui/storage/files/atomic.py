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

Stamp = tuple[int, int, int]


def write_file(path: Path, pieces: Iterable[bytes], previous: Path | None = None) -> None:
    """Temporary file, sync, rename. What `path` held is kept as `previous`. Raises OSError.

    The copy that `previous` held until now serves as the temporary file, and only the pieces that
    it lacks are written. So a long file is cheap to write again if it changes only at its end.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with _temporary_beside(path) as temporary:
        reused = previous is not None and _take(previous, temporary, path)
        with temporary.open("r+b" if reused else "x+b") as file:
            for piece in pieces:
                start = file.tell()
                if file.read(len(piece)) != piece:
                    file.seek(start)
                    file.write(piece)
            file.truncate()
            file.flush()
            os.fsync(file.fileno())
        if previous is not None:
            with suppress(OSError):  # The new copy matters more than the spare.
                _keep(path, previous)
        _when_free(lambda: temporary.replace(path))
    _sync_folder(path.parent)


def read_whole(path: Path, most: int = -1) -> bytes:
    """A file that is replaced while it is read may be in use as a temporary one: read it again."""
    while True:
        stamp = stamp_of(path)
        with path.open("rb") as file:
            content = file.read(most)
        if stamp_of(path) == stamp:
            return content


def stamp_of(path: Path) -> Stamp | None:
    """It changes whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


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


def _take(previous: Path, temporary: Path, path: Path) -> bool:
    """Only if `path` is there to succeed it, and no other name, such as a backup's, leads to it."""
    with suppress(OSError):
        if path.is_file() and previous.is_file():
            previous.rename(temporary)
            sole = not temporary.is_symlink() and temporary.stat().st_nlink == 1
            if sole and os.access(temporary, os.R_OK | os.W_OK):
                return True
    with suppress(OSError):
        temporary.unlink()
    return False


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
