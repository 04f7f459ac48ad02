import pytest

from conflict_tui.conflict2026.rules.events import WeekBegan
from conflict_tui.conflict2026.rules.income import income
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.tables import SIDES
from tests.tools.positions import Position, deltas, stock

INCOME = {"rules.base_income": 2, "rules.economy_per_budget": 40}


def paid_next_week(position, side="israel"):
    position.finish()
    (began,) = position.found(WeekBegan)
    return deltas(began.changes, "stock", side)


@pytest.mark.parametrize(("side", "nuclear"), [("israel", 0), ("iran", 100)])
def test_indexes_start_at_100_and_only_iran_has_nuclear(side, nuclear):
    assert dict(set_up(stock()).nations[side].indexes) == {
        "government": 100,
        "military": 100,
        "economy": 100,
        "domestic_support": 100,
        "international_standing": 100,
        "air_defense": 100,
        "nuclear": nuclear,
    }


@pytest.mark.parametrize("side", SIDES)
def test_the_starting_stock_and_buildings(side):
    nation = set_up(stock()).nations[side]
    assert dict(nation.stock) == {
        "budget": 0,
        "diplomacy": 2,
        "intelligence": 2,
        "legal": 1,
        "narrative": 3,
        "munitions": 3,
        "operations": 2,
    }
    assert {key: level for key, level in nation.buildings.items() if level} == {
        "foreign_ministry": 1,
        "intelligence_network": 1,
        "legal_bureau": 1,
        "media_center": 1,
        "munitions_industry": 1,
        "war_room": 1,
    }


def test_a_relationship_that_the_scenario_leaves_out_starts_at_5():
    position = Position(tuning={"actors.china.relations": {"iran": 7}})
    assert (position.israel.relations["china"], position.iran.relations["china"]) == (5, 7)


def test_week_1_pays_income_so_that_there_is_something_to_bid():
    state, _ = Position(tuning=INCOME).game.start(1)
    assert [nation.stock["budget"] for nation in state.board.nations.values()] == [4, 4]


@pytest.mark.parametrize(("economy", "budget"), [(100, 4), (80, 4), (79, 3), (40, 3), (39, 2)])
def test_budget_follows_the_economy(economy, budget):
    position = Position({"israel.indexes.economy": economy}, INCOME)
    assert paid_next_week(position) == {"budget": budget}


def test_only_staffed_slots_produce():
    position = Position(
        {"israel.buildings.war_room": 3, "israel.staffing.war_room": ("planner", "planner")},
        {**INCOME, "buildings.war_room.produces": {"operations": 1}},
    )
    assert paid_next_week(position) == {"budget": 4, "operations": 2}


def test_a_blockade_cuts_budget_and_munitions_for_its_weeks_and_no_longer():
    position = Position(
        {"iran.counters.blockade": 2, "iran.staffing.munitions_industry": ("engineer",)},
        {
            **INCOME,
            "rules.blockade": {"budget": 1, "munitions": 1},
            "buildings.munitions_industry.produces": {"munitions": 1},
        },
    )
    weeks = [paid_next_week(position, "iran") for _ in range(3)]
    assert weeks == [{"budget": 3}, {"budget": 3}, {"budget": 4, "munitions": 1}]


def test_a_blockade_never_takes_from_the_stock():
    position = Position({"iran.counters.blockade": 1})
    assert income(position.scenario, position.board, "iran")["munitions"] == 0


def test_indexes_do_not_recover_by_themselves():
    position = Position({"iran.indexes.military": 40, "strengths.hezbollah": 30})
    position.finish()
    assert (position.iran.indexes["military"], position.board.strengths["hezbollah"]) == (40, 30)


def test_sites_mend_every_week_until_they_are_whole():
    position = Position({"sites": {"tehran": 0, "haifa": 95}}, {"rules.site_repair": 15})
    position.finish()
    assert dict(position.board.sites) == {"tehran": 15}
