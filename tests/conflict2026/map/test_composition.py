"""What is drawn, without an app."""

import random

import pytest
from attrs import evolve
from rich.cells import cell_len

from conflict_tui.conflict2026.map import cursor, symbols
from conflict_tui.conflict2026.map.attacks import attack_of, attacks_in
from conflict_tui.conflict2026.map.cells import runs_of, style_of
from conflict_tui.conflict2026.map.markers import short_name
from conflict_tui.conflict2026.map.palette import GroundKind, palette_for
from conflict_tui.conflict2026.map.trails import path_cells
from conflict_tui.conflict2026.map.views import AREAS, GULF, IRAN, LEVANT, REGION, THEATRE, Place
from conflict_tui.conflict2026.rules.events import Obstacle
from conflict_tui.ui.look.palettes import PALETTES
from conflict_tui.ui.terminal.colour_depth import contrast, rgb
from tests.tools.map_scenes import NATANZ, SCENARIO, owned_by, sheet, strike, text_of

WAR = (
    strike("israel", "air_strike", NATANZ),
    strike("israel", "cyber_attack", "tehran", hit=False),
    strike("iran", "missile_salvo", "haifa"),
    strike("iran", "military_shock", None),
    strike("hezbollah", "drone_swarm", "eilat", hit=False),
    strike("houthis", "maritime_interdiction", "israel"),
)
DEPTHS = ("truecolor", "256", "16", "none")


@pytest.mark.parametrize(
    ("lat", "lon", "ground"),
    [
        (32.0, 54.0, GroundKind.IRAN),
        (24.7, 46.7, GroundKind.ISRAEL_ALIGNED),
        (35.0, 38.5, GroundKind.IRAN_ALIGNED),
        (32.0, 43.0, GroundKind.NEUTRAL),
        (27.0, 31.0, GroundKind.OUTSIDE),
        (30.7, 34.8, GroundKind.ISRAEL),
        (38.5, 51.0, GroundKind.SEA),
        (33.5, 32.0, GroundKind.SEA),
        (27.0, 51.8, GroundKind.SEA),
    ],
)
def test_the_ground_at_a_place_is_its_owners(lat, lon, ground):
    drawn = sheet(size=(200, 60))
    assert drawn.terrain.ground(drawn.projection.spot(Place(lat, lon))) == ground


def test_any_size_and_look_fills_the_window_exactly():
    dice = random.Random(1)
    sizes = [(1, 1), (2, 1), (1, 30), (300, 2), (7, 3)]
    sizes += [(dice.randint(3, 150), dice.randint(2, 40)) for _ in range(35)]
    for size in sizes:
        glyphs = dice.choice(["full", "ascii"])
        drawn = sheet(
            dice.choice(AREAS), size, WAR, {NATANZ: 0, "haifa": 40},
            offered=owned_by(dice.choice(["iran", "israel", "nobody"])),
            theme=dice.choice(list(PALETTES)), depth=dice.choice(DEPTHS), glyphs=glyphs,
        )  # fmt: skip
        lines = text_of(drawn).split("\n")
        assert [cell_len(line) for line in lines] == [size[0]] * size[1]
        overlay = drawn.cursor(dice.choice(list(SCENARIO.sites)))
        for attack in attacks_in(SCENARIO, WAR, 1):
            overlay |= drawn.flight(drawn.trail(attack, ()), dice.random())
        assert all(map(drawn.projection.shows, overlay))
        if glyphs == "ascii":
            assert ("".join(lines) + "".join(letter for letter, _ in overlay.values())).isascii()


@pytest.mark.parametrize("size", [(80, 11), (52, 19), (72, 21)])
def test_the_chosen_site_is_always_in_view_and_named(size):
    sheets = {area: sheet(area, size, offered=SCENARIO.sites) for area in AREAS}
    for id_, site in SCENARIO.sites.items():
        marked = sheets[cursor.close_up(site, None)].cursor(id_)
        assert short_name(site) in "".join(marked[spot][0] for spot in sorted(marked, key=_by_row))


def _by_row(spot):
    return spot[::-1]


@pytest.mark.parametrize(("area", "owners"), [(LEVANT, ("israel", "lebanon")), (IRAN, ("iran",))])
def test_a_close_view_gives_every_target_a_cell_of_its_own(area, owners):
    drawn = sheet(area, (72, 21), offered=owned_by(*owners))
    shown = {marker.sites[0] for marker in drawn.markers if not marker.cluster}
    missing = {SCENARIO.sites[id_].kind for id_ in set(owned_by(*owners)) - shown}
    assert missing <= {"commercial_vessel"}
    assert len({marker.spot for marker in drawn.markers}) == len(drawn.markers)


def test_the_overview_folds_israel_and_lebanon_into_one_marker_each():
    assert {marker.label for marker in sheet().markers if marker.cluster} == {"ISRAEL", "LEBANON"}


def test_damage_shows_in_words_and_a_ruin_by_its_sign():
    assert "Natanz 40%" in text_of(sheet(damage={NATANZ: 40}, depth="none"))
    assert "Nevatim 70%" in text_of(sheet(LEVANT, (80, 21), damage={"nevatim_air_base": 70}))
    assert symbols.DESTROYED.drawn in text_of(sheet(damage={NATANZ: 0}))
    assert symbols.DESTROYED.drawn not in text_of(sheet())


