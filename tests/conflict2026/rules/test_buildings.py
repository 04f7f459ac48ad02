import pytest

from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.core.errors import IllegalDecision
from tests.tools.positions import MISS, Position, deltas, stock

BASIC = [
    "foreign_ministry", "intelligence_network", "legal_bureau", "media_center",
    "munitions_industry", "war_room", "revenue_office", "trade_office",
]  # fmt: skip
ADVANCED = {
    "cyber_command": (SIDES, "intelligence", {"intelligence_network": 2}),
    "legal_warfare_network": (SIDES, "legal", {"legal_bureau": 2, "media_center": 2}),
    "air_defense_command": (SIDES, "operations", {"munitions_industry": 1, "war_room": 1}),
    "precision_strike_doctrine": (
        ("israel",),
        "operations",
        {"intelligence_network": 2, "munitions_industry": 1, "war_room": 1},
    ),
    "regional_security_compact": (
        ("israel",),
        "diplomacy",
        {"foreign_ministry": 2, "legal_bureau": 2},
    ),
    "proxy_channel": (("iran",), "operations", {"foreign_ministry": 1, "intelligence_network": 1}),
    "missile_drone_complex": (("iran",), "munitions", {"munitions_industry": 2, "war_room": 2}),
}


def can_build(side, building, levels):
    none = dict.fromkeys(stock().lookups.buildings[side], 0)
    position = Position({f"{side}.buildings": {**none, **levels}})
    return building in PlanBuilder(position.scenario, position.board, side).targets("invest")


def test_there_are_eight_basic_and_seven_advanced_buildings():
    assert list(stock().buildings) == [*BASIC, *ADVANCED]


@pytest.mark.parametrize("building", [*BASIC, *ADVANCED])
def test_basic_buildings_reach_level_3_and_advanced_ones_level_2(building):
    sides, _, needs = ADVANCED.get(building, (SIDES, "", {"revenue_office": 1}))
    cap = 2 if building in ADVANCED else 3
    assert can_build(sides[0], building, {**needs, building: cap - 1})
    assert not can_build(sides[0], building, {**needs, building: cap})


@pytest.mark.parametrize("building", ADVANCED)
def test_an_advanced_building_has_its_sides_product_and_prerequisites(building):
    sides, product, needs = ADVANCED[building]
    assert list(stock().buildings[building].produces) == [product]
    assert tuple(side for side in SIDES if can_build(side, building, needs)) == sides
    for lacking, level in needs.items():
        assert not can_build(sides[0], building, {**needs, lacking: level - 1})


def test_the_trade_office_needs_one_level_of_revenue_office_and_never_more():
    assert not can_build("iran", "trade_office", {})
    assert can_build("iran", "trade_office", {"revenue_office": 1})
    assert can_build("iran", "trade_office", {"revenue_office": 1, "trade_office": 2})


def test_investment_is_certain_and_costs_multiply_by_the_level_built():
    position = Position(tuning={"buildings.war_room.cost": {"budget": 2, "legal": 1}})
    results = position.plans(israel=[("invest", "war_room")] * 2, success=MISS)
    assert [(result.success, result.chance) for result in results] == [(True, None)] * 2
    assert [deltas(result.paid, "stock") for result in results] == [
        {"budget": -4, "legal": -2},
        {"budget": -6, "legal": -3},
    ]
    assert position.israel.buildings["war_room"] == 3


def test_one_plan_cannot_build_past_the_cap():
    with pytest.raises(IllegalDecision, match="highest level"):
        Position().plans(israel=[("invest", "war_room")] * 3)


def test_a_prerequisite_must_stand_before_the_week_begins():
    with pytest.raises(IllegalDecision, match="needs Revenue Office level 1"):
        Position().plans(israel=[("invest", "revenue_office"), ("invest", "trade_office")])


def gain(side, action, target, building, owner=None):
    """What two levels of a building add to an action's chance, clear of the 5-95% limits."""
    chances = []
    for level in (0, 2):
        position = Position(
            {f"{owner or side}.buildings.{building}": level},
            {"rules.min_chance": -999, "rules.max_chance": 999},
        )
        chances.append(odds(position.scenario, position.board, side, Order(action, target)).chance)
    return chances[1] - chances[0]


@pytest.mark.parametrize(
    ("action", "target", "building", "per_level"),
    [
        ("cyber_attack", "tehran", "cyber_command", 4),
        ("air_strike", "tehran", "cyber_command", 0),
        ("meet_partner", "china", "legal_warfare_network", 2),
        ("narrative_campaign", "iran", "legal_warfare_network", 2),
    ],
)
def test_the_stated_bonuses_are_for_each_level(action, target, building, per_level):
    assert gain("israel", action, target, building) == 2 * per_level


@pytest.mark.parametrize(
    ("side", "action", "target", "building"),
    [
        ("israel", "air_strike", "tehran", "precision_strike_doctrine"),
        ("israel", "nuclear_removal", "fordow_enrichment_plant", "precision_strike_doctrine"),
        ("israel", "meet_partner", "china", "regional_security_compact"),
        ("iran", "meet_partner", "china", "proxy_channel"),
        ("iran", "narrative_campaign", "israel", "proxy_channel"),
        ("iran", "missile_salvo", "haifa", "missile_drone_complex"),
        ("iran", "drone_swarm", "haifa", "missile_drone_complex"),
    ],
)
def test_faction_buildings_improve_what_they_should(side, action, target, building):
    assert gain(side, action, target, building) > 0


@pytest.mark.parametrize(
    ("actor", "action", "target"),
    [
        ("iran", "air_strike", "haifa"),
        ("iran", "missile_salvo", "haifa"),
        ("iran", "military_shock", "israel"),
        ("hezbollah", "drone_swarm", "haifa"),
    ],
)
def test_air_defense_command_protects_its_owner(actor, action, target):
    assert gain(actor, action, target, "air_defense_command", owner="israel") < 0


def test_a_defensive_bonus_is_for_each_level():
    per_level = stock().buildings["air_defense_command"].defense["missile"]
    assert gain("iran", "missile_salvo", "haifa", "air_defense_command", "israel") == -2 * per_level


@pytest.mark.parametrize("action", ["isolation_campaign", "civilian_unrest", "public_address"])
def test_legal_warfare_network_gives_every_media_action_2_a_level(action):
    def chance(level):
        weak = dict.fromkeys(stock().indexes, 60)
        position = Position({"iran.buildings.legal_warfare_network": level, "iran.indexes": weak})
        return position.act("iran", action).chance

    assert chance(2) - chance(0) == 4
