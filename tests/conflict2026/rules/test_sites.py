import pytest

from conflict_tui.conflict2026.rules.consequences import own_consequences
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.tables import ENEMY, Effect
from tests.tools.positions import MISS, Position, deltas, stock

STRIKES = ["air_strike", "missile_salvo", "drone_swarm", "cyber_attack"]
# A strike of 10 that costs nothing at launch, so that only the site's part shows.
PLAIN = {
    **{f"actions.{action}.on_success": (Effect("strike", amount=10),) for action in STRIKES},
    "actions.missile_salvo.on_launch": (),
    **{f"site_profiles.{profile}.damage_share": 100 for profile in stock().site_profiles},
}


def names(owner, kind=None):
    sites = stock().sites.values()
    return {site.name for site in sites if site.owner == owner and kind in (None, site.kind)}


def owners_open_to(side):
    position = Position()
    targets = PlanBuilder(position.scenario, position.board, side).targets("air_strike")
    return {stock().sites[site].owner for site in targets}


def test_iran_has_40_cities_three_air_defense_sites_and_its_transport_targets():
    assert len(names("iran", "city")) == 40
    assert names("iran", "air_defense") == {
        "Qeshm Air Defense Site",
        "Semnan Air Defense Complex",
        "Tabriz Air Defense Site",
    }
    assert names("iran") >= {"Shahid Rajaee Port", "Kish Island Transport", "Chabahar Port"}


def test_israel_has_its_named_targets():
    assert names("israel") >= {
        "Dimona Nuclear Research Center", "Nevatim Air Base", "Palmachim Drone Base",
        "Tel Nof Air Defense Facility", "Beit Shemesh Missile Base", "HaKirya Headquarters",
        "Glilot Intelligence Headquarters", "Ne'ot Hovav Chemical Industry",
        "Kiryat Ata Industrial Infrastructure",
    }  # fmt: skip
    assert "Be'er Sheva" in names("israel", "city")


def test_lebanon_has_seven_targets_of_its_own():
    assert names("lebanon") == {
        "Beirut", "Tripoli", "Sidon", "Nabatieh", "Baalbek",
        "Hezbollah Headquarters in Dahieh", "Hezbollah Base in Hermel",
    }  # fmt: skip


def test_turkey_has_no_sites_and_irans_in_iraq_are_all_military():
    assert names("turkey") == set()
    militias = [key for key, site in stock().sites.items() if site.owner == "iraqi_militias"]
    assert {stock().lookups.gauge[site] for site in militias} == {"military"}


def test_eligibility_follows_the_owners_alignment():
    assert owners_open_to("israel") == {"iran", "lebanon", "syria", "houthis", "iraqi_militias"}
    assert owners_open_to("iran") >= {"israel", "uae", "jordan", "bahrain", "azerbaijan"}
    neutral = {"iraq", "kuwait", "oman"}
    assert all(names(owner) for owner in neutral)
    assert not neutral & owners_open_to("iran")
    assert not owners_open_to("israel") & owners_open_to("iran")


@pytest.mark.parametrize("action", STRIKES)
@pytest.mark.parametrize(
    ("owner", "kind", "index"),
    [
        ("iran", "headquarters", "government"),
        ("iran", "energy", "economy"),
        ("iran", "port", "economy"),
        ("iran", "infrastructure", "economy"),
        ("iran", "commercial_vessel", "economy"),
        ("iran", "city", "domestic_support"),
        ("iran", "nuclear", "nuclear"),
        ("iran", "air_defense", "military"),
        ("iran", "missile_base", "military"),
        ("israel", "air_defense", "air_defense"),
        ("israel", "air_base", "military"),
        ("israel", "headquarters", "government"),
        ("israel", "city", "domestic_support"),
    ],
)
def test_the_kind_of_site_decides_the_index(action, owner, kind, index):
    position = Position(tuning=PLAIN)
    result = position.act(ENEMY[owner], action, position.site(owner, kind))
    assert deltas(result.changes, "indexes", owner) == {index: -10}


@pytest.mark.parametrize("site", [k for k, s in stock().sites.items() if s.owner == "lebanon"])
def test_every_lebanese_site_damages_hezbollah_and_not_iran(site):
    changes = Position(tuning=PLAIN).act("israel", "cyber_attack", site).changes
    assert deltas(changes, "strengths") == {"hezbollah": -10}
    assert deltas(changes, "indexes", "iran") == {}


def test_lebanese_sites_defend_with_their_share_of_irans_score():
    position = Position(
        {"iran.buildings.air_defense_command": 1},
        {
            "contests.air.attack.israel": 100,
            "contests.air.defense.iran": 40,
            "buildings.air_defense_command.defense": {"air": 6},
            "actors.lebanon.territory.defense_share": 50,
            "sites.beirut.profile": "hardened",
            "site_profiles.hardened.defense": 8,
        },
    )
    found = odds(position.scenario, position.board, "israel", Order("air_strike", "beirut"))
    assert found.chance == 100 - (40 + 8 + 6) // 2


def test_a_sites_profile_scales_the_damage_and_the_site_wears_with_it():
    tuning = {"sites.tehran.profile": "exposed", "site_profiles.exposed.damage_share": 60}
    position = Position(tuning={**PLAIN, **tuning, "rules.site_wear": 10})
    assert position.act("israel", "air_strike", "tehran").damage == 6
    assert position.board.condition("tehran") == 40


@pytest.mark.parametrize(
    ("owner", "kind", "cost"),
    [
        ("iran", "city", 3),
        ("iran", "port", 1),
        ("iran", "missile_base", 0),
        ("lebanon", "headquarters", 1),
        ("lebanon", "city", 3),
    ],
)
def test_civilian_and_foreign_targets_cost_standing_at_launch(owner, kind, cost):
    position = Position(
        tuning={
            "site_kinds.city.political_cost": 3,
            "site_kinds.port.political_cost": 1,
            "rules.foreign_soil_cost": 1,
        }
    )
    position.act("israel", "air_strike", position.site(owner, kind), success=MISS)
    assert position.israel.indexes["international_standing"] == 100 - cost


def test_a_city_adds_crisis_risk():
    scenario = Position(tuning={"actions.air_strike.risk": 2, "site_kinds.city.risk": 1}).scenario
    assert own_consequences(scenario, "israel", Order("air_strike", "tehran")).risk == 3


def test_a_strike_in_lebanon_costs_relations_and_one_on_a_city_more():
    position = Position({"israel.relations.lebanon": 9})
    city = position.act("israel", "air_strike", "beirut")
    base = position.act("israel", "air_strike", position.site("lebanon", "headquarters"))
    assert deltas(city.changes, "relations") == {"lebanon": -2}
    assert deltas(base.changes, "relations") == {"lebanon": -1}


def test_a_strike_in_the_gulf_does_a_share_of_the_damage_and_costs_relations():
    terms = {"actors.uae.territory.damage_share": 50, "actors.uae.territory.relations_cost": 2}
    position = Position(tuning={**PLAIN, **terms})
    site = next(key for key, site in stock().sites.items() if site.owner == "uae")
    result = position.act("iran", "drone_swarm", site)
    assert list(deltas(result.changes, "indexes", "israel").values()) == [-5]
    assert deltas(result.changes, "relations", "iran") == {"uae": -2}


def test_a_hit_on_dimona_is_political():
    position = Position({"escalation": 0})
    result = position.act("iran", "drone_swarm", position.site("israel", "nuclear"))
    assert list(deltas(result.changes, "indexes", "israel")) == ["domestic_support"]
    assert position.board.escalation > position.scenario.actions["drone_swarm"].escalation
