import pytest

from conflict_tui.conflict2026.rules.decisions import Order, Plan
from conflict_tui.conflict2026.rules.events import Obstacle
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import ENEMY, Effect
from conflict_tui.core.errors import IllegalDecision
from tests.tools.positions import MISS, Position, deltas, stock

SWARM = ("drone_swarm", "tehran")


def test_every_listed_action_costs_1_of_5_action_points():
    assert {action.points for action in stock().actions.values()} == {1}
    position = Position()
    assert PlanBuilder(position.scenario, position.board, "iran").points == 5


def test_a_plan_holds_five_actions_and_no_more():
    assert len(Position().plans(israel=[SWARM] * 5, success=MISS)) == 5
    with pytest.raises(IllegalDecision, match=r"Order 6, Drone Swarm: the plan is full"):
        Position().plans(israel=[SWARM] * 6)


def test_action_points_limit_a_plan_too():
    with pytest.raises(IllegalDecision, match="needs more action points"):
        Position(tuning={"actions.drone_swarm.points": 2}).plans(israel=[SWARM] * 3)


def test_the_whole_plan_must_be_affordable_from_the_stock_in_hand():
    position = Position(
        {"israel.stock.budget": 1}, {"buildings.revenue_office.cost": {"budget": 2}}
    )
    with pytest.raises(IllegalDecision, match="needs 2 more Budget"):
        position.plans(israel=[("trade_agreement", "jordan"), ("invest", "revenue_office")])


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (("military_shock", "iran"), "not open to this side"),
        (("bombard", "tehran"), "no such action"),
        (("air_strike", None), "needs a target"),
        (("air_strike", "haifa"), "Haifa is not a valid target"),
        (("air_strike", "china"), "China is not a valid target"),
        (("public_address", "iran"), "Iran is not a valid target"),
        (("invest", "proxy_channel"), "not a valid target"),
        (("sanctions", "iran"), "needs control of an arena"),
        (("secure_joint_operations", "united_states"), "control of the United States arena"),
        (("air_strike", ["tehran"]), "not an order"),
    ],
)
def test_an_invalid_order_is_refused_with_its_cause(order, cause):
    with pytest.raises(IllegalDecision, match=cause):
        Position({"israel.influence.united_states": 0}).plans(israel=[order])


def test_an_action_may_need_a_building():
    position = Position(tuning={"actions.drone_swarm.needs.buildings": {"war_room": 2}})
    with pytest.raises(IllegalDecision, match="needs War Room level 2"):
        position.plans(israel=[SWARM])
    assert position.set({"israel.buildings.war_room": 2}).act("israel", *SWARM).success


@pytest.mark.parametrize(
    "orders",
    [
        ["public_address", "public_address"],
        [("narrative_campaign", "china"), ("narrative_campaign", "china")],
        [("request_mediation", "oman"), ("request_mediation", "qatar")],
    ],
)
def test_what_is_not_a_strike_or_an_investment_does_not_repeat(orders):
    with pytest.raises(IllegalDecision, match="already in this week's plan"):
        Position().plans(iran=orders)


def test_a_dimmed_action_names_all_that_is_missing():
    position = Position(
        {"iran.stock.munitions": 5, "iran.specialists.planner": 0},
        {
            "actions.military_shock.cost": {"munitions": 8},
            "actions.military_shock.needs.specialist": "planner",
        },
    ).prepare("iran", "military_shock")
    sheet = PlanBuilder(position.scenario, position.board, "iran")
    assert sheet.targets("military_shock") == []
    assert sheet.missing("military_shock") == (
        Obstacle("resource", "munitions", 3),
        Obstacle("specialist", "planner", 1),
    )


def test_a_sealed_plan_costs_nothing_yet():
    position = Position().at(Phase.PLAN)
    before = position.board
    assert position.decide("israel", Plan([Order(*SWARM)])) == ()
    assert position.board == before


def test_an_action_pays_when_it_executes_hit_or_miss():
    position = Position(tuning={"actions.drone_swarm.cost": {"munitions": 2}})
    results = position.plans(israel=[SWARM] * 2, success=MISS)
    assert [(c.before, c.after) for r in results for c in r.paid] == [(50, 48), (48, 46)]


@pytest.mark.parametrize("first", ["israel", "iran"])
def test_the_side_with_initiative_acts_first(first):
    results = Position({"initiative": first}).plans(israel=[SWARM], iran=[("drone_swarm", "haifa")])
    assert [result.actor for result in results] == [first, ENEMY[first]]


@pytest.mark.parametrize(
    ("own", "other", "turns"), [(2, 5, "AbAbbbb"), (3, 3, "AbAbAb"), (4, 1, "AbAAA"), (0, 2, "bb")]
)
def test_the_plans_alternate_with_the_initiative_first(own, other, turns):
    assert turns_taken(Position(), own, other) == turns


def turns_taken(position, own, other):
    results = position.plans(israel=[SWARM] * own, iran=[("drone_swarm", "haifa")] * other)
    return "".join("A" if result.actor == "israel" else "b" for result in results)


def test_a_strike_on_a_site_destroyed_meanwhile_fails_with_that_reason_and_costs_nothing():
    position = Position({"sites.tehran": 1})
    first, second = position.plans(israel=[SWARM] * 2)
    assert first.success
    assert (second.success, second.chance, second.paid, second.changes) == (False, None, (), ())
    assert second.obstacle == Obstacle("destroyed", "tehran")


