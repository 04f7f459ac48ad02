"""The map by keys and mouse."""

import asyncio

import pytest
from attrs import evolve

from conflict_tui.conflict2026.map import cursor, symbols
from conflict_tui.conflict2026.map.screen import MapScreen
from conflict_tui.conflict2026.map.views import AREAS, IRAN, LEVANT, THEATRE
from tests.tools.headless import SIZES, running
from tests.tools.map_scenes import (
    NATANZ,
    SCENARIO,
    map_page,
    opening_board,
    owned_by,
    sheet,
    strike,
)

IRANIAN = owned_by("iran", "lebanon", "syria", "houthis", "iraqi_militias")
ISRAELI = owned_by("israel", "uae", "jordan", "bahrain", "azerbaijan")


async def test_keys_move_among_the_targets_and_pick_one(tmp_path):
    async with map_page(tmp_path, ["tabriz", "mashhad", "shiraz", "beirut"]) as (game, page):
        page.map.select("tabriz")
        await game.press("right", "j", "enter")
        assert page.heard == [
            ("highlighted", "mashhad"), ("highlighted", "shiraz"), ("picked", "shiraz"),
        ]  # fmt: skip
        await game.press("]")
        assert (page.map.selected, page.map.area) == ("beirut", LEVANT)


@pytest.mark.parametrize("targets", [IRANIAN, ISRAELI], ids=["israel's", "iran's"])
@pytest.mark.parametrize("size", [(80, 11), (52, 19), (72, 21)])
def test_the_arrow_keys_reach_every_target(targets, size):
    sheets = {area: sheet(area, size, offered=targets) for area in AREAS}
    reached = [(targets[0], cursor.close_up(SCENARIO.sites[targets[0]], None))]
    for site, area in reached:
        for way in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if next_ := cursor.toward(sheets[area], targets, site, *way):
                step = next_, cursor.close_up(SCENARIO.sites[next_], area)
                reached += [] if step in reached else [step]
    assert {site for site, _ in reached} == set(targets)


async def test_a_click_highlights_a_second_picks_and_a_cluster_opens(tmp_path):
    async with map_page(tmp_path, IRANIAN, size=(140, 40)) as (game, page):
        await game.click("Mashhad")
        await game.click("Mashhad")
        assert page.heard == [("highlighted", "mashhad"), ("picked", "mashhad")]
        await game.click("Theatre")
        await game.click("ISRAEL")
        assert page.map.selected == "mashhad"
        await game.click("LEBANON")
        assert (page.map.selected, page.map.area) == ("beirut", LEVANT)


async def test_it_follows_a_list_in_silence_and_zooms_back_out(tmp_path):
    async with map_page(tmp_path, IRANIAN) as (game, page):
        for site, area, name in (("sidon", LEVANT, "Sidon"), (NATANZ, IRAN, "Natanz")):
            page.map.select(site)
            await game.sees(f"◂ {name}|{name} ▸")
            assert page.map.area is area
        page.map.offer(())
        await game.sees("SAUDI ARABIA")
        assert (page.map.area, page.map.can_focus, page.heard) == (THEATRE, False, [])


async def test_repainting_in_part_gives_what_a_fresh_map_shows(tmp_path):
    async with map_page(tmp_path, IRANIAN) as (game, page):
        for key in "jjlkhhhhhhhzllj":
            await game.press(key)
            assert game.text
        patched = game.strips()
        page.map.refresh()
        await game.settled()
        assert game.strips() == patched


async def test_an_attack_flies_can_be_skipped_and_stays_for_the_week(tmp_path):
    hit = strike("israel", "air_strike", NATANZ, left=40)
    miss = strike("hezbollah", "missile_salvo", "haifa", hit=False)
    async with map_page(tmp_path, animation=True) as (game, page):
        game.app.look = evolve(game.app.look, animation=30)
        flight = page.run_worker(page.map.fly(hit))
        await game.sees("►")
        assert "Natanz 40%" not in game.text
        page.map.skip()
        await flight.wait()
        await game.sees("Natanz 40%")
        game.app.look = evolve(game.app.look, animation=0.05)
        await page.run_worker(page.map.fly(miss)).wait()
        assert page.map.area is LEVANT
        await game.until(lambda: page.map.area is THEATRE)
        assert len(page.map.attacks) == 2 and not page.map.flying

        page.map.show(evolve(opening_board(), week=2), [hit, miss])
        await game.settled()
        assert page.map.attacks == () and symbols.HIT.drawn not in game.text


async def test_a_flight_outlives_a_resize_and_ends_with_its_screen(tmp_path):
    async with map_page(tmp_path, animation=True) as (game, page):
        game.app.look = evolve(game.app.look, animation=30)
        page.run_worker(page.map.fly(strike("iran", "drone_swarm", "haifa")))
        await game.until(lambda: page.map.flying)
        await game.resize(100, 30)
        await game.sees("∴")
        game.app.launch(None)
        await game.until(lambda: not page.map.flying)


async def test_without_animation_an_attack_lands_at_once(tmp_path):
    async with map_page(tmp_path) as (game, page):
        flight = page.run_worker(page.map.fly(strike("israel", "air_strike", NATANZ, left=40)))
        await asyncio.sleep(0)
        assert not page.map.flying
        await flight.wait()
        await game.sees("Natanz 40%")


def map_screen(app):
    board = evolve(opening_board(), week=1, sites={NATANZ: 40})
    attacks = [
        strike("israel", "air_strike", NATANZ),
        strike("iran", "missile_salvo", "haifa", False),
    ]
    return app.show(MapScreen(SCENARIO, board, attacks))


async def test_the_map_screen_has_views_a_legend_ascii_and_the_credit(tmp_path):
    async with running(tmp_path, map_screen) as game:
        await game.sees("Made with Natural Earth. Towns from GeoNames")
        await game.press("2")
        await game.sees("Dimona")
        await game.click("Hermel")
        await game.sees("Hezbollah Base in Hermel 100% · holds .* · hits Hezbollah")
        await game.press("g")
        for kind in SCENARIO.site_kinds.values():
            assert kind.name in game.text
        assert "Iran-aligned" in game.text and "Miss" in game.text
        await game.press("t")
        assert "\n".join(game.text.split("\n")[1:-2]).isascii()
        await game.press("m")
        await game.sees("New game")


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_map_screen_snapshot(tmp_path, size, snapshot):
    async with running(tmp_path, map_screen, size=size) as game:
        await game.reaches(MapScreen)
        assert game.text == snapshot
