"""A server's folder: its host key, each player's own files, and the lobby's."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import tomli_w

from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.files.atomic import write_file
from conflict_tui.storage.files.problems import BadFile, reason, refusal
from conflict_tui.storage.files.schema import PLAIN, read_file
from conflict_tui.storage.server_files import LISTING, FileKind

T = TypeVar("T")
_OWNER_ONLY_FOLDER, _OWNER_ONLY_FILE = 0o700, 0o600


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
                # Private from its first instant, which a chmod afterwards would not make it.
                mask = os.umask(0o077)
                try:
                    write_file(path, [generate()])
                finally:
                    os.umask(mask)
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

    def merge_home(self, source: str, target: str) -> None:
        """Moves one player's files to another's folder, whose own files win. Raises OSError."""
        old, new = self.home(source), self.home(target)
        for path in list(old.rglob("*")):
            moved = new / path.relative_to(old)
            if path.is_file() and not moved.exists():
                moved.parent.mkdir(parents=True, exist_ok=True)
                path.rename(moved)
        shutil.rmtree(old)

    def path_of(self, kind: FileKind[Any], key: str = "") -> Path:
        return self.root / kind.pattern.replace("*", key)

    def save_path(self, match: str) -> Path:
        return self.path_of(LISTING, match).with_name("save.toml")

    def read(self, kind: FileKind[T]) -> T:
        """The one file of its kind, or the defaults if there is none yet. Raises BadFile."""
        path = self.path_of(kind)
        return read_file(kind.holds, path, kind.format) if path.exists() else kind.holds()

    def read_all(self, kind: FileKind[T], on_bad: Callable[[BadFile], None]) -> dict[str, T]:
        """By id. A file that cannot be read stays as it is, and hides none of the others."""
        before, after = kind.pattern.split("*")
        found = {}
        for path in sorted(self.root.glob(kind.pattern)):
            key = path.relative_to(self.root).as_posix().removeprefix(before).removesuffix(after)
            try:
                found[key] = read_file(kind.holds, path, kind.format)
            except BadFile as error:
                on_bad(error)
        return found

    def write(self, kind: FileKind[T], key: str, content: T) -> None:
        """Raises OSError."""
        text = tomli_w.dumps({"format": kind.format.number, **PLAIN.to_data(content)})
        write_file(self.path_of(kind, key), [text.encode()])

    def delete(self, kind: FileKind[Any], key: str) -> None:
        """Raises OSError."""
        self.path_of(kind, key).unlink(missing_ok=True)

    def delete_match(self, match: str) -> None:
        """The listing goes first, since without it the rest is never read. Raises OSError."""
        self.delete(LISTING, match)
        shutil.rmtree(self.save_path(match).parent, ignore_errors=True)
