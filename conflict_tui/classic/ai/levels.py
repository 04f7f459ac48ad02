"""The board game's levels by name."""

from conflict_tui.classic.ai.agent import ClassicAgent, SearchLimits
from conflict_tui.classic.ai.priorities import PlayStyle
from conflict_tui.classic.ai.random_play import RandomAgent
from conflict_tui.classic.rules.decisions import Decision
from conflict_tui.classic.rules.state import View
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.game import Agent

EASY = ClassicAgent(PlayStyle(caution=0.6, drive=0.04), mistake_percent=42)
NORMAL = ClassicAgent(PlayStyle(caution=0.9, drive=0.035), search=SearchLimits(8, 2, 6), alarm=0.3)
HARD = ClassicAgent(
    PlayStyle(caution=1.25, drive=0.02), search=SearchLimits(30, 5, 16), searches=True
)

_AGENTS: dict[str, Agent[View, Decision]] = {
    "random": RandomAgent(),
    "easy": EASY,
    "normal": NORMAL,
    "hard": HARD,
}


def classic_agent(level: str) -> Agent[View, Decision]:
    if level not in _AGENTS:
        raise ConflictError(f"The board game's levels are {', '.join(_AGENTS)}.")
    return _AGENTS[level]


def agent(seat: str, level: str, doctrine: str, seed: int) -> Agent[View, Decision]:
    """For the registry of games. Here only the level matters."""
    return classic_agent(level)
