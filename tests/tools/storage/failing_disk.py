"""Makes the writes of this process fail, at one of the steps that storing a file takes."""

import errno
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

STEPS = ("folder", "open", "write", "sync", "rename")
CAUSE = "no space left on device"


def _refuse(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


class _FullFile:
    """Takes a little of the first write, as a disk that fills does."""

    def __init__(self, file):
        self._file = file

    def __getattr__(self, name):
        return getattr(self._file, name)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._file.close()

    def write(self, data):
        self._file.write(data[:10])
        _refuse()


@contextmanager
def failing(step="write", within=""):
    """`within` limits a failing open or write to paths that hold these words."""
    real_open = Path.open

    def open_file(path, mode="r", *arguments, **options):
        if mode in ("r", "rb") or within not in str(path):
            return real_open(path, mode, *arguments, **options)
        if step == "open":
            _refuse()
        return _FullFile(real_open(path, mode, *arguments, **options))

    with pytest.MonkeyPatch.context() as patch:
        if step in ("open", "write"):
            patch.setattr(Path, "open", open_file)
        elif step == "sync":
            patch.setattr(os, "fsync", _refuse)
        else:
            patch.setattr(Path, {"rename": "replace", "folder": "mkdir"}[step], _refuse)
        yield


def contents(folder):
    """Every file but the previous copies, which a failed write may have brought up to date."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".bak")
    return {path: path.read_bytes() for path in files}
