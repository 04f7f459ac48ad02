import shutil
from pathlib import Path

import pytest
from attrs import evolve

from conflict_tui.classic.ai.levels import classic_agent
from conflict_tui.classic.rules.decisions import Ally
from conflict_tui.classic.text.words import outcome
from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.conflict2026.newspaper.paper import front_page
from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.conflict2026.text.event_log import describe_outcome
from conflict_tui.core.errors import ConflictError
from conflict_tui.games import CLASSIC
from conflict_tui.server.wire.limits import DAY, MINUTE
from conflict_tui.server.wire.summaries import Terms
from conflict_tui.server.wire.variants import ME, OPEN
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.records.service_record import result_of
from tests.tools.server.in_process import DUEL, RATED, WAR, listed, parent, play, play_to_period

RELEASED = Path(__file__).parents[3] / "storage" / "format-1" / "server"
LIVE, DAYS = Terms(pace="live"), Terms(pace="days")


async def clocks(player, entry):
    return [held.seconds_left for held in (await listed(player, entry)).seats]


async def bids(player, entry):
    async with player.seated(entry.id) as seat:
        await seat.decide(Bid(0))


async def waiting_and_late(server, entry, ada, bo):
    """Plays into the second period, and leaves one of the two owing a move."""
    await play_to_period(server, entry, (ada, bo), 2)
    if len(server.shared(entry).listing.standing.awaited) == 2:
        await bids(ada, entry)
    return (bo, ada) if (await listed(ada, entry)).your_move else (ada, bo)


async def test_a_live_clock_runs_while_its_seat_is_awaited_and_gains_each_week(tmp_path, let_pass):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(terms=LIVE)
        let_pass(10)
        await bids(ada, entry)
        let_pass(30)
        assert await clocks(ada, entry) == await clocks(bo, entry) == [890, 860]
        await play_to_period(server, entry, (ada, bo), 2)
        assert await clocks(ada, entry) == [890 + 150, 860 + 150]


async def test_a_clock_by_days_is_full_again_after_each_move(tmp_path, let_pass):
    async with parent(tmp_path) as server:
        ada, _, entry = await server.match(terms=DAYS)
        let_pass(2 * DAY)
        await bids(ada, entry)
        assert await clocks(ada, entry) == [3 * DAY, DAY]


@pytest.mark.parametrize("kind", [WAR, DUEL])
@pytest.mark.parametrize(
    ("pace", "granted"), [("live", 300), ("days", 3 * DAY), ("untimed", 14 * DAY)]
)
async def test_time_that_has_run_out_can_be_made_up_or_claimed(
    tmp_path, let_pass, kind, pace, granted
):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(kind, terms=evolve(RATED, pace=pace))
        waiting, late = await waiting_and_late(server, entry, ada, bo)
        let_pass((await clocks(ada, entry))[late is bo] - 1)
        for too_early in (waiting.claim, waiting.grant):
            with pytest.raises(ConflictError, match="No opponent is out of time"):
                await too_early(entry.id)
        let_pass(1)
        with pytest.raises(ConflictError, match="No opponent is out of time"):
            await late.claim(entry.id)
        await waiting.grant(entry.id)
        assert (await clocks(ada, entry))[late is bo] == granted
        let_pass(granted)
        await waiting.claim(entry.id)
        ended = await listed(waiting, entry)
        assert ended.standing.winners == (ended.seat,)
        assert [held.timed_out for held in ended.seats] == [late is ada, late is bo]
        assert server.lobby.ladder.of(entry.game)[waiting.who.id].outcomes == {"won": 1}


@pytest.mark.parametrize("kind", [WAR, DUEL])
async def test_a_match_barely_begun_is_called_off_with_no_result(tmp_path, let_pass, kind):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(kind, terms=evolve(RATED, pace="live"))
        waiting, late = (ada, bo) if (await listed(bo, entry)).your_move else (bo, ada)
        async with late.seated(entry.id) as seat:
            let_pass(15 * MINUTE)
            await waiting.claim(entry.id)
            with pytest.raises(ConflictError, match="called off"):
                while True:
                    await seat.changed(seat.snapshot)
            with pytest.raises(ConflictError, match="called off"):
                await seat.read_to(1)
    async with parent(tmp_path) as server:
        await server.lobby.recover()
        ada = await server.player("ada")
        assert (await listed(ada, entry)).standing.called_off
        with pytest.raises(ConflictError, match="not under way"):
            await ada.resign(entry.id)
    assert not [*tmp_path.glob("results/*"), *tmp_path.glob("players/*/record/*")]


