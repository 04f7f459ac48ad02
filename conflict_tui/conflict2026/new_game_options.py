"""A new game of Conflict 2026 as it was asked for, by flags or on the New game screen."""

from pathlib import Path

from attrs import frozen

from conflict_tui.conflict2026 import LEVELS
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.scenario import SIDES
from conflict_tui.conflict2026.saving.scenarios import load_scenario
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player
from conflict_tui.storage.problems import hint, quoted


@frozen
class NewGameOptions:
    side: str | None = None
    level: str | None = None
    """One of LEVELS, or a bot as `module:Class`."""
    hot_seat: bool = False
    seed: int | None = None
    doctrine: str = ""
    scenario: Path | None = None
    tutorial: bool = False

    @property
    def complete(self) -> bool:
        """Whether the game can start without the New game screen."""
        return self.side is not None or self.hot_seat or self.tutorial

    @property
    def opponent(self) -> str:
        return SIDES[self.side != "iran"]


TUTORIAL = NewGameOptions(tutorial=True)


def check(order: NewGameOptions) -> None:
    """Raises ConflictError for an order that cannot be met."""
    scenario = load_scenario(order.scenario)
    if order.hot_seat and (order.level or order.doctrine or order.tutorial):
        raise ConflictError("--hot-seat is for two people: no --ai, --doctrine or --tutorial.")
    if order.level is not None and order.level not in LEVELS and ":" not in order.level:
        cause = f"{quoted(order.level)} is not a level{hint(order.level, LEVELS)}"
        raise ConflictError(f"--ai: {cause} (a bot is named module:Class)")
    if order.doctrine and order.level is not None and order.level not in LEVELS[1:]:
        raise ConflictError("--doctrine is for the easy, normal and hard levels.")
    if order.doctrine:
        from conflict_tui.conflict2026.ai.levels import doctrines

        sides = (order.opponent,) if order.complete else SIDES
        known = [doctrine for side in sides for doctrine in doctrines(scenario, side)]
        if order.doctrine not in known:
            cause = f"{quoted(order.doctrine)} is not one that the opponent can have"
            raise ConflictError(f"--doctrine: {cause} (there are {', '.join(known)})")


def start(order: NewGameOptions, name: str = "") -> Match:
    """`name` is the player's, in a game for one."""
    check(order)
    if order.hot_seat:
        players = dict.fromkeys(SIDES, Player())
    else:
        level = order.level or ("easy" if order.tutorial else "normal")
        players = {
            order.side or SIDES[0]: Player(name=name),
            order.opponent: Player(level=level, doctrine=order.doctrine),
        }
    game = Conflict2026(load_scenario(order.scenario))
    return Match.start(game, players, order.seed, tutorial=order.tutorial)
