"""A bot that does nothing but rush the enemy's home, to hold `normal` against."""

from conflict_tui.classic.ai.odds import approaches_of
from conflict_tui.classic.ai.random_play import completed
from conflict_tui.classic.rules.decisions import Play
from conflict_tui.classic.rules.routes import walks
from conflict_tui.classic.rules.turn_builder import TurnBuilder


class Rusher:
    """Each die puts a piece that could take the home as near to it as any can get."""

    def decide(self, view, dice):
        draft = TurnBuilder.of(view.setup, view.scene)
        while draft.dice and (step := self._nearest_step(draft)):
            draft = draft.then(step)
        return Play(completed(draft).steps, next(iter(draft.reentries()), None))

    def _nearest_step(self, draft):
        layout = draft.layout
        enemy = layout.enemies(draft.scene.turn)[0]
        rings = approaches_of(layout.chart).rings[enemy]
        options = []
        for piece in draft.own_pieces():
            start = layout.chart.space(piece.square)
            for count in draft.counts(piece):
                ends = walks(start, layout.free(piece.kind), count)[-1]
                ends &= layout.landings(piece.seat, piece.kind)
                options += [
                    (not layout.may_storm(piece.kind, enemy), far, piece, count, ends & ring)
                    for far, ring in enumerate(rings[piece.kind])
                    if ends & ring
                ]
        for *_, piece, count, squares in sorted(options):
            for step in draft.moves(piece, count, squares):
                return step
        return None
