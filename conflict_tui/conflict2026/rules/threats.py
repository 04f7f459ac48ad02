"""Which victories are within a side's reach this week, from what everybody can see."""

from collections.abc import Iterable, Iterator
from itertools import count

from attrs import evolve

from conflict_tui.conflict2026.rules.consequences import consequences_of
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.side_actors import open_actions, side_served, side_targets
from conflict_tui.conflict2026.rules.state import Aftermath, Board
from conflict_tui.conflict2026.rules.tables import VictoryPath
from conflict_tui.conflict2026.rules.victory import advance, readings, shortfall
from conflict_tui.core.frozen import EMPTY, freeze

ActorOrders = list[tuple[str, Order]]
"""Orders, each with the side or side actor that would give it."""
Gains = tuple[int, ...]
"""How far something moves each of a path's conditions toward its goal."""
_MOST_PLANS = 400
"""The plans tried for one path. If that does not settle it, the path counts as within reach."""


def could_win(scenario: Scenario, board: Board, side: str, *, staffed: bool = False) -> list[str]:
    """The paths that the side's best plan and its strongest ally could complete, with full luck.

    Until the week's assignments are `staffed`, it may yet free or draft the specialist it needs.
    """
    if not staffed:
        board = _with_everyone_in_reserve(board, side)
    builder = PlanBuilder(scenario, board, side)
    legal = [
        (side, Order(action, target))
        for action in scenario.lookups.actions[side]
        if builder.can_attempt(action)
        for target in _one_of_each_sort(scenario, board, builder.candidates(action))
        if builder.can_aim(action, target)
    ]
    allied = _allied(scenario, board, side)
    return [
        key
        for key, path in scenario.paths.items()
        if path.side == side
        and board.tracks[key].streak + 1 >= path.checks
        and _within_reach(builder, path, legal, allied)
    ]


def _with_everyone_in_reserve(board: Board, side: str) -> Board:
    nation = board.nations[side]
    owned = {kind: count + board.market.count(kind) for kind, count in nation.specialists.items()}
    nation = evolve(nation, specialists=freeze(owned), staffing=EMPTY)
    return evolve(board, nations=freeze({**board.nations, side: nation}))


def _one_of_each_sort(
    scenario: Scenario, board: Board, targets: Iterable[str | None]
) -> Iterable[str | None]:
    """Sites with the same owner, kind and profile take the same damage, so one is enough."""

    def sort(target: str | None) -> object:
        site = scenario.sites.get(target or "")
        return (site.owner, site.kind, site.profile, site.on_hit) if site else target

    return {sort(target): target for target in targets if board.condition(target or "")}.values()


def _within_reach(
    builder: PlanBuilder, path: VictoryPath, own: ActorOrders, allies: ActorOrders
) -> bool:
    scenario, board = builder.scenario, builder.board
    allied = [_gains(scenario, path, actor, order) for actor, order in allies]
    gaps = tuple(
        shortfall(condition, value) - max((gains[place] for gains in allied), default=0)
        for place, (condition, value) in enumerate(
            zip(path.conditions, readings(board, path), strict=True)
        )
    )
    # Of an action's targets, only the one that moves each condition furthest can matter.
    best: dict[tuple[str, int], tuple[Order, Gains]] = {}
    for side, order in own:
        gains = _gains(scenario, path, side, order)
        for place, gain in enumerate(gains):
            rival = best.get((order.action, place))
            if gain > (rival[1][place] if rival else 0):
                best[order.action, place] = order, gains
    options = sorted(dict(best.values()).items(), key=lambda option: -sum(option[1]))
    return _closes(builder, options, gaps, count())


def _closes(
    builder: PlanBuilder, options: list[tuple[Order, Gains]], gaps: Gains, tried: Iterator[int]
) -> bool:
    if all(gap <= 0 for gap in gaps) or next(tried) >= _MOST_PLANS:
        return True
    for place, gap in enumerate(gaps):
        if gap > builder.points * max((gains[place] for _, gains in options), default=0):
            return False
    for first, (order, gains) in enumerate(options):
        if not builder.obstacles(order):
            longer = PlanBuilder(
                builder.scenario, builder.board, builder.side, [*builder.orders, order]
            )
            left = tuple(gap - gain for gap, gain in zip(gaps, gains, strict=True))
            if _closes(longer, options[first:], left, tried):
                return True
    return False


def _allied(scenario: Scenario, board: Board, side: str) -> ActorOrders:
    orders = [
        (actor, Order(action, target))
        for actor in scenario.actors
        for action in open_actions(scenario, board, actor)
        for target in _one_of_each_sort(
            scenario, board, side_targets(scenario, board, Aftermath(), actor, action)
        )
    ]
    return [(a, order) for a, order in orders if side_served(scenario, board, a, order) == side]


def _gains(scenario: Scenario, path: VictoryPath, actor: str, order: Order) -> Gains:
    outcome = consequences_of(scenario, actor, path.side, order.action, order.target)
    return tuple(advance(path, each, outcome.launch + outcome.success) for each in path.conditions)
