"""A slip of the player's, or a reload, costs nothing: on screens and in plain mode alike."""

import asyncio
import io
import re

import pytest

from conflict_tui.conflict2026.play import editors
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.full_staffing import fullest_moves
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.screens.waiting import HandOver
from conflict_tui.match.match import resume
from conflict_tui.storage.profile import Profile
from conflict_tui.ui.plain.lines import Leave, Lines
from conflict_tui.ui.plain.session import PlainSession
from tests.tools.positions import Position, stock
from tests.tools.staged_screens import SOLO, TWO, fresh, header, playing, staged

ENGINEERS = {"israel.specialists.engineer": 2, "israel.buildings.munitions_industry": 2}
GOLD = {"resources.budget.name": "Gold", "resources.budget.short": "G"}


async def heard(folder, match, *answers):
    typed, out = io.BytesIO("".join(f"{each}\n" for each in answers).encode()), io.StringIO()
    session = PlainSession(Lines(typed.readline, out, False, live=False), Profile(folder))
    with pytest.raises(Leave):
        await session.play_match(match)
    return out.getvalue()


def assignment():
    match = staged(Phase.ASSIGN, players=SOLO)
    bare = dict.fromkeys(match.state.board.nations["israel"].specialists, 0)
    return staged(Phase.ASSIGN, {"israel.specialists": bare, **ENGINEERS}, players=SOLO)


async def test_a_reload_in_hot_seat_comes_back_to_the_same_hand_over(tmp_path):
    match, seen = fresh(TWO), []
    async with playing(tmp_path, match) as game:
        while "Week 2 · Bid results" not in header(game):
            if isinstance(screen := game.app.screen, HandOver):
                seen.append((screen.context.side, match.transcript()))
                await game.press("n")
            await game.press("a", "n")
    assert [side for side, _ in seen[::2]] != ["israel"] * 4
    for place, (side, saved) in enumerate(seen):
        async with playing(tmp_path / str(place), resume(saved)) as game:
            await game.sees(f"Pass the keyboard to {side.title()}")


@pytest.mark.parametrize("typed", ["khorramabad m", "khorramabad"])
async def test_a_search_finds_the_base_before_the_city_that_it_is_named_after(tmp_path, typed):
    async with playing(tmp_path, staged(players=SOLO, scenario=stock())) as game:
        await game.press(*"/air strike", "enter", "/", *typed, "enter")
        (order,) = game.app.screen.editor.orders
        assert stock().sites[order.target].name == "Khorramabad Missile Base"


async def test_a_city_is_no_near_miss_and_the_plan_calls_it_a_city(tmp_path):
    async with playing(tmp_path, staged(players=SOLO)) as game:
        await game.press(*"/air strike", "enter", *"/mashhad h", "enter")
        assert not game.app.screen.editor.orders
        await game.press("escape", *"/mashhad city", "enter")
        assert game.app.screen.editor.orders == (Order("air_strike", "mashhad"),)
        assert "1 Air Strike: Mashhad (city)" in game.text
    text = await heard(tmp_path, staged(players=SOLO), "air strike mash", "0", "air strike mashhad")
    asked, _, added = text.partition("Which target?")
    assert "Added" not in asked and "Added Air Strike: Mashhad (city)" in added


async def test_the_idle_are_warned_of_and_the_brisk_pace_puts_them_to_work(tmp_path):
    warning = "You leave 2 Engineers idle beside 2 empty slots."
    async with playing(tmp_path, assignment()) as game:
        await game.press("home", "n")
        assert warning in game.text and "assignment" in header(game)
        await game.press("enter")
        assert ("engineer",) in game.app.screen.decision.staffing.values()
    assert warning in await heard(tmp_path, assignment())
    async with playing(tmp_path, match := assignment(), brisk=True) as game:
        await game.sees("Action planning")
        staffing = match.state.board.nations["israel"].staffing
        assert staffing == {"munitions_industry": ("engineer", "engineer")}


def test_a_full_staffing_leaves_a_shared_slot_to_whoever_has_no_other():
    position = Position(tuning={"buildings.foreign_ministry.staff": ("jurist", "diplomat")})
    kinds = dict.fromkeys(position.israel.specialists, 0)
    position.set({"israel.specialists": {"jurist": 0} | kinds | {"jurist": 1, "diplomat": 1}})
    scenario, nation = position.game.setup, position.israel
    both = [("diplomat", "foreign_ministry"), ("jurist", "legal_bureau")]
    assert fullest_moves(scenario, nation, {}, {}) == both
    assert fullest_moves(scenario, nation, {}, {"jurist": 1}) == both[:1]


async def test_a_plain_assignment_takes_names(tmp_path):
    text = await heard(tmp_path, assignment(), "put an engineer", "take an engineer")
    assert re.findall(r"In reserve:\s+(Engineer(?: ×2)?)", text) == [
        "Engineer ×2",
        "Engineer",
        "Engineer ×2",
    ]


@pytest.mark.parametrize("brisk", [False, True])
async def test_a_resource_goes_by_the_scenarios_words(tmp_path, brisk):
    def match():
        return staged(Phase.BID, players=SOLO, tuning=GOLD)

    async with playing(tmp_path, match(), brisk=brisk) as game:
        shown = game.text
        assert "Gold" in shown and (brisk or "Gold Diplomacy" in shown)
        await game.press("?")
        assert "Bud" not in shown + game.text
    text = await heard(tmp_path, match(), "?", "s", "rules initiative", "rules week", "rules odds")
    assert "Gold" in text and "Budget" not in text


async def test_quitting_does_not_wait_for_the_advisor(tmp_path, monkeypatch):
    asked = asyncio.Event()

    async def endless(editor):
        asked.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(editors.Editor, "take_advice", endless)
    async with playing(tmp_path, staged(players=SOLO)) as game:
        game.type_ahead("a")
        await asked.wait()
        await game.press("q")
        assert game.ended
