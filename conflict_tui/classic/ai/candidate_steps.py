"""Promising steps at a glance: each piece is judged alone, against maps made once."""

from operator import or_
from typing import NamedTuple

from conflict_tui.classic.ai.odds import DASH, FAR, HIT, nearest
from conflict_tui.classic.ai.piece_values import HOME, WORTH, Stakes
from conflict_tui.classic.rules.decisions import Step
from conflict_tui.classic.rules.layout import FACES, Piece
from conflict_tui.classic.rules.routes import squares_of, walks
from conflict_tui.classic.rules.state import KINDS, TAKEN_BY, Kind
from conflict_tui.classic.rules.turn_builder import TurnBuilder

CONQUEST = 100.0
_REVENGE = 0.55
"""The share of a loss that is made good when a comrade stands near enough to hit back."""
_COVER = 4
_MENACE = 0.25 * HOME
_GARRISON = (0.0, 3.0, 0.45, 0.15)
"""The cost of marching out the last land piece, the last but one, and the last but two."""


class Idea(NamedTuple):
    gain: float
    piece: Piece
    target: int
    die: int

    def tried(self, draft: TurnBuilder) -> TurnBuilder | None:
        """Ideas come from `walks`, so now and then no exact way exists."""
        step = Step(self.piece.kind, self.piece.square, self.target, self.die)
        path = draft.path(step)
        return None if path is None else draft.along(self.piece, step, path)


def ideas(draft: TurnBuilder, stakes: Stakes, *, wide: bool = False) -> list[Idea]:
    """The best first. `wide` adds retreats and blocks, whose worth only a closer look shows."""
    glance = _Glance(draft, stakes)
    found = glance.sinkings()
    for piece, reached in glance.reach.items():
        found += glance.moves(piece, reached, wide)
    found.sort(key=lambda idea: -idea.gain)
    return found