async def test_of_two_who_are_out_of_time_the_first_to_move_may_claim(tmp_path, let_pass):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(terms=DAYS)
        await play_to_period(server, entry, (ada, bo), 2)
        let_pass(4 * DAY)
        with pytest.raises(ConflictError, match="Make your own move first"):
            await ada.claim(entry.id)
        await bids(bo, entry)
        await bo.claim(entry.id)
        assert (await listed(bo, entry)).standing.winners == ("iran",)


async def test_a_move_made_before_the_claim_stands(tmp_path, let_pass):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(terms=LIVE)
        let_pass(20 * MINUTE)
        await bids(ada, entry)
        with pytest.raises(ConflictError, match="No opponent is out of time"):
            await bo.claim(entry.id)


async def test_among_three_a_claim_puts_one_out_and_an_offer_buys_no_time(tmp_path, let_pass):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match((CLASSIC, "3", [ME, OPEN, OPEN]), terms=DAYS)
        cy = await server.player("cy")
        await cy.join(entry.id)
        players = {"red": ada, "blue": bo, "green": cy}
        await play_to_period(server, entry, players.values(), 2)
        (mover,) = server.shared(entry).listing.standing.awaited
        other = next(seat for seat in players if seat != mover)
        let_pass(2 * DAY)
        async with players[mover].seated(entry.id) as seat:
            await seat.decide(Ally(other))
        let_pass(DAY)
        await players[other].claim(entry.id)
        standing = server.shared(entry).listing.standing
        assert standing.under_way and standing.out == (mover,)


@pytest.mark.parametrize(("terms", "full"), [(LIVE, 900), (DAYS, 3 * DAY), (Terms(), 14 * DAY)])
async def test_time_while_the_server_is_down_counts_against_nobody(tmp_path, let_pass, terms, full):
    for spent in (100, 200):
        async with parent(tmp_path) as server:
            if spent == 100:
                _, _, entry = await server.match(terms=terms)
            await server.lobby.recover()
            ada = await server.player("ada")
            async with ada.seated(entry.id):
                let_pass(100)
            assert await clocks(ada, entry) == [full - spent] * 2
        let_pass(30 * DAY)


async def test_after_a_restart_a_live_clock_stands_until_a_player_is_back(tmp_path, let_pass):
    async with parent(tmp_path) as server:
        _, _, entry = await server.match(terms=LIVE)
    for _ in range(2):
        async with parent(tmp_path) as server:
            await server.lobby.recover()
            async with (await server.player("cy")).seated(entry.id):
                let_pass(DAY)
            assert await clocks(await server.player("ada"), entry) == [900, 900]


async def test_a_released_match_can_be_claimed_14_days_after_the_upgrade(tmp_path, let_pass):
    folder = shutil.copytree(RELEASED, tmp_path / "server")
    for days in (7, 6):
        async with parent(folder) as server:
            let_pass(days * DAY)
    async with parent(folder) as server:
        ada = await server.player("ada")
        with pytest.raises(ConflictError, match="No opponent is out of time"):
            await ada.claim("fcb370cd3a67163c")
        let_pass(DAY)
        await ada.claim("fcb370cd3a67163c")
        assert server.lobby.matches.get("fcb370cd3a67163c").listing.standing.winners == ("israel",)


@pytest.mark.parametrize(
    ("kind", "ending"), [(WAR, "Iran loses on time, and Israel wins"), (DUEL, "Red wins on time")]
)
async def test_a_loss_on_time_is_never_called_a_resignation(tmp_path, let_pass, kind, ending):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(kind)
        await play_to_period(server, entry, (ada, bo), 2)
        agent = RandomPlay() if kind == WAR else classic_agent("random")
        async with ada.seated(entry.id) as seat:
            await play(seat, agent, lambda seen: seen.seat not in seen.awaited)
            let_pass(15 * 24 * 3600)
            await ada.claim(entry.id)
            game = await seat.transcript()
    end = game.events[-1]
    if kind == WAR:
        assert describe_outcome(game.setup, end) == ending
        assert "Time runs out for Iran" in str(front_page(game.setup, game.events))
    else:
        assert outcome(end.ending, end.winners) == f"{ending}."
    (lost,) = Profile(server.folder.home(bo.who.id)).service_records()[entry.game].finished
    assert (lost.ending, lost.resigned, result_of(lost)) == ("time", (), "timed_out")


async def test_a_live_clock_waits_for_a_creator_who_was_away_at_the_start(tmp_path, let_pass):
    async with parent(tmp_path) as server:
        entry = await (await server.player("ada")).create(*WAR, True, LIVE)
    async with parent(tmp_path) as server:
        bo = await server.player("bo")
        await bo.join(entry.code)
        let_pass(100)
        assert await clocks(bo, entry) == [900, 800]
        async with (await server.player("ada")).seated(entry.id):
            let_pass(10)
        assert await clocks(bo, entry) == [890, 790]
