"""What a player can decide. All but a Play are allowed out of turn."""

from typing import ClassVar

from attrs import frozen

from conflict_tui.classic.rules.state import Kind, Square


@frozen
class Step:
    """One die, or a last piece's total. A ship whose target is a mine may be an enemy's."""

    kind: Kind
    origin: Square
    target: Square
    count: int


@frozen
class Play:
    """All that is done with one throw."""

    type: ClassVar[str] = "play"
    steps: tuple[Step, ...] = ()
    reenter: Kind | None = None


@frozen
class Ally:
    """Offers an alliance, or accepts the one on offer."""

    type: ClassVar[str] = "ally"
    other: str


@frozen
class Renounce:
    """Breaks an alliance, declines an offer, or withdraws one."""

    type: ClassVar[str] = "renounce"
    other: str


@frozen
class Resign:
    type: ClassVar[str] = "resign"
    on_time: bool = False
    """A server has made this decision, for a player whose clock ran out."""


Decision = Play | Ally | Renounce | Resign
