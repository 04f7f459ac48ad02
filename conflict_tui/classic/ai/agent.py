"""The `easy`, `normal` and `hard` levels, which differ in how much they look at."""

from attrs import frozen

from conflict_tui.classic.ai.alliances import diplomacy
from conflict_tui.classic.ai.appraisal import appraise
from conflict_tui.classic.ai.candidate_steps import ideas
from conflict_tui.classic.ai.piece_values import WORTH, Stakes, Temper, peril
from conflict_tui.classic.ai.random_play import completed
from conflict_tui.classic.rules.decisions import Decision, Play
from conflict_tui.classic.rules.state import View
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.core.dice import Roller

_OBVIOUS = 1.5
"""No slip misses a gain, or walks into a loss, as large as this."""
_WHIMS = 5040
"""Divides evenly among any handful of squares."""


@frozen
class SearchLimits:
    """Counted in positions and not by the clock, so that a seed gives one game on any machine."""

    firsts: int
    """First steps appraised."""
    kept: int
    """How many of those are followed up."""
    seconds: int
    """Second steps appraised for each."""


@frozen
class ClassicAgent:
    temper: Temper
    slips: int = 0
    """The percentage of steps at which it plays any idea and not the best."""
    search: SearchLimits | None = None
    alarm: float = 0.0
    """It searches only if its home is in at least this much peril."""
    searches: bool = False
    """Tells the table to run it in a process of its own."""

    def decide(self, view: View, dice: Roller) -> Decision:
        return diplomacy(view) or self.play(TurnBuilder.of(view.setup, view.scene), dice)

    def play(self, draft: TurnBuilder, dice: Roller) -> Play:
        """The best way that it sees to finish a draft."""
        if draft.dice:
            stakes = Stakes(draft.layout, self.temper, dice.below(_WHIMS))
            if self.search and peril(draft.layout, stakes.seat, stakes.enemies) >= self.alarm:
                draft = _searched(draft, stakes, self.search)
            while draft.dice and (further := self._by_instinct(draft, stakes, dice)):
                draft = further
        reenter = max(draft.reentries(), key=WORTH.__getitem__, default=None)
        return Play(completed(draft).steps, reenter)

    def _by_instinct(self, draft: TurnBuilder, stakes: Stakes, dice: Roller) -> TurnBuilder | None:
        if len(draft.layout.pieces) < len(stakes.price):
            # The first die has put somebody out.
            stakes = Stakes(draft.layout, self.temper, stakes.whim)
        found = ideas(draft, stakes)
        if found and found[0].gain < _OBVIOUS and self.slips and dice.chance(self.slips):
            found = dice.shuffled(idea for idea in found if idea.gain > -_OBVIOUS)
        return next(filter(None, (idea.tried(draft) for idea in found)), None)


def _searched(draft: TurnBuilder, stakes: Stakes, search: SearchLimits) -> TurnBuilder:
    throw = draft.scene.throw
    moves_again = throw[0] == throw[1]

    def ranked(start: TurnBuilder, limit: int) -> list[tuple[float, TurnBuilder]]:
        tried = (idea.tried(start) for idea in ideas(start, stakes, wide=True)[:limit])
        scored = [
            (appraise(after.layout, stakes, moves_again=moves_again), after)
            for after in tried
            if after is not None
        ]
        return sorted(scored, key=lambda entry: -entry[0])

    plays = []
    followed: set[object] = set()
    for value, half in ranked(draft, search.firsts):
        seconds = []
        if len(half.layout.pieces) < len(draft.layout.pieces) and value > 0:
            return half
        if half.dice and len(half.layout.pieces) == len(draft.layout.pieces):
            step = half.steps[-1]
            if len(followed) == search.kept or (step.kind, step.origin, step.count) in followed:
                continue
            followed.add((step.kind, step.origin, step.count))
            seconds = ranked(half, search.seconds)[:1]
        plays += seconds or [(value, half)] * half.complete
    return max(plays, key=lambda entry: entry[0], default=(0.0, draft))[1]
