from collections import Counter

import pytest

from conflict_tui.conflict2026.ai.side_actors import SideActors, action_weights
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import (
    ActionResolved,
    ActorsActivated,
    Obstacle,
    SidePlanRejected,
)
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.side_actors import coordination, open_actions, side_targets
from conflict_tui.conflict2026.rules.state import Aftermath, Phase
from conflict_tui.conflict2026.rules.tables import WORLD, Effect
from conflict_tui.core.dice import Roller
from conflict_tui.core.errors import IllegalDecision
from tests.tools.positions import MISS, Position, deltas, stock

PROXIES = ["hezbollah", "houthis", "syria", "palestinians"]
JOINT = {"allied_air_defense", "suppression_strike", "naval_interdiction", "sanctions_enforcement"}
CHANNEL = {"iran.buildings.proxy_channel": 2, "iran.staffing.proxy_channel": ("diplomat",)}


def activation(position, **plans):
    position.plans(**plans)
    (event,) = position.found(ActorsActivated)
    return event


def world_view(position, actor):
    position.at(Phase.SIDE_PLANS, (WORLD,), Aftermath((actor,)))
    return position.game.view(position.state, WORLD)


def proposals(position, actor, times=60):
    view = world_view(position, actor)
    return [SideActors().decide(view, Roller(n)).orders[actor] for n in range(times)]


def aims(position, actor, action):
    scenario, state = position.scenario, position.state
    return side_targets(scenario, state.board, state.aftermath, actor, action)


def gauges(position, actor, action):
    return {position.scenario.lookups.gauge[site] for site in aims(position, actor, action)}


@pytest.mark.parametrize(("roll", "acts"), [(29, True), (30, False)])
def test_an_actor_that_nobody_named_acts_on_30_rolls_of_100(roll, acts):
    position = Position({"iran.relations.hezbollah": 10, **CHANNEL})
    assert activation(position, activation=roll).rolled == (tuple(stock().actors) if acts else ())


def test_a_named_actor_acts_once_even_if_the_action_failed():
    position = Position()
    meeting = [("meet_partner", "china")]
    event = activation(position, israel=meeting, iran=meeting, success=MISS)
    assert (event.named, position.state.aftermath.activated) == (("china",), ("china",))


def test_a_strike_names_the_owner_of_the_site():
    assert activation(Position(), israel=[("air_strike", "beirut")]).named == ("lebanon",)


@pytest.mark.parametrize("actor", [k for k, a in stock().actors.items() if a.role == "mediator"])
def test_mediators_condemn_a_quarter_of_the_time_and_send_relief_otherwise(actor):
    weights = action_weights(world_view(Position(), actor), actor)
    total = sum(weights.values())
    assert {action: weight / total for action, weight in weights.items()} == {
        "global_condemnation": 0.25,
        "humanitarian_initiative": 0.75,
    }


def test_the_proposals_follow_the_weights():
    chosen = Counter(order.action for order in proposals(Position(), "oman", 2000))
    assert chosen["global_condemnation"] == pytest.approx(500, abs=60)


def test_a_mediator_condemns_the_side_that_escalated_more_even_at_the_cap():
    position = Position({"escalation": 200})
    position.plans(iran=[("missile_salvo", "haifa")], israel=[("request_mediation", "oman")])
    assert list(aims(position, "qatar", "global_condemnation")) == ["iran"]
    assert list(aims(position, "palestinians", "global_condemnation")) == ["israel"]


def test_relief_goes_where_support_is_lower():
    position = Position({"iran.indexes.domestic_support": 40})
    assert list(aims(position, "oman", "humanitarian_initiative")) == ["iran"]


@pytest.mark.parametrize("proxy", PROXIES)
def test_relations_set_a_proxys_modifier(proxy):
    found = []
    for relations in range(11):
        position = Position({f"iran.relations.{proxy}": relations})
        found.append(coordination(position.scenario, position.board, proxy))
    assert found == [-10, -10, -10, -10, 0, 0, 0, 5, 5, 10, 10]


