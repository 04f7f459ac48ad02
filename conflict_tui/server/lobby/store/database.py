"""The server's own records: one SQLite file, read whole at the start and then kept up to date.

Every table has a `key` and a `value`, which is JSON. All the changes that are made without an
`await` between them reach the file in one transaction.
"""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar, get_args

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.lobby.store.records import DailyScore, MatchListing, Result
from conflict_tui.server.lobby.store.write_behind import WriteBehind
from conflict_tui.storage.files.problems import reason, refusal
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.schema import PLAIN
from conflict_tui.storage.files.versions import FileFormat

T = TypeVar("T")
FORMAT = FileFormat()
"""Its number is the file's `user_version`."""
_NOT_DAMAGE = tuple(f"SQLITE_{name}" for name in ("CANTOPEN", "FULL", "IOERR", "BUSY", "READONLY"))
_Changes = dict[tuple[str, str], object]
"""By table and key. None deletes."""


class Table(dict[str, T]):
    """Read it as a dict, and change it by `put` alone."""

    def __init__(self, database: "Database", name: str, rows: Mapping[str, T]) -> None:
        super().__init__(rows)
        self._database, self.name = database, name

    def put(self, key: str, value: T | None) -> None:
        """None deletes."""
        if value != self.get(key):
            if value is None:
                del self[key]
            else:
                self[key] = value
            self._database.note(self.name, key, value)


Row = tuple[Table[Any], str, object]
"""A table, a key and its new value."""


class Database:
    """Make it inside the event loop. Raises BadFile, and leaves a damaged or newer file alone."""

    accounts: Table[str]
    """Each player's name."""
    links: Table[str]
    """The player as whom a further key, guest code or cookie logs in."""
    visits: Table[float]
    """The uptime at which each player without a key last came or left."""
    listings: Table[MatchListing]
    results: Table[Result]
    """By match."""
    daily_scores: Table[DailyScore]
    """By DAY/PLAYER."""
    bans: Table[bool]
    """By player or network."""
    uptime: Table[float]

    def __init__(self, path: Path, on_trouble: Callable[[], None]) -> None:
        self.unfinished: set[WriteBehind] = set()
        """Everything that has changes to write: this, and the saves of shared matches."""
        self.writer = WriteBehind("database", self._commit, self.unfinished, on_trouble)
        self._changes: _Changes = {}
        self._thread = ThreadPoolExecutor(1, "database")
        self._file, rows = _open(path)
        for name in _TABLES:
            setattr(self, name, Table(self, name, rows[name]))

    def note(self, table: str, key: str, value: object) -> None:
        self._changes[table, key] = value
        self.writer.soon()

    def commit_now(self, rows: Sequence[Row]) -> None:
        """Changes the file first and memory after it, or else neither. Raises ConflictError."""
        new = {(table.name, key): value for table, key, value in rows}
        self._thread.submit(self._write, self._changes | new).result()
        for table, key, value in rows:
            table.put(key, value)

    async def close(self) -> dict[str, str]:
        """Makes a last attempt at everything, and gives the cause for each thing that is lost."""
        await asyncio.gather(*(writer.close() for writer in self.unfinished))
        await self.writer.close()
        self._thread.submit(self._file.close).result()
        return {writer.what: writer.failure for writer in self.unfinished if writer.failure}

    async def _commit(self) -> None:
        changes, self._changes = self._changes, {}
        try:
            if changes:
                await asyncio.wrap_future(self._thread.submit(self._write, changes))
        except BaseException:
            self._changes = changes | self._changes
            raise

    def _write(self, changes: _Changes) -> None:
        try:
            with self._file as file:
                for (table, key), value in changes.items():
                    if value is None:
                        file.execute(f"DELETE FROM {table} WHERE key = ?", (key,))
                    else:
                        text = json.dumps(PLAIN.to_data(value))
                        file.execute(f"REPLACE INTO {table} VALUES (?, ?)", (key, text))
        except sqlite3.Error as error:
            raise ConflictError(str(error)) from None


_TABLES = {name: get_args(table)[0] for name, table in Database.__annotations__.items()}


def _open(path: Path) -> tuple[sqlite3.Connection, dict[str, dict[str, Any]]]:
    try:
        if not path.exists():
            _create(path)
        file = sqlite3.connect(path, check_same_thread=False)
        (version,) = file.execute("PRAGMA user_version").fetchone()
        FORMAT.refuse_newer(version, str(path))
        if version != FORMAT.number or file.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
            raise ValueError("it fails its check")
        return file, {name: _rows(file, name) for name in _TABLES}
    except OSError as error:
        raise refusal(path, f"cannot be used: {reason(error)}") from None
    except (sqlite3.Error, ValueError, TypeError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
            raise refusal(path, f"cannot be used: {error}") from None
        raise refusal(path, f"is damaged ({error}). Restore it from a backup.") from None


def _create(path: Path) -> None:
    """Under another name first, so that an empty file can only be a damaged one."""
    new = path.with_suffix(".new")
    new.parent.mkdir(parents=True, exist_ok=True)
    new.unlink(missing_ok=True)
    tables = (
        f"CREATE TABLE {name} (key TEXT PRIMARY KEY, value TEXT NOT NULL);" for name in _TABLES
    )
    with closing(sqlite3.connect(new)) as file:
        file.executescript(f"BEGIN; {''.join(tables)} PRAGMA user_version = {FORMAT.number}; END;")
    new.rename(path)


def _rows(file: sqlite3.Connection, table: str) -> dict[str, Any]:
    rows, reading = {}, Reading()
    for key, text in file.execute(f"SELECT key, value FROM {table}"):
        rows[key] = row = PLAIN.read(_TABLES[table], json.loads(text), reading)
        if isinstance(row, MatchListing | Result):
            reading.add(row.problems())
        if reading.problems:
            raise ValueError(f"{table}, {key}: {reading.problems[0]}")
    return rows
