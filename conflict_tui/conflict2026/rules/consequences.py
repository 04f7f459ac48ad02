"""What an order would do, apart from its chance: its changes, and its risk of a crisis."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from conflict_tui.conflict2026.rules.arithmetic import share_of
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import (
    ESCALATION,
    Adjustment,
    all_adjustments,
)
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import IDLE, Board
from conflict_tui.conflict2026.rules.tables import ENEMY, Action, Effect, Site


class Damage(NamedTuple):
    gauge: str
    """The enemy's index, or the side actor whose strength takes it."""
    amounts: tuple[int, ...]
    """One for each severity."""
    site: str | None = None


class Consequences(NamedTuple):
    """All that can follow from one order, in the order in which it happens."""

    action: Action
    side: str
    launch: tuple[Adjustment, ...]
    """Hit or miss: rising escalation, the action's own effects, and its political cost."""
    success: tuple[Adjustment, ...]
    """Damage, the fixed effects, the site's own, and falling escalation."""
    holdings: tuple[Adjustment, ...]
    """What a success also takes, if the site `is_stocked`."""
    failure: tuple[Adjustment, ...]
    damages: tuple[Damage, ...]
    """The rolled part of `success`, as positive amounts."""
    mean_damage: float
    risk: int


@lru_cache(maxsize=2048)
def consequences_of(
    scenario: Scenario, actor: str, side: str, action_id: str, target: str | None, share: int = 100
) -> Consequences:
    """`side` is the one that the actor is, or acts for. It does `share` percent of its damage."""
    order, action = Order(action_id, target), scenario.action_of(actor, action_id)
    borrowed = actor != side and action_id not in scenario.side_actions
    share = share_of(share, scenario.rules.side_damage) if borrowed else share
    site = target_site(scenario, action, order)

    def changes(effects: Iterable[Effect]) -> list[Adjustment]:
        return all_adjustments(scenario, effects, side, target, share)

    launch = changes((*action.on_launch, *political_costs(scenario, actor, order)))
    success = changes((*action.on_success, *(site.on_hit if site else ())))
    success.sort(key=lambda adjustment: not adjustment.rolled)
    if action.escalation > 0:
        launch.insert(0, Adjustment(*ESCALATION, (action.escalation,)))
    elif action.escalation < 0:
        success.append(Adjustment(*ESCALATION, (action.escalation,)))
    harm = [adjustment for adjustment in success if adjustment.is_damage]
    return Consequences(
        action=action,
        side=side,
        launch=tuple(launch),
        success=tuple(success),
        holdings=tuple(changes(holdings(scenario, site) if site else ())),
        failure=tuple(changes(action.on_failure)),
        damages=tuple(
            Damage(each.what, tuple(-n for n in each.amounts), target if site else None)
            for each in harm
        ),
        mean_damage=sum(-each.mean for each in harm),
        risk=action.risk + (scenario.site_kinds[site.kind].risk if site else 0),
    )


def own_consequences(scenario: Scenario, side: str, order: Order) -> Consequences:
    """The consequences of a main player's order."""
    return consequences_of(scenario, side, side, order.action, order.target)


def damages(scenario: Scenario, side: str, order: Order) -> tuple[Damage, ...]:
    return own_consequences(scenario, side, order).damages


def holdings(scenario: Scenario, site: Site) -> list[Effect]:
    """What a hit on the site takes, as effects."""
    return [
        Effect("resource", what, -amount, on="enemy")
        if what in scenario.resources
        else Effect("idle", what, amount)
        for what, amount in site.holds.items()
    ]


def is_stocked(board: Board, site: str | None) -> bool:
    """A site holds nothing from the moment that it is damaged until it has fully mended."""
    return site not in board.sites


def taken_from_enemy(side: str, adjustments: Iterable[Adjustment]) -> dict[str, int]:
    """The stock that these destroy and the levels that they idle, by resource and building."""
    found: Counter[str] = Counter()
    for each in adjustments:
        if each.side != side and each.kind == "stock":
            found[each.what] -= each.amounts[0]
        elif each.kind == "status" and each.what.startswith(IDLE):
            found[each.what.removeprefix(IDLE)] += each.amounts[0]
    return dict(+found)


def losses(board: Board, outcome: Consequences, target: str | None) -> dict[str, int]:
    """What a success would take from the enemy now. Only a level that is at work can be idled."""
    changes = outcome.success + outcome.holdings * is_stocked(board, target)
    enemy, taken = board.nations[ENEMY[outcome.side]], taken_from_enemy(outcome.side, changes)
    for building in taken.keys() - enemy.stock.keys():
        idle = enemy.status.get(IDLE + building, 0)
        taken[building] = enemy.built_of(building, taken[building]) - idle
    return {what: amount for what, amount in taken.items() if amount > 0}


def target_site(scenario: Scenario, action: Action, order: Order) -> Site | None:
    return scenario.sites[order.target] if action.target == "site" and order.target else None


def political_costs(scenario: Scenario, actor: str, order: Order) -> tuple[Effect, ...]:
    """What a strike costs at launch for where it falls. Side actors pay nothing."""
    site = target_site(scenario, scenario.action_of(actor, order.action), order)
    if site is None or actor not in scenario.sides:
        return ()
    kind, rules = scenario.site_kinds[site.kind], scenario.rules
    standing, relations = kind.political_cost, 0
    if owner := scenario.actors.get(site.owner):
        standing = max(standing, rules.foreign_soil_cost)
        relations = owner.territory.relations_cost
        if kind.populated:
            relations += owner.territory.city_relations_cost
    costs = []
    if standing:
        costs.append(Effect("index", rules.political_cost_index, -standing))
    if relations:
        costs.append(Effect("relations", site.owner, -relations))
    return tuple(costs)
