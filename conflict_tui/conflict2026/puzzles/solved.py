"""Which puzzles a player has solved."""

import os
from contextlib import suppress
from pathlib import Path

import tomli_w
from attrs import frozen

from conflict_tui.core.errors import ConflictError
from conflict_tui.core.schema import Id
from conflict_tui.storage.files.atomic import write_file
from conflict_tui.storage.files.problems import BadFile, reason
from conflict_tui.storage.files.schema import read_file
from conflict_tui.storage.files.versions import FileFormat, NewerFormat
from conflict_tui.storage.profile import Profile

SOLVED_FORMAT = FileFormat()


@frozen
class Solved:
    solved: tuple[Id, ...] = ()


class SolvedPuzzles:
    def __init__(self, profile: Profile) -> None:
        self._path = profile.folder / "puzzles" / "solved.toml"

    def ids(self) -> set[str]:
        """Never raises: a file that cannot be read counts for nothing."""
        found: set[str] = set()
        # A server that links two players keeps the file of each.
        for path in (self._path, *self._path.parent.glob(f"{self._path.name}.*")):
            with suppress(BadFile):
                found |= _read(path)
        return found

    def add(self, puzzle: str) -> None:
        """A damaged file is kept beside the new one. Raises ConflictError."""
        try:
            ids, damaged = _read(self._path), None
        except NewerFormat:
            raise
        except BadFile:
            ids, damaged = set(), self._path.with_suffix(".old")
        text = tomli_w.dumps({"format": SOLVED_FORMAT.number, "solved": sorted({*ids, puzzle})})
        try:
            write_file(self._path, [text.encode()], damaged)
        except OSError as error:
            raise ConflictError(f"It could not be noted as solved: {reason(error)}.") from None


def _read(path: Path) -> set[str]:
    return set(read_file(Solved, path, SOLVED_FORMAT).solved) if os.path.lexists(path) else set()
