"""Which action wins a path, and what has to be built for it. All of it is public."""

from collections.abc import Mapping
from functools import lru_cache

from attrs import evolve

from conflict_tui.conflict2026.rules.consequences import own_consequences
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.victory import advance, progress_now, readings, shortfall

_PROGRESS_A_LEVEL = 0.08


@lru_cache(maxsize=32)
def _gains(scenario: Scenario, path_id: str) -> list[tuple[Order, tuple[int, ...]]]:
    """Orders that move a path, each with how far it moves each condition at its best roll."""
    path, found = scenario.paths[path_id], []
    builder, gauge = PlanBuilder(scenario, set_up(scenario), path.side), scenario.lookups.gauge
    cities = {k for k, site in scenario.sites.items() if scenario.site_kinds[site.kind].populated}
    for action in scenario.lookups.actions[path.side]:
        targets = [t for t in reversed(builder.candidates(action)) if t not in cities]
        for target in {gauge.get(t or "", t): t for t in targets}.values():
            success = own_consequences(scenario, path.side, Order(action, target)).success
            gains = tuple(advance(path, condition, success) for condition in path.conditions)
            found += [(Order(action, target), gains)] * (max(gains) > 0)
    return found


def movers(scenario: Scenario, board: Board, path_id: str) -> list[Order]:
    """An order for each action that moves an unmet condition: packages first, then the strongest.

    Once every condition is met, all of them count, since the enemy will try to undo one.
    """
    path = scenario.paths[path_id]
    gaps = map(shortfall, path.conditions, readings(board, path))
    return list(_movers(scenario, path_id, tuple(map(bool, gaps))))


@lru_cache(maxsize=256)
def _movers(scenario: Scenario, path_id: str, unmet: tuple[bool, ...]) -> list[Order]:
    path, packages = scenario.paths[path_id], scenario.lookups.packages
    ranked = [
        (order.action in packages[path.side], gain, order)
        for order, gains in _gains(scenario, path_id)
        if (gain := sum(n for n, left in zip(gains, unmet, strict=True) if left or not any(unmet)))
        > 0
    ]
    best: dict[str, Order] = {}
    for *_, order in sorted(ranked, key=lambda each: each[:2], reverse=True):
        best.setdefault(order.action, order)
    return list(best.values())


def buildings_for(scenario: Scenario, needs: Mapping[str, int]) -> dict[str, int]:
    """These levels and all that they rest on, in an order in which they can be built."""
    levels: dict[str, int] = {}
    seen = set()

    def visit(wanted: Mapping[str, int]) -> None:
        for key, level in wanted.items():
            if key not in seen:
                seen.add(key)
                visit(scenario.buildings[key].needs)
            levels[key] = max(level, levels.get(key, 0))

    visit(needs)
    return levels


def levels_built(scenario: Scenario, board: Board, path_id: str) -> int:
    """How many levels the side has added since the start, of those that the path's action needs."""
    side = scenario.paths[path_id].side
    now, start = board.nations[side].buildings, scenario.sides[side].buildings
    return sum(
        max(0, min(now.get(key, 0), level) - start.get(key, 0))
        for order in movers(scenario, board, path_id)[:1]
        for key, level in buildings_for(
            scenario, scenario.actions[order.action].needs.buildings
        ).items()
    )


def nearness(scenario: Scenario, board: Board, path_id: str) -> tuple[float, float]:
    """Its progress. Early in a war, what has been built for it says more."""
    done = progress_now(scenario, board, path_id)
    return max(done, _PROGRESS_A_LEVEL * levels_built(scenario, board, path_id)), done


def nearest_path(scenario: Scenario, board: Board, side: str) -> str | None:
    own = (key for key, path in scenario.paths.items() if path.side == side)
    return max(own, key=lambda key: nearness(scenario, board, key), default=None)


def build_order(scenario: Scenario, side: str, building: str) -> Order | None:
    """None if the side has no action that builds."""
    own = scenario.lookups.actions[side]
    return next((Order(k, building) for k in own if scenario.actions[k].target == "building"), None)


@lru_cache(maxsize=64)
def level_cost(scenario: Scenario, building: str, level: int) -> Mapping[str, int]:
    """What a plan pays to raise a building to this level, with the price of the action itself."""
    side, board = scenario.buildings[building].sides[0], set_up(scenario)
    builder = PlanBuilder(scenario, board, side)
    builder.nation = evolve(builder.nation, buildings={building: level - 1})
    order = build_order(scenario, side, building)
    return builder.cost(order) if order else {}
