"""The brisk pace, on the screens."""

import re
from collections import Counter

import pytest

from conflict_tui.conflict2026.rules.decisions import Assign, Bid
from conflict_tui.conflict2026.rules.events import BidsRevealed
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.screens.game_over import GameOver
from conflict_tui.storage.profile import Profile
from tests.tools.duel import foiled
from tests.tools.headless import SIZES
from tests.tools.positions import first_edition, stock
from tests.tools.staged_screens import SOLO, TWO, fresh, header, playing, seated, staged

NOBODY = dict.fromkeys(first_edition().specialists, 0)
POOR = dict.fromkeys(first_edition().resources, 1)


async def test_a_whole_game_has_at_most_five_stops_a_week(tmp_path):
    match, stops = fresh(scenario=stock()), []
    async with playing(tmp_path, match, brisk=True) as game:
        await game.press("n")
        while not isinstance(game.app.screen, GameOver):
            stops.append(re.search(r"Week (\d+) · (.+?)  ", header(game)).groups())
            await game.press("a", "n")
    weeks = Counter(week for week, _ in dict.fromkeys(stops))
    assert len(weeks) == match.period and max(weeks.values()) <= 5
    assert sum(title == "The week's results" for _, title in stops) == match.period


@pytest.mark.parametrize("size", SIZES)
async def test_the_bid_is_made_under_the_paper_by_key_or_click(tmp_path, size):
    match = fresh()
    async with playing(tmp_path, match, size=size, brisk=True) as game:
        await game.press("n")
        assert "No. 1" in game.text and "[0]" in game.text
        await game.click(" 2   3")
        assert game.app.screen.decision == Bid(2)
        await game.press("down", "left", "n")
        assert "Bids: Israel 1" in game.text
    assert next(e for e in match.events if isinstance(e, BidsRevealed)).bids["israel"] == 1


async def test_two_players_read_the_paper_together_and_bid_apart(tmp_path):
    async with playing(tmp_path, fresh(TWO), brisk=True) as game:
        await game.press("n")
        assert "Weekly news" in header(game)
        await game.press("n")
        assert "Pass the keyboard" in game.text


@pytest.mark.parametrize(
    ("phase", "changes", "asked"),
    [
        (Phase.BID, {"israel.stock.budget": 0}, False),
        (Phase.BID, {"israel.stock.budget": 1}, True),
        (Phase.DRAFT, {"market": ("jurist", "jurist")}, False),
        (Phase.DRAFT, {"market": ("jurist", "planner")}, True),
        (Phase.PLAN, {"israel.stock": dict.fromkeys(POOR, 0)}, False),
        (Phase.PLAN, {"israel.stock": POOR}, True),
        # One slot to go to; the same, but able to lead Economic Siege; a choice of buildings.
        (
            Phase.ASSIGN,
            {"israel.specialists": {**NOBODY, "jurist": 1}, "israel.stock": POOR},
            False,
        ),
        (Phase.ASSIGN, {"israel.specialists": {**NOBODY, "jurist": 1}}, True),
        (
            Phase.ASSIGN,
            {
                "israel.specialists": {**NOBODY, "economist": 1},
                "israel.stock": POOR,
                "israel.buildings.revenue_office": 1,
                "israel.buildings.trade_office": 1,
            },
            True,
        ),
        # That choice, once made, is not asked again.
        (
            Phase.ASSIGN,
            {
                "israel.specialists": {**NOBODY, "economist": 1},
                "israel.stock": POOR,
                "israel.buildings.revenue_office": 1,
                "israel.buildings.trade_office": 1,
                "israel.staffing": {"trade_office": ("economist",)},
            },
            False,
        ),
    ],
)
async def test_only_a_decision_with_one_sensible_answer_is_made_for_the_player(
    tmp_path, open_table, phase, changes, asked
):
    table = await open_table(staged(phase, changes))
    async with seated(tmp_path, table, "israel", brisk=True) as game:
        assert ("israel" in table.match.awaited) == asked
        assert ("Waiting for Iran" in game.text) != asked
    if phase is Phase.ASSIGN and not asked:
        staffing = changes.get("israel.staffing", {"legal_bureau": ("jurist",)})
        assert table.match.state.sealed["israel"] == Assign(staffing)


@pytest.mark.parametrize("size", SIZES)
async def test_one_page_holds_the_week_with_what_mattered_in_its_order(tmp_path, size):
    async with playing(tmp_path, foiled(), size=size, brisk=True) as game:
        places = [game.text.index(words) for words in ("Foiled", " crisis")]
        assert places == sorted(places)
        (war_map,) = (each for each in game.app.screen.query("WarMap") if each.size.area)
        assert len(war_map.attacks) == 2
        await game.press("n")
        assert "Week 2" in header(game)


async def test_the_results_page_names_the_winner_and_leads_to_the_ending(tmp_path):
    match = staged(changes={"iran.indexes.nuclear": 0}, players=SOLO)
    async with playing(tmp_path, match, brisk=True) as game:
        await game.press("a", "n")
        assert "Israel wins by" in game.text
        await game.click("The ending")
        assert "Game over" in header(game) and "brisk pace" not in game.text


async def test_the_pace_is_offered_after_one_game_and_the_choice_is_kept(tmp_path):
    async def ending(*then):
        async with playing(tmp_path, fresh()) as game:
            await game.press("n", "escape", "end", "enter", "y")
            await game.reaches(GameOver)
            text = game.text
            await game.press(*then)
        return text

    assert "turns on the brisk pace" in await ending()
    assert "brisk pace" not in await ending("p")
    assert Profile(tmp_path).settings().brisk
    async with playing(tmp_path, fresh()) as game:
        await game.press("n")
        assert "News and bid" in header(game)
