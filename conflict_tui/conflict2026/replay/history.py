"""A saved game cut into weeks, as a spectator would have seen it."""

from conflict_tui.conflict2026.play.context import LocalSeats, StepContext, WarSnapshot
from conflict_tui.conflict2026.rules.events import WeekBegan
from conflict_tui.conflict2026.rules.playback import board_after
from conflict_tui.conflict2026.rules.steps import SeatStep, Step
from conflict_tui.match.match import resume
from conflict_tui.match.transcript import AnyTranscript


class History:
    """Holds boards and events alone: a transcript's moves and state may be sealed decisions."""

    def __init__(self, transcript: AnyTranscript) -> None:
        self._snapshot: WarSnapshot = resume(transcript).snapshot(None)
        self._openings = [chapter.opening.board for chapter in transcript.chapters]
        self.scenario, self.events = self._snapshot.view.scenario, self._snapshot.events
        begins = [at for at, event in enumerate(self.events) if isinstance(event, WeekBegan)]
        self._bounds = [*begins, len(self.events)]
        self.weeks = len(begins)

    def week(self, number: int) -> StepContext:
        """At its victory check, or as far as it has got."""
        start, end = self._bounds[number - 1] + 1, self._bounds[number]
        events, before = self.events[start:end], self._openings[number - 1]
        after = board_after(self.scenario, before, events)
        return self._context_of(SeatStep(Step.VICTORY, "read", events, before, after, end))

    def news_of(self, number: int) -> StepContext:
        """The moment at which the paper reporting that week came out, or else the latest."""
        if number < self.weeks:
            board, end = self._openings[number], self._bounds[number] + 1
            return self._context_of(SeatStep(Step.NEWS, "read", (), board, board, end))
        board = self._snapshot.view.board
        step = Step.NEWS if self._snapshot.awaited else Step.GAME_OVER
        return self._context_of(SeatStep(step, "read", (), board, board, len(self.events)))

    def _context_of(self, page: SeatStep) -> StepContext:
        return StepContext(self._snapshot, page, LocalSeats(seats=()))
