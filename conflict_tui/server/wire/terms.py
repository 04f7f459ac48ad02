"""The terms of a shared match, and where it stands."""

from typing import Literal

from attrs import frozen

Pace = Literal["untimed", "live", "days"]


@frozen
class Terms:
    """What the players of a match have agreed to. A rematch keeps them."""

    pace: Pace = "untimed"
    rated: bool = False
    advisor: bool = True
    """Whether the advisor and the chance of winning may be shown. Never in a rated match."""
    deal: bool = False


@frozen
class Standing:
    """Where a match stands, so that the lobby need not open its save. Period 0 is before play."""

    period: int = 0
    awaited: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()
    out: tuple[str, ...] = ()
    """The seats that have left a game which the others play on."""
    called_off: bool = False

    @property
    def over(self) -> bool:
        return self.period > 0 and not self.awaited

    @property
    def under_way(self) -> bool:
        return bool(self.awaited)
