"""The AI for a seat of Conflict 2026."""

from conflict_tui.ai.random_play import RandomPlay
from conflict_tui.ai.side_actors import SideActors
from conflict_tui.core.game import AnyAgent
from conflict_tui.rules.scenario import WORLD


def agent(seat: str, level: str, doctrine: str, seed: int) -> AnyAgent:
    """`seed` draws the doctrine when that is left to chance."""
    return SideActors() if seat == WORLD else RandomPlay()
