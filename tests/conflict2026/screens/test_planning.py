"""Building a plan by hand."""

import re
import threading

import pytest

from conflict_tui.conflict2026.play import look_ahead
from conflict_tui.conflict2026.rules.decisions import Order, Plan
from conflict_tui.conflict2026.rules.events import ActionResolved, PlansRevealed
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.text.orders import odds_parts
from tests.tools.headless import SIZES
from tests.tools.positions import first_edition
from tests.tools.staged_screens import LARGE, SOLO, advance_to, header, playing, staged

BROKE = {"israel.stock": dict.fromkeys(first_edition().resources, 0)}


def site_named(words):
    return next(key for key, site in first_edition().sites.items() if words in site.name)


def submitted(match):
    return [e for e in match.events if isinstance(e, PlansRevealed)][-1].plans["israel"]


async def add(game, *names):
    for name in names:
        await game.press(*f"/{name}", "enter")


@pytest.mark.parametrize("size", SIZES)
async def test_a_plan_is_built_by_keys_and_rolled_at_the_chance_shown(tmp_path, size):
    match = staged(players=SOLO)
    async with playing(tmp_path, match, size=size) as game:
        await add(game, "air strike", "Natanz")
        assert "Action planning" in header(game), "the filter took the n and the a"
        shown = int(re.search(r"1 Air Strike: Natanz +(\d+)%", game.text)[1])
        await add(game, "invest", "war room", "meet", "qatar", "public address")
        assert "Plan: 4 of 5" in game.text
        await game.press("n")
    assert submitted(match) == (
        Order("air_strike", site_named("Natanz")),
        Order("invest", "war_room"),
        Order("meet_partner", "qatar"),
        Order("public_address"),
    )
    assert next(e for e in match.events if isinstance(e, ActionResolved)).chance == shown


async def test_a_plan_is_built_and_submitted_by_clicks_alone(tmp_path):
    match = staged(players=SOLO)
    async with playing(tmp_path, match, size=LARGE) as game:
        for words in ("Meet Partner", "▸ Meet Partner", "  China", "▸ China", "Submit"):
            await game.click(words)
    assert submitted(match) == (Order("meet_partner", "china"),)


async def test_the_card_gives_the_chance_in_parts_the_damage_and_every_cost(tmp_path):
    match = staged(players=SOLO)
    scenario, strike = first_edition(), Order("air_strike", site_named("Shiraz"))
    action, city = scenario.actions["air_strike"], scenario.site_kinds["city"]
    async with playing(tmp_path, match, size=LARGE) as game:
        await add(game, "air strike")
        await game.press(*"/Shiraz city")
        chances = odds(scenario, match.state.board, "israel", strike)
        assert "attack" not in game.text
        await game.click(f"{chances.chance}% chance")
        for name, points in odds_parts(scenario, chances):
            assert f"{abs(points)} {name}" in game.text
        assert re.search(r"Damage +\d+–\d+ to Iran's Domestic Support", game.text)
        assert re.search(rf"Escalation +\+{action.escalation} at launch", game.text)
        assert re.search(
            rf"Political cost +International Standing −{city.political_cost}", game.text
        )
        await game.press("enter")
        after = int(re.search(r"Crisis risk (\d+)%", game.text)[1])
        assert after - scenario.rules.crisis_base >= action.risk + city.risk
        assert re.search(rf"Munitions +{50 - action.cost['munitions']} ", game.text)


async def test_show_all_names_what_is_missing_and_keeps_it_out_of_the_plan(tmp_path):
    match = staged(changes={"israel.specialists.intel_cell": 0, "israel.stock.munitions": 0})
    async with playing(tmp_path, match) as game:
        await game.press("n")
        assert "Nuclear Removal" not in game.text
        await game.click("Show all")
        await game.press(*"/nuclear removal", "enter")
        assert "Needs an Intel Cell in reserve" in game.text
        assert re.search(r"Needs \d+ more Munitions", game.text)
        assert "Plan: 0 of 5" in game.text


async def test_a_search_finds_an_action_that_is_out_of_reach_and_says_why(tmp_path):
    async with playing(tmp_path, staged(changes={"israel.specialists.intel_cell": 0})) as game:
        await game.press("n", *"/nuclear removal", "enter")
        assert "Needs an Intel Cell in reserve" in game.text and "Plan: 0 of 5" in game.text
        await game.press("x", "x")
        assert "Nothing matches" in game.text
        await game.press("escape")
        assert all(row.enabled for row in game.app.screen.query_one("#menu").choices)


async def test_a_small_window_names_the_two_longest_paths_in_full(tmp_path):
    changes = {"strengths.hezbollah": 30, "israel.indexes.military": 40, "iran.stock.budget": 0}
    changes["iran.specialists"] = dict.fromkeys(first_edition().specialists, 0)
    async with playing(tmp_path, staged(changes=changes, players=SOLO)) as game:
        assert re.search(r"De-weaponization ▸ [^…]+\n.*Military Attack ▸ [^…\n]+\n", game.text)


async def test_only_valid_targets_are_listed(tmp_path):
    natanz = site_named("Natanz")
    match = staged(changes={"sites": {natanz: 0}}, players=SOLO)
    async with playing(tmp_path, match) as game:
        await add(game, "air strike")
        listed = {
            row.value for row in game.app.screen.query_one("#menu").choices if not row.heading
        }
        assert listed == set(first_edition().lookups.targets["israel"]) - {natanz}


