"""Leaving in the middle of a decision, or just before the ending, loses nothing."""

import pytest

from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Order, Plan
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.ui import flows
from tests.tools.headless import running
from tests.tools.positions import altered, first_edition
from tests.tools.staged_screens import SOLO, advance_to, fresh, header, playing, seated, staged

BEGUN = [
    ("Initiative bid", ["2"]),
    ("Specialist assignment", ["down", "down", "x"]),
    ("Action planning", [*"/public address", "enter", *"/drone", "enter", "enter"]),
]


@pytest.mark.parametrize(("step", "keys"), BEGUN)
async def test_an_unconfirmed_decision_comes_back_after_quitting(tmp_path, step, keys):
    async with playing(tmp_path, fresh()) as game:
        await advance_to(game, step)
        untouched = game.app.screen.decision
        await game.press(*keys)
        begun = game.app.screen.decision
        await game.press("q")
    async with running(tmp_path, flows.resume) as game:
        await game.sees(step)
        assert game.app.screen.decision == begun != untouched
        await game.press("n")
        await advance_to(game, f"Week 2 · {step}")
        assert not game.app.screen.editor.restored


async def test_it_comes_back_to_its_own_seat_alone(tmp_path, open_table):
    table = await open_table(staged())
    others = [table.client(seat) for seat in ("iran", None)]
    before = [client.snapshot for client in others]
    async with seated(tmp_path, table, "israel") as game:
        await game.press(*"/public address", "enter")
    assert all(client.snapshot is seen for client, seen in zip(others, before, strict=True))
    assert table.client("iran").snapshot.draft is table.client(None).snapshot.draft is None
    table.decide("iran", Plan())
    async with seated(tmp_path, table, "israel") as game:
        assert "1 Public Address" in game.text and "as you left it" in game.text


@pytest.mark.parametrize(
    ("phase", "kept", "opens_on"),
    [
        (Phase.BID, Bid(99), Bid(0)),
        (Phase.BID, Plan([Order("public_address")]), Bid(0)),
        (
            Phase.PLAN,
            Plan([Order("gone"), Order("public_address")]),
            Plan([Order("public_address")]),
        ),
        (Phase.ASSIGN, Assign({"gone": ("jurist",)}), None),
    ],
)
async def test_what_is_not_legal_in_a_kept_decision_is_dropped(tmp_path, phase, kept, opens_on):
    match = staged(phase, players=SOLO)
    match.keep_draft("israel", kept)
    async with playing(tmp_path, match) as game:
        assert game.app.screen.decision == opens_on if opens_on else "gone" not in game.text
        assert game.app.screen.decision != kept


@pytest.mark.parametrize("brisk", [False, True])
async def test_quitting_on_the_last_results_still_leads_to_the_ending(tmp_path, brisk):
    match = fresh(scenario=altered(first_edition(), {"sides.iran.indexes.economy": 0}))
    async with playing(tmp_path, match, brisk=brisk) as game:
        await advance_to(game, "The week's results" if brisk else "Action results")
        await game.until(lambda: not match.awaited)
        await game.press("q")
    async with running(tmp_path, flows.resume) as game:
        await game.sees("Action results")
        await game.press("n", "n", "n", "n")
        assert "Game over" in header(game) and "Israel wins" in game.text
