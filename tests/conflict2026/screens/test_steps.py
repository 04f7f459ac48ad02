"""The steps other than planning, by keys and clicks."""

import re

import pytest

from conflict_tui.conflict2026.map.widget import WarMap
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Order, Plan
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.screens.draft import draft_order
from conflict_tui.conflict2026.widgets.typewriter import Typewriter, pause_after
from tests.tools.positions import HIT, MISS, first_edition
from tests.tools.staged_screens import (
    LARGE,
    SOLO,
    advance_to,
    fresh,
    header,
    playing,
    seated,
    staged,
)

NOBODY = dict.fromkeys(first_edition().specialists, 0)
SITE = first_edition().lookups.targets_by_gauge["israel"]["nuclear"][0]
# A Jurist has one slot to go to, a Diplomat two, and an Economist none.
NEW_STAFF = {
    "israel.specialists": {**NOBODY, "jurist": 1, "diplomat": 1, "economist": 1},
    "israel.buildings.foreign_ministry": 2,
}


def test_the_speech_rests_longer_at_a_full_stop_than_at_a_comma_than_between_words():
    assert pause_after("war") < pause_after("war,") < pause_after("war.") == pause_after("war.”")


async def test_the_speech_arrives_word_by_word_and_start_game_does_not_wait_for_it(tmp_path):
    async with playing(tmp_path, fresh(), animation=True) as game:
        speech = game.app.screen.query_one(Typewriter)
        so_far = speech.typed
        await game.until(lambda: speech.typed > so_far)
        assert speech.typing and "▌" in game.text
        await game.click("Start Game")
        assert "Week 1 · Weekly news" in header(game)


async def test_any_other_key_finishes_the_speech(tmp_path):
    async with playing(tmp_path, fresh(), animation=True) as game:
        await game.press("x")
        assert not game.app.screen.query_one(Typewriter).typing
        assert "Opening address" in header(game)


async def test_back_issues_can_be_browsed_from_the_news_and_from_any_step(tmp_path):
    async with playing(tmp_path, fresh()) as game:
        await game.press("n")
        opening = re.search(r"\n +([A-Z][A-Z ,'.-]{15,})\n", game.text)[1].strip()
        await advance_to(game, "Week 2")
        assert opening not in game.text and "No. 2" in game.text
        await game.press("left", "left")
        assert opening in game.text and "Back issue" in game.text
        await game.press("n", "b", "left")
        assert opening in game.text


async def test_a_bid_is_chosen_by_digit_arrow_or_click_within_the_budget(tmp_path, open_table):
    table = await open_table(staged(Phase.BID, {"israel.stock.budget": 2}))
    async with seated(tmp_path, table, "israel") as game:
        screen = game.app.screen
        await game.press("3")
        assert screen.decision == Bid(0) and "The most that you can bid is 2" in game.text
        await game.click("Bid 2")
        await game.press("right", "left")
        assert screen.decision == Bid(1)
        await game.press("u", "n")
    assert table.match.state.sealed["israel"] == Bid(2)


async def test_the_draft_shows_where_each_could_work_and_what_they_unlock(tmp_path, open_table):
    market = {"market": ("jurist", "intel_cell"), "israel.specialists": NOBODY}
    table = await open_table(staged(Phase.DRAFT, market))
    async with seated(tmp_path, table, "israel") as game:
        assert "Legal Bureau" in game.text and "Economic Siege" in game.text
        await game.press("down")
        assert "Cyber Command" in game.text and "Nuclear Removal" in game.text
        await game.press("n")
    assert table.match.state.board.market == ("jurist",)


async def test_the_draft_opens_on_somebody_who_has_a_slot(tmp_path, open_table):
    market = {"market": ("diplomat", "jurist"), "israel.specialists": {**NOBODY, "diplomat": 1}}
    async with seated(tmp_path, await open_table(staged(Phase.DRAFT, market)), "israel") as game:
        assert "▸ Jurist" in game.text


@pytest.mark.parametrize("keys", ["nn", "an"])
async def test_leaving_newcomers_idle_is_questioned_once(tmp_path, open_table, keys):
    table = await open_table(staged(Phase.ASSIGN, {**NEW_STAFF, "israel.stock.diplomacy": 0}))
    async with seated(tmp_path, table, "israel") as game:
        await game.press(keys[0])
        assert ("You leave a Diplomat" in game.text) == (keys == "nn")
        assert not table.match.state.sealed
        await game.press(keys[1])
    assert "israel" in table.match.state.sealed