@pytest.mark.parametrize("size", SIZES)
async def test_the_map_and_the_list_follow_each_other(tmp_path, size):
    match = staged(players=SOLO)
    async with playing(tmp_path, match, size=size) as game:
        screen = game.app.screen
        await add(game, "drone swarm")
        await game.press(*"/Baalbek")
        assert screen.map.selected == site_named("Baalbek")
        await game.press("escape", "m", "left")
        moved_to = screen.map.selected
        assert moved_to != site_named("Baalbek")
        assert screen.query_one("#menu").value == moved_to
        await game.press("enter", "n")
    assert submitted(match) == (Order("drone_swarm", moved_to),)


async def test_a_plan_can_be_reordered_cut_and_undone(tmp_path):
    match = staged(players=SOLO)
    address, repair = Order("public_address"), Order("repair_air_defense")
    async with playing(tmp_path, match, size=LARGE) as game:
        screen = game.app.screen
        await add(game, "public address", "repair air")
        await game.click("2 Repair Air Defense")
        await game.press("-")
        assert screen.decision == Plan([repair, address])
        await game.click("Drop")
        assert screen.decision == Plan([address])
        await game.press("u", "u")
        assert screen.decision == Plan([address, repair])
        await game.press("u", "u", "u")
        assert screen.decision == Plan() and "Nothing to undo" in game.text


async def test_a_full_plan_hands_the_cursor_over_and_can_still_be_cut(tmp_path):
    async with playing(tmp_path, staged(players=SOLO)) as game:
        await game.press(*"/drone", *["enter"] * 10)
        assert "Nothing more can be added" in game.text and "v Victory" in game.text
        await game.press("tab", "enter", "x")
        assert "Plan: 4 of 5" in game.text and "Meet Partner" in game.text


async def test_the_cursor_stays_near_an_action_that_leaves_the_menu(tmp_path):
    async with playing(tmp_path, staged(players=SOLO)) as game:
        await add(game, "restore readiness")
        assert (
            first_edition().actions[game.app.screen.query_one("#menu").value].category == "recovery"
        )


async def test_last_weeks_plan_is_recalled_as_far_as_it_is_still_possible(tmp_path):
    async with playing(tmp_path, staged(players=SOLO)) as game:
        await add(game, "trade agreement", "Jordan", "public address")
        await game.press("n")
        await advance_to(game, "Week 2 · Action planning")
        await game.press("r")
        assert game.app.screen.decision == Plan([Order("public_address")])
        assert "Not possible this week: Trade Agreement: Jordan" in game.text


async def test_the_advisor_fills_in_a_legal_plan_says_why_and_can_be_undone(tmp_path):
    match = staged(players=SOLO)
    async with playing(tmp_path, match) as game:
        await add(game, "air strike")
        await game.press("a")
        builder = PlanBuilder(first_edition(), match.state.board, "israel")
        first, *_ = game.app.screen.decision.orders
        assert not builder.obstacles(first)
        assert re.search(r"Advisor  \w+ \w+", game.text.rpartition("\n")[0])
        await game.press("u", *"/invest", "enter")
        assert "Plan: 0 of 5" in game.text and "Invest: choose" in game.text


@pytest.mark.parametrize(("changes", "presses"), [({}, 2), (BROKE, 1)])
async def test_an_empty_plan_is_questioned_unless_nothing_is_possible(tmp_path, changes, presses):
    match = staged(changes=changes, players=SOLO)
    async with playing(tmp_path, match) as game:
        for _ in range(presses):
            assert "Action planning" in header(game)
            await game.press("n")
    assert submitted(match) == ()


@pytest.mark.parametrize(("support", "warned"), [(2, True), (100, False)])
async def test_a_warning_shows_when_the_opponent_could_win_this_week(tmp_path, support, warned):
    match = staged(changes={"israel.indexes.domestic_support": support}, players=SOLO)
    async with playing(tmp_path, match) as game:
        assert ("Iran could win this week: 2 Domestic Support to go" in game.text) == warned
        assert bool(re.search(r"Iran \(98%\)", game.text)) == warned


async def test_the_warning_sets_what_is_left_beside_what_the_package_does(tmp_path):
    huge = {"rules.action_points": 40, "rules.max_actions": 40}
    async with playing(tmp_path, staged(players=SOLO, tuning=huge)) as game:
        assert re.search(r"could win this week: \d+ [\w ]+ to go; .* does \d+–\d+", game.text)


async def test_looking_ahead_and_advising_leave_the_event_loop_free(tmp_path, monkeypatch):
    threads = {}

    def watch(module, name):
        slow = getattr(module, name)

        def watched(*args, **options):
            threads[name] = threading.current_thread()
            return slow(*args, **options)

        monkeypatch.setattr(module, name, watched)

    for module, name in ((look_ahead, "could_win"), (look_ahead, "takings")):
        watch(module, name)
    async with playing(tmp_path, staged(players=SOLO)) as game:
        await game.press("a")
    assert len(threads) == 2 and threading.current_thread() not in threads.values()


async def test_the_warning_about_passing_is_withdrawn_while_a_target_is_chosen(tmp_path):
    async with playing(tmp_path, staged(Phase.PLAN, players=SOLO)) as game:
        await game.press("n")
        assert "Press n again" in game.text
        await game.press(*"/air strike", "enter")
        assert "Air Strike: choose" in game.text and "Press n again" not in game.text
        await game.press("escape", "n")
        assert "Press n again" in game.text
