"""One player's saves, settings and Service Record, in one folder."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from conflict_tui.storage.settings import SETTINGS_FILE, Settings, read_settings, write_settings

if TYPE_CHECKING:
    from conflict_tui.match.transcript import AnyTranscript
    from conflict_tui.storage.autosave import Autosave
    from conflict_tui.storage.career import Career
    from conflict_tui.storage.save_folder import SaveEntry, SaveFolder
    from conflict_tui.storage.saves import Save

RECORD_FOLDER = "record"


class Profile:
    """Nothing is read, written or imported until it is asked for, since the main menu waits.

    Methods raise ConflictError, with a message for the player, unless they say otherwise.
    """

    def __init__(self, folder: Path, max_saves: int | None = None) -> None:
        """Past `max_saves`, new games and named saves are refused; games under way still save."""
        self.folder = folder
        self._max_saves = max_saves

    def settings(self) -> Settings:
        """Never raises."""
        return read_settings(self.folder / SETTINGS_FILE)[0]

    def save_settings(self, settings: Settings) -> None:
        write_settings(self.folder / SETTINGS_FILE, settings)

    def store_for(self, transcript: AnyTranscript, resumed: Save | None = None) -> Autosave:
        """Saves a game as it is played, and records it when it ends."""
        from conflict_tui.storage.autosave import Autosave

        return Autosave(self._shelf.path_for(transcript, resumed), resumed, self.record)

    def saves(self) -> tuple[SaveEntry, ...]:
        """Newest first. Never raises."""
        return self._shelf.entries()

    def latest(self) -> Path | None:
        """The newest unfinished game, damaged or not. Never raises."""
        return self._shelf.latest()

    def find(self, word: str) -> Path:
        """Takes a path too, so it is for the local command line alone."""
        return self._shelf.find(word)

    def load(self, path: Path) -> Save:
        return self._shelf.load(path)

    def save_as(self, transcript: AnyTranscript, name: str) -> Path:
        return self._shelf.save_as(transcript, name)

    def rename(self, path: Path, name: str) -> None:
        self._shelf.rename(path, name)

    def delete(self, path: Path) -> None:
        self._shelf.delete(path)

    def record(self, transcript: AnyTranscript, seat: str | None = None) -> None:
        """Enters a finished game, once. `seat` is this player's in a shared match."""
        from conflict_tui.storage.recording import record_of
        from conflict_tui.storage.records import write_record

        if (record := record_of(transcript, seat)) is not None:
            write_record(self.folder / RECORD_FOLDER, record)

    def career(self) -> Career:
        """Never raises: files that cannot be read are named in the result."""
        from conflict_tui.storage.career import career_of
        from conflict_tui.storage.records import read_records

        return career_of(*read_records(self.folder / RECORD_FOLDER))

    @cached_property
    def _shelf(self) -> SaveFolder:
        from conflict_tui.storage.save_folder import SaveFolder

        return SaveFolder(self.folder, self._max_saves)
