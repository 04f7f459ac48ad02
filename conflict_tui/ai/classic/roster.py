"""The board game's levels by name."""

from conflict_tui.ai.classic.agent import ClassicAgent, Search
from conflict_tui.ai.classic.random_play import RandomAgent
from conflict_tui.ai.classic.stakes import Temper
from conflict_tui.classic.decisions import Decision
from conflict_tui.classic.state import View
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.game import Agent

EASY = ClassicAgent(Temper(caution=0.6, drive=0.04), slips=42)
NORMAL = ClassicAgent(Temper(caution=0.9, drive=0.035), search=Search(8, 2, 6), alarm=0.3)
HARD = ClassicAgent(Temper(caution=1.25, drive=0.02), search=Search(30, 5, 16), searches=True)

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
