import pytest

from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.tables import Effect
from tests.tools.positions import LIGHT, MISS, MODERATE, SEVERE, STRATEGIC, Position, deltas

AIR = {
    "contests.air.attack.israel": 100,
    "contests.air.defense.iran": 40,
    "sites.tehran.profile": "normal",
    "site_profiles.normal.defense": 0,
}
BASES = {
    "contests.political.attack.iran": 90,
    "contests.political.defense.israel": 30,
    "contests.media.attack.iran": 80,
    "contests.media.defense.israel": 20,
}


def chance(position, actor, action, target=None):
    return odds(position.scenario, position.board, actor, Order(action, target)).chance


@pytest.mark.parametrize(
    ("military", "air_defense", "expected"),
    [(100, 100, 60), (80, 50, 60), (61, 39, 45), (61, 36, 47), (100, 0, 95), (30, 100, 5)],
)
def test_chance_is_attack_less_defense_within_5_and_95(military, air_defense, expected):
    position = Position(
        {"israel.indexes.military": military, "iran.indexes.air_defense": air_defense}, AIR
    )
    assert chance(position, "israel", "air_strike", "tehran") == expected


def test_bonuses_are_added_after_the_index_has_scaled_the_base():
    position = Position(
        {
            "israel.indexes.military": 50,
            "israel.buildings.precision_strike_doctrine": 2,
            "israel.influence.united_states": 9,
            "israel.staffing.war_room": ("planner",),
            "iran.indexes.air_defense": 50,
            "iran.buildings.air_defense_command": 1,
        },
        {
            **AIR,
            "rules.staff_bonus": 3,
            "actions.air_strike.cost": {"operations": 1},
            "buildings.precision_strike_doctrine.attack": {"air": 8},
            "buildings.air_defense_command.defense": {"air": 6},
            "actors.united_states.arena.attack": {"air_strike": 10},
        },
    )
    found = odds(position.scenario, position.board, "israel", Order("air_strike", "tehran"))
    assert found.chance == 53
    assert [(part.kind, part.points) for part in found.parts] == [
        ("attack", 50),
        ("staff", 3),
        ("building", 16),
        ("arena", 10),
        ("defense", -20),
        ("defense_building", -6),
    ]


@pytest.mark.parametrize(
    ("staffing", "bonus"),
    [
        ({"war_room": ("planner",) * 2}, 6),
        ({"war_room": ("planner",) * 3, "munitions_industry": ("engineer",)}, 9),
        ({"legal_bureau": ("jurist",), "revenue_office": ("economist",)}, 0),
    ],
)
def test_the_assignment_bonus_counts_staff_on_what_the_action_costs(staffing, bonus):
    position = Position(
        {"israel.staffing": staffing},
        {
            **AIR,
            "rules.staff_bonus": 3,
            "rules.max_staff_bonus": 9,
            "actions.air_strike.cost": {"budget": 1, "munitions": 1, "operations": 1},
        },
    )
    assert chance(position, "israel", "air_strike", "tehran") == 60 + bonus


@pytest.mark.parametrize(("roll", "success"), [(59, True), (60, False)])
def test_60_percent_succeeds_on_exactly_60_rolls_of_100(roll, success):
    result = Position(tuning=AIR).act("israel", "air_strike", "tehran", success=roll)
    assert (result.chance, result.success) == (60, success)


@pytest.mark.parametrize(
    ("action", "index", "expected"),
    [
        ("isolation_campaign", "government", 69),  # 105 x 0.8 - 30 x 0.5
        ("government_crisis", "government", 57),  # 90 x 0.8 - 30 x 0.5
        ("civilian_unrest", "domestic_support", 54),  # 80 x 0.8 - 20 x 0.5
    ],
)
def test_the_three_special_contests(action, index, expected):
    position = Position({f"iran.indexes.{index}": 80, f"israel.indexes.{index}": 50}, BASES)
    assert chance(position, "iran", action, "israel") == expected


def test_a_home_action_goes_by_the_mean_of_its_indexes():
    position = Position(
        {"iran.indexes.government": 20, "iran.indexes.military": 50, "iran.indexes.economy": 80},
        {
            "contests.home.attack.iran": 88,
            "contests.home.defense.israel": 0,
            "contests.home.attack_indexes": ("government", "military", "economy"),
        },
    )
    assert chance(position, "iran", "public_address") == 44


def test_an_actions_own_launch_does_not_change_its_odds():
    position = Position({"israel.indexes.air_defense": 50})
    shown = chance(position, "iran", "missile_salvo", "haifa")
    assert position.act("iran", "missile_salvo", "haifa").chance == shown
    assert chance(position, "iran", "missile_salvo", "haifa") > shown


def removal(amount=40):
    listed = (Effect("damage", "nuclear", amount),)
    return Position(tuning={"actions.nuclear_removal.on_success": listed})


@pytest.mark.parametrize(
    ("band", "name", "damage"),
    [
        (LIGHT, "light", 10),
        (MODERATE, "moderate", 20),
        (SEVERE, "severe", 30),
        (STRATEGIC, "strategic", 40),
    ],
)
def test_the_four_severity_bands_do_a_quarter_more_each(band, name, damage):
    position = removal()
    result = position.act("israel", "nuclear_removal", severity=band)
    assert (result.severity, result.damage) == (name, damage)
    assert position.iran.indexes["nuclear"] == 100 - damage
    assert result.expected == pytest.approx(25 * result.chance / 100)


def test_there_is_no_fifth_band():
    with pytest.raises(AssertionError, match="not below 4"):
        removal().act("israel", "nuclear_removal", severity=4)


@pytest.mark.parametrize(("listed", "light"), [(10, 3), (9, 2), (1, 1)])
def test_damage_rounds_half_up_and_is_at_least_1(listed, light):
    assert removal(listed).act("israel", "nuclear_removal", severity=LIGHT).damage == light


def test_a_miss_rolls_no_severity_and_does_no_damage():
    position = removal()
    result = position.act("israel", "nuclear_removal", success=MISS)
    assert (result.severity, result.damage, position.iran.indexes["nuclear"]) == (None, 0, 100)


def test_launch_effects_happen_hit_or_miss_and_do_not_scale():
    drained = [
        deltas(Position().act("iran", "missile_salvo", "haifa", **script).changes, "indexes")
        for script in ({"success": MISS}, {"severity": LIGHT}, {"severity": STRATEGIC})
    ]
    assert drained[0]["air_defense"] == drained[1]["air_defense"] == drained[2]["air_defense"] < 0


def test_fixed_effects_need_success_and_do_not_scale():
    light, full, missed = (
        deltas(Position().act("iran", "military_shock", **script).changes, "indexes", "israel")
        for script in ({"severity": LIGHT}, {"severity": STRATEGIC}, {"success": MISS})
    )
    assert light["air_defense"] == full["air_defense"] < 0
    assert light["military"] > full["military"]
    assert missed == {}


def test_an_action_without_scalable_damage_rolls_no_severity():
    assert Position().act("iran", "narrative_campaign", "china").severity is None
