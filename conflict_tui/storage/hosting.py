"""A server's folder: its host key, each player's files, and the lobby's matches."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import tomli_w
from attrs import asdict, evolve, field, frozen

from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.atomic import write_file
from conflict_tui.storage.problems import BadFile, reason, refusal
from conflict_tui.storage.reading import Reading
from conflict_tui.storage.schema import read
from conflict_tui.storage.toml_files import read_document
from conflict_tui.storage.versions import FileFormat

_OWNER_ONLY_FOLDER, _OWNER_ONLY_FILE = 0o700, 0o600
_LISTING = "listing.toml"
LISTING_FORMAT = FileFormat()


@frozen
class ListedSeat:
    """A seat of a shared match: an AI's if `level` is set, else a player's, else free."""

    seat: str
    player: str = ""
    name: str = ""
    level: str = ""
    invited: bool = False
    """Kept for a player who has not yet accepted the rematch."""
    visited: float = 0.0
    """When the player last had the match on screen, in seconds since 1970."""
    gone: bool = False
    """The player has taken the finished match off their list."""

    @property
    def taken(self) -> bool:
        return bool(self.level or (self.player and not self.invited))


@frozen
class Standing:
    """Where a match stands, so that the lobby need not open its save. Period 0 is before play."""

    period: int = 0
    awaited: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()

    @property
    def over(self) -> bool:
        return self.period > 0 and not self.awaited


@frozen
class MatchListing:
    id: str
    game: str
    variant: str
    seats: tuple[ListedSeat, ...]
    code: str = field(repr=False)
    public: bool
    standing: Standing = Standing()
    rematch: str = ""

    @property
    def full(self) -> bool:
        return all(held.taken for held in self.seats)

    @property
    def visited(self) -> float:
        return max(held.visited for held in self.seats)

    def seats_with(self, new: ListedSeat) -> tuple[ListedSeat, ...]:
        return tuple(new if held.seat == new.seat else held for held in self.seats)

    def seat_of(self, player: str) -> ListedSeat | None:
        return next((held for held in self.seats if held.player == player), None)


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

    def save_path(self, match: str) -> Path:
        return self._match_folder(match) / "save.toml"

    def listings(self) -> Iterator[MatchListing | BadFile]:
        """One that cannot be read stays as it is, and hides none of the others."""
        for path in sorted(self.root.glob(f"matches/*/{_LISTING}")):
            try:
                yield _read_listing(path)
            except BadFile as error:
                yield error

    def write_listing(self, listing: MatchListing) -> None:
        """Raises OSError."""
        stored = {"chairs" if key == "seats" else key: v for key, v in asdict(listing).items()}
        text = tomli_w.dumps({"format": LISTING_FORMAT.number, **stored})
        write_file(self._match_folder(listing.id) / _LISTING, [text.encode()])

    def delete_match(self, match: str) -> None:
        """Raises OSError."""
        import shutil

        (self._match_folder(match) / _LISTING).unlink(missing_ok=True)
        shutil.rmtree(self._match_folder(match), ignore_errors=True)

    def _match_folder(self, match: str) -> Path:
        return self.root / "matches" / match


def _read_listing(path: Path) -> MatchListing:
    document, reading = read_document(path), Reading()
    problems = LISTING_FORMAT.upgrade(document, str(path))
    document["seats"] = document.pop("chairs", None)
    listing = read(MatchListing, document, reading)
    problems += [evolve(problem, file=str(path)) for problem in reading.problems]
    if problems:
        raise BadFile(problems)
    return evolve(listing, id=path.parent.name)
