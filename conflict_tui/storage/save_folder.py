"""The saves in one folder: listing, naming and deleting them."""

import unicodedata
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from attrs import evolve, frozen

from conflict_tui.core.errors import ConflictError
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.storage.atomic import write_file
from conflict_tui.storage.autosave import fresh_path
from conflict_tui.storage.problems import BadFile, hint, one_line, quoted, reason
from conflict_tui.storage.save_header import MAX_NAME, SaveHeader, moment, read_header
from conflict_tui.storage.save_text import SaveText, header_of
from conflict_tui.storage.saves import Save, previous_of, read_save
from conflict_tui.storage.settings import SETTINGS_FILE

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
"""Windows cannot show a time near 1970 in every time zone."""


@frozen
class SaveEntry:
    path: Path
    time: datetime
    header: SaveHeader | None
    """None if the file cannot be read; `problem` then says why."""
    problem: str = ""


class SaveFolder:
    """A save's name is text inside its file, and never part of a path."""

    def __init__(self, folder: Path, limit: int | None = None) -> None:
        self._folder = folder
        self._limit = limit

    def entries(self) -> tuple[SaveEntry, ...]:
        """Newest first, the damaged ones too."""
        return tuple(sorted(map(_entry, self._files()), key=lambda e: e.time, reverse=True))

    def latest(self) -> Path | None:
        """The game to resume. A damaged file is not passed over, so that the player hears of it."""
        for entry in self.entries():
            if entry.header is None or entry.header.resumable:
                return entry.path
        return None

    def find(self, word: str) -> Path:
        """The save that a command line means: by path, by file name or by its own name."""
        with suppress(OSError, ValueError):
            for path in (Path(word), self._folder / word, self._folder / f"{word}.toml"):
                if path.is_file():
                    return path
        names = {}
        for entry in reversed(self.entries()):
            if entry.header is not None and entry.header.name:
                names[_comparable(entry.header.name)] = entry.path
        if _comparable(word) in names:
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
            raise ConflictError(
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
            previous_of(path).unlink(missing_ok=True)
            path.unlink(missing_ok=True)
        except OSError as error:
            raise ConflictError(f"The save could not be deleted: {reason(error)}.") from None

    def _free(self, name: str, own: Path | None = None) -> str:
        name = one_line(" ".join(name.split()))
        if not 0 < len(name) <= MAX_NAME:
            raise ConflictError(f"A name has from 1 to {MAX_NAME} characters.")
        for entry in self.entries():
            taken = entry.header is not None and _comparable(entry.header.name)
            if taken == _comparable(name) and entry.path != own:
                raise ConflictError(f"Another save is already called {quoted(name)}.")
        return name

    def _files(self) -> list[Path]:
        try:
            return [
                path
                for path in self._folder.iterdir()
                if path.suffix == ".toml" and path.name != SETTINGS_FILE and path.name[0] != "."
            ]
        except OSError:
            return []


def _entry(path: Path) -> SaveEntry:
    time = _LONG_AGO
    try:
        header = read_header(path) or read_save(path).header
    except BadFile as error:
        with suppress(OSError, ValueError, OverflowError):
            time = max(time, datetime.fromtimestamp(path.stat().st_mtime, UTC))
        return SaveEntry(path, time, None, str(evolve(error.problems[0], file=path.name)))
    return SaveEntry(path, moment(header.saved) or time, header)


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _write(path: Path, header: SaveHeader, transcript: AnyTranscript) -> None:
    try:
        write_file(path, SaveText().pieces(header, transcript), previous_of(path))
    except OSError as error:
        raise ConflictError(f"The game could not be saved: {reason(error)}.") from None
