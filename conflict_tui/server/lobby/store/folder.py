"""A server's folder: its host key, each player's own files, and the shared matches' saves."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.files.atomic import write_file
from conflict_tui.storage.files.problems import reason, refusal
from conflict_tui.storage.settings import SETTINGS_FILE

BEFORE_MIGRATION = "before-2.0.0.tar.gz"
_OWNER_ONLY_FOLDER, _OWNER_ONLY_FILE = 0o700, 0o600


def write_privately(path: Path, pieces: Iterable[bytes]) -> None:
    """Private from its first instant, which a chmod afterwards would not make it."""
    mask = os.umask(0o077)
    try:
        write_file(path, pieces)
    finally:
        os.umask(mask)


class ServerFolder:
    """Ids come from the server, never from a player, so they are safe in a path."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Makes the folder, for its owner alone, and keeps a second server out of it."""
        import fcntl

        try:
            self.root.mkdir(_OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
            lock = (self.root / "lock").open("w")
        except OSError as error:
            raise refusal(self.root, f"cannot be written: {reason(error)}") from None
        with lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise ConflictError(
                    f"Another server is using {self.root}. Give this one its own with --saves."
                ) from None
            yield

    @property
    def host_key_path(self) -> Path:
        return self.root / "host_key"

    def host_key(self, generate: Callable[[], bytes]) -> bytes:
        path = self.host_key_path
        try:
            if not path.exists():
                write_privately(path, [generate()])
            if path.stat().st_mode & 0o077:
                path.chmod(_OWNER_ONLY_FILE)
            return path.read_bytes()
        except OSError as error:
            raise refusal(path, f"cannot be used: {reason(error)}") from None

    def home(self, player: str) -> Path:
        return self.root / "players" / player

    def knows(self, player: str) -> bool:
        return self.home(player).is_dir()

    def make_home(self, player: str) -> Path:
        home = self.home(player)
        try:
            home.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ConflictError(f"The server has no room for you: {reason(error)}.") from None
        return home

    def forget_if_empty(self, player: str) -> None:
        with suppress(OSError):
            self.home(player).rmdir()

    def holds_nothing_made(self, player: str) -> bool:
        """Whether the player has no save, record or the like. Raises OSError."""
        files = self.home(player).iterdir() if self.knows(player) else ()
        return all(path.name == SETTINGS_FILE for path in files)

    def merge_home(self, source: str, target: str) -> None:
        """Moves one player's files to another's folder. Raises OSError, and can be repeated.

        One whose name is taken gets the first player's id after it, so that nothing is deleted.
        """
        old, new = self.home(source), self.home(target)
        for path in sorted(old.rglob("*"), reverse=True):
            moved = new / path.relative_to(old)
            if path.is_dir():
                path.rmdir()
                continue
            while moved.exists():
                moved = moved.with_name(f"{moved.name}.{source[-6:]}")
            moved.parent.mkdir(parents=True, exist_ok=True)
            path.rename(moved)
        old.rmdir()

    @property
    def database_path(self) -> Path:
        return self.root / "server.db"

    def save_path(self, match: str) -> Path:
        return self.root / "matches" / match / "save.toml"

    def save_stamp(self, match: str) -> str:
        """Changes whenever the save does. Empty if there is none."""
        with suppress(OSError):
            status = self.save_path(match).stat()
            return f"{status.st_mtime_ns}/{status.st_size}"
        return ""

    def delete_save(self, match: str) -> None:
        shutil.rmtree(self.save_path(match).parent, ignore_errors=True)
