"""The price of escalation and of attacking through an offer, and the forecast of both."""

import pytest

from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.escalation import band_at, next_band
from conflict_tui.conflict2026.rules.events import ActionResolved, CrisisRolled
from conflict_tui.conflict2026.rules.forecast import forecast
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.tables import Band, Effect
from tests.tools.positions import HIT, MISS, Position, deltas

SWARM, REPLY = ("drone_swarm", "jask_naval_base"), ("drone_swarm", "ramon_air_base")
HOT = Band(
    "Hot", 50, on_entry=(Effect("index", "economy", -4),), crisis_share=200,
    damage={"proxy": 200}, damage_to_escalator={"mediator": 300},
)  # fmt: skip
TABLES = {
    "bands": {"cool": Band("Cool", 0), "hot": HOT},
    "actions.drone_swarm.escalation": 2,
    "actions.request_mediation.escalation": -6,
    "rules.offer_breach": (Effect("index", "international_standing", -5),),
}


def at(escalation, changes=None, tables=None):
    return Position({"escalation": escalation, **(changes or {})}, {**TABLES, **(tables or {})})


@pytest.mark.parametrize(("level", "band", "above"), [(49, "cool", "hot"), (50, "hot", None)])
def test_a_band_starts_at_its_figure(level, band, above):
    scenario = at(0).scenario
    assert (band_at(scenario, level), next_band(scenario, level)) == (band, above)


def test_the_side_whose_order_enters_a_band_pays_hit_or_miss_and_the_other_does_not():
    position = at(47)
    results = position.plans([SWARM, SWARM], [REPLY], success=MISS)
    assert [result.entered for result in results] == [(), ("hot",), ()]
    assert (position.israel.indexes["economy"], position.iran.indexes["economy"]) == (100, 96)


def test_a_band_is_paid_for_each_time_that_it_is_entered():
    position = at(54)
    position.plans([("request_mediation", "oman")], [REPLY])
    assert position.iran.indexes["economy"] == 96


def test_nobody_pays_when_a_side_actor_enters_a_band():
    position = at(49)
    position.finish({"hezbollah": REPLY})
    assert position.found(ActionResolved)[0].entered == ("hot",)
    assert position.iran.indexes["economy"] == 100


def test_a_higher_band_makes_crises_heavier():
    def loss(escalation):
        position = at(escalation)
        position.finish(crisis=HIT, crisis_side=0, crisis_kind=1, crisis_grade=2)
        return deltas(position.found(CrisisRolled)[0].changes, "indexes")["government"]

    assert loss(50) == 2 * loss(49) < 0


def test_a_higher_band_makes_proxies_bolder():
    def damage(escalation):
        position = at(escalation, tables={"site_profiles.normal.damage_share": 100})
        position.finish({"hezbollah": REPLY})
        return position.found(ActionResolved)[0].damage

    assert damage(50) == 2 * damage(40)


def test_mediators_are_harsher_only_to_the_side_that_escalated_more():
    def damage(israel, iran):
        position = at(60)
        position.plans(israel, iran, success=MISS)
        position.finish({"oman": ("global_condemnation", "israel")})
        return position.found(ActionResolved)[0].damage

    assert damage([SWARM], []) == 3 * damage([SWARM], [REPLY])


@pytest.mark.parametrize(
    ("offerer", "order", "loss"),
    [("iran", SWARM, 5), ("israel", SWARM, 0), ("iran", ("meet_partner", "oman"), 0)],
)
def test_attacking_through_the_enemys_offer_costs_standing(offerer, order, loss):
    position = at(0, {f"{offerer}.counters": {"ceasefire_offer": 1}})
    (result,) = position.plans([order], success=MISS)
    assert position.israel.indexes["international_standing"] == 100 - loss
    assert result.breached == bool(loss)


def test_the_forecast_names_the_order_that_enters_a_band_and_its_price():
    position = at(47, {"iran.counters": {"ceasefire_offer": 1}})
    orders = [Order(*SWARM), Order("drone_swarm", "tehran"), Order("request_mediation", "oman")]
    ahead = forecast(position.scenario, position.board, "israel", orders)
    assert (ahead.escalation, ahead.escalation_if_successful) == (51, 45)
    assert ahead.entered == ((orders[1], "hot"),)
    assert [(each.what, each.amounts) for each in ahead.entry_price] == [("economy", (-4,))]
    assert [each.amounts for each in ahead.breach_price] == [(-5,)]


def test_the_forecast_counts_the_plans_own_certain_earlier_orders():
    position = Position({"israel.buildings.intelligence_network": 2, "israel.indexes.military": 80})
    position.prepare("israel", "nuclear_removal")
    earlier = [Order("invest", "precision_strike_doctrine"), Order("missile_salvo", "tehran")]
    removal = Order("nuclear_removal", "fordow_enrichment_plant")
    scenario = position.scenario
    boards = [forecast(scenario, position.board, "israel", each).board for each in ([], earlier)]
    shown = [odds(scenario, board, "israel", removal).chance for board in boards]
    plan = [(order.action, order.target) for order in (*earlier, removal)]
    assert shown[0] < shown[1] == position.plans(plan, success=MISS)[-1].chance
