"""What happened, as facts without prose. `apply_event` replays them onto a scene."""

from typing import ClassVar

from attrs import frozen

from conflict_tui.classic.rules.state import Ending, Kind, PactStatus


@frozen
class ThrewForStart:
    type: ClassVar[str] = "start_throw"
    seat: str
    dice: tuple[int, ...]


@frozen
class TurnBegan:
    type: ClassVar[str] = "turn"
    seat: str
    round: int


@frozen
class Threw:
    type: ClassVar[str] = "throw"
    seat: str
    dice: tuple[int, ...]


@frozen
class Moved:
    type: ClassVar[str] = "move"
    seat: str
    kind: Kind
    path: tuple[int, ...]
    """Every square from the origin to the target."""
    victim: str = ""
    captured: Kind | None = None


@frozen
class Mined:
    """`seat` sent a ship of `owner` onto a mine."""

    type: ClassVar[str] = "mine"
    seat: str
    owner: str
    path: tuple[int, ...]


@frozen
class Blast:
    """`seat` took the plane of `victim` on its own mine."""

    type: ClassVar[str] = "blast"
    seat: str
    victim: str
    square: int


@frozen
class Conquered:
    type: ClassVar[str] = "conquest"
    seat: str
    victim: str
    stormed: bool
    """The home was entered. Otherwise the last piece was taken."""


@frozen
class DieLost:
    type: ClassVar[str] = "die_lost"
    seat: str
    die: int


@frozen
class Reentered:
    type: ClassVar[str] = "reentry"
    seat: str
    kind: Kind


@frozen
class TakenBack:
    """A third double."""

    type: ClassVar[str] = "taken_back"
    seat: str


@frozen
class PactChanged:
    type: ClassVar[str] = "pact"
    seat: str
    other: str
    status: PactStatus


@frozen
class Resigned:
    type: ClassVar[str] = "resignation"
    seat: str


@frozen
class GameEnded:
    type: ClassVar[str] = "game_end"
    ending: Ending
    winners: tuple[str, ...]


Event = (
    ThrewForStart | TurnBegan | Threw | Moved | Mined | Blast | Conquered | DieLost | Reentered
    | TakenBack | PactChanged | Resigned | GameEnded
)  # fmt: skip
