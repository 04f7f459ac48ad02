"""Reads and writes one shared match's save. Its methods run on threads, one at a time."""

from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.server.lobby.store.folder import ServerFolder
from conflict_tui.server.lobby.store.records import MatchListing
from conflict_tui.server.wire.log import log
from conflict_tui.storage.files.atomic import sweep, write_file
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.saves.loading import DamagedSave, previous_of, read_save
from conflict_tui.storage.saves.text import SaveText, header_of


class MatchFiles:
    def __init__(self, folder: ServerFolder, match: str) -> None:
        self._folder, self._id = folder, match
        self._path = folder.save_path(match)
        self._transcript: AnyTranscript | None = None
        self._text = SaveText()

    def read(self, stored: MatchListing | None) -> AnyTranscript | None:
        """None if the game has never been saved, by the database's listing. Raises BadFile."""
        if not (stored and stored.full and (stored.standing.period > 1 or self._path.exists())):
            return None
        try:
            save = read_save(self._path)
            self._transcript = save.transcript
        except DamagedSave as damage:
            if damage.previous is None:
                raise
            log("match-restored", match=self._id, copy=damage.previous.name)
            save = read_save(damage.previous)
        self._text.adopt(save.text, save.transcript)
        sweep(self._path.parent)
        return save.transcript

    def write(self, transcript: AnyTranscript, record_for: MatchListing | None) -> None:
        """Also enters the game in its players' Service Records, if it is given their listing.

        Raises OSError or ConflictError, and can be repeated.
        """
        if transcript != self._transcript:
            pieces = self._text.pieces(header_of(transcript), transcript)
            write_file(self._path, pieces, previous_of(self._path))
            self._transcript = transcript
        for held in record_for.seats if record_for else ():
            if held.player:
                Profile(self._folder.home(held.player)).record(transcript, held.seat)

    def drop_cache(self) -> None:
        self._transcript, self._text = None, SaveText()
