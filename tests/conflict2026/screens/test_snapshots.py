"""Every screen at both sizes. `make snapshots` renews them."""

import pytest

from conflict_tui.conflict2026.rules.state import Phase
from tests.tools.duel import duel, foiled
from tests.tools.headless import SIZES
from tests.tools.staged_screens import SOLO, fresh, header, playing, seated, staged

CERTAIN_CRISIS = {"rules.crisis_base": 100, "rules.max_crisis": 100}
sizes = pytest.mark.parametrize("size", SIZES, ids=lambda size: "x".join(map(str, size)))


@sizes
async def test_snapshots_of_each_step(tmp_path, snapshot, size):
    async with playing(tmp_path, fresh(), size=size) as game:

        async def look(name, *then):
            assert game.text == snapshot(name=name)
            await game.press(*then)

        await game.press("space")
        await look("speech", "n")
        await look("news", "n", "1")
        await look("bid", "n")
        await look("bid results", "n")
        await look("draft")
        while "Specialist draft" in header(game):
            await game.press("n")
        await look("assignment", "n", *"/air strike", "enter", "down")
        await look("targets", "enter", *"/cyber", "enter", "enter")
        await look("planning", "n")
        await look("results", "n")
        await look("side results", "n")
        await look("crisis roll", "n")
        await look("victory check", "v")
        await look("victory panel", "escape", "e")
        await look("event log", "escape", "c")
        for view in ("status", "buildings", "relations", "arenas"):
            await look(f"cards, {view}", "right")
        await game.press("escape", "n")
        await look("second issue")


@sizes
async def test_snapshots_of_a_crisis_and_a_victory(tmp_path, snapshot, size):
    match = staged(changes={"iran.indexes.nuclear": 1}, players=SOLO, tuning=CERTAIN_CRISIS)
    async with playing(tmp_path, match, size=size) as game:
        await game.press(*"/nuclear removal", "enter", "n", "n", "n")
        assert "crisis for" in game.text
        assert game.text == snapshot(name="crisis")
        await game.press("n", "n")
        assert "VICTORY" in game.text
        assert game.text == snapshot(name="game over")


@sizes
async def test_snapshots_of_the_hand_over_and_of_waiting(tmp_path, snapshot, size, open_table):
    async with playing(tmp_path, staged(Phase.BID), size=size) as game:
        assert game.text == snapshot(name="hand-over")
    async with seated(tmp_path, await open_table(staged(Phase.BID)), "iran", size=size) as game:
        await game.press("2", "n")
        assert game.text == snapshot(name="waiting")


@sizes
async def test_snapshots_of_a_duel(tmp_path, snapshot, size):
    async with playing(tmp_path, duel(Phase.BID, players=SOLO), size=size) as game:
        assert game.text == snapshot(name="bid")
        await game.press("f")
        assert game.text == snapshot(name="threats")
    async with playing(tmp_path, duel(players=SOLO), size=size) as game:
        assert game.text == snapshot(name="plan")
        await game.press(*"/nuclear removal", "enter", *"/air strike", "enter")
        assert game.text == snapshot(name="targets")


@sizes
async def test_snapshots_of_the_brisk_pace(tmp_path, snapshot, size):
    async with playing(tmp_path, foiled(), size=size, brisk=True) as game:
        assert game.text == snapshot(name="results")
    async with playing(tmp_path, fresh(), size=size, brisk=True) as game:
        await game.press("n")
        assert game.text == snapshot(name="paper and bid")
