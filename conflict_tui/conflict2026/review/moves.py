"""Goes through a saved week's decisions again, as each seat met them."""

from collections.abc import Iterator
from typing import NamedTuple

from conflict_tui.conflict2026.branch import branch
from conflict_tui.conflict2026.review.results import Mistake
from conflict_tui.conflict2026.rules.decisions import Decision, Resign
from conflict_tui.conflict2026.rules.events import Event
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import State, View
from conflict_tui.conflict2026.rules.tables import WORLD
from conflict_tui.core.errors import IllegalDecision
from conflict_tui.match.match import resume
from conflict_tui.match.transcript import AnyTranscript, Chapter

Week = Chapter[State, Decision, Event]


class Faced(NamedTuple):
    """A decision, with all that its seat knew when making it."""

    move: int
    view: View
    decision: Decision
    public_moves: int
    """How many of the week's moves had been revealed by then."""


def decisions_in(scenario: Scenario, week: Week) -> Iterator[Faced]:
    """The two sides' decisions. It stops at one that the rules refuse, as in an edited save."""
    game, state = Conflict2026(scenario), week.opening
    for place, move in enumerate(week.moves):
        if move.seat == WORLD or isinstance(move.decision, Resign):
            return
        faced = Faced(place, game.view(state, move.seat), move.decision, place - len(state.sealed))
        try:
            state, _ = game.apply(state, move.seat, move.decision)
        except IllegalDecision:
            return
        yield faced


def decision_at(scenario: Scenario, week: Week, mistake: Mistake) -> Faced:
    return next(each for each in decisions_in(scenario, week) if each.move == mistake.move)


def second_try(transcript: AnyTranscript, mistake: Mistake) -> AnyTranscript:
    """A practice game that awaits that very decision. The dice and the opponent's are new."""
    week = transcript.chapters[mistake.week - 1]
    match = resume(branch(transcript, mistake.week, (mistake.side,)))
    for move in week.moves[: decision_at(transcript.setup, week, mistake).public_moves]:
        match.decide(move.seat, move.decision)
    match.read_to(mistake.side, len(match.events))
    return match.transcript()
