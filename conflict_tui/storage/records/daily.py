"""Keeps each daily game to one scored try, whatever becomes of its save.

A small file for each day holds a digest of the decisions that the player has made in the scored
try. A copy of the save that lacks some of them, or has others, is practice.
"""

import json
import os
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path

import tomli_w
from attrs import asdict, evolve, frozen

from conflict_tui.core.errors import ConflictError
from conflict_tui.core.schema import Id
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.storage.files.atomic import write_file
from conflict_tui.storage.files.problems import BadFile, reason
from conflict_tui.storage.files.schema import read_file
from conflict_tui.storage.files.versions import FileFormat
from conflict_tui.storage.records.game_record import Total
from conflict_tui.storage.saves.savable import decision_to_data

TRY_FORMAT = FileFormat()


def today() -> str:
    """In UTC, so that everybody has the same game at the same moment."""
    return datetime.now(UTC).date().isoformat()


@frozen
class ScoredTry:
    id: Id
    """The game's."""
    decisions: Total
    digest: str


class DailyTries:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def begun(self, day: str) -> bool:
        return os.path.lexists(self._path(day))

    def scored(self, day: str) -> ScoredTry | None:
        """None if it has not been begun, or if its file is damaged."""
        try:
            return read_file(ScoredTry, self._path(day), TRY_FORMAT)
        except BadFile:
            return None

    def begin(self, transcript: AnyTranscript) -> None:
        """Makes a new daily game the scored try, unless the day has one."""
        if transcript.daily and not transcript.practice and not self.begun(transcript.daily):
            self._write(transcript)

    def follow(self, transcript: AnyTranscript) -> None:
        """Notes the scored try's latest decisions. Any other game is ignored."""
        if self._is_scored(transcript) and self.scored(transcript.daily) != _try_of(transcript):
            self._write(transcript)

    def checked(self, transcript: AnyTranscript) -> AnyTranscript:
        """The same game, but as practice if it wrongly claims to be a scored try."""
        if not transcript.daily or transcript.practice or self._is_scored(transcript):
            return transcript
        # Under another id, so that its record leaves room for the scored try's.
        return evolve(transcript, id=f"{transcript.id[:30]}-practice", practice=True)

    def _is_scored(self, transcript: AnyTranscript) -> bool:
        scored = self.scored(transcript.daily) if transcript.daily else None
        return scored is not None and scored == _try_of(transcript, scored.decisions)

    def _write(self, transcript: AnyTranscript) -> None:
        text = tomli_w.dumps({"format": TRY_FORMAT.number, **asdict(_try_of(transcript))})
        try:
            write_file(self._path(transcript.daily), [text.encode()])
        except OSError as error:
            raise ConflictError(f"The daily try could not be noted: {reason(error)}.") from None

    def _path(self, day: str) -> Path:
        return self._folder / f"{day}.toml"


def _try_of(transcript: AnyTranscript, decisions: int | None = None) -> ScoredTry:
    """From the player's first so many decisions, or from all of them."""
    moves = (move for chapter in transcript.chapters for move in chapter.moves)
    own = [move.decision for move in moves if move.seat in transcript.humans][:decisions]
    text = json.dumps([decision_to_data(transcript.game, each) for each in own], sort_keys=True)
    return ScoredTry(transcript.id, len(own), blake2b(text.encode(), digest_size=16).hexdigest())
