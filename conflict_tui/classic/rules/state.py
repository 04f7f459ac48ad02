"""The state of a game. All of it is public except the dice still to be thrown."""

from enum import StrEnum
from typing import Annotated, Literal

from attrs import evolve, frozen

from conflict_tui.classic.rules.board import MAX_ROWS, SEATS, STRIDE, Board
from conflict_tui.core.dice import Dice
from conflict_tui.core.schema import Between, IdOf

# These limits are checked when a save is opened, and at no other time.
Seat = Annotated[str, IdOf("seats")]
Square = Annotated[int, Between(0, STRIDE * MAX_ROWS - 1)]
Die = Annotated[int, Between(1, 6)]
Count = Annotated[int, Between(0, 1000)]
Round = Annotated[int, Between(1, 1000)]


class Kind(StrEnum):
    LAND = "land"
    PLANE = "plane"
    SHIP = "ship"


KINDS = tuple(Kind)
TAKES = {Kind.LAND: (Kind.LAND, Kind.PLANE), Kind.PLANE: KINDS, Kind.SHIP: (Kind.SHIP,)}
TAKEN_BY = {taken: tuple(kind for kind in KINDS if taken in TAKES[kind]) for taken in KINDS}
PLACE = {seat: place for place, seat in enumerate(SEATS)}


@frozen
class Force:
    """A count of pieces of each kind."""

    land: Count = 0
    plane: Count = 0
    ship: Count = 0

    def __getitem__(self, kind: Kind) -> int:
        count: int = getattr(self, kind)
        return count

    def __add__(self, other: "Force") -> "Force":
        return Force(self.land + other.land, self.plane + other.plane, self.ship + other.ship)

    def plus(self, kind: Kind, count: int = 1) -> "Force":
        return self + Force(**{kind: count})

    @property
    def total(self) -> int:
        return self.land + self.plane + self.ship


NO_PIECES = Force()
FULL_FORCE = Force(land=10, plane=1, ship=5)


@frozen
class Deployment:
    """The squares on which an army's pieces stand, in ascending order."""

    land: tuple[Square, ...] = ()
    plane: tuple[Square, ...] = ()
    ship: tuple[Square, ...] = ()

    def __getitem__(self, kind: Kind) -> tuple[int, ...]:
        squares: tuple[int, ...] = getattr(self, kind)
        return squares

    def placed(self, kind: Kind, squares: tuple[int, ...]) -> "Deployment":
        return evolve(self, **{kind.value: squares})

    @property
    def force(self) -> Force:
        return Force(len(self.land), len(self.plane), len(self.ship))


@frozen
class Army:
    seat: Seat
    field: Deployment = Deployment()
    home: Force = NO_PIECES
    reserve: Force = NO_PIECES
    prisoners: Force = NO_PIECES
    lost: Force = NO_PIECES
    """Gone for good: sunk on a mine, or withdrawn on resigning."""
    homes_taken: Count = 0
    last_capture: Count = 0
    """The round in which it last took or sank an enemy."""
    out: bool = False

    @property
    def in_play(self) -> Force:
        return self.field.force + self.home

    @property
    def force(self) -> Force:
        return self.in_play + self.reserve


@frozen
class Setup:
    """What the players agree on before the first throw."""

    board: Board
    partnership: bool = False
    all_home: bool = False
    """No piece starts in reserve. New games set it; a save that leaves it out had reserves."""
    open_skies: bool = False
    """A plane may take a home even while a land piece garrisons it."""

    @property
    def seats(self) -> tuple[str, ...]:
        return SEATS[: self.board.players]

    def team(self, seat: str) -> tuple[str, ...]:
        """The seat, with its partner if it has one."""
        return SEATS[PLACE[seat] % 2 :: 2] if self.partnership else (seat,)


PactStatus = Literal["offered", "allied", "declined", "withdrawn", "broken", "lapsed"]


@frozen
class Pact:
    """The alliance status of two players. `seat` made the latest change to it."""

    seat: str
    other: str
    status: PactStatus
    betrayed: bool = False
    """An alliance between them has been broken, now or before."""


Ending = Literal["conquest", "resignation", "time", "stalemate"]


@frozen
class Scene:
    """The public state: where the pieces are, whose turn it is, and the current throw."""

    armies: tuple[Army, ...]
    first: Seat
    turn: Seat
    round: Round = 1
    throw: tuple[int, ...] = ()
    doubles: int = 0
    """Doubles thrown so far this turn."""
    before: tuple[Army, ...] = ()
    """The armies that a third double would restore; empty until a double is thrown."""
    resting: Force = NO_PIECES
    """Pieces that came into the mover's home this turn, and may not leave it yet."""
    pacts: tuple[Pact, ...] = ()
    ending: Ending | None = None
    winners: tuple[Seat, ...] = ()

    def army(self, seat: str) -> Army:
        return self.armies[PLACE[seat]]

    @property
    def standing(self) -> tuple[str, ...]:
        return tuple(army.seat for army in self.armies if not army.out)

    @property
    def quiet_rounds(self) -> int:
        """Rounds since the last capture, this one included."""
        return self.round - max(army.last_capture for army in self.armies)

    def pact(self, one: str, other: str) -> Pact | None:
        return next((pact for pact in self.pacts if {pact.seat, pact.other} == {one, other}), None)

    def allied(self, one: str, other: str) -> bool:
        pact = self.pact(one, other)
        return pact is not None and pact.status == "allied"


@frozen
class State:
    scene: Scene
    dice: Dice


@frozen
class View:
    setup: Setup
    seat: str | None
    scene: Scene
