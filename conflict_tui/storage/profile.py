"""One player's saves, settings and Service Record, in one folder."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import MAIN_GAME
from conflict_tui.storage.files.problems import reason
from conflict_tui.storage.files.versions import FileFormat
from conflict_tui.storage.settings import SETTINGS_FILE, Settings, read_settings, write_settings

if TYPE_CHECKING:
    from conflict_tui.match.transcript import AnyTranscript
    from conflict_tui.storage.records.daily import DailyTries
    from conflict_tui.storage.records.game_record import GameRecord
    from conflict_tui.storage.records.service_record import ServiceRecord
    from conflict_tui.storage.saves.autosave import Autosave
    from conflict_tui.storage.saves.folder import SaveEntry, SaveFolder
    from conflict_tui.storage.saves.loading import Save

RECORD_FOLDER, DAILY_FOLDER = "record", "daily"
REVIEWED_FOLDER, MISSIONS_FOLDER = "reviewed", "missions"


class Profile:
    """Reads and imports nothing until asked, which keeps the launch fast.

    Methods raise ConflictError, with a message for the player, unless they say otherwise.
    """

    def __init__(self, folder: Path, max_saves: int | None = None) -> None:
        """Past `max_saves`, new games and named saves are refused; games under way still save."""
        self.folder = folder
        self._max_saves = max_saves
        self._stores: list[Autosave] = []
        """Those of the latest game, and of any that was left before it could be saved."""

    def settings(self) -> Settings:
        """Never raises."""
        return read_settings(self.folder / SETTINGS_FILE)[0]

    def save_settings(self, settings: Settings) -> None:
        write_settings(self.folder / SETTINGS_FILE, settings)

    def change_settings(self, **changes: Any) -> None:
        """Leaves the others as they are on disk, where another window may have changed them."""
        self.save_settings(evolve(self.settings(), **changes))

    def store_for(self, transcript: AnyTranscript, resumed: Save | None = None) -> Autosave:
        """Saves a game as it is played, and records it when it ends."""
        from conflict_tui.storage.saves.autosave import Autosave

        if resumed is not None and (store := self._left_unsaved().get(resumed.path)):
            return store
        path = self._save_folder.path_for(transcript, resumed)
        if resumed is None:
            self.daily_tries.begin(transcript)
        after_all = self._save_folder.after_all
        store = Autosave(path, resumed, self.record, self._follow, after_all, self.checked)
        self._stores = [*(each for each in self._stores if each.failure), store]
        return store

    def save_what_is_left(self) -> str:
        """Tries again each game that was left unsaved. Gives the cause if one still is."""
        for store in self._left_unsaved().values():
            store.close()
        return next((store.failure for store in self._stores if store.failure), "")

    def saves(self) -> tuple[SaveEntry, ...]:
        """The last played first."""
        self.save_what_is_left()
        return tuple(map(self._checked_entry, self._save_folder.entries()))

    def latest_entry(self) -> SaveEntry | None:
        """The unfinished game that was played last, damaged or not."""
        self.save_what_is_left()
        return (entry := self._save_folder.latest()) and self._checked_entry(entry)

    def latest(self) -> Path | None:
        return entry.path if (entry := self.latest_entry()) else None

    def find(self, word: str) -> Path:
        """Takes a path too, so it is for the local command line alone."""
        return self._save_folder.find(word)

    def load(self, path: Path) -> Save:
        save = self._save_folder.load(path)
        unsaved = self._left_unsaved().get(path)
        transcript = (unsaved and unsaved.latest) or save.transcript
        return evolve(save, transcript=self.checked(transcript))

    def checked(self, transcript: AnyTranscript) -> AnyTranscript:
        """The game, with what is known of it outside this copy: that it has been reviewed, that it
        already has a result, or that it is no longer a daily game's scored try."""
        if transcript.advised != transcript.humans and os.path.lexists(self._reviewed(transcript)):
            transcript = evolve(transcript, advised=transcript.humans)
        transcript = self.daily_tries.checked(transcript)
        if not transcript.practice and self._record_of(transcript.id) and _goes_on(transcript):
            return evolve(transcript, practice=True)
        return transcript

    def note_review(self, transcript: AnyTranscript) -> None:
        """A review of an unfinished game is advice, in every copy and branch of it."""
        unfinished = transcript.id != transcript.origin or _goes_on(transcript)
        if unfinished and transcript.humans and not self._record_of(transcript.origin):
            FileFormat().write(self._reviewed(transcript), {}, "The note of this advice")

    def save_as(self, transcript: AnyTranscript, name: str) -> Path:
        return self._save_folder.save_as(transcript, name)

    def rename(self, path: Path, name: str) -> None:
        self._save_folder.rename(path, name)

    def delete(self, path: Path) -> None:
        self._save_folder.delete(path)
        self._stores = [store for store in self._stores if store.path != path]

    def record(self, transcript: AnyTranscript, seat: str | None = None) -> None:
        """Enters a finished game, once. `seat` is this player's in a shared match."""
        from conflict_tui.storage.records.game_record import write_record
        from conflict_tui.storage.records.recording import record_of

        if (record := record_of(self.checked(transcript), seat)) is not None:
            write_record(self.folder / RECORD_FOLDER, record)

    def has_finished(self, game: str) -> bool:
        """Whether the Service Record has a game of this kind. Never raises."""
        return any(record.game == game for record in self._brief_records())

    def counted_games(self, game: str) -> list[GameRecord]:
        """Quickly, with only what a score needs. Never raises."""
        from conflict_tui.storage.records.service_record import counted_of

        return counted_of(record for record in self._brief_records() if record.game == game)

    def service_records(self) -> dict[str, ServiceRecord]:
        """By game. Never raises: files that cannot be read are named in the result."""
        from conflict_tui.storage.records.game_record import read_records
        from conflict_tui.storage.records.service_record import service_records

        return service_records(*read_records(self.folder / RECORD_FOLDER))

    def check_records_readable(self) -> None:
        from conflict_tui.storage.files.toml_files import toml_files_in

        try:
            toml_files_in(self.folder / RECORD_FOLDER)
        except OSError as error:
            raise ConflictError(f"The Service Record cannot be read: {reason(error)}.") from None

    def has_records(self) -> bool:
        """Quick enough for the launch, since it reads none of them."""
        return os.path.isdir(self.folder / RECORD_FOLDER)  # noqa: PTH112

    def is_newcomer(self) -> bool:
        """Whether nothing but the tutorial has been played. Never raises."""
        with suppress(OSError, ConflictError):
            if not self.has_records():
                saved = any(path.name != SETTINGS_FILE for path in self.folder.glob("*.toml"))
                return not saved or all(e.header and e.header.tutorial for e in self.saves())
        return False

    def is_learning(self) -> bool:
        """Whether the menu should open on the tutorial. Never raises."""
        begun = os.path.isdir(self.folder / MISSIONS_FOLDER)  # noqa: PTH112
        return self.is_newcomer() and not (begun and MAIN_GAME.parts.graduated(self))

    def daily_record(self, day: str) -> GameRecord | None:
        """The record of that day's scored try, if it is finished. Never raises."""
        with suppress(ConflictError):
            if scored := self.daily_tries.scored(day):
                return self._record_of(scored.id)
        return next((g for g in self._brief_records() if g.daily == day and not g.practice), None)

    def daily_save(self, day: str) -> Path | None:
        """A save from which that day's scored try can go on: an automatic one if there is one."""
        for entry in sorted(self.saves(), key=lambda e: not (e.header and e.header.automatic)):
            if entry.header and entry.header.daily == day and not entry.header.practice:
                with suppress(ConflictError):
                    if not self.load(entry.path).transcript.practice:
                        return entry.path
        return None

    def _checked_entry(self, entry: SaveEntry) -> SaveEntry:
        """Reads a whole save only if it may be a daily game that has become practice."""
        if (header := entry.header) and header.daily and not (header.practice or header.finished):
            with suppress(ConflictError):
                scored = self.daily_tries.scored(header.daily)
                if not scored or (scored.id, scored.decisions) != (header.id, header.decisions):
                    practice = self.load(entry.path).transcript.practice
                    return evolve(entry, header=evolve(header, practice=practice))
        return entry

    def _record_of(self, game_id: str) -> GameRecord | None:
        from conflict_tui.storage.records.game_record import read_record

        with suppress(ConflictError):
            return read_record(self.folder / RECORD_FOLDER / f"{game_id}.toml")
        return None

    def _brief_records(self) -> list[GameRecord]:
        from conflict_tui.storage.records.index import brief_records

        return brief_records(self.folder / RECORD_FOLDER)

    def _follow(self, transcript: AnyTranscript) -> None:
        """After each save. The advisor's word in a branch holds for the original too."""
        self.daily_tries.follow(transcript)
        is_branch = transcript.id != transcript.origin and not transcript.tutorial
        if is_branch and transcript.advised and not os.path.lexists(self._reviewed(transcript)):
            self.note_review(transcript)

    def _reviewed(self, transcript: AnyTranscript) -> Path:
        return self.folder / REVIEWED_FOLDER / f"{transcript.origin}.toml"

    def _left_unsaved(self) -> dict[Path, Autosave]:
        return {store.path: store for store in self._stores if store.closed and store.failure}

    @cached_property
    def daily_tries(self) -> DailyTries:
        from conflict_tui.storage.records.daily import DailyTries

        return DailyTries(self.folder / DAILY_FOLDER)

    @cached_property
    def _save_folder(self) -> SaveFolder:
        from conflict_tui.storage.saves.folder import SaveFolder

        return SaveFolder(self.folder, self._max_saves)


def _goes_on(transcript: AnyTranscript) -> bool:
    from conflict_tui.match.match import game_of

    return bool(game_of(transcript).awaited(transcript.state))
