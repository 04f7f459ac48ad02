"""The board before the first week's income."""

from attrs import evolve

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board, Nation, Track
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.rules.victory import readings, starting_relations
from conflict_tui.core.frozen import EMPTY, freeze


def set_up(scenario: Scenario) -> Board:
    board = Board(
        week=0,
        escalation=min(scenario.rules.escalation, scenario.rules.max_escalation),
        nations=freeze({side: _nation(scenario, side) for side in SIDES}),
        strengths=freeze({key: actor.strength for key, actor in scenario.actors.items()}),
        tracks=EMPTY,
    )
    tracks = {key: Track(readings(board, path)) for key, path in scenario.paths.items()}
    return evolve(board, tracks=freeze(tracks))


def _nation(scenario: Scenario, side: str) -> Nation:
    faction, actors = scenario.sides[side], scenario.actors
    recruits = (*scenario.specialists, *scenario.veterans)
    return Nation(
        indexes=freeze({key: faction.indexes.get(key, 0) for key in scenario.indexes}),
        stock=freeze({key: faction.stock.get(key, 0) for key in scenario.resources}),
        buildings=freeze(
            {key: faction.buildings.get(key, 0) for key in scenario.lookups.buildings[side]}
        ),
        specialists=freeze({key: faction.specialists.get(key, 0) for key in recruits}),
        relations=freeze({key: starting_relations(scenario, side, key) for key in actors}),
        influence=freeze(
            {key: a.arena.influence.get(side, 0) for key, a in actors.items() if a.arena}
        ),
    )
