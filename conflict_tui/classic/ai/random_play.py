"""The `random` level: any legal play."""

from conflict_tui.classic.rules.bitboards import walks
from conflict_tui.classic.rules.decisions import Decision, Play
from conflict_tui.classic.rules.state import View
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.core.dice import Roller


class RandomAgent:
    def decide(self, view: View, dice: Roller) -> Decision:
        builder = TurnBuilder.of(view.setup, view.scene)
        while builder.dice and (further := _any_step(builder, dice)):
            builder = further
        kinds = builder.reentries()
        return Play(completed(builder).steps, dice.choice(kinds) if kinds else None)


def completed(builder: TurnBuilder) -> TurnBuilder:
    """The same turn, or a legal one if it leaves unused a die that must be used."""
    if builder.complete:
        return builder
    for step in builder.compulsory_moves():
        return completed(builder.then(step))
    return builder.opening.full_play() or builder


def _any_step(builder: TurnBuilder, dice: Roller) -> TurnBuilder | None:
    position, space = builder.position, builder.position.bitboards.space
    for piece in dice.shuffled(builder.pieces()):
        for count in dice.shuffled(builder.counts(piece)):
            likely = walks(space(piece.square), position.free(piece.kind), count)[-1]
            targets = position.spaces(likely & builder.landings(piece))
            while targets:
                target = targets.pop(dice.below(len(targets)))
                for step in builder.moves(piece, count, space(target)):
                    return builder.then(step)
    return None
