from collections import Counter

import pytest

from conflict_tui.conflict2026.rules.crisis import crisis_chance, roll_crisis
from conflict_tui.conflict2026.rules.events import CrisisRolled
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.state import Risk
from conflict_tui.core.dice import Roller
from tests.tools.positions import HIT, MISS, Position, deltas, stock

MILITARY = {"civilian_casualties", "arms_shipment_exposed"}
INTELLIGENCE = {"intelligence_leak", "cyber_blowback"}
PROTEST = {"domestic_protest"}
ISRAEL_IS_HIT = {"crisis": HIT, "crisis_side": 0}


def crisis(position, orders=None, **script):
    position.finish(orders, **script)
    (event,) = position.found(CrisisRolled)
    return event


def many_crises(risks, times=600):
    position = Position(tuning={"rules.crisis_base": 100, "rules.max_crisis": 100})
    scenario, board = position.scenario, position.board
    return [roll_crisis(Ledger(scenario, board), risks, Roller(n)) for n in range(times)]


@pytest.mark.parametrize(
    ("escalation", "risk", "chance"),
    [(0, 0, 5), (24, 0, 5), (25, 0, 6), (74, 3, 10), (200, 0, 13), (200, 12, 25), (200, 40, 25)],
)
def test_the_chance_is_5_plus_risk_plus_1_for_each_25_escalation_up_to_25(escalation, risk, chance):
    assert crisis_chance(stock(), escalation, risk) == chance


@pytest.mark.parametrize(("roll", "strikes"), [(4, True), (5, False)])
def test_5_percent_strikes_on_exactly_5_rolls_of_100(roll, strikes):
    event = crisis(Position({"escalation": 0}), crisis=roll)
    assert (event.chance, event.crisis is not None) == (5, strikes)


def test_both_sides_and_their_allies_add_risk_hit_or_miss_for_this_week_only():
    tuning = {"actions.drone_swarm.risk": 2, "actions.drone_swarm.escalation": 0}
    position = Position({"escalation": 0}, tuning)
    iranian, israeli = position.site("iran", "missile_base"), position.site("israel", "air_base")
    position.plans([("drone_swarm", iranian)], [("drone_swarm", israeli)], success=MISS)
    assert crisis(position, {"houthis": ("drone_swarm", israeli)}).chance == 11
    assert crisis(position).chance == 5


def test_a_crisis_leans_toward_the_side_that_ran_more_risk():
    risks = [
        Risk("iran", "iran", "missile_salvo", "military", 8),
        Risk("israel", "israel", "air_strike", "military", 2),
    ]
    hit = Counter(event.side for event in many_crises(risks))
    assert hit["iran"] > 2 * hit["israel"] > 0


@pytest.mark.parametrize(
    ("side", "action", "target", "follows"),
    [
        ("israel", "air_strike", "tehran", MILITARY),
        ("israel", "nuclear_removal", None, MILITARY),
        ("iran", "military_shock", None, MILITARY),
        ("iran", "cyber_attack", "haifa", INTELLIGENCE),
        ("iran", "covert_operation", None, INTELLIGENCE),
        ("israel", "sanctions", None, PROTEST),
        ("israel", "national_mobilization", None, PROTEST),
        ("israel", "regime_pressure", None, PROTEST),
        ("israel", "economic_siege", None, PROTEST),
        ("iran", "isolation_campaign", None, PROTEST),
        ("iran", "civilian_unrest", None, PROTEST),
        ("iran", "government_crisis", None, PROTEST),
    ],
)
def test_a_crisis_fits_the_activity_and_names_it(side, action, target, follows):
    position = Position({"israel.influence.turkey": 9})
    position.act(side, action, target)
    events = [e for e in many_crises(position.state.aftermath.risks, 40) if e.side == side]
    assert {event.crisis for event in events} == follows
    assert {(event.cause_actor, event.cause_action) for event in events} == {(side, action)}


@pytest.mark.parametrize(
    "order",
    [
        ("invest", "war_room"),
        "restore_readiness",
        ("meet_partner", "china"),
        "public_address",
        ("narrative_campaign", "iran"),
    ],
)
def test_ordinary_actions_are_never_blamed(order):
    position = Position()
    position.plans(israel=[order])
    event = crisis(position, **ISRAEL_IS_HIT)
    assert (event.side, event.cause_action) == ("israel", None)


def test_in_a_quiet_week_any_crisis_but_civilian_casualties_may_strike_either_side():
    events = many_crises([], 100)
    assert {event.crisis for event in events} == {"arms_shipment_exposed"} | INTELLIGENCE | PROTEST
    assert {event.grade for event in events} == {"limited", "moderate", "serious", "severe"}
    assert {event.side for event in events} == {"israel", "iran"}


def test_a_quiet_side_is_not_blamed_for_what_the_other_did():
    events = many_crises([Risk("iran", "iran", "drone_swarm", "military", 1)], 60)
    assert {event.cause_action for event in events if event.side == "israel"} == {None}


def test_the_loss_is_immediate_and_scaled_by_the_grade():
    position = Position(
        tuning={
            "crises.civilian_casualties.needs_hit": False,
            "crises.civilian_casualties.indexes": {"economy": 10},
            "crises.civilian_casualties.stock": {"legal": 2},
            "rules.crisis_grades.severe.share": 150,
        }
    )
    event = crisis(position, **ISRAEL_IS_HIT, crisis_kind=0, crisis_grade=3)
    assert (event.crisis, event.grade) == ("civilian_casualties", "severe")
    assert (position.israel.indexes["economy"], position.israel.stock["legal"]) == (85, 47)
    assert not position.israel.counters


@pytest.mark.parametrize(("actor", "loss"), [("houthis", {"houthis": -1}), ("iraqi_militias", {})])
def test_an_exposed_shipment_costs_iran_1_relation_with_the_proxy_behind_it(actor, loss):
    side = stock().rules.crisis_side_weight  # the first roll that falls on Iran
    orders = {actor: ("drone_swarm", "haifa")}
    event = crisis(Position(), orders, crisis=HIT, crisis_side=side, crisis_kind=1)
    assert (event.crisis, event.side, event.cause_actor) == ("arms_shipment_exposed", "iran", actor)
    assert deltas(event.changes, "relations", "iran") == loss


def test_the_riskier_of_a_sides_actions_is_blamed_more_often():
    risks = [
        Risk("iran", "iran", "military_shock", "military", 9),
        Risk("iran", "iran", "cyber_attack", "intelligence", 1),
    ]
    blamed = Counter(event.cause_action for event in many_crises(risks))
    assert blamed["military_shock"] > 5 * blamed["cyber_attack"] > 0


@pytest.mark.parametrize(
    ("action", "target", "roll", "possible"),
    [
        ("maritime_interdiction", None, MISS, False),
        ("maritime_interdiction", None, HIT, False),
        ("air_strike", "tehran", MISS, False),
        ("air_strike", "tehran", HIT, True),
    ],
)
def test_civilian_casualties_follow_only_an_attack_that_hit(action, target, roll, possible):
    seen = set()
    for seed in range(12):
        position = Position(seed=seed)
        position.act("israel", action, target, success=roll)
        position.finish(crisis=HIT, crisis_side=0)
        seen |= {event.crisis for event in position.found(CrisisRolled)}
    assert ("civilian_casualties" in seen) == possible
