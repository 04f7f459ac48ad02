"""What the player is told of counters, traits and veterans."""

import pytest

from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.prospects import next_order
from conflict_tui.conflict2026.rules.tables import Effect, Measure
from conflict_tui.conflict2026.text.counters import set_up_for, shut_at
from conflict_tui.conflict2026.text.event_log import event_in_full
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.conflict2026.text.orders import action_facts
from tests.tools.councils import council, with_council
from tests.tools.positions import LIGHT, STRATEGIC, Position, stock

NATANZ = "natanz_enrichment_complex"
RAID = {
    "actions.nuclear_removal.on_success": (
        Effect("damage", "nuclear", 4, fixed=2, plus=5, per=Measure("leads")),
        Effect("counter", "leads", -9),
    )
}


def card(position, side, order, earlier=()):
    real = next_order(PlanBuilder(position.scenario, position.board, side, earlier), order)
    facts = action_facts(position.scenario, order.action, side, order.target, real)
    return {fact.label: fact.text for fact in facts}


def test_a_card_gives_the_real_damage_and_what_it_grows_with():
    position = Position({f"israel.counters.leads:{NATANZ}": 2}, RAID)
    facts = card(position, "israel", Order("nuclear_removal", NATANZ))
    assert facts["Damage"] == "13–16 to Iran's Nuclear"
    assert facts["Grows with"] == "Leads there (+5 each, now +10)"
    assert facts["On success"] == "clears Leads there"
    told = set_up_for(position.scenario, position.board, "remove_nuclear_material")
    assert list(told) == ["Leads at Natanz 2"]


@pytest.mark.parametrize("seated", [(), ("closer", "armourer"), ("early_riser", "brinkman")])
def test_the_range_on_a_card_is_the_range_rolled_after_the_orders_before_it(seated):
    """The Armourer counts what is left once the whole plan so far is paid for."""
    plan = [("missile_salvo", "nevatim_air_base")] * 2 + [("military_shock", "israel")]
    changes, dealt = {**council("iran", *seated), "iran.stock.munitions": 9}, []
    *earlier, shock = (Order(*each) for each in plan)
    for severity in (LIGHT, STRATEGIC):
        position = Position(changes, scenario=with_council())
        shown = card(position, "iran", shock, earlier)["Damage"]
        dealt.append(position.plans(iran=plan, severity=severity)[-1].damage)
    assert shown == f"{dealt[0]}–{dealt[1]} to Israel's Military"


def test_a_card_promises_no_more_of_a_counter_than_its_cap_allows():
    tuning = {"actions.public_address.on_success": (Effect("counter", "dissent", 3),)}
    position = Position({"iran.counters.dissent": stock().counters["dissent"].cap - 1}, tuning)
    assert card(position, "iran", Order("public_address"))["On success"] == "Israeli Dissent +1"


def test_a_repair_says_what_it_mends_now_and_that_it_tires():
    effect = Effect("index", "military", 10, plus=-2, per=Measure("refits", most=3))
    tuning = {"actions.restore_readiness.on_success": (effect, Effect("counter", "refits", 1))}
    told = [
        card(Position({"iran.counters.refits": uses}, tuning), "iran", Order("restore_readiness"))
        for uses in (0, 2, 5)
    ]
    assert [each["On success"] for each in told] == [
        "Military +10 (tires by 2)",
        "Military +6 (tires by 2)",
        "Military +4",
    ]


def test_a_result_names_each_trait_that_fired_and_no_bookkeeping():
    changes = {**council("israel", "targeteer"), f"sites.{NATANZ}": 90}
    position = Position(changes, scenario=with_council())
    result = position.act("israel", "air_strike", NATANZ)
    told = event_in_full(position.scenario, result)
    assert f"Includes +{result.boosts['targeteer']} from Targeteer." in told
    assert "Reconnaissance: Leads at Natanz +1 (now 1)." in told
    assert "week" not in told.lower()


def test_a_headquarters_says_which_repair_it_shuts():
    site = "tehran_command_headquarters"
    assert list(shut_at(stock(), site, "cyber_attack")) == ["Restore Order"]
    assert not list(shut_at(stock(), site, "air_strike"))


def test_every_counter_on_show_and_every_trait_can_be_asked_about():
    scenario = with_council()
    shown = [each for each in scenario.counters.values() if each.path]
    for each in (*shown, *scenario.traits.values(), *scenario.veterans.values()):
        assert each.summary in glossary(scenario)[each.name]