def test_a_site_that_is_no_target_loses_its_sign_and_name():
    assert "Manama" in text_of(sheet(GULF, offered=owned_by("bahrain")))
    assert "Manama" not in text_of(sheet(GULF, offered=owned_by("iran")))


@pytest.mark.parametrize("glyphs", ["full", "ascii"])
def test_each_weapon_draws_another_path_between_the_same_places(glyphs):
    drawn, attack = (
        sheet(glyphs=glyphs),
        attack_of(SCENARIO, strike("israel", "air_strike", "muscat")),
    )
    paths = [
        path_cells([drawn.trail(evolve(attack, weapon=weapon), ())], drawn.style)
        for weapon in ("air", "missile", "drone", "cyber", "naval")
    ]
    assert all(paths)
    assert len({frozenset(path.items()) for path in paths}) == 5


def test_a_hit_and_a_miss_are_told_apart_without_colour():
    hit, miss = (
        text_of(sheet(events=[strike("israel", "air_strike", "yazd", hit)], depth="none"))
        for hit in (True, False)
    )
    assert symbols.HIT.drawn in hit and symbols.MISS.drawn not in hit
    assert symbols.MISS.drawn in miss and symbols.HIT.drawn not in miss


def test_a_repeated_strike_does_not_hide_the_first():
    once, twice = (sheet(events=[WAR[0]] * times) for times in (1, 2))
    assert text_of(once) != text_of(twice)


def test_only_launched_attacks_of_the_week_are_drawn():
    called_off = evolve(WAR[0], obstacle=Obstacle("destroyed"))
    others = [called_off, strike("israel", "public_address", None), evolve(WAR[0], week=2)]
    assert attacks_in(SCENARIO, others, 1) == []
    assert len(attacks_in(SCENARIO, WAR, 1)) == len(WAR)


def test_the_overview_widens_for_yemen():
    at_yemen = [strike("israel", "air_strike", "sanaa_missile_base")]
    for events, height, area in (
        (WAR[:5], 21, THEATRE), (WAR, 21, REGION), (WAR, 12, THEATRE), (at_yemen, 12, REGION),
    ):  # fmt: skip
        assert cursor.overview(attacks_in(SCENARIO, events, 1), height) is area


def test_without_colour_nothing_is_coloured_and_the_sides_differ_in_texture():
    drawn = sheet(size=(200, 60), depth="none")
    assert {(pen.ink, pen.paper) for row in drawn.rows for _, pen in row} == {("", "")}
    textures = {ground: set() for ground in GroundKind}
    for cells, grounds in zip(drawn.terrain.rows, drawn.terrain.grounds, strict=True):
        for (letter, pen), ground in zip(cells, grounds, strict=True):
            textures[ground] |= {letter} if pen.dim else set()
    assert len({frozenset(textures[ground]) for ground in list(GroundKind)[:6]}) == 6


@pytest.mark.parametrize("theme", PALETTES)
@pytest.mark.parametrize("depth", ["truecolor", "256"])
def test_site_names_can_be_read_on_their_own_ground(theme, depth):
    for tones in palette_for(theme, depth).tones[GroundKind.ISRAEL : GroundKind.OUTSIDE]:
        assert contrast(rgb(tones.ink), rgb(tones.fill)) >= 4


@pytest.mark.parametrize(("depth", "most"), [("256", 255), ("16", 15)])
def test_fewer_colours_come_from_a_chosen_palette(depth, most):
    drawn = sheet(events=WAR, damage={NATANZ: 40}, depth=depth)
    used = {colour for row in drawn.rows for _, pen in row for colour in pen[:2] if colour}
    assert used <= {f"color({number})" for number in range(most + 1)}


def test_a_players_own_site_and_kind_are_drawn_harmlessly():
    kinds = {**SCENARIO.site_kinds, "dam": evolve(SCENARIO.site_kinds["energy"], name="Dam")}
    dam = evolve(
        SCENARIO.sites["tabas"], name="[b]\x1b水\xa0e\u0301", kind="dam", rank=99, lon=58.0
    )
    far = evolve(dam, lat=-80.0, lon=-170.0)
    scenario = evolve(SCENARIO, site_kinds=kinds, sites={**SCENARIO.sites, "dam": dam, "far": far})
    drawn = sheet(scenario=scenario, events=[strike("israel", "cyber_attack", "far")])
    assert f"{symbols.KINDS['energy'].drawn} [b]? \xe9" in text_of(drawn)
    assert drawn.cursor("far") == {}


@pytest.mark.parametrize("depth", DEPTHS)
def test_joining_runs_changes_nothing_that_can_be_seen(depth):
    def seen(letter, style):
        blank = letter == " " and not style.reverse
        return (letter, style.bgcolor, style.underline) if blank else (letter, style)

    drawn = sheet(events=WAR, damage={NATANZ: 40}, offered=owned_by("iran"), depth=depth)
    for y, row in enumerate(drawn.rows):
        sent = [seen(letter, style) for text, style in runs_of(drawn.rows[y]) for letter in text]
        assert sent == [seen(letter, style_of(pen)) for letter, pen in row]


@pytest.mark.parametrize("area", AREAS, ids=lambda area: area.name)
def test_a_name_at_the_edge_of_a_map_in_lines_can_take_the_cursor(area):
    for width in range(30, 60):
        drawn = sheet(area, (width, 14), depth="16")
        for label in drawn.labels:
            assert all(map(drawn.projection.shows, label.cells))
            if label.marker:
                assert len(drawn.lines(drawn.cursor(label.marker.sites[0]))) == 14
