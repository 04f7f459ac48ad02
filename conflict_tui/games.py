"""The registry of games: the only way from shared code to a game's own package.

A game's `parts.py` has an import line for each part, and mypy holds it to its protocol in
`part_types.py`. At run time a line is imported only when its part is first wanted, so that the main
menu loads neither game and neither game loads the other.
"""

from __future__ import annotations

import ast
from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from attrs import frozen

from conflict_tui.core.errors import ConflictError

if TYPE_CHECKING:
    from conflict_tui.classic import parts as _board_game_parts
    from conflict_tui.conflict2026 import parts as _main_parts
    from conflict_tui.conflict2026.new_game_options import NewGameOptions as NewGameOptions
    from conflict_tui.part_types import BoardGameParts, MainParts, Parts

CONFLICT_2026 = "conflict-2026"
CLASSIC = "classic"

PartsT = TypeVar("PartsT", covariant=True)


class _LazyParts:
    """Stands for a game's `parts.py`, which it reads and does not run."""

    def __init__(self, package: str) -> None:
        source = Path(__file__).with_name(package).joinpath("parts.py").read_bytes()
        self._origins = {
            name.asname or name.name: f"{line.module}:{name.name}"
            for line in ast.parse(source).body
            if isinstance(line, ast.ImportFrom)
            for name in line.names
        }

    def __getattr__(self, part: str) -> object:
        if part not in self._origins:
            raise AttributeError(part)
        return resolve_name(self._origins[part])


if not TYPE_CHECKING:
    _main_parts, _board_game_parts = _LazyParts("conflict2026"), _LazyParts("classic")


@frozen
class GameDescription(Generic[PartsT]):
    id: str
    title: str
    """As in a menu."""
    phrase: str
    """As in a sentence."""
    sides: tuple[str, ...]
    """Every seat that a person may hold."""
    period: str
    """What the game counts time in: "week" or "round"."""
    undecided: str
    """What a game that nobody won is called."""
    levels: tuple[str, ...]
    """The built-in AIs, weakest first."""
    package: str
    parts: PartsT


AnyDescription: TypeAlias = "GameDescription[Parts[Any, Any, Any]]"
"""Like `AnyGame`: which set-up, view and options a game takes is known only with its id."""

MAIN_GAME: GameDescription[MainParts] = GameDescription(
    id=CONFLICT_2026,
    title="Conflict 2026",
    phrase="Conflict 2026",
    sides=("israel", "iran"),
    period="week",
    undecided="ceasefire",
    levels=("random", "novice", "easy", "normal", "hard", "expert"),
    package="conflict_tui.conflict2026",
    parts=_main_parts,
)
"""The one that New game and Tutorial start."""
BOARD_GAME: GameDescription[BoardGameParts] = GameDescription(
    id=CLASSIC,
    title="Board game",
    phrase="the board game",
    sides=("red", "blue", "green", "gold"),
    period="round",
    undecided="draw",
    levels=("random", "easy", "normal", "hard"),
    package="conflict_tui.classic",
    parts=_board_game_parts,
)
GAMES: Mapping[str, AnyDescription] = {CONFLICT_2026: MAIN_GAME, CLASSIC: BOARD_GAME}


def describe(game_id: str) -> AnyDescription:
    if game_id not in GAMES:
        raise ConflictError(f"There is no game {game_id!r}: there are {' and '.join(GAMES)}.")
    return GAMES[game_id]