async def test_n_starts_the_game_in_the_middle_of_the_speech(tmp_path):
    async with playing(tmp_path, fresh(), animation=True) as game:
        assert game.app.screen.query_one(Typewriter).typing
        await game.press("n")
        assert "Weekly news" in header(game)


async def test_only_a_specialist_with_one_vacancy_is_proposed(tmp_path, open_table):
    table = await open_table(staged(Phase.ASSIGN, NEW_STAFF))
    async with seated(tmp_path, table, "israel", size=LARGE) as game:
        assert game.app.screen.cards["israel"].view == "Buildings"
        assert re.search(r"Legal Bureau +\[ +Jurist +\] ◂ proposed", game.text)
        assert game.text.count("proposed") == 1 and not table.match.state.sealed
        await game.press("n", "n")
    assert table.match.state.sealed["israel"] == Assign({"legal_bureau": ("jurist",)})


async def test_a_proposed_specialist_is_seen_to_walk_from_the_reserve(tmp_path, open_table):
    table = await open_table(staged(Phase.ASSIGN, NEW_STAFF))
    async with seated(tmp_path, table, "israel", animation=True) as game:
        screen, gaps = game.app.screen, []
        screen.end()
        screen.open(screen.context)
        while "] ◂" not in (text := game.text):
            assert len(gaps) < 100
            gaps.append(len(re.search(r"Legal Bureau +(·*)\[ +Jurist", text)[1]))
            screen._walk()
        assert gaps == sorted(gaps, reverse=True) and gaps[0] > 10 and gaps[-1] == 0


async def test_slots_are_filled_and_emptied_by_hand_and_income_follows(tmp_path, open_table):
    table = await open_table(staged(Phase.ASSIGN, NEW_STAFF))
    async with seated(tmp_path, table, "israel") as game:
        await game.click("Legal Bureau")
        await game.click("Foreign Ministry")
        assert re.search(r"Diplomacy +\+1 ", game.text)
        await game.click("War Room")
        assert "No Planner is in reserve" in game.text
        await game.press("n")
    assert table.match.state.sealed["israel"] == Assign({"foreign_ministry": ("diplomat",)})


def struck(**script):
    """Both plans are in: Israel has launched two air strikes."""
    match = staged(**script)
    match.decide("iran", Plan())
    match.decide("israel", Plan([Order("air_strike", SITE)] * 2))
    return match


async def test_results_give_the_chance_the_outcome_the_severity_and_each_change(tmp_path):
    match = struck(success=[HIT, MISS])
    hit, miss = (event for event in match.events if getattr(event, "actor", "") == "israel")
    async with playing(tmp_path, match, size=LARGE) as game:
        changes = rf"Iran's Nuclear −{hit.damage} · Escalation \+\d+"
        assert re.search(rf"✸ .*{changes} +Strategic hit at {hit.chance}%", game.text)
        why = f"bad luck: it fails {100 - miss.chance} times in 100"
        assert re.search(rf"✗ .*{why}.* Failed at {miss.chance}%", game.text)
        assert re.search(rf"Nuclear +[▰▱]+ +{100 - hit.damage}▼{hit.damage}", game.text)


@pytest.mark.parametrize("key", ["x", "n"])
async def test_attacks_fly_before_their_outcome_shows_and_any_key_skips(tmp_path, key):
    async with playing(tmp_path, struck(), animation=True) as game:
        war_map = game.app.screen.query_one(WarMap)
        await game.until(lambda: war_map.flying)
        assert "under way" in game.text and game.text.count(" hit") < 2
        await game.press(key)
        await game.until(lambda: not war_map.flying)
        assert game.text.count("Strategic hit") == 2 and len(war_map.attacks) == 2
        assert "Action results" in header(game)


async def test_paths_stay_on_the_map_through_the_week_and_then_clear(tmp_path):
    async with playing(tmp_path, struck(), size=LARGE) as game:
        while "Week 1" in header(game):
            assert len(game.app.screen.map.attacks) == 2
            await game.press("n")
        assert not game.app.screen.map.attacks


async def test_the_log_tells_nothing_that_has_not_been_read(tmp_path):
    async with playing(tmp_path, struck()) as game:
        await game.press("e")
        assert "Air Strike" in game.text and "chance)" not in game.text
        await game.press("escape", "n", "n", "e")
        assert "chance)" in game.text


