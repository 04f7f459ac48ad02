"""The first lines of a save: all that a list of saves needs."""

import os
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from attrs import evolve, frozen

from conflict_tui.core.frozen import EMPTY
from conflict_tui.core.schema import Between
from conflict_tui.games import CONFLICT_2026, GAMES
from conflict_tui.match.transcript import AnyTranscript, Player
from conflict_tui.storage.files.problems import BadFile, Problem
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.schema import read
from conflict_tui.storage.files.toml_files import Document, decode, parse
from conflict_tui.storage.files.versions import FileFormat, only_adds_keys

if TYPE_CHECKING:
    GameId = str
else:
    GameId = Literal[tuple(GAMES)]

_RELEASED_TITLES = ("Conflict 2026", "The Eight-Week War", "The Second Winter", "The First Edition")


def mark_own_scenario(document: Document) -> None:
    """Until format 3 of saves and of records, only the title tells."""
    if document.get("game") == CONFLICT_2026 and document.get("title") not in _RELEASED_TITLES:
        document["own_scenario"] = True


SAVE_FORMAT = FileFormat((only_adds_keys, mark_own_scenario))
"""These migrations are the header's. The rest of a save is migrated by `Savable.migrations`."""
Handicap = Annotated[int, Between(0, 100)]
MAX_NAME = 60
_MAX_HEADER_BYTES = 4096
_WHOLE = re.compile(rb"\nwhole = true\s*\Z")


@frozen
class SaveHeader:
    game: GameId
    id: str
    started: str
    saved: str
    players: Mapping[str, Player]
    period: int
    """The week or round. Like the next three, it is for show and is never played from."""
    title: str
    standing: str
    finished: bool
    name: str = ""
    automatic: bool = True
    """Play goes on in an automatic save, and never changes any other."""
    practice: bool = False
    tutorial: bool = False
    handicap: Handicap = 0
    daily: str = ""
    advised: tuple[str, ...] = ()
    goals: Mapping[str, str] = EMPTY
    own_scenario: bool = False
    decisions: int = 0
    """How many the people have made, in a daily game."""
    ending_open: bool = False
    """The game is over, and nobody has yet left the screen of its ending."""
    ending_unread: bool = False
    """The game is over, but it was left before any player was shown how it ended, or before
    the Service Record could be written."""
    sorts_at: str = ""
    """Takes the place of `saved` in the order of saves, if another save was dated ahead."""

    @property
    def resumable(self) -> bool:
        return not self.finished or self.ending_unread


def kept_in_header(source: SaveHeader | AnyTranscript) -> dict[str, Any]:
    """The fields of a transcript that a save holds in its header."""
    marks = ("practice", "tutorial", "handicap", "daily", "advised", "goals", "own_scenario")
    return {name: getattr(source, name) for name in ("game", "id", "started", *marks)}


def read_header(path: Path) -> SaveHeader | None:
    """Reads only the two ends of a save. None if the whole file must be read to judge it."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            start, found, _ = file.read(_MAX_HEADER_BYTES).partition(b"\n[cursors]")
            file.seek(-64, os.SEEK_END)
            if not found or not _WHOLE.search(file.read()):
                return None
        document, reading = parse(decode(start, ""), ""), Reading()
        reading.problems += SAVE_FORMAT.upgrade(document, "")
    except (OSError, BadFile):
        return None
    header = header_from(document, reading)
    return None if reading.problems else header


def header_from(document: Document, reading: Reading) -> SaveHeader:
    header = read(SaveHeader, document, reading)
    reading.add(time_problems(header.daily, started=header.started, saved=header.saved))
    # The id names the game's record, so it must never be able to hold a path.
    if not re.fullmatch(r"[0-9A-Za-z_-]{1,40}", header.id):
        reading.add([Problem(("id",), "must be 1 to 40 letters and digits")])
    return evolve(header, id=header.id.lower())


def time_problems(daily: str, **times: str) -> Iterator[Problem]:
    for key, text in times.items():
        if moment(text) is None:
            yield Problem((key,), "must be a time such as 2026-01-31T18:00:00+00:00")
    # A daily game's date names a file, so it must never be able to hold a path.
    if daily and not (re.fullmatch(r"\d{4}-\d\d-\d\d", daily) and moment(daily)):
        yield Problem(("daily",), "must be a date such as 2026-01-31")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def moment(text: str) -> datetime | None:
    """An ISO 8601 time that every system can show in its own time zone."""
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return None
    if not 1971 <= time.year < 3000:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
