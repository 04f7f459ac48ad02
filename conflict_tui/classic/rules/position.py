"""A scene as bitboards, to answer where a piece may go and what may take it."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from conflict_tui.classic.rules.bitboards import Bitboards, route, squares_of, walks
from conflict_tui.classic.rules.state import KINDS, TAKEN_BY, TAKES, Kind, Scene, Setup

FACES = 6


class Piece(NamedTuple):
    seat: str
    kind: Kind
    square: int
    """For a piece at home, the home's first square."""


Attackers = dict[Piece, set[int]]
"""Each with the faces of a die that would get it there. A piece with no seat is a mine."""


class Position:
    __slots__ = ("bitboards", "occupied", "pieces", "scene", "setup")

    def __init__(self, setup: Setup, bitboards: Bitboards, scene: Scene) -> None:
        self.setup, self.bitboards, self.scene = setup, bitboards, scene
        self.pieces: dict[str, dict[Kind, int]] = {}
        """The pieces outside the homes, for each seat that is still in the game."""
        self.occupied = 0
        for army in scene.armies:
            if not army.out:
                field = army.field
                land, plane, ship = _bits(field.land), _bits(field.plane), _bits(field.ship)
                self.pieces[army.seat] = dict(zip(KINDS, (land, plane, ship), strict=True))
                self.occupied |= land | plane | ship

    def enemies(self, seat: str) -> list[str]:
        """Allies too: an alliance is not binding."""
        team = self.setup.team(seat)
        return [other for other in self.pieces if other not in team]

    def at(self, square: int) -> Piece | None:
        if self.occupied >> square & 1:
            for seat, kinds in self.pieces.items():
                for kind, bits in kinds.items():
                    if bits >> square & 1:
                        return Piece(seat, kind, square)
        return None

    def free(self, kind: Kind, gone: Piece | None = None) -> int:
        """The squares that a piece of this kind may cross, once the piece `gone` has left."""
        ground, left = self.bitboards.ground[kind], 1 << gone.square if gone else 0
        return ground if kind is Kind.PLANE else ground & (~self.occupied | left)

    def open_mines(self) -> int:
        return self.bitboards.mines & ~self.occupied

    def may_enter_home(self, kind: Kind, victim: str) -> bool:
        garrisoned = self.scene.army(victim).home.land > 0
        return kind is not Kind.PLANE or self.setup.open_skies or not garrisoned

    def landings(self, seat: str, kind: Kind) -> int:
        """Where a piece may end its move and live: empty ground, a capture, or an enemy home."""
        bitboards = self.bitboards
        ground, homes = ~self.occupied, 0
        for enemy in self.enemies(seat):
            for taken in TAKES[kind]:
                ground |= self.pieces[enemy][taken]
            if self.may_enter_home(kind, enemy):
                homes |= bitboards.homes[enemy]
        return ground & bitboards.ground[kind] | homes

    def sources(self, seat: str, kind: Kind) -> int:
        """Where a seat's pieces of this kind would set out from, its home included."""
        at_home = self.scene.army(seat).home[kind]
        return self.pieces[seat][kind] | (self.bitboards.homes[seat] if at_home else 0)

    def enemy_pieces(self, seat: str, kinds: Iterable[Kind]) -> list[Piece]:
        """Each kind at home is listed once."""
        return [
            Piece(enemy, kind, square)
            for enemy, kind in product(self.enemies(seat), kinds)
            for square in self.spaces(self.sources(enemy, kind))
        ]

    def threatened(self, piece: Piece) -> int:
        """The squares on which one die could take or sink this piece, were it to stand there."""
        squares, ground = 0, self.bitboards.ground
        for danger in self._dangers(piece):
            start, free = self.bitboards.space(danger.square), self.free(danger.kind, piece)
            for reached in walks(start, free, FACES):
                squares |= reached & ground[danger.kind]
        return squares & ground[piece.kind]

    def attackers(self, piece: Piece, square: int) -> Attackers:
        """What could take or sink the piece on `square`. An enemy that stands there is gone."""
        ground = self.bitboards.ground
        near = (
            e for e in self._dangers(piece) if e.square != square and ground[e.kind] >> square & 1
        )
        return self._reaching(1 << square, near, piece)

    def home_attackers(self, seat: str) -> Attackers:
        kinds = [kind for kind in KINDS if self.may_enter_home(kind, seat)]
        return self._reaching(self.bitboards.homes[seat], self.enemy_pieces(seat, kinds))

    def _dangers(self, piece: Piece) -> list[Piece]:
        mines = squares_of(self.open_mines()) if piece.kind is Kind.SHIP else []
        enemies = self.enemy_pieces(piece.seat, TAKEN_BY[piece.kind])
        return enemies + [Piece("", Kind.SHIP, mine) for mine in mines]

    def _reaching(self, goal: int, pieces: Iterable[Piece], gone: Piece | None = None) -> Attackers:
        found: Attackers = {}
        for piece, face in product(pieces, range(1, FACES + 1)):
            start, free = self.bitboards.space(piece.square), self.free(piece.kind, gone)
            if route(goal, start, face, free) is not None:
                found.setdefault(piece, set()).add(face)
        return found

    def spaces(self, bits: int) -> list[int]:
        """The squares of a set, with each home in it named once."""
        for seat, home in self.bitboards.homes.items():
            if bits & home:
                bits = bits & ~home | 1 << self.bitboards.home_square[seat]
        return squares_of(bits)


def chance(faces: int) -> float:
    """The chance that at least one of two dice shows one of `faces` given faces."""
    return 1 - (1 - faces / FACES) ** 2


def danger_from(attackers: Attackers) -> float:
    """The chance that one throw suits any of them."""
    return chance(len(set[int]().union(*attackers.values())))


def _bits(squares: tuple[int, ...]) -> int:
    bits = 0
    for square in squares:
        bits |= 1 << square
    return bits
