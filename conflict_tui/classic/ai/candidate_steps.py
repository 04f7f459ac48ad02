"""A quick rating of steps: each piece is judged alone, against danger maps made once."""

from operator import or_
from typing import NamedTuple

from conflict_tui.classic.ai.odds import FAR, HIT, REACH, nearest
from conflict_tui.classic.ai.priorities import HOME, WORTH, Priorities
from conflict_tui.classic.rules.bitboards import squares_of, walks
from conflict_tui.classic.rules.decisions import Step
from conflict_tui.classic.rules.position import FACES, Piece
from conflict_tui.classic.rules.state import KINDS, TAKEN_BY, Kind
from conflict_tui.classic.rules.turn_builder import TurnBuilder

CONQUEST = 100.0
_RECAPTURE = 0.55
"""The share of a loss that is recovered when a friendly piece is near enough to recapture."""
_COVER = 4
_HOME_THREAT = 0.25 * HOME
_GARRISON = (0.0, 3.0, 0.45, 0.15)
"""The cost of marching out the last land piece, the last but one, and the last but two."""


class Candidate(NamedTuple):
    gain: float
    piece: Piece
    target: int
    die: int

    def tried(self, builder: TurnBuilder) -> TurnBuilder | None:
        """The turn after this step. None if `walks` was too hopeful and no exact route exists."""
        step = Step(self.piece.kind, self.piece.square, self.target, self.die)
        path = builder.path(step)
        return None if path is None else builder.along(self.piece, step, path)


def candidate_steps(
    builder: TurnBuilder, priorities: Priorities, *, wide: bool = False
) -> list[Candidate]:
    """The best first. `wide` adds retreats and blocks, whose value only a full appraisal shows."""
    rater = _StepRater(builder, priorities)
    found = rater.sinkings()
    for piece, reached in rater.reach.items():
        found += rater.moves(piece, reached, wide)
    found.sort(key=lambda candidate: -candidate.gain)
    return found


