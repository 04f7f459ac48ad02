"""The `easy`, `normal` and `hard` levels, which differ in how much they look at."""

from attrs import frozen

from conflict_tui.classic.ai.alliances import diplomacy
from conflict_tui.classic.ai.appraisal import appraise
from conflict_tui.classic.ai.candidate_steps import candidate_steps
from conflict_tui.classic.ai.priorities import WORTH, PlayStyle, Priorities, home_risk
from conflict_tui.classic.ai.random_play import completed
from conflict_tui.classic.rules.decisions import Decision, Play
from conflict_tui.classic.rules.state import View
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.core.dice import Roller

_OBVIOUS = 1.5
"""A deliberate mistake never misses a gain, or takes a loss, as large as this."""
_TIEBREAKS = 5040
"""Divisible by 1 to 10, so that a choice among a few equal squares is unbiased."""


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
    style: PlayStyle
    mistake_percent: int = 0
    """The percentage of steps at which it plays a random candidate instead of the best."""
    search: SearchLimits | None = None
    alarm: float = 0.0
    """It searches only if its home is at least this likely to be taken."""
    searches: bool = False
    """It thinks long enough to be run in a separate process."""

    def decide(self, view: View, dice: Roller) -> Decision:
        return diplomacy(view) or self.play(TurnBuilder.of(view.setup, view.scene), dice)

    def play(self, builder: TurnBuilder, dice: Roller) -> Play:
        """The best way that it finds to finish a partly played throw."""
        if builder.dice:
            priorities = Priorities(builder.position, self.style, dice.below(_TIEBREAKS))
            seat, enemies = priorities.seat, priorities.enemies
            if self.search and home_risk(builder.position, seat, enemies) >= self.alarm:
                builder = _searched(builder, priorities, self.search)
            while builder.dice and (further := self._greedy_step(builder, priorities, dice)):
                builder = further
        reenter = max(builder.reentries(), key=WORTH.__getitem__, default=None)
        return Play(completed(builder).steps, reenter)

    def _greedy_step(
        self, builder: TurnBuilder, priorities: Priorities, dice: Roller
    ) -> TurnBuilder | None:
        if len(builder.position.pieces) < len(priorities.price):
            # The first die has put somebody out.
            priorities = Priorities(builder.position, self.style, priorities.tiebreak)
        found = candidate_steps(builder, priorities)
        may_err = self.mistake_percent and found and found[0].gain < _OBVIOUS
        if may_err and dice.chance(self.mistake_percent):
            found = dice.shuffled(candidate for candidate in found if candidate.gain > -_OBVIOUS)
        return next(filter(None, (candidate.tried(builder) for candidate in found)), None)


def _searched(builder: TurnBuilder, priorities: Priorities, search: SearchLimits) -> TurnBuilder:
    throw = builder.scene.throw
    moves_again = throw[0] == throw[1]

    def ranked(start: TurnBuilder, limit: int) -> list[tuple[float, TurnBuilder]]:
        scored = [
            (appraise(after.position, priorities, moves_again=moves_again), after)
            for candidate in candidate_steps(start, priorities, wide=True)[:limit]
            if (after := candidate.tried(start))
        ]
        return sorted(scored, key=lambda entry: -entry[0])

    plays = []
    followed: set[object] = set()
    for value, half in ranked(builder, search.firsts):
        seconds = []
        if len(half.position.pieces) < len(builder.position.pieces) and value > 0:
            return half
        if half.dice and len(half.position.pieces) == len(builder.position.pieces):
            step = half.steps[-1]
            if len(followed) == search.kept or (step.kind, step.origin, step.count) in followed:
                continue
            followed.add((step.kind, step.origin, step.count))
            seconds = ranked(half, search.seconds)[:1]
        plays += seconds or ([(value, half)] if half.complete else [])
    return max(plays, key=lambda entry: entry[0], default=(0.0, builder))[1]
