"""What happened, as facts without prose. `apply_event` replays them onto a scene."""

from typing import ClassVar

from attrs import frozen

from conflict_tui.classic.rules.state import Die, Ending, Kind, PactStatus, Round, Seat, Square


@frozen
class ThrewForStart:
    type: ClassVar[str] = "start_throw"
    seat: Seat
    dice: tuple[Die, Die]


@frozen
class TurnBegan:
    type: ClassVar[str] = "turn"
    seat: Seat
    round: Round


@frozen
class Threw:
    type: ClassVar[str] = "throw"
    seat: Seat
    dice: tuple[Die, Die]


@frozen
class Moved:
    type: ClassVar[str] = "move"
    seat: Seat
    kind: Kind
    path: tuple[Square, ...]
    """Every square from the origin to the target."""
    victim: Seat = ""
    captured: Kind | None = None


@frozen
class Mined:
    """`seat` sent a ship of `owner` onto a mine."""

    type: ClassVar[str] = "mine"
    seat: Seat
    owner: Seat
    path: tuple[Square, ...]


@frozen
class Blast:
    """`seat` took the plane of `victim` on its own mine."""

    type: ClassVar[str] = "blast"
    seat: Seat
    victim: Seat
    square: Square


@frozen
class Conquered:
    type: ClassVar[str] = "conquest"
    seat: Seat
    victim: Seat
    stormed: bool
    """The home was entered. Otherwise the last piece was taken."""


@frozen
class DieLost:
    type: ClassVar[str] = "die_lost"
    seat: Seat
    die: Die


@frozen
class Reentered:
    type: ClassVar[str] = "reentry"
    seat: Seat
    kind: Kind


@frozen
class TakenBack:
    """A third double."""

    type: ClassVar[str] = "taken_back"
    seat: Seat


@frozen
class PactChanged:
    type: ClassVar[str] = "pact"
    seat: Seat
    other: Seat
    status: PactStatus


@frozen
class Resigned:
    type: ClassVar[str] = "resignation"
    seat: Seat
    on_time: bool = False


@frozen
class GameEnded:
    type: ClassVar[str] = "game_end"
    ending: Ending
    winners: tuple[Seat, ...]


Event = (
    ThrewForStart | TurnBegan | Threw | Moved | Mined | Blast | Conquered | DieLost | Reentered
    | TakenBack | PactChanged | Resigned | GameEnded
)  # fmt: skip
