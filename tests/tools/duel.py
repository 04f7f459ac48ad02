"""A position in which each side can just afford a package, with figures of its own."""

from conflict_tui.conflict2026.rules.decisions import Order, Plan, SidePlans
from conflict_tui.conflict2026.rules.state import Asked, Phase
from conflict_tui.conflict2026.rules.tables import Band, Effect, Request
from tests.tools.positions import first_edition
from tests.tools.staged_screens import TWO, staged

DEPOT, WORKS, OWN_DEPOT = "jask_naval_base", "shahrud_missile_base", "ramon_air_base"
SHOCK, REMOVAL = Order("military_shock", "israel"), Order("nuclear_removal", "iran")
TABLES = {
    "rules.offer_breach": (Effect("index", "international_standing", -6),),
    f"sites.{DEPOT}.holds": {"munitions": 2},
    f"sites.{WORKS}.holds": {"munitions_industry": 1},
    f"sites.{OWN_DEPOT}.holds": {"munitions": 2},
    "actions.military_shock.cost": {"munitions": 6},
    "actions.military_shock.needs.buildings": {"munitions_industry": 1},
    "actions.nuclear_removal.cost": {"munitions": 6},
    "actions.nuclear_removal.escalation": 20,
    "bands": {
        "calm": Band("Contained", 0),
        "open": Band("Open War", 50, on_entry=(Effect("index", "economy", -3),)),
    },
    "requests": {
        "talks": Request(
            name="Meet us",
            summary="Qatar would like to see an envoy.",
            actor="qatar",
            wants="some",
            actions=("meet_partner",),
            targets=("qatar",),
            reward=(Effect("resource", "budget", 2),),
            price=(Effect("relations", amount=-1),),
        )
    },
}
_STOCK = {**dict.fromkeys(first_edition().resources, 1), "budget": 3, "operations": 2}
BOARD = {
    "israel.stock": {**_STOCK, "munitions": 7},
    "iran.stock": {**_STOCK, "munitions": 7},
    "escalation": 40,
    "request": Asked("talks", "israel"),
}


def duel(phase=Phase.PLAN, changes=None, *, players=TWO, tuning=None):
    tables = {**TABLES, **(tuning or {})}
    return staged(phase, {**BOARD, **(changes or {})}, players=players, tuning=tables)


def foiled():
    """Israel has struck first and foiled Iran's package. A crisis followed."""
    match = duel(tuning={"rules.crisis_base": 100, "rules.max_crisis": 100})
    match.decide("iran", Plan([SHOCK, Order("public_address")]))
    match.decide("israel", Plan([Order("air_strike", DEPOT), Order("drone_swarm", WORKS)]))
    match.decide("world", SidePlans({}))
    return match