@pytest.mark.parametrize(
    ("relations", "staff", "modifier"),
    [(5, 0, 0), (5, 1, 5), (5, 2, 10), (2, 1, -5), (8, 2, 15), (10, 2, 15)],
)
def test_each_staffed_proxy_channel_level_adds_5_up_to_15_in_all(relations, staff, modifier):
    def chance(changes):
        position = Position({"iran.relations.houthis": 5, **changes})
        return odds(position.scenario, position.board, "houthis", Order("drone_swarm", "haifa"))[0]

    coordinated = {
        "iran.relations.houthis": relations,
        "iran.buildings.proxy_channel": 2,
        "iran.staffing.proxy_channel": ("diplomat",) * staff,
    }
    assert chance(coordinated) - chance({}) == modifier


def test_coordination_applies_to_the_four_proxies_alone():
    position = Position({"iran.relations": dict.fromkeys(stock().actors, 10), **CHANNEL})
    helped = [a for a in stock().actors if coordination(position.scenario, position.board, a)]
    assert helped == PROXIES


@pytest.mark.parametrize(
    ("actor", "actions"),
    [
        ("hezbollah", {"missile_salvo", "drone_swarm"}),
        ("houthis", {"missile_salvo", "drone_swarm", "maritime_interdiction"}),
        ("palestinians", {"global_condemnation"}),
    ],
)
def test_each_proxy_has_its_own_weapons(actor, actions):
    assert {order.action for order in proposals(Position(), actor)} == actions


def test_syria_alternates_between_supply_and_drones_at_military_targets():
    position, taken = Position({"israel.indexes.economy": 10, **CHANNEL}), []
    assert gauges(position, "syria", "drone_swarm") == {"military"}
    for _ in range(4):
        (order,) = proposals(position, "syria", 1)
        position.finish({"syria": (order.action, order.target)}, success=MISS)
        taken.append(order.action)
        position.finish()  # a week in which it is not activated does not count
    assert taken == ["supply_arms", "drone_swarm"] * 2


def test_only_a_staffed_proxy_channel_aims_proxies_at_the_weakest_index():
    position = Position({"israel.indexes.economy": 60, "iran.buildings.proxy_channel": 2})
    assert len(gauges(position, "hezbollah", "missile_salvo")) > 1
    assert gauges(position.set(CHANNEL), "hezbollah", "missile_salvo") == {"economy"}
    assert gauges(position, "houthis", "drone_swarm") == {"economy"}


def test_hezbollah_attacks_with_what_is_left_of_its_military():
    def attack(strength):
        position = Position({"strengths.hezbollah": strength}, {"contests.missile.attack.iran": 90})
        order = Order("missile_salvo", "haifa")
        return odds(position.scenario, position.board, "hezbollah", order).parts[0].points

    assert (attack(70), attack(20)) == (63, 18)


def test_a_side_actor_pays_nothing_and_does_its_share_of_the_damage():
    tuning = {
        "rules.side_damage": 50,
        "actions.drone_swarm.on_success": (Effect("strike", amount=8),),
        "sites.haifa.profile": "hardened",
        "site_profiles.hardened.damage_share": 100,
    }
    position = Position(tuning=tuning)
    result, *_ = position.finish({"hezbollah": ("drone_swarm", "haifa")})
    assert (result.side, result.paid) == ("iran", ())
    assert deltas(result.changes, "indexes") == {"domestic_support": -4}


@pytest.mark.parametrize(
    ("actor", "order", "kind", "side", "what"),
    [
        ("russia", ("supply_arms", "iran"), "stock", "iran", "munitions"),
        ("jordan", ("economic_aid", "israel"), "stock", "israel", "budget"),
        ("china", ("sanction", "israel"), "indexes", "israel", "economy"),
        ("houthis", ("maritime_interdiction", "israel"), "counters", "israel", "blockade"),
        ("oman", ("global_condemnation", "iran"), "indexes", "iran", "international_standing"),
        ("kuwait", "mediate", "escalation", "", ""),
    ],
)
def test_side_actions_change_the_board(actor, order, kind, side, what):
    result, *_ = Position().finish({actor: order})
    assert what in deltas(result.changes, kind, side)


