"""What could end the war in the coming week."""

from conflict_tui.conflict2026.rules.consequences import own_consequences
from conflict_tui.conflict2026.rules.preemption import Launch, launches
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import VictoryPath
from conflict_tui.conflict2026.rules.victory import advance, readings, shortfall

_IN_REACH = 40
"""A path that is further than this from its goal cannot be completed in a week."""


def gap_of(board: Board, path: VictoryPath) -> int:
    return sum(map(shortfall, path.conditions, readings(board, path)))


def paths_in_reach(scenario: Scenario, board: Board) -> list[VictoryPath]:
    return [
        path
        for key, path in scenario.paths.items()
        if board.tracks[key].streak + 1 >= path.checks and gap_of(board, path) <= _IN_REACH
    ]


def finishing_launches(scenario: Scenario, board: Board, side: str) -> list[Launch]:
    """The side's packages that are ready, and bear on a path that it could complete."""
    return [
        launch
        for launch in launches(scenario, board, side, staffed=True)
        if launch.this_week
        and any(
            advance(path, condition, own_consequences(scenario, side, launch.order).success) > 0
            for path in paths_in_reach(scenario, board)
            for condition in path.conditions
            if path.side == side
        )
    ]
