"""The review in plain mode."""

from conflict_tui.conflict2026.review.choosing import game_to_review
from conflict_tui.conflict2026.review.moves import second_try
from conflict_tui.conflict2026.review.report import mistake_title, review_blocks
from conflict_tui.conflict2026.review.run import WAITING, reviewing, sides_to_judge
from conflict_tui.core.document import as_text
from conflict_tui.match.match import resume
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.ui.plain.session import PlainSession


async def review_game(session: PlainSession, transcript: AnyTranscript | None = None) -> None:
    """Tells the review of that game or of the latest, and offers a second try."""
    transcript = transcript or game_to_review(session.profile)
    lines, sides, quarters = session.lines, sides_to_judge(transcript), 0
    lines.heading("Reviewing the game. Ctrl+C cancels.")
    async for review in reviewing(transcript, sides):
        if review.waiting:
            lines.say(WAITING)
        if quarters < (quarters := int(4 * review.done)) < 4:
            lines.say(f"{25 * quarters}% done.")
    lines.say("\n" + as_text(review_blocks(transcript, review, sides[0])))
    if titles := [mistake_title(transcript.setup, each) for each in review.mistakes]:
        place = await lines.choose("Try one again, as practice?", titles, back="No")
        if place is not None:
            await session.play_match(resume(second_try(transcript, review.mistakes[place])))
