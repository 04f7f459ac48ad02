"""The replay and the debrief, by keys and mouse."""

import asyncio
import random
import re

import pytest
from attrs import evolve

from conflict_tui.classic.rules.game import Classic
from conflict_tui.classic.rules.state import Setup
from conflict_tui.classic.saving.boards import stock_board
from conflict_tui.classic.screens.replay import ClassicReplay
from conflict_tui.conflict2026.map.attacks import attacks_in
from conflict_tui.conflict2026.map.widget import WarMap
from conflict_tui.conflict2026.newspaper.paper import edition
from conflict_tui.conflict2026.replay.history import History
from conflict_tui.conflict2026.replay.screen import ReplayScreen
from conflict_tui.conflict2026.rules.decisions import Bid, Order, Plan
from conflict_tui.conflict2026.rules.events import BidsRevealed, PlansRevealed
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.text.orders import order_title
from conflict_tui.games import describe
from conflict_tui.match import jobs
from conflict_tui.match.match import Match
from conflict_tui.ui.widgets.charts import area_chart, column_of, week_at
from tests.tools.finished_games import at_week, finished, play_until
from tests.tools.headless import SIZES, running
from tests.tools.positions import altered, stock

LARGE = SIZES[1]


def replaying(folder, transcript, debrief=False, **options):
    return running(
        folder, lambda app: app.show(ReplayScreen(transcript, debrief=debrief)), **options
    )


def of_kind(transcript, kind):
    return [event for event in transcript.events if isinstance(event, kind)]


async def test_each_week_shows_both_bids_both_plans_and_its_attacks(tmp_path):
    old = finished()
    async with replaying(tmp_path, old, size=LARGE) as game:
        for bids, plans in zip(
            of_kind(old, BidsRevealed), of_kind(old, PlansRevealed), strict=True
        ):
            await game.sees(f"Week {bids.week} of 7")
            await game.sees(f"Bid {bids.bids['israel']}.*Bid {bids.bids['iran']}")
            text = game.text
            for side, orders in plans.plans.items():
                assert all(order_title(old.setup, side, order)[:35] in text for order in orders)
            drawn = game.app.screen.query_one(WarMap).attacks
            assert list(drawn) == attacks_in(old.setup, old.events, bids.week)
            await game.press("right")
        await game.press("right")
        await game.sees("Week 7 of 7")
        await game.press("home", "l", "2")
        headline = edition(old.setup, old.events, 3).stories[0].headline
        await game.sees(re.escape(headline.upper()[:40]))


def test_a_weeks_board_is_the_one_at_its_victory_check():
    old, history = finished(), History(finished())
    for week, following in enumerate(old.chapters[1:], 1):
        played, opened = history.week(week).board, following.opening.board
        assert (played.week, played.escalation) == (week, opened.escalation)
        assert played.nations["iran"].indexes == opened.nations["iran"].indexes


@pytest.mark.parametrize(
    ("phase", "secrets"),
    [(Phase.BID, (Bid(0), Bid(1))), (Phase.PLAN, (Plan(), Plan([Order("public_address")])))],
)
async def test_no_page_depends_on_a_sealed_decision(tmp_path, phase, secrets):
    seen = []
    for secret in secrets:
        match = play_until(at_week(1), lambda match: match.state.phase is phase)
        match.decide("iran", secret)
        async with replaying(tmp_path, match.transcript()) as game:
            await game.sees("not revealed")
            for page in "123456":
                await game.press(page)
                seen.append(game.text)
    assert seen[:6] == seen[6:] and len(set(seen)) == 6


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_review_shows_chances_and_findings_that_open_their_week(tmp_path, size):
    old = finished(4)
    async with replaying(tmp_path, old, debrief=True, size=size) as game:
        await game.sees("Costliest decisions")
        assert re.search(r"Chance( +\d+){3} +100 *\n Choices.*\n Dice", game.text)
        assert "had the doctrine" in game.text
        await game.press("5")
        for name in ("Escalation", *(path.name for path in old.setup.paths.values())):
            assert name in game.text
        await game.click("Review")
        await game.press("down")
        week = int((await game.sees(r"▸ Week (\d)"))[1])
        await game.sees("✓ Better")
        await game.press("pagedown")
        await game.sees("✗ Played")
        assert " …" not in game.text
        await game.press("enter")
        assert (game.app.screen.page, game.app.screen.week) == ("Plans", week)
        await game.pilot.click(offset=(2, 1))
        await game.sees("Week 1 of 4")


async def test_one_key_tries_a_costly_decision_again(tmp_path):
    async with replaying(tmp_path, finished(3), debrief=True) as game:
        await game.sees("Costliest decisions")
        await game.press("down")
        week, phase = (await game.sees(r"▸ Week (\d) +(\w+)")).groups()
        await game.press("t")
        step = {"plan": "Plan", "bid": "(Bid|Initiative)", "pick": "Draft", "staffing": "Assign"}
        await game.sees(f"Week {week} · .*(?i:{step[phase]})")
        await game.sees("The review prefers: ")
        await game.until(game.app.profile.latest)
    assert game.app.profile.load(game.app.profile.latest()).transcript.practice


