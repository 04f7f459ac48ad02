"""The chance of an action, with its parts. The number that is shown is the number rolled."""

from typing import Literal, NamedTuple

from conflict_tui.conflict2026.rules.arenas import controls
from conflict_tui.conflict2026.rules.arithmetic import divide, share_of
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.lookups import Bonuses
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.side_actors import coordination, side_served
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ENEMY, Action


class Part(NamedTuple):
    """`what` is the contest for attack and defense, else the building or arena, if any."""

    kind: Literal[
        "attack", "flat", "staff", "building", "arena", "coordination", "defense",
        "defense_building", "limit",
    ]  # fmt: skip
    what: str
    points: int


class Odds(NamedTuple):
    chance: int | None
    """In percent; None for an action that cannot fail."""
    parts: tuple[Part, ...] = ()
    """They add up to the chance."""


CERTAIN = Odds(None)


def odds(scenario: Scenario, board: Board, actor: str, order: Order) -> Odds:
    """For a main side or a side actor."""
    action = scenario.action_of(actor, order.action)
    side = side_served(scenario, board, actor, order)
    if action.contest:
        parts = _contest(scenario, board, actor, side, order, action)
    elif action.chance:
        parts = [Part("flat", "", action.chance)]
    else:
        return CERTAIN
    if actor != side and (modifier := coordination(scenario, board, actor)):
        parts.append(Part("coordination", "", modifier))
    total = sum([part.points for part in parts])
    chance = max(scenario.rules.min_chance, min(total, scenario.rules.max_chance))
    if chance != total:
        parts.append(Part("limit", "", chance - total))
    return Odds(chance, tuple(parts))


def _contest(
    scenario: Scenario, board: Board, actor: str, side: str, order: Order, action: Action
) -> list[Part]:
    contest, enemy = scenario.contests[action.contest], ENEMY[side]
    defender = board.nations[enemy]

    if actor == side:
        bonuses = scenario.lookups.bonuses[order.action]
        indexes = (action.contest_index,) if action.contest_index else contest.attack_indexes
        powers = [board.nations[side].indexes[index] for index in indexes]
    else:
        bonuses = scenario.lookups.side_bonuses[order.action]
        powers = [board.strengths[actor]]

    base_defense, share = contest.defense[enemy], 100
    if action.target == "site" and order.target is not None:
        site = scenario.sites[order.target]
        base_defense = max(0, base_defense + scenario.site_profiles[site.profile].defense)
        if site.owner in scenario.actors:
            share = scenario.actors[site.owner].territory.defense_share
    guard = 100
    if contest.defense_index:
        guard = defender.indexes[action.contest_index or contest.defense_index]

    # Attack less defense is rounded once, as in the formula; the defense part absorbs the error.
    scale = len(powers) * 100 * 100
    attack = (action.base_attack or contest.attack[side]) * sum(powers) * 100
    defense = base_defense * guard * share * len(powers)
    parts = [Part("attack", action.contest, divide(attack, scale))]
    if actor == side:
        parts += _attack_bonuses(scenario, board, side, bonuses)
    if defense:
        net = divide(attack - defense, scale)
        parts.append(Part("defense", action.contest, net - parts[0].points))
    for building, points in bonuses.defense:
        if level := defender.buildings.get(building):
            parts.append(Part("defense_building", building, -share_of(points * level, share)))
    return parts


def _attack_bonuses(scenario: Scenario, board: Board, side: str, bonuses: Bonuses) -> list[Part]:
    nation, rules, parts = board.nations[side], scenario.rules, []
    staff = sum([len(nation.staffing.get(building, ())) for building in bonuses.suppliers])
    if points := min(staff * rules.staff_bonus, rules.max_staff_bonus):
        parts.append(Part("staff", "", points))
    for building, points in bonuses.attack:
        if level := nation.buildings.get(building):
            parts.append(Part("building", building, points * level))
    for arena, points in bonuses.arenas:
        if controls(scenario, board, side, arena):
            parts.append(Part("arena", arena, points))
    return parts
