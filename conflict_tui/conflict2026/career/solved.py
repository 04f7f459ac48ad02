"""Which puzzles a player has solved, or which missions they have won."""

from contextlib import suppress

from attrs import frozen

from conflict_tui.core.schema import Id
from conflict_tui.storage.files.problems import BadFile
from conflict_tui.storage.files.schema import read_file, read_if_sound
from conflict_tui.storage.files.versions import FileFormat
from conflict_tui.storage.profile import Profile

SOLVED_FORMAT = FileFormat()


@frozen
class Solved:
    solved: tuple[Id, ...] = ()


class SolvedList:
    def __init__(self, profile: Profile, folder: str = "puzzles") -> None:
        self._path = profile.folder / folder / "solved.toml"

    def ids(self) -> set[str]:
        """Never raises: a file that cannot be read counts for nothing."""
        found: set[str] = set()
        # A server that links two players keeps the file of each.
        for path in (self._path, *self._path.parent.glob(f"{self._path.name}.*")):
            with suppress(BadFile):
                found.update(read_file(Solved, path, SOLVED_FORMAT).solved)
        return found

    def add(self, solved: str) -> None:
        """A damaged file is kept beside the new one. Raises ConflictError."""
        known = read_if_sound(Solved, self._path, SOLVED_FORMAT)
        ids, damaged = (known.solved, None) if known else ((), self._path.with_suffix(".old"))
        SOLVED_FORMAT.write(
            self._path, {"solved": sorted({*ids, solved})}, "Your progress", damaged
        )