async def test_leaving_cancels_the_review(tmp_path, monkeypatch):
    cancelled = asyncio.Event()

    async def endless(*_, slow):
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.set()

    monkeypatch.setattr(jobs, "run", endless)
    async with replaying(tmp_path, finished(3), debrief=True) as game:
        await game.sees("Week 1 of 3(.|\n)* 0%")
        await game.press("escape")
        await game.until(cancelled.is_set)


async def test_play_on_starts_a_practice_game_at_that_weeks_news(tmp_path):
    async with replaying(tmp_path, finished()) as game:
        await game.press("l", "l", "p")
        await game.sees("Play on from week 3(.|\n)*▸ As Israel")
        await game.press("enter")
        await game.sees("Week 3 · .*[Nn]ews")
        await game.press("n", "a", "n")
        await game.until(game.app.profile.latest)
    saved = game.app.profile.load(game.app.profile.latest()).transcript
    assert saved.practice and saved.id != finished().id and saved.humans == ("israel",)


async def test_export_writes_a_chronicle_and_asks_before_replacing_one(tmp_path):
    async with replaying(tmp_path, finished()) as game:
        await game.press("x", "enter")
        await game.sees("Exported")
        (file,) = (tmp_path / "chronicles").iterdir()
        assert file.read_text(encoding="utf-8").startswith("# Conflict 2026")
        file.write_text("mine")
        await game.press("enter", "x", "enter")
        await game.sees("Replace it")
        await game.press("enter", "end", *".toml", "enter")
        await game.sees("is for saves|Markdown, and")
        assert list(file.parent.iterdir()) == [file] and file.read_text() == "mine"


async def test_a_hosted_player_cannot_export(tmp_path):
    async with replaying(tmp_path, finished(), hosted=True) as game:
        await game.press("x", "enter")
        assert "Export" not in game.text and not list(tmp_path.rglob("*.md"))


async def test_stepping_on_in_mid_flight_leaves_the_new_weeks_attacks(tmp_path):
    old = finished()
    week = next(week for week in range(1, 7) if attacks_in(old.setup, old.events, week))
    async with replaying(tmp_path, old, animation=True) as game:
        game.app.look = evolve(game.app.look, animation=30)
        war_map = game.app.screen.query_one(WarMap)
        await game.press(*"l" * (week - 1), "space")
        await game.until(lambda: war_map.flying)
        await game.press("l")
        await game.until(lambda: not war_map.flying)
        assert list(war_map.attacks) == attacks_in(old.setup, old.events, week + 1)


async def test_random_keys_resizes_and_odd_names_do_no_harm(tmp_path):
    names = {"sides.iran.name": "[/", "sites.tehran.name": "[bold]x{0}\x1b[2J"}
    old = at_week(4, altered(stock(), names), name="[red]{x.__class__}").transcript()
    keys = [*"123456hjklcmgz?", "tab", "space", "enter", "home", "end", "pagedown"]
    dice = random.Random(2)
    async with replaying(tmp_path, old) as game:
        replay = game.app.screen
        await game.sees(re.escape("[red]{x.__class__}"))
        for step in range(45):
            await game.press(dice.choice(keys))
            if game.app.screen is not replay and dice.random() < 0.4:
                await game.press("escape")
            if step % 15 == 5:
                await game.resize(dice.randint(80, 150), dice.randint(24, 45))
            assert "\x1b" not in game.text
        assert replay in game.app.screen_stack


def test_a_board_game_goes_to_its_own_replay():
    transcript = Match.start(Classic(Setup(stock_board(2))), {}).transcript()
    assert isinstance(describe(transcript.game).parts.replay(transcript), ClassicReplay)


@pytest.mark.parametrize("weeks", [1, 7, 37, 200])
def test_weeks_and_columns_agree(weeks):
    shown = [week_at(column, 37, weeks) for column in range(37)]
    assert shown == sorted(shown) and shown[-1] == weeks
    for week in range(1, weeks + 1):
        assert shown[column_of(week, 37, weeks)] == min(each for each in shown if each >= week)


def test_a_chart_is_as_high_as_its_values():
    rows = area_chart([0, 0.25, 0.5, 1], 4, 2, "red", 1)
    assert [row.plain for row in rows] == ["   █", "▁▄██"]


async def test_the_plans_scroll_by_keys_in_a_small_window(tmp_path):
    old = finished()
    async with replaying(tmp_path, old) as game:
        for _ in range(5):  # As far as a week whose plans do not fit.
            await game.press("right")
            if "▼" in game.text:
                break
        top = game.text
        assert "Bid " in top and "▼" in top
        await game.press(*["down"] * 4)
        assert "▼" not in game.text
        await game.press(*["up"] * 4)
        assert game.text == top


async def test_the_words_on_show_can_be_asked_about(tmp_path):
    async with replaying(tmp_path, finished()) as game:
        await game.press("i")
        await game.sees("staked in secret")