class _Glance:
    def __init__(self, draft: TurnBuilder, stakes: Stakes) -> None:
        self._draft, self._stakes = draft, stakes
        self._layout = layout = draft.layout
        self._free = {kind: layout.free(kind) for kind in KINDS}
        self._landings = {kind: layout.landings(stakes.seat, kind) for kind in KINDS}
        self._danger = self._danger_maps()
        self._dice = sorted(set(draft.dice))
        self.reach = {}
        self._covered = dict.fromkeys(KINDS, 0)
        self._twice_covered = dict.fromkeys(KINDS, 0)
        self._cover_of = {}
        pieces = draft.own_pieces()
        if len(pieces) == 1:
            self._dice = draft.counts(pieces[0])
        for piece in pieces:
            start, kind = layout.chart.space(piece.square), piece.kind
            reached = walks(start, self._free[kind] & ~start, max(_COVER, self._dice[-1]))
            self.reach[piece] = reached
            self._cover_of[piece] = cover = reached[_COVER - 1] | reached[0]
            self._twice_covered[kind] |= self._covered[kind] & cover
            self._covered[kind] |= cover
        if draft.events and draft.steps[0].target not in layout.chart.home_at:
            moved = draft.steps[0]
            cover = walks(1 << moved.target, self._free[moved.kind], _COVER)[-1]
            self._twice_covered[moved.kind] |= self._covered[moved.kind] & cover
            self._covered[moved.kind] |= cover

    def _danger_maps(self) -> dict[Kind, list[int]]:
        """For each kind, the squares within 1, 2 ... 6 steps of something that can take it."""
        layout = self._layout
        reach: dict[Kind, list[int]] = {}
        for kind in KINDS:
            sources = layout.open_mines() if kind is Kind.SHIP else 0
            for foe in self._stakes.foes:
                sources |= layout.sources(foe, kind)
            within, reach[kind] = 0, []
            for squares in walks(sources, self._free[kind], FACES):
                within |= squares & layout.chart.ground[kind]
                reach[kind].append(within)
        return {
            prey: list(map(or_, reach[one], reach[other]))
            for prey, (one, other) in TAKEN_BY.items()
        }

    def moves(self, piece: Piece, reached: list[int], wide: bool) -> list[Idea]:
        layout, stakes, kind = self._layout, self._stakes, piece.kind
        rings = stakes.approaches.rings[stakes.quarry][kind]
        distance = stakes.approaches.distance[stakes.quarry][kind]
        danger = self._danger[kind]
        cover = self._covered[kind] & ~self._cover_of[piece] | self._twice_covered[kind]
        if kind is not Kind.LAND:
            cover = 0
        exposure = stakes.caution * stakes.price[stakes.seat] * WORTH[kind]
        menace = _MENACE if layout.may_storm(kind, stakes.quarry) else 0.0
        drive = stakes.drive[kind]

        def standing(square: int) -> float:
            bit, far = 1 << square, distance[square]
            risk = HIT[nearest(danger, bit)] if danger[-1] & bit else 0.0
            value = -drive * far - risk * exposure * (1 - _REVENGE if cover & bit else 1)
            return value + menace * (HIT[far] + DASH[far]) * (1 - risk) if far < FAR else value

        leaving = standing(piece.square) + self._desertion(piece)
        found = []
        for die in self._dice:
            ends = reached[die - 1] & self._landings[kind]
            quiet = ends & self._free[kind] & ~layout.occupied
            for target in layout.spaces(ends ^ quiet) if ends != quiet else ():
                if target in layout.chart.home_at:
                    gain = CONQUEST if layout.chart.home_at[target] in stakes.foes else -HOME
                else:
                    gain = self._prize(target) + standing(target) - leaving
                found.append(Idea(gain, piece, target, die))
            ahead = rings[max(1, distance[piece.square] - die) :]
            choices = {quiet & ~danger[-1], quiet & ~danger[-2], quiet & cover, quiet}
            targets = {_first(ahead, choice, stakes.whim) for choice in choices if choice}
            if wide and quiet:
                targets |= self._second_thoughts(kind, quiet, ahead, cover)
            found += [Idea(standing(at) - leaving, piece, at, die) for at in sorted(targets)]
        return found

    def _second_thoughts(self, kind: Kind, quiet: int, ahead: list[int], cover: int) -> set[int]:
        danger = self._danger[kind]
        homeward = self._stakes.approaches.rings[self._stakes.seat][kind]
        safe = quiet & ~danger[-1]
        other_whim = self._stakes.whim + 1
        onward = (safe, safe & cover, quiet & ~danger[-2] & cover, quiet & ~danger[-3], quiet)
        return {
            *(_first(homeward, choice, other_whim) for choice in (quiet, safe) if choice),
            *(_first(ahead, choice, other_whim) for choice in onward if choice),
            _first(homeward, quiet, self._stakes.whim),
        }

    def sinkings(self) -> list[Idea]:
        layout = self._layout
        mines = layout.open_mines()
        found = []
        for enemy in self._stakes.enemies:
            for square in layout.scene.army(enemy).field.ship:
                reached = walks(1 << square, self._free[Kind.SHIP], FACES)
                found += [
                    Idea(self._prize(square), Piece(enemy, Kind.SHIP, square), mine, die)
                    for die in self._dice
                    if die in self._draft.dice
                    for mine in squares_of(reached[die - 1] & mines)
                ]
        return found

    def _prize(self, square: int) -> float:
        """What it is worth to be rid of the piece there, with its threat to either partner."""
        stakes, layout = self._stakes, self._layout
        prey = layout.at(square)
        assert prey is not None
        if prey.seat in stakes.foes and layout.scene.army(prey.seat).in_play.total == 1:
            return CONQUEST
        prize = stakes.price[prey.seat] * WORTH[prey.kind]
        for friend in stakes.friends:
            far = min(FAR, stakes.approaches.distance[friend][prey.kind][square])
            if layout.may_storm(prey.kind, friend):
                prize += HOME * (HIT[far] + DASH[far])
        return prize

    def _desertion(self, piece: Piece) -> float:
        if piece.kind is Kind.LAND and piece.square in self._layout.chart.home_at:
            garrison = self._layout.scene.army(piece.seat).home.land
            return _GARRISON[garrison] if garrison < len(_GARRISON) else 0.0
        return 0.0


def _first(rings: list[int], squares: int, whim: int) -> int:
    """One of the squares in the first ring that has any. A fixed choice would favour a corner."""
    for ring in rings:
        if ring & squares:
            squares &= ring
            break
    for _ in range(whim % squares.bit_count()):
        squares &= squares - 1
    return (squares & -squares).bit_length() - 1
