"""What an order would do, apart from its chance: damage, political cost and crisis risk."""

from functools import lru_cache
from typing import NamedTuple

from conflict_tui.conflict2026.rules.arithmetic import divide
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.scenario import Action, Effect, Scenario, Site


class Damage(NamedTuple):
    gauge: str
    """The enemy's index, or the side actor whose strength takes it."""
    amounts: tuple[int, ...]
    """One for each severity band."""
    site: str | None = None


class Consequences(NamedTuple):
    """All that can follow from one order. None of it depends on the board."""

    action: Action
    launch: tuple[Effect, ...]
    damages: tuple[Damage, ...]
    mean_damage: float
    success: tuple[Effect, ...]
    failure: tuple[Effect, ...]
    risk: int


@lru_cache(maxsize=4096)
def consequences_of(
    scenario: Scenario, actor: str, action_id: str, target: str | None
) -> Consequences:
    order, action = Order(action_id, target), scenario.action_of(actor, action_id)
    scalable = damages(scenario, actor, order)
    return Consequences(
        action=action,
        launch=launch_effects(scenario, actor, order),
        damages=scalable,
        mean_damage=sum(sum(damage.amounts) / len(damage.amounts) for damage in scalable),
        success=success_effects(scenario, actor, order),
        failure=applicable(scenario, action.on_failure, order),
        risk=risk(scenario, actor, order),
    )


def applicable(scenario: Scenario, effects: tuple[Effect, ...], order: Order) -> tuple[Effect, ...]:
    """Those of an action's effects that its target calls for."""
    if not effects:
        return effects
    unwanted = "at_enemy" if order.target in scenario.actors else "at_actor"
    return tuple([effect for effect in effects if effect.when != unwanted])


def target_site(scenario: Scenario, action: Action, order: Order) -> Site | None:
    return scenario.sites[order.target] if action.target == "site" and order.target else None


def damages(scenario: Scenario, actor: str, order: Order) -> tuple[Damage, ...]:
    """The scalable damage of a success. It rounds half up, and is at least 1."""
    action, found = scenario.action_of(actor, order.action), []
    for effect in applicable(scenario, action.on_success, order):
        if effect.do not in ("damage", "strike"):
            continue
        borrowed = actor in scenario.actors and order.action not in scenario.side_actions
        listed = effect.amount * (scenario.rules.side_damage if borrowed else 100)
        gauge, where, scale = effect.what, None, 100 * 100
        if effect.do == "strike" and order.target and order.target in scenario.sites:
            where, site = order.target, scenario.sites[order.target]
            gauge = scenario.lookups.gauge[where]
            owner = scenario.actors.get(site.owner)
            listed *= scenario.site_profiles[site.profile].damage_share
            listed *= owner.territory.damage_share if owner else 100
            scale *= 100 * 100
        bands = scenario.rules.severities.values()
        amounts = tuple([max(1, divide(listed * band.share, scale)) for band in bands])
        found.append(Damage(gauge, amounts, where))
    return tuple(found)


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


def launch_effects(scenario: Scenario, actor: str, order: Order) -> tuple[Effect, ...]:
    """All that happens hit or miss, but for rising escalation."""
    own = applicable(scenario, scenario.action_of(actor, order.action).on_launch, order)
    return own + political_costs(scenario, actor, order)


def success_effects(scenario: Scenario, actor: str, order: Order) -> tuple[Effect, ...]:
    """The fixed effects of a success, its site's included, but for falling escalation."""
    action = scenario.action_of(actor, order.action)
    own = applicable(scenario, action.on_success, order)
    fixed = tuple([effect for effect in own if effect.do not in ("damage", "strike")])
    site = target_site(scenario, action, order)
    return fixed + site.on_hit if site else fixed


def risk(scenario: Scenario, actor: str, order: Order) -> int:
    """The points that launching it adds to this week's chance of a crisis."""
    action = scenario.action_of(actor, order.action)
    site = target_site(scenario, action, order)
    return action.risk + (scenario.site_kinds[site.kind].risk if site else 0)
