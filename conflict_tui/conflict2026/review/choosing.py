"""Which saved game a review is of."""

from pathlib import Path

from conflict_tui.conflict2026.review.run import check_reviewable
from conflict_tui.core.errors import ConflictError
from conflict_tui.games import CONFLICT_2026, describe
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.saves.resuming import load_or_advise


def game_to_review(profile: Profile, path: Path | None = None) -> AnyTranscript:
    """That save, or else the latest with a week to look back on. Raises ConflictError."""
    played = (
        entry.path
        for entry in profile.saves()
        if (header := entry.header) is None
        or (header.game == CONFLICT_2026 and (header.finished or header.period > 1))
    )
    if (path := path or next(played, None)) is None:
        raise ConflictError("There is no game to review: none of Conflict 2026 is past week 1.")
    transcript = load_or_advise(profile, path, 'conflict review "{}"').transcript
    if transcript.game != CONFLICT_2026:
        game = describe(transcript.game).phrase
        raise ConflictError(f"A review is for Conflict 2026, and this is {game}.")
    check_reviewable(transcript)
    profile.note_review(transcript)
    return transcript
