"""A bot that does nothing but rush the enemy's home, to hold `normal` against."""

from conflict_tui.classic.ai.odds import approaches_of
from conflict_tui.classic.ai.random_play import completed
from conflict_tui.classic.rules.bitboards import walks
from conflict_tui.classic.rules.decisions import Play
from conflict_tui.classic.rules.turn_builder import TurnBuilder


class Rusher:
    """Each die puts a piece that could take the home as near to it as any can get."""

    def decide(self, view, dice):
        builder = TurnBuilder.of(view.setup, view.scene)
        while builder.dice and (step := self._nearest_step(builder)):
            builder = builder.then(step)
        return Play(completed(builder).steps, next(iter(builder.reentries()), None))

    def _nearest_step(self, builder):
        position = builder.position
        enemy = position.enemies(builder.scene.turn)[0]
        rings = approaches_of(position.bitboards).rings[enemy]
        options = []
        for piece in builder.own_pieces():
            start = position.bitboards.space(piece.square)
            for count in builder.counts(piece):
                ends = walks(start, position.free(piece.kind), count)[-1]
                ends &= position.landings(piece.seat, piece.kind)
                options += [
                    (not position.may_enter_home(piece.kind, enemy), far, piece, count, ends & ring)
                    for far, ring in enumerate(rings[piece.kind])
                    if ends & ring
                ]
        for *_, piece, count, squares in sorted(options):
            for step in builder.moves(piece, count, squares):
                return step
        return None
