"""The stock board against section 5 of the rules."""

import csv
from collections import Counter

import pytest

from conflict_tui.conflict2026.map import symbols
from conflict_tui.storage.files.locations import scenario_root
from tests.tools.map_scenes import SCENARIO, owned_by

SITES = SCENARIO.sites


def names(owner, kind=None):
    return {s.name for s in SITES.values() if s.owner == owner and kind in (None, s.kind)}


def test_iran_has_forty_cities_three_air_defense_sites_and_its_transport_targets():
    assert len(names("iran", "city")) == 40
    assert names("iran", "air_defense") == {
        "Qeshm Air Defense Site", "Semnan Air Defense Complex", "Tabriz Air Defense Site",
    }  # fmt: skip
    assert names("iran") >= {"Shahid Rajaee Port", "Kish Island Transport", "Chabahar Port"}


def test_israel_has_its_named_sites():
    assert "Be'er Sheva" in names("israel", "city")
    assert names("israel") >= {
        "Dimona Nuclear Research Center", "Nevatim Air Base", "Palmachim Drone Base",
        "Tel Nof Air Defense Facility", "Beit Shemesh Missile Base", "HaKirya Headquarters",
        "Glilot Intelligence Headquarters", "Ne'ot Hovav Chemical Industry",
        "Kiryat Ata Industrial Infrastructure",
    }  # fmt: skip


def test_lebanon_has_exactly_its_seven():
    assert names("lebanon") == {
        "Beirut", "Tripoli", "Sidon", "Nabatieh", "Baalbek", "Hezbollah Headquarters in Dahieh",
        "Hezbollah Base in Hermel",
    }  # fmt: skip


def test_turkey_has_no_sites_and_irans_in_iraq_are_military():
    assert not owned_by("turkey")
    indexes = {SCENARIO.site_kinds[SITES[id_].kind].index for id_ in owned_by("iraqi_militias")}
    assert indexes == {"military"}


@pytest.mark.parametrize("side", SCENARIO.sides)
def test_every_index_that_a_path_needs_has_sites_of_more_than_one_profile(side):
    for index in ("government", "military", "economy", "domestic_support"):
        fitting = [SITES[id_] for id_ in owned_by(side)]
        profiles = {s.profile for s in fitting if SCENARIO.site_kinds[s.kind].index == index}
        assert len(profiles) > 1, index


def test_a_site_on_land_stands_at_a_town():
    with (scenario_root() / "map" / "places.csv").open(encoding="utf-8") as file:
        towns = {(float(row["lat"]), float(row["lon"])) for row in csv.DictReader(file)}
    astray = {site.kind for site in SITES.values() if (site.lat, site.lon) not in towns}
    assert astray == {"commercial_vessel"}


@pytest.mark.parametrize("plain", [False, True])
def test_each_kind_has_a_sign_of_its_own(plain):
    glyphs = Counter(symbols.kind_sign(SCENARIO, kind).glyph(plain) for kind in SCENARIO.site_kinds)
    assert set(glyphs.values()) == {1}