async def test_a_long_page_scrolls_to_its_end_and_back(tmp_path):
    async with playing(tmp_path, staged(players=SOLO)) as game:
        await game.press("c", "right")
        top = game.text
        assert "▼" in top and "Trade Office" not in top
        await game.press("end")
        assert "▼" not in game.text and "Trade Office" in game.text
        await game.press("home")
        assert game.text == top


async def test_the_victory_button_opens_all_eight_paths_and_returns_to_the_step(tmp_path):
    async with playing(tmp_path, staged(players=SOLO)) as game:
        await game.press("a")
        before = game.text
        await game.click("v Victory")
        assert all(path.name in game.text for path in first_edition().paths.values())
        assert "Iran's Economy at 0 (now 100)" in game.text
        await game.click("Close")
        assert game.text == before


async def test_the_cards_turn_by_key_and_by_click(tmp_path):
    async with playing(tmp_path, staged(players=SOLO), size=LARGE) as game:
        await game.click("Relations")
        assert [card.view for card in game.app.screen.cards.values()] == ["Relations", "Status"]
        await game.press("z", "z")
        assert game.text.count("Staffed slots") == 2
        await game.press("c")
        await game.click("Arenas")
        assert all(
            first_edition().name_of(arena) in game.text for arena in first_edition().lookups.arenas
        )


async def test_a_fall_of_two_figures_is_given_in_full_in_the_strip(tmp_path):
    match = staged(tuning={"actions.nuclear_removal.cost": {}})
    match.decide("iran", Plan())
    match.decide("israel", Plan([Order("nuclear_removal", "iran")]))
    async with playing(tmp_path, match) as game:
        left = match.state.board.nations["iran"].indexes["nuclear"]
        assert 10 <= left <= 90 and f"{left}▼{100 - left}" in game.text


async def test_every_step_has_its_own_help(tmp_path):
    helps = {}
    async with playing(tmp_path, fresh()) as game:
        while "Week 2" not in header(game):
            step = game.app.screen.title
            await game.press("?")
            assert f"Help: {step}" in game.text
            helps[step] = game.app.screen_stack[-2].help_text()
            await game.press("escape", "a", "n")
    assert len(set(helps.values())) == 11


async def test_the_winning_check_names_the_path_in_full_and_leads_to_the_ending(tmp_path):
    match = staged(changes={"israel.indexes.military": 0}, players=SOLO)
    async with playing(tmp_path, match) as game:
        while "Iran wins" not in game.text:
            assert "The ending" not in game.text
            await game.press("n")
        assert re.search(r"★ Devastating Military Attack.*\n?.*100%", game.text)
        await game.click("The ending")
        assert "Game over" in header(game)


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (140, 40)])
async def test_a_slot_that_can_be_filled_says_so_in_full(tmp_path, size):
    staff = {
        "israel.specialists": {**NOBODY, "intel_cell": 1},
        "israel.buildings.intelligence_network": 2,
        "israel.buildings.precision_strike_doctrine": 1,
    }
    async with playing(tmp_path, staged(Phase.ASSIGN, staff, players=SOLO), size=size) as game:
        row = next(
            row for row in game.text.split("\n") if "Intelligence Network  " in row and "[" in row
        )
        assert "can fill" in row


@pytest.mark.parametrize("height", [1, 2, 3])
async def test_the_next_pick_stays_in_sight_in_a_short_list(tmp_path, height):
    market = ("diplomat", "jurist", "engineer", "planner", "economist")
    match = staged(Phase.DRAFT, {"market": market}, players=SOLO)
    async with playing(tmp_path, match) as game:
        for _ in range(3):
            rows = draft_order(game.app.screen.context, 30, height)
            assert len(rows) == height and any("◂ next" in row.plain for row in rows)
            await game.press("n")


async def test_only_planning_cuts_names_short_and_every_list_opens_at_its_top(tmp_path):
    async with playing(tmp_path, fresh()) as game:
        await game.press("n", "n")
        while "Week 2" not in header(game):
            heads, screen = game.text.split("\n")[1].split(), game.app.screen
            assert (max(map(len, heads)) <= 3) == ("Action planning" in header(game))
            if rows := getattr(screen.main, "choices", None):
                assert screen.main.value == next(row.value for row in rows if not row.heading)
            await game.press("n")
