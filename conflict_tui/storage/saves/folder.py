"""The saves in one folder: listing, naming and deleting them."""

import os
import unicodedata
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from attrs import evolve, frozen

from conflict_tui.core.errors import ConflictError
from conflict_tui.core.wording import counted
from conflict_tui.games import describe
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.storage.files.atomic import remove_file, write_file
from conflict_tui.storage.files.problems import BadFile, hint, one_line, quoted, reason
from conflict_tui.storage.files.toml_files import toml_files_in
from conflict_tui.storage.saves.autosave import copy_label, fresh_path, is_named_by_the_game
from conflict_tui.storage.saves.header import MAX_NAME, SaveHeader, moment, read_header
from conflict_tui.storage.saves.loading import Save, previous_of, read_save
from conflict_tui.storage.saves.text import SaveText, header_of
from conflict_tui.storage.settings import SETTINGS_FILE

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
"""Windows cannot show a time near 1970 in every time zone."""
_UNITS = (("year", 365 * 86400), ("day", 86400), ("hour", 3600), ("minute", 60))


@frozen
class SaveEntry:
    path: Path
    time: datetime
    header: SaveHeader | None
    """None if the file cannot be read; `problem` then says why."""
    problem: str = ""
    has_twin: bool = False
    """Whether another save is of the same game and has the same name."""

    @property
    def name(self) -> str:
        """What every list calls it."""
        if (header := self.header) is None:
            return one_line(self.path.name)
        kind = f"Daily {header.daily}" if header.daily else ""
        name = one_line(header.name or kind or header.title)
        name = f"{copy_label(self.path)} of {name}" if self.has_twin else name
        return f"Practice: {name}" if header.practice else name

    @property
    def period(self) -> str:
        """Such as "week 3"."""
        return f"{describe(self.header.game).period} {self.header.period}" if self.header else ""

    @property
    def is_stray(self) -> bool:
        """Whether nothing suggests that this file was ever a save."""
        played_in = is_named_by_the_game(self.path) or os.path.lexists(previous_of(self.path))
        return self.header is None and not played_in

    @property
    def sorts_at(self) -> datetime:
        return (self.header and moment(self.header.sorts_at)) or self.time


class TooManySaves(ConflictError):
    """Deleting a save would make room."""


