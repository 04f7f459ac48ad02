"""What a server needs to know of a game in order to offer it."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from attrs import frozen

from conflict_tui.core.game import AnyGame

OptionsT = TypeVar("OptionsT")


@frozen
class Variant:
    """One way to set a game up in the lobby, such as a shipped scenario or a number of players."""

    name: str
    """As one option among the game's variants."""
    title: str
    """As the heading of a match."""
    seats: tuple[str, ...]
    """Those that a person may hold."""
    teams: tuple[tuple[str, ...], ...] = ()
    """The seats that win together. Empty if everyone plays alone."""
    has_deal: bool = False
    shipped: bool = True
    """A match on a host's own scenario is never rated."""
    offered: bool = True
    """False once it is only kept for the matches that have it, and for their rematches."""


@frozen(kw_only=True)
class GameRequest:
    """The options of a command that starts a game of the player's own."""

    side: str | None = None
    ai: str | None = None
    hot_seat: bool = False
    tutorial: bool = False
    deal: bool | None = None
    seed: int | None = None
    players: int | None = None


@frozen
class Hosting(Generic[OptionsT]):
    short_title: str
    """Five letters at most, for a line in a list."""
    variant_label: str
    """What the choice of variant is called."""
    variants: Callable[[], Mapping[str, Variant]]
    """By id."""
    new_game: Callable[[str, bool], AnyGame]
    """The rules for a variant's id, with or without a new deal."""
    options_for: Callable[[GameRequest], OptionsT]
    """The game's own options, for its "new_game" part."""
    live_increment: int
    """Seconds that each new week or round adds to a live clock."""
    seats_out: Callable[[Any], tuple[str, ...]] = lambda state: ()
    """The seats that have left a game which the others play on."""
    shipped_setups: Callable[[], tuple[object, ...]] = tuple
    """Set-ups that are slow to load or have caches, and that all matches should share."""
