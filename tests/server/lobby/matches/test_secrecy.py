"""What the parent sends a child is all that its player could ever see."""

import asyncio
import pickletools

import pytest

from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.conflict2026.rules.decisions import Bid, Plan, Resign
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.core.dice import Roller, derive_seed
from conflict_tui.core.errors import ConflictError
from tests.tools.server.in_process import parent, play, until


async def bytes_sent(folder, phase, secret):
    """To Iran and to a spectator, from their sitting down until after Israel's sealed decision."""
    async with parent(folder) as server:
        ada, bo, entry = await server.match()
        cy = await server.player("cy")
        async with ada.seated(entry.id) as israel, bo.seated(entry.id) as iran:
            there = lambda snapshot: snapshot.view.phase is phase  # noqa: E731
            await asyncio.gather(*(play(seat, RandomPlay(), there) for seat in (israel, iran)))
            bo_again = await server.player("bo")
            async with bo_again.seated(entry.id) as iran, cy.seated(entry.id) as watching:
                decision = secret(israel.snapshot.view)
                israel.keep_draft(decision)
                await israel.read_to(len(repr(decision)) % 3)
                await israel.decide(decision)
                await until(lambda: iran.snapshot.awaited == watching.snapshot.awaited == ("iran",))
                return decision, bytes(bo_again.received), bytes(cy.received)


@pytest.fixture
def seed(monkeypatch):
    def fix(value):
        monkeypatch.setattr("conflict_tui.match.match.fresh_seed", lambda: value)

    fix(2026)
    return fix


@pytest.fixture
def same_match(monkeypatch):
    """Two runs then differ in nothing but what is decided."""
    monkeypatch.setattr("secrets.token_hex", lambda size: "5" * 2 * size)
    monkeypatch.setattr("secrets.choice", min)
    monkeypatch.setattr("time.time", lambda: 1.8e9)
    monkeypatch.setattr("conflict_tui.server.lobby.matches.clocks.monotonic", lambda: 0.0)


@pytest.mark.parametrize(
    ("phase", "one", "other"),
    [
        (Phase.BID, lambda view: Bid(0), lambda view: Bid(1)),
        (Phase.PLAN, lambda view: Plan(), lambda view: RandomPlay().decide(view, Roller(3))),
    ],
)
async def test_the_bytes_sent_do_not_depend_on_the_opponents_secret(
    tmp_path, seed, same_match, phase, one, other
):
    first_secret, *first = await bytes_sent(tmp_path / "one", phase, one)
    second_secret, *second = await bytes_sent(tmp_path / "other", phase, other)
    assert first_secret != second_secret
    assert first == second and all(first)


def numbers_in(received):
    while received:
        length = int.from_bytes(received[:4], "little")
        yield from (value for _, value, _ in pickletools.genops(bytes(received[4 : 4 + length])))
        received = received[4 + length :]


async def test_no_seed_leaves_the_parent_even_in_the_replay(tmp_path, seed):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match()
        await server.finish(entry, (ada, bo))
        async with ada.seated(entry.id) as israel:
            with pytest.raises(ConflictError, match="when the game is over"):
                await israel.transcript()
            await israel.decide(Resign())
            transcript = await israel.transcript()
        async with server.shared(entry).loaded() as live:
            true_seeds = {2026, live.match.state.dice.seed, live.match.players["world"].seed}
    assert derive_seed(2026, "dice") in true_seeds
    assert transcript.events == israel.snapshot.events
    sent = set(numbers_in(ada.received))
    assert transcript.state.dice.seed in sent and not sent & (true_seeds - {2026})


async def test_each_event_is_sent_once_and_a_shipped_scenario_never(tmp_path, seed):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match()
        async with ada.seated(entry.id) as israel, bo.seated(entry.id) as iran:
            third_week = lambda snapshot: snapshot.view.board.week == 3  # noqa: E731
            await asyncio.gather(*(play(seat, RandomPlay(), third_week) for seat in (israel, iran)))
            words = list(numbers_in(ada.received))
            events = israel.snapshot.events
    assert words.count("Scenario") == 0
    assert words.count("conflict_tui.conflict2026.rules.events") >= len(events) > 20
    kind = type(events[0])
    assert words.count(kind.__name__) == sum(type(event) is kind for event in events)


async def test_a_draft_and_a_goal_outlive_a_restart_and_only_their_seat_gets_them(tmp_path):
    async with parent(tmp_path) as server:
        ada, _, entry = await server.match()
        async with ada.seated(entry.id) as israel:
            israel.keep_draft(Bid(2))
            israel.mark_goal("economic_collapse")
        await ada.refresh_own()
    async with parent(tmp_path) as server:
        for name, draft in (("ada", Bid(2)), ("bo", None), ("cy", None)):
            player = await server.player(name)
            async with player.seated(entry.id) as seat:
                assert seat.snapshot.draft == draft
                assert seat.snapshot.goal == ("economic_collapse" if draft else "")
            assert (b"Bid" in player.received) == (draft is not None)
