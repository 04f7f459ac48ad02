"""The AI for a seat of Conflict 2026. Every level but `random` is the same search."""

from collections.abc import Mapping
from typing import ClassVar

from attrs import frozen

from conflict_tui.conflict2026.ai.external_bots import load_bot
from conflict_tui.conflict2026.ai.ladder import LADDER
from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.conflict2026.ai.scripted import scripted
from conflict_tui.conflict2026.ai.side_actors import SideActors
from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import View
from conflict_tui.conflict2026.rules.tables import WORLD
from conflict_tui.core.dice import Roller
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.game import AnyAgent

__all__ = ["Opponent", "agent", "doctrines", "load_bot"]


def doctrines(scenario: Scenario, side: str) -> Mapping[str, str]:
    """A doctrine is the victory path that an AI sets out on: each one's id and name."""
    return {key: path.name for key, path in scenario.paths.items() if path.side == side}


@frozen
class Opponent:
    """A level with a doctrine. `seed` draws the doctrine when that is left to chance."""

    level: str
    doctrine: str
    seed: int

    searches: ClassVar[bool] = True
    """A table runs it in a process of its own."""

    def doctrine_in(self, scenario: Scenario, side: str) -> str:
        choices = list(doctrines(scenario, side))
        return self.doctrine if self.doctrine in choices else choices[self.seed % len(choices)]

    def decide(self, view: View, dice: Roller) -> Decision:
        if decision := scripted(view):
            return decision
        # Imported late, so that only the process that thinks waits for NumPy.
        from conflict_tui.conflict2026.ai.analysis import Analysis

        level, doctrine = LADDER[self.level], self.doctrine_in(view.scenario, view.side)
        path = doctrine if view.board.week <= level.weeks_held else ""
        return Analysis(view, dice, level, path).choice()


def agent(seat: str, level: str, doctrine: str, seed: int) -> AnyAgent:
    """A level is never taken for a bot's name: it may come from a save, which must run no code."""
    if seat == WORLD:
        return SideActors()
    if level == "random":
        return RandomPlay()
    if level not in LADDER:
        raise ConflictError(f"This game's opponent, {level!r}, is not a built-in level.")
    return Opponent(level, doctrine, seed)
