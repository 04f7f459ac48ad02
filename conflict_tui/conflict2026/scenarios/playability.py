"""Whether a sound scenario is small enough to play, and can be seen on the map."""

from collections.abc import Iterator

from conflict_tui.conflict2026.map.views import REGION, Place
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.storage.files.problems import Problem, quoted

MAX_ORDERS = 5_000
MAX_ORDER_EFFECTS = 200_000
"""An AI works out every order, with each effect that can follow from it, before it first moves."""


def size_problems(scenario: Scenario) -> Iterator[Problem]:
    """A save is not held to these, so that no game under way is lost to them."""
    triggered = sum(len(trigger.effects) for _, trigger in scenario.lookups.triggers)
    for side in SIDES:
        plan, orders, effects = PlanBuilder(scenario, set_up(scenario), side), 0, 0
        for key in scenario.lookups.actions[side]:
            action, targets = scenario.actions[key], len(plan.candidates(key))
            own = len(action.on_launch + action.on_success + action.on_failure)
            orders, effects = orders + targets, effects + targets * (own + triggered)
        sized = f"{side} has {orders:,} orders, counting each action once for each of its targets"
        if orders > MAX_ORDERS:
            yield Problem(("actions",), f"{sized}; the limit is {MAX_ORDERS:,}")
        elif effects > MAX_ORDER_EFFECTS:
            cause = f"with those of all triggers they have {effects:,} effects"
            yield Problem(("actions",), f"{sized}; {cause}, and the limit is {MAX_ORDER_EFFECTS:,}")


def map_notes(scenario: Scenario) -> Iterator[Problem]:
    sites = scenario.sites.items()
    if off := [key for key, site in sites if not REGION.holds(Place(site.lat, site.lon))]:
        bounds = f"lat {REGION.south} to {REGION.north} and lon {REGION.west} to {REGION.east}"
        others = f" and {len(off) - 1} more" if off[1:] else ""
        cause = f"the map covers {bounds}, so it cannot show {quoted(off[0])}{others}"
        yield Problem(("sites", off[0]), cause)
