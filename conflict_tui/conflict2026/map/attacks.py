"""Which of the week's events the map draws, and between which places."""

from collections.abc import Iterable
from math import dist

from attrs import frozen

from conflict_tui.conflict2026.map.markers import place_of
from conflict_tui.conflict2026.map.views import Place
from conflict_tui.conflict2026.rules.events import ActionResolved
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import ENEMY, Action


@frozen
class Attack:
    side: str
    weapon: str
    origin: Place
    target: Place
    site: str | None
    """None when it was aimed at a side as a whole."""
    hit: bool


def attacks_in(scenario: Scenario, events: Iterable[object], week: int) -> list[Attack]:
    orders = (each for each in events if isinstance(each, ActionResolved) and each.week == week)
    return [attack for order in orders if (attack := attack_of(scenario, order))]


def attack_of(scenario: Scenario, event: ActionResolved) -> Attack | None:
    """None for an action without a weapon, and for one that was never launched."""
    action = scenario.action_of(event.actor, event.action)
    if action.weapon == "none" or event.obstacle or event.side not in ENEMY:
        return None
    actor, side = scenario.actors.get(event.actor), scenario.sides[event.side]
    home = Place(side.lat, side.lon)
    if actor and actor.lat is not None and actor.lon is not None:
        home = Place(actor.lat, actor.lon)
    site = event.target if event.target in scenario.sites else None
    bases = [
        place_of(base)
        for base in scenario.sites.values()
        if base.owner == event.actor and base.kind == f"{action.weapon}_base"
    ] or [home]
    if site:
        target = place_of(scenario.sites[site])
    else:
        target = _stand_in(scenario, action, ENEMY[event.side], bases[0])
    origin = min(bases, key=lambda base: dist(base, target))
    return Attack(event.side, action.weapon, origin, target, site, event.success)


def _stand_in(scenario: Scenario, action: Action, victim: str, home: Place) -> Place:
    """Where to draw an attack on a whole side: at a site of the sort that it harms."""
    sites = [site for site in scenario.sites.values() if site.owner == victim]
    vessels = [place_of(site) for site in sites if site.kind == "commercial_vessel"]
    if action.weapon == "naval" and vessels:
        return min(vessels, key=lambda vessel: dist(vessel, home))
    harmed = {effect.what for effect in action.on_success if effect.do == "damage"}
    fitting = [site for site in sites if scenario.site_kinds[site.kind].index in harmed]
    if fitting:
        return place_of(max(fitting, key=lambda site: site.rank))
    return Place(scenario.sides[victim].lat, scenario.sides[victim].lon)
