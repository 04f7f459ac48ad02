"""Sites that hold something, foiled packages, and what both players can see of them."""

import pytest

from conflict_tui.conflict2026.rules.consequences import damages, losses, own_consequences
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import Obstacle
from conflict_tui.conflict2026.rules.income import income
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.preemption import foils, launches
from conflict_tui.conflict2026.rules.tables import SIDES, Effect
from tests.tools.positions import LIGHT, MISS, STRATEGIC, Position, deltas, stock

DEPOT, WORKS = "jask_naval_base", "shahrud_missile_base"
SHOCK = ("military_shock", "israel")
TABLES = {
    f"sites.{DEPOT}.holds": {"munitions": 2},
    f"sites.{WORKS}.holds": {"missile_drone_complex": 1},
    "actions.military_shock.cost": {"munitions": 6},
    "actions.military_shock.needs.buildings": {"missile_drone_complex": 1},
}
PACKAGES = [(side, key) for side in SIDES for key in stock().lookups.packages[side]]


def armed(munitions=6, level=1, **changes):
    changes |= {"iran.stock.munitions": munitions, "iran.buildings.missile_drone_complex": level}
    return Position(changes, TABLES, prepared=False)


def test_a_hit_takes_what_the_site_holds_and_a_miss_nothing():
    assert deltas(armed().act("israel", "air_strike", DEPOT).changes, "stock") == {"munitions": -2}
    assert not deltas(armed().act("israel", "air_strike", DEPOT, success=MISS).changes, "stock")


def test_a_damaged_site_holds_nothing_until_it_has_mended():
    position = armed()
    position.plans(israel=[("drone_swarm", DEPOT)] * 2)
    assert position.iran.stock["munitions"] == 4
    while position.board.condition(DEPOT) < 100:
        position.finish()
    assert deltas(position.act("israel", "drone_swarm", DEPOT).changes, "stock", "iran")


def test_an_early_strike_foils_a_package_that_was_only_just_affordable():
    _, shock = armed(7).plans(israel=[("air_strike", DEPOT)], iran=[SHOCK])
    assert shock.obstacle == Obstacle("resource", "munitions", 1)
    assert (shock.foiled_by, shock.paid, shock.changes) == (Order("air_strike", DEPOT), (), ())


@pytest.mark.parametrize(
    ("position", "site"),
    [(armed(8), DEPOT), (armed(level=2), WORKS), (armed(initiative="iran"), DEPOT)],
    ids=["a margin of stock", "a spare level", "the initiative"],
)
def test_the_answers_to_pre_emption(position, site):
    results = position.plans(israel=[("air_strike", site)], iran=[SHOCK])
    assert [result.obstacle for result in results] == [None, None]


def test_the_initiative_does_not_save_a_package_that_is_put_second():
    position = armed(initiative="iran")
    *_, shock = position.plans(israel=[("air_strike", DEPOT)], iran=["public_address", SHOCK])
    assert shock.foiled_by == Order("air_strike", DEPOT)


def test_an_idled_building_stops_a_package_and_a_weeks_production_and_then_works_again():
    position = armed(**{"iran.staffing": {"missile_drone_complex": ("engineer",)}})
    made = income(position.scenario, position.board, "iran")["munitions"]
    _, shock = position.plans(israel=[("air_strike", WORKS)], iran=[SHOCK])
    assert shock.obstacle == Obstacle("idled", "missile_drone_complex", 1)
    assert shock.foiled_by == Order("air_strike", WORKS)
    position.finish()
    assert made and position.iran.stock["munitions"] == 6
    assert position.act("iran", *SHOCK).success


def test_a_building_that_is_not_there_is_neither_idled_nor_said_to_be():
    position, strike = armed(level=0), Order("air_strike", WORKS)
    assert not losses(position.board, own_consequences(position.scenario, "israel", strike), WORKS)
    hit = position.act("israel", "air_strike", WORKS)
    assert hit.success and not deltas(hit.changes, "counters", "iran")


def test_a_ruined_site_is_nobodys_foil():
    _, second = Position({"sites.tehran": 1}).plans(israel=[("drone_swarm", "tehran")] * 2)
    assert (second.obstacle.code, second.foiled_by) == ("destroyed", None)


def test_both_players_see_the_launch_its_margins_and_the_orders_that_would_stop_it():
    position = armed(7)
    scenario, board = position.scenario, position.board
    (launch,) = [each for each in launches(scenario, board, "iran") if each.order == Order(*SHOCK)]
    assert launch.this_week and launch.margins == {"munitions": 1, "missile_drone_complex": 0}
    found = foils(scenario, board, launch)
    assert {DEPOT, WORKS} <= {foil.order.target for foil in found if foil.enough}
    for foil in found:
        order = (foil.order.action, foil.order.target)
        _, shock = armed(7).plans(israel=[order], iran=[SHOCK])
        assert (shock.foiled_by is not None) == foil.enough, foil


@pytest.mark.parametrize(("munitions", "level", "weeks"), [(4, 1, [False]), (3, 1, []), (9, 0, [])])
def test_next_weeks_launch_counts_the_coming_income(munitions, level, weeks):
    position = armed(munitions, level, **{"iran.staffing": {"munitions_industry": ("engineer",)}})
    position.set({"iran.influence.china": 0, "iran.staffing.missile_drone_complex": ()})
    position.set({"iran.buildings.munitions_industry": 2})
    position.set({"iran.staffing.munitions_industry": ("engineer", "engineer")})
    found = launches(position.scenario, position.board, "iran")
    assert [each.this_week for each in found if each.order == Order(*SHOCK)] == weeks


def test_a_fixed_part_of_the_damage_does_not_scale():
    blow = {"actions.nuclear_removal.on_success": (Effect("damage", "nuclear", 20, fixed=10),)}
    done = [
        Position(tuning=blow).act("israel", "nuclear_removal", severity=severity).damage
        for severity in (LIGHT, STRATEGIC)
    ]
    assert done == [15, 30]


def test_cities_hold_nothing_and_sites_of_a_kind_differ():
    sites = stock().sites.values()
    assert not any(site.holds for site in sites if site.kind == "city")
    for kind in ("headquarters", "air_base", "missile_base", "energy", "port"):
        assert len({str(site.holds) for site in sites if site.kind == kind}) > 1


@pytest.mark.parametrize(("side", "package"), PACKAGES)
def test_each_package_needs_a_building_is_weak_when_bare_and_can_be_reached(side, package):
    position, action = Position(), stock().actions[package]
    enemy = next(each for each in SIDES if each != side)
    assert action.needs.buildings
    order = Order(package, PlanBuilder(stock(), position.board, side).candidates(package)[0])
    (blow,) = damages(stock(), side, order)
    assert max(blow.amounts) <= 13
    exposed = {
        what
        for each in PlanBuilder(stock(), position.board, enemy).legal_orders()
        for what in losses(position.board, own_consequences(stock(), enemy, each), each.target)
    }
    assert set(action.cost) <= exposed