class SaveFolder:
    """A save's name is text inside its file, and never part of a path."""

    def __init__(self, folder: Path, limit: int | None = None) -> None:
        self._folder = folder
        self._limit = limit

    def entries(self) -> tuple[SaveEntry, ...]:
        """The last played first, the damaged ones too."""
        entries = sorted(map(_entry, self._files()), key=lambda e: e.sorts_at, reverse=True)
        keys = [entry.header and (entry.header.id, entry.header.name) for entry in entries]
        twins = {key for key, count in Counter(keys).items() if key and count > 1}
        return tuple(evolve(e, has_twin=key in twins) for e, key in zip(entries, keys, strict=True))

    def latest(self) -> SaveEntry | None:
        """The game to resume: the last one if it was left at its ending, and a named save only
        if no game is running.

        A damaged save is not passed over, so that the player hears of it.
        """
        entries = [entry for entry in self.entries() if not entry.is_stray]
        if entries and (last := entries[0].header) and last.automatic and last.ending_open:
            return entries[0]
        unfinished = [entry for entry in entries if not entry.header or entry.header.resumable]
        running = [entry for entry in unfinished if not entry.header or entry.header.automatic]
        return next(iter(running or unfinished), None)

    def after_all(self) -> datetime | None:
        """A time that sorts after every save here, however wrong the clocks that dated them."""
        with suppress(ConflictError):
            if times := [entry.sorts_at for entry in self.entries() if not entry.is_stray]:
                return times[0] + timedelta(microseconds=1)
        return None

    def find(self, word: str) -> Path:
        """The save that a command line means: by path, by file name or by its own name."""
        with suppress(OSError, ValueError):
            for path in (Path(word), self._folder / word, self._folder / f"{word}.toml"):
                if path.is_file():
                    return path
        if _comparable(word) in (names := self._names()):
            return names[_comparable(word)]
        raise ConflictError(f"{one_line(word)}: no such file or saved game{hint(word, names)}")

    def load(self, path: Path) -> Save:
        try:
            return read_save(path)
        except BadFile as error:
            # Over ssh, the folder is the server's business.
            if path.parent == self._folder:
                error.problems = tuple(evolve(p, file=path.name) for p in error.problems)
            raise

    def path_for(self, transcript: AnyTranscript, resumed: Save | None = None) -> Path:
        """An automatic save of this folder is played on in place; all else gets a new file."""
        if resumed is not None and resumed.header.automatic:
            with suppress(OSError):
                if resumed.path.suffix == ".toml" and resumed.path.parent.samefile(self._folder):
                    return resumed.path
        if self._limit is not None and len(self._files()) >= self._limit:
            raise TooManySaves(
                f"You have {self._limit} saves, which is the limit here. "
                "Delete one under Saved games to make room."
            )
        return fresh_path(self._folder, transcript)

    def save_as(self, transcript: AnyTranscript, name: str) -> Path:
        header = header_of(transcript, self._free(name), automatic=False)
        path = self.path_for(transcript)
        _write(path, header, transcript)
        return path

    def rename(self, path: Path, name: str) -> None:
        save = self.load(path)
        _write(path, evolve(save.header, name=self._free(name, path)), save.transcript)

    def delete(self, path: Path) -> None:
        if path not in self._files():
            raise ConflictError("That save is no longer there.")
        try:
            remove_file(previous_of(path))
            remove_file(path)
        except OSError as error:
            raise ConflictError(f"The save could not be deleted: {reason(error)}.") from None

    def _free(self, name: str, own: Path | None = None) -> str:
        name = one_line(" ".join(name.split()))
        if not 0 < len(name) <= MAX_NAME:
            raise ConflictError(f"A name has from 1 to {MAX_NAME} characters.")
        if _comparable(name) in self._names(but=own):
            raise ConflictError(f"Another save is already called {quoted(name)}.")
        return name

    def _names(self, but: Path | None = None) -> dict[str, Path]:
        """Of two saves with one name, the later."""
        entries = (entry for entry in reversed(self.entries()) if entry.path != but)
        return {_comparable(e.header.name): e.path for e in entries if e.header and e.header.name}

    def _files(self) -> list[Path]:
        try:
            return [path for path in toml_files_in(self._folder) if path.name != SETTINGS_FILE]
        except OSError as error:
            raise ConflictError(f"The folder of saves cannot be read: {reason(error)}.") from None


def _entry(path: Path) -> SaveEntry:
    time = _LONG_AGO
    try:
        header = read_header(path) or read_save(path).header
    except BadFile as error:
        with suppress(OSError, ValueError, OverflowError):
            changed = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            time = max(time, moment(changed.isoformat()) or time)
        return SaveEntry(path, time, None, str(evolve(error.problems[0], file=path.name)))
    return SaveEntry(path, moment(header.saved) or time, header)


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _write(path: Path, header: SaveHeader, transcript: AnyTranscript) -> None:
    try:
        write_file(path, SaveText().pieces(header, transcript), previous_of(path))
    except OSError as error:
        raise ConflictError(f"The game could not be saved: {reason(error)}.") from None


def age(time: datetime, *, short: bool = False) -> str:
    """As "5 minutes ago", or "5m ago" if `short`. Unlike a time, it holds in every time zone."""
    seconds = (datetime.now(UTC) - time).total_seconds()
    for unit, length in _UNITS:
        if (count := int(seconds // length)) > 0:
            return f"{count}{unit[0]} ago" if short else f"{counted(count, unit)} ago"
    return "now" if short else "just now"
