"""A scene as bitboards, to answer where a piece may go and what may take it."""

from typing import NamedTuple

from conflict_tui.classic.rules.bitboards import Bitboards, route, squares_of, walks
from conflict_tui.classic.rules.state import KINDS, TAKEN_BY, TAKES, Kind, Scene, Setup

FACES = 6


class Piece(NamedTuple):
    seat: str
    kind: Kind
    square: int
    """For a piece at home, the home's first square."""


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

    def free(self, kind: Kind) -> int:
        """The squares that a piece of this kind may cross."""
        ground = self.bitboards.ground[kind]
        return ground if kind is Kind.PLANE else ground & ~self.occupied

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

    def threatened(self, piece: Piece) -> int:
        """The squares on which one die could take or sink this piece, were it to stand there."""
        squares = 0
        for kind, sources in self._dangers(piece):
            for reached in walks(sources, self.free(kind) | self._vacated(piece, kind), FACES):
                squares |= reached & self.bitboards.ground[kind]
        return squares & self.bitboards.ground[piece.kind]

    def fatal_faces(self, piece: Piece, square: int) -> set[int]:
        """The faces of a die with which an enemy could take or sink the piece on `square`."""
        return {
            face
            for kind, sources in self._dangers(piece, square)
            if self.bitboards.ground[kind] >> square & 1
            for face in self.faces(
                1 << square, sources, self.free(kind) | self._vacated(piece, kind)
            )
        }

    def home_taking_faces(self, seat: str) -> set[int]:
        """The faces of a die with which an enemy could enter this seat's home."""
        return {
            face
            for enemy in self.enemies(seat)
            for kind in KINDS
            if self.may_enter_home(kind, seat)
            for face in self.faces(
                self.bitboards.homes[seat], self.sources(enemy, kind), self.free(kind)
            )
        }

    def _dangers(self, piece: Piece, square: int | None = None) -> list[tuple[Kind, int]]:
        # An enemy on the square itself would have been taken by moving there.
        taken = 0 if square is None else 1 << square
        dangers = [
            (kind, self.sources(enemy, kind) & ~taken)
            for enemy in self.enemies(piece.seat)
            for kind in TAKEN_BY[piece.kind]
        ]
        if piece.kind is Kind.SHIP:
            dangers.append((Kind.SHIP, self.open_mines() & ~taken))
        return dangers

    def _vacated(self, piece: Piece, kind: Kind) -> int:
        return 1 << piece.square & self.bitboards.ground[kind]

    @staticmethod
    def faces(start: int, goal: int, free: int) -> list[int]:
        """The faces of a die that lead from `start` to `goal` exactly."""
        return [face for face in range(1, FACES + 1) if route(start, goal, face, free) is not None]

    def spaces(self, bits: int) -> list[int]:
        """The squares of a set, with each home in it named once."""
        for seat, home in self.bitboards.homes.items():
            if bits & home:
                bits = bits & ~home | 1 << self.bitboards.home_square[seat]
        return squares_of(bits)


def chance(faces: int) -> float:
    """The chance that at least one of two dice shows one of `faces` given faces."""
    return 1 - (1 - faces / FACES) ** 2


def _bits(squares: tuple[int, ...]) -> int:
    bits = 0
    for square in squares:
        bits |= 1 << square
    return bits
