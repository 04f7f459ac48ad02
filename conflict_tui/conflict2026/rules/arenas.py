"""International arenas: who controls them."""

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES


def controls(scenario: Scenario, board: Board, side: str, arena: str) -> bool:
    influence = board.nations[side].influence.get(arena, 0)
    if influence < scenario.rules.control_influence:
        return False
    rival = board.nations[ENEMY[side]].influence.get(arena, 0)
    return influence - rival >= scenario.rules.control_lead


def controller(scenario: Scenario, board: Board, arena: str) -> str | None:
    return next((side for side in SIDES if controls(scenario, board, side, arena)), None)


def controlled(scenario: Scenario, board: Board, side: str) -> list[str]:
    least = scenario.rules.control_influence
    return [
        arena
        for arena, influence in board.nations[side].influence.items()
        if influence >= least and controls(scenario, board, side, arena)
    ]
