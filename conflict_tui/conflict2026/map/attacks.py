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
    found = (
        attack_of(scenario, event)
        for event in events
        if isinstance(event, ActionResolved) and event.week == week
    )
    return [attack for attack in found if attack]


def attack_of(scenario: Scenario, event: ActionResolved) -> Attack | None:
    """None for an action without a weapon, and for one that was never launched."""
    action = scenario.action_of(event.actor, event.action)
    if action.weapon == "none" or event.obstacle or event.side not in ENEMY:
        return None
    home = _home(scenario, event.actor) or _home(scenario, event.side)
    assert home is not None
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


def _home(scenario: Scenario, who: str) -> Place | None:
    owner = scenario.sides.get(who) or scenario.actors[who]
    return None if owner.lat is None or owner.lon is None else Place(owner.lat, owner.lon)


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
