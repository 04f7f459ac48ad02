"""Writes a file whole or not at all."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_TEMPORARY = ".conflict-tmp"
_ABANDONED_AFTER = 600


def write_file(path: Path, pieces: Iterable[bytes], previous: Path | None = None) -> None:
    """Temporary file, sync, rename. What `path` held is kept as `previous`. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = _beside(path)
    try:
        with temporary.open("xb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if previous is not None:
            _keep(path, previous)
        temporary.replace(path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(path.parent)


def sweep(folder: Path) -> None:
    """Removes the temporary files of games that were killed in the middle of a write."""
    with suppress(OSError):
        for path in folder.glob(f".*{_TEMPORARY}"):
            if time.time() - path.stat().st_ctime > _ABANDONED_AFTER:
                path.unlink()


def _beside(path: Path) -> Path:
    """A name of this write's own, so that two running games never share a temporary file."""
    return path.with_name(f".{os.urandom(8).hex()}{_TEMPORARY}")


def _keep(path: Path, previous: Path) -> None:
    """Links rather than renames, so that there is no instant at which `path` is missing."""
    link = _beside(path)
    try:
        try:
            os.link(path, link)
        except FileNotFoundError:
            return
        except OSError:  # FAT and some network drives have no links
            link.write_bytes(path.read_bytes())
        link.replace(previous)
    except OSError:
        pass  # The new copy matters more than the spare.
    finally:
        link.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Makes the rename outlive a power cut, on systems that let a folder be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
