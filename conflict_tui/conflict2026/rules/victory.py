"""Step 10: the victory tracks and the mutual ceasefire."""

from collections.abc import Iterable, Mapping

from conflict_tui.conflict2026.rules.effects import Adjustment, Key
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board, Outcome, Track
from conflict_tui.conflict2026.rules.tables import ENEMY, MAX_INDEX, Condition, VictoryPath
from conflict_tui.core.frozen import freeze


def readings(board: Board, path: VictoryPath) -> tuple[int, ...]:
    """The present value of each of a path's conditions."""
    return tuple([_reading(board, path.side, condition) for condition in path.conditions])


def condition_key(path: VictoryPath, condition: Condition) -> Key:
    """The number on the board that a condition reads."""
    if condition.kind == "index":
        return "indexes", ENEMY[path.side], condition.what
    if condition.kind == "strength":
        return "strengths", "", condition.what
    return "counters" if condition.kind == "counter" else "relations", path.side, condition.what


def advance(
    path: VictoryPath, condition: Condition, adjustments: Iterable[Adjustment], severity: int = -1
) -> int:
    """How far these move a condition toward its goal, by default at the highest severity."""
    key, way = condition_key(path, condition), condition.way
    return sum([way * each.at(severity) for each in adjustments if each.key == key])


def _reading(board: Board, side: str, condition: Condition) -> int:
    if condition.kind == "index":
        return board.nations[ENEMY[side]].indexes[condition.what]
    if condition.kind == "strength":
        return board.strengths[condition.what]
    if condition.kind == "counter":
        return min(MAX_INDEX, board.nations[side].counters.get(condition.what, 0))
    return board.nations[side].relations[condition.what]


def shortfall(condition: Condition, value: int) -> int:
    """How far a value is from meeting the condition; 0 once it does."""
    return max(0, condition.way * (condition.goal - value))


def starting_relations(scenario: Scenario, side: str, actor: str) -> int:
    return scenario.actors[actor].relations.get(side, scenario.rules.neutral_relations)


def full_gap(scenario: Scenario, path: VictoryPath, condition: Condition) -> int:
    """A condition's shortfall before the war has touched it, and at least 1."""
    start = MAX_INDEX if condition.kind == "index" else 0
    if condition.kind == "strength":
        start = scenario.actors[condition.what].strength
    elif condition.kind == "relations":
        start = starting_relations(scenario, path.side, condition.what)
    return max(1, shortfall(condition, start))


def progress(scenario: Scenario, path: VictoryPath, values: tuple[int, ...]) -> float:
    """From 0, untouched, to 1, when every condition holds. Conditions weigh alike."""
    done = 0.0
    for condition, value in zip(path.conditions, values, strict=True):
        done += max(0.0, 1 - shortfall(condition, value) / full_gap(scenario, path, condition))
    return done / len(values)


def progress_now(scenario: Scenario, board: Board, path_id: str) -> float:
    """As the board stands, which may be further on than the latest check."""
    path = scenario.paths[path_id]
    return progress(scenario, path, readings(board, path))


def closest_path(scenario: Scenario, board: Board, side: str) -> str | None:
    """The side's path with the most progress as the board stands; the first of equals."""
    own = [key for key, path in scenario.paths.items() if path.side == side]
    return max(own, key=lambda key: progress_now(scenario, board, key), default=None)


def check_tracks(scenario: Scenario, board: Board) -> Mapping[str, Track]:
    tracks = {}
    for key, path in scenario.paths.items():
        values = readings(board, path)
        holds = not any(map(shortfall, path.conditions, values))
        tracks[key] = Track(values, board.tracks[key].streak + 1 if holds else 0)
    return freeze(tracks)


def judge(scenario: Scenario, board: Board, tracks: Mapping[str, Track]) -> Outcome | None:
    """How the game ends at this check, if it does."""
    paths = scenario.paths
    if completed := tuple(key for key, path in paths.items() if tracks[key].streak >= path.checks):
        with_initiative = [key for key in completed if paths[key].side == board.initiative]
        path = (with_initiative or completed)[0]
        return Outcome(paths[path].side, path, completed)
    if all(nation.offers_ceasefire for nation in board.nations.values()):
        return Outcome()
    return None