def test_an_action_fails_if_its_arena_is_lost_before_its_turn():
    position = Position({"initiative": "iran", "israel.influence.turkey": 5})
    position.set({"iran.influence.turkey": 3, "israel.influence.united_states": 0})
    _, sanctions = position.plans(israel=[("sanctions", "iran")], iran=[("meet_partner", "turkey")])
    assert sanctions.obstacle == Obstacle("arena")


def test_an_action_fails_if_it_can_no_longer_be_paid_for():
    theft = (Effect("resource", "munitions", -50, on="enemy"),)
    position = Position({"initiative": "iran"}, {"actions.public_address.on_success": theft})
    _, swarm = position.plans(israel=[SWARM], iran=["public_address"])
    assert (swarm.obstacle.code, position.israel.stock["munitions"]) == ("resource", 0)


def test_rising_escalation_comes_at_launch_and_falling_escalation_on_success():
    tuning = {"actions.drone_swarm.escalation": 4, "actions.request_mediation.escalation": -8}
    position = Position({"escalation": 50}, tuning)
    position.act("israel", *SWARM, success=MISS)
    assert position.board.escalation == 54
    position.act("israel", "request_mediation", "oman", success=MISS)
    assert position.board.escalation == 54
    position.act("israel", "request_mediation", "oman")
    assert position.board.escalation == 46


def test_escalation_stays_between_0_and_200():
    high, low = Position({"escalation": 199}), Position({"escalation": 1})
    high.act("iran", "military_shock")
    low.act("iran", "offer_ceasefire")
    assert (high.board.escalation, low.board.escalation) == (200, 0)


@pytest.mark.parametrize(
    ("side", "action", "whose", "index", "rises"),
    [
        ("israel", "nuclear_removal", "iran", "nuclear", False),
        ("israel", "regime_pressure", "iran", "government", False),
        ("israel", "economic_siege", "iran", "economy", False),
        ("israel", "maritime_interdiction", "iran", "economy", False),
        ("israel", "diplomatic_pressure", "iran", "government", False),
        ("israel", "covert_operation", "iran", "government", False),
        ("israel", "repair_air_defense", "israel", "air_defense", True),
        ("israel", "restore_readiness", "israel", "military", True),
        ("israel", "restore_order", "israel", "government", True),
        ("israel", "public_address", "israel", "domestic_support", True),
        ("israel", "national_mobilization", "israel", "military", True),
        ("israel", "humanitarian_initiative", "israel", "international_standing", True),
        ("iran", "isolation_campaign", "israel", "international_standing", False),
        ("iran", "military_shock", "israel", "military", False),
        ("iran", "civilian_unrest", "israel", "domestic_support", False),
        ("iran", "government_crisis", "israel", "government", False),
        ("iran", "nuclear_material_dispersal", "iran", "nuclear", True),
        ("iran", "emergency_economic_stabilization", "iran", "economy", True),
    ],
)
def test_each_action_moves_the_index_that_it_is_for(side, action, whose, index, rises):
    result = Position({f"{whose}.indexes.{index}": 70}).act(side, action)
    assert (deltas(result.changes, "indexes", whose)[index] > 0) is rises


def test_recovery_stops_at_100():
    position = Position({"iran.indexes.air_defense": 99})
    position.act("iran", "repair_air_defense")
    assert position.iran.indexes["air_defense"] == 100


def test_each_faction_has_its_own_packages():
    def only(side):
        return {key for key, action in stock().actions.items() if action.sides == (side,)}

    assert only("israel") == {
        "secure_joint_operations", "nuclear_removal", "regime_pressure", "lebanon_alignment",
        "economic_siege", "bargain_for_votes",
    }  # fmt: skip
    assert only("iran") == {
        "isolation_campaign", "military_shock", "civilian_unrest", "government_crisis",
        "nuclear_material_dispersal", "emergency_economic_stabilization", "reinforce_hezbollah",
        "restore_command",
    }  # fmt: skip


def test_lebanon_alignment_works_on_both_fronts_and_reinforcement_answers_it():
    position = Position()
    aligned = position.act("israel", "lebanon_alignment", "lebanon").changes
    assert deltas(aligned, "strengths")["hezbollah"] < 0
    assert deltas(aligned, "influence", "israel")["lebanon"] > 0
    reinforced = position.act("iran", "reinforce_hezbollah", "hezbollah").changes
    assert deltas(reinforced, "strengths")["hezbollah"] > 0


def test_a_second_blockade_renews_the_first():
    blockade = {"actions.maritime_interdiction.on_success": (Effect("blockade", amount=2),)}
    position = Position({"iran.counters.blockade": 1}, blockade)
    position.act("israel", "maritime_interdiction")
    assert (position.iran.blockade, position.israel.blockade) == (2, 0)


def test_a_once_only_action_without_a_target_is_marked_with_plain_ids():
    position = Position(tuning={"actions.public_address.limit": "once_per_target"})
    position.act("iran", "public_address")
    assert "public_address:" in position.iran.counters
    with pytest.raises(IllegalDecision, match="already done"):
        position.act("iran", "public_address")
