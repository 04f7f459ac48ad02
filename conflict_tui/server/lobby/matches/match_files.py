"""Reads and writes one shared match's files. Its methods run on threads, one at a time."""

from attrs import evolve, frozen

from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.server.wire.log import log
from conflict_tui.storage.files.atomic import sweep, write_file
from conflict_tui.storage.hosting import ServerFolder
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.saves.loading import DamagedSave, previous_of, read_save
from conflict_tui.storage.saves.text import SaveText, header_of
from conflict_tui.storage.server_files import LISTING, RESULT, MatchListing, Result, Standing


@frozen(eq=False)
class Finish:
    """What has to be stored once, when a game ends."""

    transcript: AnyTranscript
    result: Result | None


class MatchFiles:
    def __init__(self, folder: ServerFolder, match: str, stored: MatchListing | None) -> None:
        """`stored` is the listing as it is on disk."""
        self._folder, self._id, self._listing = folder, match, stored
        self._path = folder.save_path(match)
        self._transcript: AnyTranscript | None = None
        self._finish: Finish | None = None
        self._text = SaveText()

    def read(self) -> AnyTranscript | None:
        """None if the game has never been saved. Raises BadFile."""
        period = 0 if self._listing is None else self._listing.standing.period
        if period <= 1 and not self._path.exists():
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

    def write(
        self, listing: MatchListing, transcript: AnyTranscript | None, finish: Finish | None
    ) -> None:
        """Raises OSError or ConflictError, and can be repeated.

        The listing comes last. So after a kill at any point it says that the match is under way
        and in use, and the next start opens the save and does whatever is left.
        """
        if transcript is not None and transcript != self._transcript:
            self._mark_in_use(listing)
            pieces = self._text.pieces(header_of(transcript), transcript)
            write_file(self._path, pieces, previous_of(self._path))
            self._transcript = transcript
        self._write_finish(listing, finish)
        self._write_listing(listing)

    def delete(self, listing: MatchListing, finish: Finish | None) -> None:
        self._write_finish(listing, finish)
        self._folder.delete_match(self._id)

    def drop_cache(self) -> None:
        self._transcript, self._finish, self._text = None, None, SaveText()

    def _mark_in_use(self, listing: MatchListing) -> None:
        stored = self._listing
        if stored is None or not (stored.in_use or stored.standing.over):
            standing = Standing() if stored is None else stored.standing
            self._write_listing(evolve(listing, standing=standing, in_use=True))

    def _write_finish(self, listing: MatchListing, finish: Finish | None) -> None:
        if finish is None or finish is self._finish:
            return
        if finish.result is not None:
            self._folder.write(RESULT, self._id, finish.result)
        for held in listing.seats:
            if held.player:
                Profile(self._folder.home(held.player)).record(finish.transcript, held.seat)
        self._finish = finish

    def _write_listing(self, listing: MatchListing) -> None:
        if listing != self._listing:
            self._folder.write(LISTING, self._id, listing)
            self._listing = listing
