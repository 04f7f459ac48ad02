"""Hot-seat, shared tables and spectators: who waits for whom, and who sees what."""

import re
from itertools import pairwise

import pytest
from attrs import evolve

from conflict_tui.conflict2026.ai.advisor import advise
from conflict_tui.conflict2026.rules.decisions import Bid, Order, Plan, Resign, SidePlans
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.screens import game_loop
from conflict_tui.conflict2026.screens.decision_screen import DecisionScreen
from conflict_tui.conflict2026.screens.draft import DraftScreen
from conflict_tui.conflict2026.screens.waiting import HandOver
from conflict_tui.match.transcript import Player
from tests.tools.headless import running
from tests.tools.staged_screens import LARGE, TWO, fresh, header, playing, seated, staged

NAMED = {"israel": Player(name="[b]Dana"), "iran": Player(name="[/]Omid")}
EVERY_PANEL = [
    "z",
    "z",
    "z",
    "w",
    "escape",
    "v",
    "escape",
    "e",
    "escape",
    "m",
    "escape",
    "b",
    "escape",
]
EVERY_PANEL += ["c", "right", "right", "right", "escape"]


async def test_a_hand_over_stands_before_each_private_decision_and_the_rest_is_read_once(tmp_path):
    screens = []
    async with playing(tmp_path, fresh(TWO)) as game:
        while "Week 2" not in header(game):
            screen = game.app.screen
            screens.append((screen, screen.title, screen.context.you))
            await game.press("a", "n")
    private = []
    for (earlier, _, called), (screen, title, side) in pairwise(screens):
        if isinstance(screen, DecisionScreen) and not isinstance(screen, DraftScreen):
            assert isinstance(earlier, HandOver) and called == side
            private.append((title, side))
    assert len(private) == len(set(private)) == 6
    public = [title for _, title, side in screens if side is None]
    assert len(public) == len(set(public)) == 7


async def test_a_resumed_hot_seat_game_opens_on_the_hand_over(tmp_path):
    match = staged(Phase.BID)
    match.decide("israel", Bid(3))
    async with playing(tmp_path, match) as game:
        assert "Pass the keyboard to Iran" in game.text


@pytest.mark.parametrize(
    ("phase", "one_way", "another"),
    [
        (Phase.BID, [], ["3"]),
        (Phase.ASSIGN, [], ["x", "down", "x", "down", "n"]),
        (
            Phase.PLAN,
            ["n"],
            ["s", *"/air s", "enter", "down", "enter", "a", "z", "w", "right", "w"],
        ),
    ],
)
async def test_what_the_second_player_sees_does_not_depend_on_the_first(
    tmp_path, phase, one_way, another
):
    async def seen_after(keys):
        match = staged(phase)
        async with playing(tmp_path, match, size=LARGE) as game:
            await game.press("n", *keys, "n")
            screens = [game.strips()]
            for key in ("n", *EVERY_PANEL):
                await game.press(key)
                screens.append(game.strips())
        return match.state.sealed["israel"], screens

    (secret, screens), (other_secret, others) = await seen_after(one_way), await seen_after(another)
    assert secret != other_secret
    assert screens == others


async def test_a_player_sees_that_the_other_is_ready_and_keeps_their_draft(tmp_path, open_table):
    table = await open_table(staged(Phase.BID, {"market": ("jurist",)}, players=NAMED))
    async with seated(tmp_path, table, "israel") as game:
        await game.press("2")
        assert "Iran ([/]Omid) is deciding" in game.text
        table.decide("iran", Bid(1))
        await game.sees(re.escape("Iran ([/]Omid) is ready"))
        await game.press("n")
        await game.sees("Israel bids 2")


async def test_waiting_ends_by_itself_when_the_other_decides(tmp_path, open_table):
    table = await open_table(staged(players=NAMED))
    async with seated(tmp_path, table, "israel") as game:
        await game.press(*"/public address", "enter", "n", "n")
        assert "Waiting for Iran" in game.text and "Public Address" in game.text
        table.decide("iran", Plan())
        await game.sees("Action results")


async def test_an_opponent_who_has_left_is_said_to_be_away(tmp_path, open_table):
    table = await open_table(staged(Phase.BID, players=NAMED))
    async with seated(tmp_path, table, "israel") as game:
        table.mark_away(("iran",))
        await game.sees(r"Omid\) is away")
        await game.press("n")
        await game.sees(r"○ Iran .*Omid\) is away")
        table.mark_away(())
        await game.sees(r"○ Iran .*Omid\) is deciding")


async def test_the_key_bar_says_when_q_only_leaves_the_match(tmp_path, open_table):
    client = (await open_table(staged(players=NAMED))).client("israel")
    async with running(tmp_path, lambda app: app.play([client], quit_leaves=True)) as game:
        await game.sees("q Leave")


async def test_a_resignation_ends_the_game_under_the_player_who_is_deciding(tmp_path, open_table):
    table = await open_table(staged(players=NAMED))
    async with seated(tmp_path, table, "israel") as game:
        await game.press("v")
        table.decide("iran", Resign())
        await game.sees("Game over(.|\n)*VICTORY · Iran resigns")


async def test_a_resignation_is_told_to_a_player_who_is_reading(tmp_path, open_table):
    table = await open_table(fresh(NAMED))
    async with seated(tmp_path, table, "israel") as game:
        await game.press("n")
        table.decide("iran", Resign())
        await game.sees(r"Weekly news(.|\n)*Omid\) has resigned")


async def test_a_spectator_sees_who_is_ready_but_no_plan_until_both_are_in(tmp_path, open_table):
    table = await open_table(staged(players=NAMED))
    async with seated(tmp_path, table, None, size=LARGE) as game:
        assert "Waiting for Israel and Iran" in game.text
        table.decide("israel", Plan([Order("public_address")]))
        await game.sees(r"✓ Israel .*Dana\) is ready")
        await game.press("a", "n", "escape")
        assert "Public Address" not in game.text and "Resign" not in game.text
        table.decide("iran", Plan())
        await game.sees("Action results(.|\n)*Public Address")
        await game.press("n", "n", "n", "n", "n")
        await game.sees("Week 2 · Initiative bid(.|\n)*Waiting for Israel and Iran")


async def test_a_spectator_who_presses_nothing_follows_the_game(tmp_path, open_table, monkeypatch):
    monkeypatch.setattr(game_loop, "_SPECTATOR_PAGE", 0.01)
    table = await open_table(staged(players=NAMED))
    async with seated(tmp_path, table, None) as game:
        for side in NAMED:
            table.decide(side, Plan())
        await game.sees("Week 2 · Weekly news")
        while table.match.period < 5:
            seat = table.match.awaited[0]
            table.decide(
                seat, SidePlans({}) if seat == "world" else advise(table.match.view(seat)).decision
            )
        await game.sees("Week 5 · Weekly news")


async def test_a_match_without_the_advisor_offers_none(tmp_path, open_table):
    table = await open_table(staged(players=NAMED))
    snapshot = table.match.snapshot
    table.match.snapshot = lambda *args: evolve(snapshot(*args), advisor=False)
    async with seated(tmp_path, table, "israel") as game:
        await game.press("a")
        assert "Advisor" not in game.text and game.app.screen.decision == Plan()
