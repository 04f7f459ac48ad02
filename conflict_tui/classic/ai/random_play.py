"""The `random` level: any legal play."""

from conflict_tui.classic.rules.decisions import Decision, Play
from conflict_tui.classic.rules.routes import walks
from conflict_tui.classic.rules.state import View
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.core.dice import Roller


class RandomAgent:
    def decide(self, view: View, dice: Roller) -> Decision:
        draft = TurnBuilder.of(view.setup, view.scene)
        while draft.dice and (further := _any_step(draft, dice)):
            draft = further
        kinds = draft.reentries()
        return Play(completed(draft).steps, dice.choice(kinds) if kinds else None)


def completed(draft: TurnBuilder) -> TurnBuilder:
    """The draft itself, unless it loses a die that the rules say must be used."""
    if draft.complete:
        return draft
    for step in draft.compulsory_moves():
        return completed(draft.then(step))
    return draft.opening.full_play() or draft


def _any_step(draft: TurnBuilder, dice: Roller) -> TurnBuilder | None:
    layout = draft.layout
    for piece in dice.shuffled(draft.pieces()):
        for count in dice.shuffled(draft.counts(piece)):
            likely = walks(layout.chart.space(piece.square), layout.free(piece.kind), count)[-1]
            targets = layout.spaces(likely & draft.landings(piece))
            while targets:
                target = targets.pop(dice.below(len(targets)))
                for step in draft.moves(piece, count, layout.chart.space(target)):
                    return draft.then(step)
    return None