class _StepRater:
    def __init__(self, builder: TurnBuilder, priorities: Priorities) -> None:
        self._builder, self._priorities = builder, priorities
        self._position = position = builder.position
        self._free = {kind: position.free(kind) for kind in KINDS}
        self._landings = {kind: position.landings(priorities.seat, kind) for kind in KINDS}
        self._danger = self._danger_maps()
        self._dice = sorted(set(builder.dice))
        self.reach = {}
        self._covered = self._twice_covered = 0
        self._cover_of = {}
        pieces = builder.own_pieces()
        if len(pieces) == 1:
            self._dice = builder.counts(pieces[0])
        for piece in pieces:
            start, kind = position.bitboards.space(piece.square), piece.kind
            reached = walks(start, self._free[kind] & ~start, max(_COVER, self._dice[-1]))
            self.reach[piece] = reached
            self._cover_of[piece] = cover = reached[_COVER - 1] | reached[0]
            self._cover(kind, cover)
        if builder.events and builder.steps[0].target not in position.bitboards.home_at:
            moved = builder.steps[0]
            self._cover(moved.kind, walks(1 << moved.target, self._free[moved.kind], _COVER)[-1])

    def _cover(self, kind: Kind, squares: int) -> None:
        """Only land pieces are taken to stand by one another."""
        if kind is Kind.LAND:
            self._twice_covered |= self._covered & squares
            self._covered |= squares

    def _danger_maps(self) -> dict[Kind, list[int]]:
        """For each kind, the squares within 1, 2 ... 6 steps of something that can take it."""
        position = self._position
        reach: dict[Kind, list[int]] = {}
        for kind in KINDS:
            sources = position.open_mines() if kind is Kind.SHIP else 0
            for foe in self._priorities.foes:
                sources |= position.sources(foe, kind)
            within, reach[kind] = 0, []
            for squares in walks(sources, self._free[kind], FACES):
                within |= squares & position.bitboards.ground[kind]
                reach[kind].append(within)
        return {
            taken: list(map(or_, reach[one], reach[other]))
            for taken, (one, other) in TAKEN_BY.items()
        }

    def moves(self, piece: Piece, reached: list[int], wide: bool) -> list[Candidate]:
        position, priorities, kind = self._position, self._priorities, piece.kind
        rings = priorities.approaches.rings[priorities.main_enemy][kind]
        distance = priorities.approaches.distance[priorities.main_enemy][kind]
        danger = self._danger[kind]
        others = self._covered & ~self._cover_of[piece] | self._twice_covered
        cover = others if kind is Kind.LAND else 0
        exposure = priorities.caution * priorities.price[priorities.seat] * WORTH[kind]
        home_threat = _HOME_THREAT if position.may_enter_home(kind, priorities.main_enemy) else 0.0
        drive = priorities.drive[kind]

        def value_at(square: int) -> float:
            bit, far = 1 << square, distance[square]
            risk = HIT[nearest(danger, bit)] if danger[-1] & bit else 0.0
            value = -drive * far - risk * exposure * (1 - _RECAPTURE if cover & bit else 1)
            return value + home_threat * REACH[far] * (1 - risk) if far < FAR else value

        leaving = value_at(piece.square) + self._garrison_cost(piece)
        found = []
        for die in self._dice:
            ends = reached[die - 1] & self._landings[kind]
            quiet = ends & self._free[kind] & ~position.occupied
            for target in position.spaces(ends ^ quiet) if ends != quiet else ():
                if owner := position.bitboards.home_at.get(target):
                    gain = CONQUEST if owner in priorities.foes else -HOME
                else:
                    gain = self._capture_value(target) + value_at(target) - leaving
                found.append(Candidate(gain, piece, target, die))
            ahead = rings[max(1, distance[piece.square] - die) :]
            choices = {quiet & ~danger[-1], quiet & ~danger[-2], quiet & cover, quiet}
            targets = {_first(ahead, choice, priorities.tiebreak) for choice in choices if choice}
            if wide and quiet:
                targets |= self._retreats_and_blocks(kind, quiet, ahead, cover)
            found += [Candidate(value_at(at) - leaving, piece, at, die) for at in sorted(targets)]
        return found

    def _retreats_and_blocks(
        self, kind: Kind, quiet: int, ahead: list[int], cover: int
    ) -> set[int]:
        danger = self._danger[kind]
        homeward = self._priorities.approaches.rings[self._priorities.seat][kind]
        safe = quiet & ~danger[-1]
        other_tiebreak = self._priorities.tiebreak + 1
        onward = (safe, safe & cover, quiet & ~danger[-2] & cover, quiet & ~danger[-3], quiet)
        return {
            *(_first(homeward, choice, other_tiebreak) for choice in (quiet, safe) if choice),
            *(_first(ahead, choice, other_tiebreak) for choice in onward if choice),
            _first(homeward, quiet, self._priorities.tiebreak),
        }

    def sinkings(self) -> list[Candidate]:
        position = self._position
        mines = position.open_mines()
        found = []
        for enemy in self._priorities.enemies:
            for square in position.scene.army(enemy).field.ship:
                reached = walks(1 << square, self._free[Kind.SHIP], FACES)
                ship = Piece(enemy, Kind.SHIP, square)
                found += [
                    Candidate(self._capture_value(square), ship, mine, die)
                    for die in self._dice
                    if die in self._builder.dice
                    for mine in squares_of(reached[die - 1] & mines)
                ]
        return found

    def _capture_value(self, square: int) -> float:
        """What it is worth to be rid of the piece there, with its threat to either partner."""
        priorities, position = self._priorities, self._position
        taken = position.at(square)
        assert taken is not None
        if taken.seat in priorities.foes and position.scene.army(taken.seat).in_play.total == 1:
            return CONQUEST
        value = priorities.price[taken.seat] * WORTH[taken.kind]
        for friend in priorities.friends:
            far = min(FAR, priorities.approaches.distance[friend][taken.kind][square])
            if position.may_enter_home(taken.kind, friend):
                value += HOME * REACH[far]
        return value

    def _garrison_cost(self, piece: Piece) -> float:
        if piece.kind is Kind.LAND and piece.square in self._position.bitboards.home_at:
            garrison = self._position.scene.army(piece.seat).home.land
            return _GARRISON[garrison] if garrison < len(_GARRISON) else 0.0
        return 0.0


def _first(rings: list[int], squares: int, tiebreak: int) -> int:
    """One of the squares in the first ring that has any. A fixed choice would favour a corner."""
    for ring in rings:
        if ring & squares:
            squares &= ring
            break
    for _ in range(tiebreak % squares.bit_count()):
        squares &= squares - 1
    return (squares & -squares).bit_length() - 1