def test_an_opportunist_helps_the_side_that_it_gets_on_with_better():
    for side in ("israel", "iran"):
        position = Position({f"{side}.relations.saudi_arabia": 9})
        assert list(aims(position, "saudi_arabia", "supply_arms")) == [side]


def test_better_relations_make_help_likelier_than_mediation():
    def odds_of_help(relations):
        view = world_view(Position({"israel.relations.jordan": relations}), "jordan")
        weights = action_weights(view, "jordan")
        return weights["supply_arms"] / weights["mediate"]

    assert odds_of_help(2) < odds_of_help(5) < odds_of_help(9)


def test_joint_operations_need_the_us_arena_and_then_unlock_four_actions_for_good():
    position = Position({"israel.influence.united_states": 9})

    def joint():
        return JOINT & set(open_actions(position.scenario, position.board, "united_states"))

    position.act("israel", "secure_joint_operations", "united_states", success=MISS)
    assert joint() == set()
    position.act("israel", "secure_joint_operations", "united_states")
    with pytest.raises(IllegalDecision, match="already secured"):
        position.act("israel", "secure_joint_operations", "united_states")
    position.set({"israel.influence.united_states": 0})
    assert joint() == JOINT


@pytest.mark.parametrize(
    ("changes", "gauge"),
    [
        ({"iran.indexes.nuclear": 30, "iran.indexes.economy": 60}, "nuclear"),
        ({"iran.indexes.nuclear": 60, "iran.indexes.economy": 30}, "economy"),
        ({"iran.indexes.government": 30}, "government"),
        ({"strengths.hezbollah": 20}, "hezbollah"),
    ],
)
def test_suppression_strikes_fall_on_israels_closest_path(changes, gauge):
    position = Position({"israel.counters.joint_operations": 1, **changes})
    assert gauges(position, "united_states", "suppression_strike") == {gauge}
    site = aims(position, "united_states", "suppression_strike")[0]
    result, *_ = position.finish({"united_states": ("suppression_strike", site)})
    assert any(change.what == gauge and change.delta < 0 for change in result.changes)


def test_bad_side_plans_are_rejected_by_actor_and_the_rest_go_ahead():
    position = Position()
    orders = {
        "china": ("supply_arms", "iran"),
        "russia": ("supply_arms", "iran"),
        "united_states": ("naval_interdiction", "iran"),
        "hezbollah": ("missile_salvo", "tehran"),
        "oman": ("missile_salvo", "haifa"),
        "syria": ("drone_swarm", "haifa"),
        "atlantis": "mediate",
    }
    position.finish(orders, activated=("united_states", "china", "oman", "hezbollah", "syria"))
    assert {event.actor: event.obstacle for event in position.found(SidePlanRejected)} == {
        "russia": Obstacle("not_activated"),
        "united_states": Obstacle("unlock", "joint_operations"),
        "hezbollah": Obstacle("bad_target", "tehran"),
        "oman": Obstacle("faction"),
        "syria": Obstacle("faction"),
        "atlantis": Obstacle("not_activated"),
    }
    assert [result.actor for result in position.found(ActionResolved)] == ["china"]


def test_a_side_actors_strike_fails_if_another_has_just_destroyed_the_site():
    position, swarm = Position({"sites.haifa": 1}), ("drone_swarm", "haifa")
    first, second, *_ = position.finish({"hezbollah": swarm, "houthis": swarm})
    assert (first.success, second.obstacle) == (True, Obstacle("destroyed", "haifa"))


def test_a_side_actors_own_action_does_its_listed_damage_in_full():
    tuning = {"side_actions.sanction.on_success": (Effect("damage", "economy", 8),)}
    result, *_ = Position(tuning=tuning).finish({"china": ("sanction", "israel")})
    assert result.damage == 8


def test_a_failed_mediation_does_not_make_a_side_look_calmer():
    position = Position()
    position.plans(iran=[("request_mediation", "oman")], success=MISS)
    assert list(aims(position, "qatar", "global_condemnation")) == ["iran", "israel"]


def test_proxies_strike_israel_itself_and_never_its_neighbours():
    sites = aims(Position(), "houthis", "missile_salvo")
    assert {stock().sites[site].owner for site in sites} == {"israel"}
