"""Step 8: which side actors act, for whom, and what each may do."""

from collections.abc import Iterable, Sequence

from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import ActorsActivated, Obstacle
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Aftermath, Board
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, Action
from conflict_tui.conflict2026.rules.victory import closest_path
from conflict_tui.core.dice import Roller


def activate(
    scenario: Scenario, week: int, orders: Iterable[Order], dice: Roller
) -> ActorsActivated:
    """An order names the actor at which it is aimed, or the owner of the site, hit or miss."""
    sites = scenario.sites
    targets = [order.target for order in orders if order.target]
    referenced = [sites[target].owner if target in sites else target for target in targets]
    named, rolled = [], []
    for actor in scenario.actors:
        if actor in referenced:
            named.append(actor)
        elif dice.chance(scenario.rules.activation, "activation"):
            rolled.append(actor)
    return ActorsActivated(week, tuple(named), tuple(rolled))


def backed_sides(scenario: Scenario, board: Board, actor: str) -> tuple[str, ...]:
    """The sides for which an actor would act this week."""
    own, backs = scenario.actors[actor].side, scenario.roles[scenario.actors[actor].role].backs
    if backs == "better_relations":
        first, second = (board.nations[side].relations[actor] for side in SIDES)
        if first != second:
            return (SIDES[first < second],)
    return (own,) if own and backs != "neither" else SIDES


def side_served(scenario: Scenario, board: Board, actor: str, order: Order) -> str:
    """The side whose "self" an order's effects mean: the actor itself, if it is a main side."""
    if actor in scenario.sides:
        return actor
    target = order.target or ""
    if target in scenario.sites:
        return ENEMY[scenario.lookups.alignment[target]]
    if target in ENEMY:
        hostile = scenario.action_of(actor, order.action).target == "enemy"
        return ENEMY[target] if hostile else target
    return backed_sides(scenario, board, actor)[0]


def channel_bonus(scenario: Scenario, board: Board, actor: str) -> int:
    """What staffed buildings give a proxy; 0 for any other actor."""
    proxy = scenario.actors[actor]
    if not (proxy.side and scenario.roles[proxy.role].coordinated):
        return 0
    staffing = board.nations[proxy.side].staffing
    return sum([scenario.buildings[b].coordination * len(staff) for b, staff in staffing.items()])


def coordination(scenario: Scenario, board: Board, actor: str) -> int:
    proxy, rules = scenario.actors[actor], scenario.rules
    if not (proxy.side and scenario.roles[proxy.role].coordinated):
        return 0
    by_relations = rules.coordination[board.nations[proxy.side].relations[actor]]
    return min(by_relations + channel_bonus(scenario, board, actor), rules.max_coordination)


def open_actions(scenario: Scenario, board: Board, actor: str) -> list[str]:
    """Those of an actor's actions that are unlocked and, if it alternates, due."""
    actions = list(scenario.lookups.repertoire[actor])
    if actions and scenario.actors[actor].alternates:
        actions = [actions[board.turns.get(actor, 0) % len(actions)]]
    lockable = scenario.lookups.lockable
    return [a for a in actions if a not in lockable or not _locked(scenario, board, actor, a)]


def _locked(scenario: Scenario, board: Board, actor: str, action_id: str) -> bool:
    unlock = scenario.action_of(actor, action_id).needs.unlock
    return bool(unlock) and not any(
        board.nations[side].counters.get(unlock) for side in backed_sides(scenario, board, actor)
    )


def side_targets(
    scenario: Scenario, board: Board, aftermath: Aftermath, actor: str, action_id: str
) -> Sequence[str | None]:
    action = scenario.action_of(actor, action_id)
    sides = backed_sides(scenario, board, actor)
    match action.target:
        case "none":
            return (None,)
        case "friend":
            return _aimed(board, aftermath, action, sides)
        case "enemy":
            return _aimed(board, aftermath, action, [ENEMY[side] for side in sides])
        case "site":
            return [s for side in sides for s in _sites(scenario, board, actor, action, side)]
    return ()


def _aimed(
    board: Board, aftermath: Aftermath, action: Action, sides: Sequence[str]
) -> Sequence[str]:
    if action.aim == "most_escalatory":
        ranks = [aftermath.escalated.get(side, 0) for side in sides]
    elif action.aim == "least_supported":
        ranks = [-board.nations[side].indexes.get(action.aim_index, 0) for side in sides]
    else:
        return sides
    return [side for side, rank in zip(sides, ranks, strict=True) if rank == max(ranks)]


def _sites(scenario: Scenario, board: Board, actor: str, action: Action, side: str) -> list[str]:
    """Side actors strike the enemy's own sites, and a third party's only on a victory path."""
    by_gauge, enemy = scenario.lookups.targets_by_gauge[side], ENEMY[side]
    if action.aim == "closest_path" and (path := closest_path(scenario, board, side)):
        gauges = [condition.what for condition in scenario.paths[path].conditions]
        if sites := [s for g in gauges for s in by_gauge.get(g, ()) if board.condition(s)]:
            return sites

    held, only = scenario.sides[enemy].indexes, scenario.actors[actor].strikes_only
    ruined = {site for site, condition in board.sites.items() if not condition}
    standing = {
        gauge: sites
        for gauge, listed in scenario.lookups.homeland_by_gauge[side].items()
        if held.get(gauge) and only in ("", gauge)
        if (sites := [s for s in listed if s not in ruined])
    }
    if standing and channel_bonus(scenario, board, actor):
        indexes = board.nations[enemy].indexes
        weakest = min(indexes[gauge] for gauge in standing)
        return [s for gauge, sites in standing.items() if indexes[gauge] == weakest for s in sites]
    return [site for sites in standing.values() for site in sites]


def side_obstacle(
    scenario: Scenario, board: Board, aftermath: Aftermath, actor: str, order: Order
) -> Obstacle | None:
    """Why a proposed order is rejected, if it is."""
    if actor not in aftermath.activated:
        return Obstacle("not_activated")
    if order.action not in open_actions(scenario, board, actor):
        known = order.action in scenario.lookups.repertoire[actor]
        if known and _locked(scenario, board, actor, order.action):
            return Obstacle("unlock", scenario.action_of(actor, order.action).needs.unlock)
        return Obstacle("faction")
    if order.target not in side_targets(scenario, board, aftermath, actor, order.action):
        return Obstacle("bad_target", order.target or "")
    return None
