"""Keeps each daily game to one scored try, whatever becomes of its save.

A small file for each day holds a digest of the decisions that the player has made in the scored
try. A copy of the save that lacks some of them, or has others, is practice, with new dice.
"""

import json
import os
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path

from attrs import asdict, evolve, frozen

from conflict_tui.core.schema import Id
from conflict_tui.match.match import game_of, with_new_dice
from conflict_tui.match.transcript import PRACTICE_SUFFIX, AnyTranscript
from conflict_tui.storage.files.schema import read_if_sound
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

    def scored(self, day: str) -> ScoredTry | None:
        """None if it has not been begun, or if its file is damaged. Raises NewerFormat."""
        return read_if_sound(ScoredTry, self._path(day), TRY_FORMAT)

    def spent(self, day: str) -> bool:
        """Only a decision spends a try. Raises NewerFormat."""
        return bool((scored := self.scored(day)) and scored.decisions)

    def begin(self, transcript: AnyTranscript) -> None:
        """Makes a new daily game the scored try, unless that is spent."""
        if transcript.daily and not transcript.practice and not self.spent(transcript.daily):
            self._write(transcript)

    def follow(self, transcript: AnyTranscript) -> None:
        """Notes the scored try's latest decisions. Any other game is ignored."""
        if self._is_scored(transcript) and self.scored(transcript.daily) != _try_of(transcript):
            self._write(transcript)

    def checked(self, transcript: AnyTranscript) -> AnyTranscript:
        """The same game, but as practice if it wrongly claims to be a scored try."""
        if not transcript.daily or transcript.practice or self._is_scored(transcript):
            return transcript
        if game_of(transcript).awaited(transcript.state):
            transcript = with_new_dice(transcript)
        # Under another id, so that its record leaves room for the scored try's.
        return evolve(transcript, id=transcript.id[:30] + PRACTICE_SUFFIX, practice=True)

    def _is_scored(self, transcript: AnyTranscript) -> bool:
        if not transcript.daily or transcript.practice:
            return False
        if (scored := self.scored(transcript.daily)) is None:
            return os.path.lexists(self._path(transcript.daily))  # Damage costs nobody their try.
        return scored == _try_of(transcript, scored.decisions)

    def _write(self, transcript: AnyTranscript) -> None:
        TRY_FORMAT.write(self._path(transcript.daily), asdict(_try_of(transcript)), "The daily try")

    def _path(self, day: str) -> Path:
        return self._folder / f"{day}.toml"


def _try_of(transcript: AnyTranscript, decisions: int | None = None) -> ScoredTry:
    """From the player's first so many decisions, or from all of them."""
    own = transcript.decisions[:decisions]
    text = json.dumps([decision_to_data(transcript.game, each) for each in own], sort_keys=True)
    return ScoredTry(transcript.id, len(own), blake2b(text.encode(), digest_size=16).hexdigest())
