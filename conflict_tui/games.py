"""The registry of games: the only way from shared code to a game's own package.

A game's parts are named here and imported when first asked for, so that the main menu loads
neither game and neither game loads the other.
"""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any, Literal

from attrs import frozen

from conflict_tui.core.errors import ConflictError

CONFLICT_2026 = "conflict-2026"
CLASSIC = "classic"
LEVELS = ("random", "easy", "normal", "hard")

Part = Literal[
    "rules",  # makes a core.game.Game from a scenario or a board
    "agents",  # makes a core.game.Agent from a seat, a level, a doctrine and a seed
    "saving",  # a storage.savable.Savable
    "warm_up",  # optional: fills the caches that a server's players can share
]


@frozen
class GameDescription:
    id: str
    title: str
    """As in a menu."""
    period: str
    """What the game counts time in: "week" or "round"."""
    undecided: str
    """What a game that nobody won is called."""
    levels: tuple[str, ...]
    """The built-in AIs, weakest first."""
    package: str
    parts: Mapping[Part, str]
    """Where each part is, as `module:name` within the package."""

    def load(self, part: Part) -> Any:
        return resolve_name(f"{self.package}.{self.parts[part]}")


_DESCRIPTIONS = (
    GameDescription(
        id=CONFLICT_2026,
        title="Conflict 2026",
        period="week",
        undecided="ceasefire",
        levels=("random", "easy", "normal", "hard"),
        package="conflict_tui.conflict2026",
        parts={
            "rules": "rules.game:Conflict2026",
            "agents": "ai.levels:agent",
            "saving": "saving.saves:WAR",
            "warm_up": "map.preload:warm",
        },
    ),
    GameDescription(
        id=CLASSIC,
        title="Board game",
        period="round",
        undecided="draw",
        levels=("random", "easy", "normal", "hard"),
        package="conflict_tui.classic",
        parts={
            "rules": "rules.game:Classic",
            "agents": "ai.levels:agent",
            "saving": "saving.saves:CLASSIC",
        },
    ),
)
GAMES: Mapping[str, GameDescription] = {game.id: game for game in _DESCRIPTIONS}
"""By id. The first is the main game."""


def describe(game_id: str) -> GameDescription:
    if game_id not in GAMES:
        raise ConflictError(f"There is no game {game_id!r}: there are {' and '.join(GAMES)}.")
    return GAMES[game_id]
