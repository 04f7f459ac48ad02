"""Opens the review from a command."""

from conflict_tui.conflict2026.replay.screen import ReplayScreen
from conflict_tui.conflict2026.review.choosing import game_to_review
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.ui.game_app import GameApp


async def review_game(app: GameApp, transcript: AnyTranscript | None = None) -> None:
    """That game, or the latest."""
    await app.show(ReplayScreen(transcript or game_to_review(app.profile), debrief=True))
