"""The warning that a side could win this week, and what is said of packages."""

import pytest

from conflict_tui.conflict2026.ai.trials import play_out
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.preemption import foils, launches
from conflict_tui.conflict2026.rules.tables import SIDES, Action, Effect, Measure
from conflict_tui.conflict2026.rules.threats import could_win
from tests.tools.positions import Position, stock

NOTHING = dict.fromkeys(stock().resources, 0)
BLOW = Effect("damage", "military", 20, plus=3, per=Measure("barrage"))
NO_HELP = {
    "rules.activation": 0,
    "rules.max_crisis": 0,
    "actions.military_shock.on_success": (BLOW,),
}
SHOCK, REMOVAL = "devastating_military_attack", "remove_nuclear_material"


def holding(side, *actions, changes=None, tuning=NO_HELP):
    """The side can pay for just these, and its enemy for nothing."""
    purse = {r: sum(stock().actions[a].cost.get(r, 0) for a in actions) for r in NOTHING}
    purses = {f"{each}.stock": purse if each == side else NOTHING for each in SIDES}
    return Position({**purses, **(changes or {})}, tuning).prepare(side, *actions)


def warned(position, path, staffed=True):
    side = stock().paths[path].side
    return path in could_win(position.scenario, position.board, side, staffed=staffed)


def reach(position, path, staffed=True):
    """The widest gap at which the warning comes."""
    (condition,), enemy = (
        stock().paths[path].conditions,
        SIDES[stock().paths[path].side == "israel"],
    )
    for gap in range(1, 100 - condition.goal):
        position.set({f"{enemy}.indexes.{condition.what}": condition.goal + gap})
        if not warned(position, path, staffed):
            return gap - 1
    return 100


def luckiest(position, index, side, plan):
    """What the plan takes off the enemy's index in the real rules, by the check."""
    enemy = SIDES[side == "israel"]
    position.set({f"{enemy}.indexes.{index}": 100}).plans(**{side: plan})
    position.finish(activated=())
    return 100 - position.board.nations[enemy].indexes[index]


def test_orders_that_feed_a_package_count_and_so_does_their_place():
    def position():
        return holding("iran", "military_shock", "drone_swarm", "drone_swarm")

    def plan(site):
        return [("drone_swarm", site), ("drone_swarm", site), ("military_shock", "israel")]

    sites = stock().lookups.targets_by_gauge["iran"]["military"]
    most = max(luckiest(position(), "military", "iran", plan(site)) for site in sites)
    assert reach(position(), SHOCK) == most


def test_a_package_is_aimed_where_the_leads_are():
    site = stock().lookups.sites["israel"]["nuclear_removal"][-1]
    bare = holding("israel", "nuclear_removal")
    led = holding("israel", "nuclear_removal", changes={"israel.counters": {f"leads:{site}": 4}})
    assert launches(stock(), led.board, "israel")[0].order == Order("nuclear_removal", site)
    most = reach(led, REMOVAL)
    assert (
        reach(bare, REMOVAL)
        < most
        == luckiest(led, "nuclear", "israel", [("nuclear_removal", site)])
    )


def test_a_drain_at_the_end_of_the_week_counts():
    position = holding("israel", changes={"iran.counters": {"locked_sanctions": 5}})
    most = reach(position, "economic_collapse")
    assert 0 < most == luckiest(position, "economy", "israel", [])


def test_the_attacks_that_the_defender_could_make_feed_unrest():
    calm, armed = (holding("iran", "civilian_unrest") for _ in range(2))
    armed.set({"israel.stock.munitions": 3})
    assert reach(armed, "civilian_unrest") > reach(calm, "civilian_unrest")


def test_whoever_may_yet_be_freed_or_drafted_counts_until_the_posts_are_filled():
    busy = {"iran.specialists.planner": 1, "iran.staffing.war_room": ("planner",)}
    position = holding("iran", "military_shock", changes=busy)
    assert reach(position, SHOCK, staffed=False) > reach(position, SHOCK)


@pytest.mark.parametrize(("support", "escalation", "told"), [(7, 170, True), (30, 20, False)])
def test_a_crisis_counts_as_far_as_it_is_likely(support, escalation, told):
    changes = {"israel.indexes.domestic_support": support, "escalation": escalation}
    position = holding("iran", changes=changes, tuning={})
    weeks = play_out(stock(), position.board, [dict.fromkeys(SIDES, ())] * 200)
    assert warned(position, "civilian_unrest") == any(s.board.outcome for s, _ in weeks) == told


def test_several_side_actors_count_together():
    position = holding("iran", tuning={"rules.max_crisis": 0, "rules.activation": 100})
    alone = {f"roles.{key}.actions": {} for key in stock().roles} | {
        f"actors.{key}.actions": {} for key in stock().actors if key != "hezbollah"
    }
    one = holding("iran", tuning={"rules.max_crisis": 0, "rules.activation": 100, **alone})
    assert reach(position, SHOCK) > reach(one, SHOCK) > 0


def test_a_sustained_path_is_no_threat_before_its_last_check():
    position = Position({"israel.indexes.government": 0})
    assert not warned(position, "government_collapse")
    position.finish()
    assert warned(position, "government_collapse")


def test_the_warning_tries_a_bounded_number_of_plans(monkeypatch):
    """Many cheap actions just fail to add up."""
    blow = Action(
        "Blow", "", "media", cost={"legal": 2}, on_success=(Effect("damage", "nuclear", 20),)
    )
    blows = {f"actions.blow_{n}": blow for n in range(60)}
    position, built, add = (
        Position({"israel.stock": {**NOTHING, "legal": 9}}, blows),
        [],
        PlanBuilder.add,
    )
    monkeypatch.setattr(PlanBuilder, "add", lambda *given: (built.append(1), add(*given)))
    could_win(position.scenario, position.board, "israel")
    assert len(built) < 5000


@pytest.mark.parametrize(("weeks", "when"), [(0, [True]), (1, [False]), (2, [])])
def test_a_package_that_is_shut_is_announced_for_the_week_in_which_it_opens(weeks, when):
    position = holding("iran", "government_crisis", changes={"israel.counters": {"vote": weeks}})
    found = launches(stock(), position.board, "iran")
    assert [each.this_week for each in found if each.order.action == "government_crisis"] == when


def test_an_order_that_shuts_a_package_is_a_foil():
    site = "tehran_command_headquarters"
    position = Position(
        tuning={"actions.military_shock.needs.unless": (Measure("paralysis", at=site),)}
    )
    scenario, board = position.prepare("iran", "military_shock").scenario, position.board
    launch = next(
        e for e in launches(scenario, board, "iran") if e.order.action == "military_shock"
    )
    shutting = [each for each in foils(scenario, board, launch) if each.what == "military_shock"]
    assert [(each.order, each.enough) for each in shutting] == [(Order("cyber_attack", site), True)]
