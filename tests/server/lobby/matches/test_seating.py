import asyncio

import pytest
from attrs import evolve

from conflict_tui.classic.ai.levels import classic_agent
from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.conflict2026.rules.decisions import Bid, Resign, SidePlans
from conflict_tui.core.errors import ConflictError, IllegalDecision
from conflict_tui.games import CLASSIC, CONFLICT_2026
from conflict_tui.server.wire.summaries import Terms
from conflict_tui.server.wire.variants import ME, OPEN, variants_of
from conflict_tui.storage.profile import RECORD_FOLDER
from conflict_tui.storage.records.game_record import read_records
from tests.tools.server.in_process import BOARD, DUEL, RATED, WAR, parent, play, until


async def listed(player):
    async with player.browsed():
        return player.entries


async def test_an_open_match_is_listed_without_its_code_and_starts_when_joined(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo = await server.player("ada"), await server.player("bo")
        async with bo.browsed():
            entry = await ada.create(*WAR, True)
            (seen,) = await until(lambda: bo.entries)
        assert (seen.id, seen.seat, seen.code, seen.started) == (entry.id, None, "", False)
        joined = await bo.join(seen.id)
        assert (joined.seat, joined.started, joined.your_move) == ("iran", True, True)


async def test_a_match_by_invitation_opens_to_its_code_alone(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, cy = [await server.player(name) for name in ("ada", "bo", "cy")]
        entry = await ada.create(*WAR, False)
        assert await listed(bo) == ()
        for guess in (entry.id, "", "AAAA-AAAA"):
            with pytest.raises(ConflictError, match="No match has that"):
                await bo.join(guess)
        assert (await bo.join(f" {entry.code.lower().replace('-', ' ')} ")).seat == "iran"
        with pytest.raises(ConflictError, match="No match has that"):
            await cy.link.ask("lobby", "sit", entry.id)
        async with cy.seated(entry.code) as watching:
            assert watching.snapshot.seat is None


async def test_nobody_takes_two_seats_and_one_seat_goes_to_one_of_two_who_race(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, cy = [await server.player(name) for name in ("ada", "bo", "cy")]
        entry = await ada.create(*WAR, True)
        assert not (await ada.join(entry.id)).started
        joined = await asyncio.gather(bo.join(entry.id), cy.join(entry.id))
        assert {result.seat for result in joined} == {"iran", None}


@pytest.mark.parametrize(
    "request_",
    [
        ("chess", "2", [ME, OPEN]),
        (CONFLICT_2026, "../conflict-2026", [ME, OPEN]),
        (CONFLICT_2026, "conflict-2026", [ME, "os:system"]),
        (CONFLICT_2026, "conflict-2026", [ME, "hard"]),
        (CLASSIC, "3", [ME, OPEN]),
        (CLASSIC, "3", [ME, ME, OPEN]),
        (CLASSIC, "2", [OPEN, OPEN]),
    ],
)
async def test_only_the_offered_games_can_be_created(tmp_path, request_):
    async with parent(tmp_path) as server:
        ada = await server.player("ada")
        with pytest.raises(ConflictError):
            await ada.create(*request_, True)
        assert await listed(ada) == ()


async def test_every_offered_variant_starts(tmp_path):
    async with parent(tmp_path) as server:
        for game in (CONFLICT_2026, CLASSIC):
            for variant in variants_of(game):
                others = ["random"] * (int(variant[0]) - 2 if game == CLASSIC else 0)
                ada, _, entry = await server.match((game, variant, [ME, OPEN, *others]))
                async with ada.seated(entry.id) as seat:
                    assert seat.snapshot.game == game and seat.snapshot.awaited


async def test_the_server_validates_every_decision(tmp_path):
    async with parent(tmp_path) as server:
        ada, _, entry = await server.match()
        cy = await server.player("cy")
        async with ada.seated(entry.id) as israel, cy.seated(entry.id) as watching:
            before = israel.snapshot
            for seat, decision in ((israel, Bid(4)), (israel, SidePlans({})), (watching, Resign())):
                with pytest.raises(IllegalDecision):
                    await seat.decide(decision)
            for data in (None, [], {"type": "bid", "amount": "1"}, {"type": "os.system"}):
                with pytest.raises(IllegalDecision):
                    await ada.link.ask("seat", "decide", data)
            with pytest.raises(ConflictError, match="no seat"):
                await cy.resign(entry.id)
            assert israel.snapshot is before
            await israel.decide(Bid(0))
            with pytest.raises(IllegalDecision):
                await israel.decide(Bid(1))


@pytest.mark.parametrize("line", [b"\x80\x04N.\n", b"{}\n", b"[" * 60_000 + b"\n", b"x" * 70_000])
async def test_a_child_that_talks_nonsense_loses_its_link_and_nobody_else_does(tmp_path, line):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match()
        async with ada.seated(entry.id) as israel, bo.seated(entry.id) as iran:
            while israel.snapshot.away:
                await israel.changed(israel.snapshot)
            ada.writer.write(line)
            with pytest.raises(ConflictError, match="lost"):
                await israel.changed(israel.snapshot)
            await iran.decide(Bid(0))
            assert iran.snapshot.awaited == ("israel",)


async def test_the_lobby_says_where_it_is_your_move(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match()
        async with ada.browsed(), ada.seated(entry.id) as israel:
            await israel.decide(Bid(0))
            await until(lambda: not ada.entries[0].your_move)
        assert (await listed(bo))[0].your_move


async def test_a_player_is_told_when_the_other_comes_and_goes(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match()
        async with ada.seated(entry.id) as israel:
            assert israel.snapshot.away == ("iran",)
            async with bo.seated(entry.id):
                await until(lambda: israel.snapshot.away == ())
            await until(lambda: israel.snapshot.away == ("iran",))


async def test_a_restarted_server_puts_each_player_back_on_the_same_step(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match()
        waiting = await bo.create(*BOARD, False)
        async with ada.seated(entry.id) as israel, bo.seated(entry.id) as iran:
            second_week = lambda snapshot: snapshot.view.board.week == 2  # noqa: E731
            await asyncio.gather(*(play(s, RandomPlay(), second_week) for s in (israel, iran)))
            await israel.read_to(5)
            await israel.decide(Bid(0))
            before = israel.snapshot
    async with parent(tmp_path) as server:
        await server.lobby.recover()
        ada = await server.player("ada")
        async with ada.seated(entry.id) as israel:
            assert israel.snapshot == evolve(before, away=("iran",))
        assert (await ada.join(waiting.code)).started


async def test_a_damaged_match_goes_on_from_its_previous_copy_or_is_left_untouched(tmp_path):
    async with parent(tmp_path) as server:
        ada, _, entry = await server.match()
        async with ada.seated(entry.id) as israel:
            await israel.decide(Bid(0))
        save = server.folder.save_path(entry.id)
    for copies, opens in (([save], True), (save.parent.glob("save*"), False)):
        for copy in copies:
            copy.write_bytes(copy.read_bytes()[:500])
        async with parent(tmp_path) as server:
            ada = await server.player("ada")
            if opens:
                async with ada.seated(entry.id) as israel:
                    assert israel.snapshot.view.board.week == 1
            else:
                with pytest.raises(ConflictError, match="cannot read") as refusal:
                    await ada.link.ask("lobby", "sit", entry.id)
                assert str(tmp_path) not in str(refusal.value) and save.stat().st_size == 500


async def test_resigning_ends_the_match_and_enters_both_service_records_once(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match()
        await server.finish(entry, (ada, bo))
        async with bo.seated(entry.id) as iran:
            await ada.resign(entry.id)
            await until(lambda: not iran.snapshot.awaited)
    async with parent(tmp_path) as server:
        await server.lobby.recover()
        async with (await server.player("bo")).seated(entry.id) as iran:
            assert iran.snapshot.view.board.outcome.winner == "iran"
    for player, seat in ((ada, "israel"), (bo, "iran")):
        (record,), _ = read_records(server.folder.home(player.who.id) / RECORD_FOLDER)
        assert (record.mode, record.seats, record.winners) == ("online", (seat,), ("iran",))


async def test_a_rematch_swaps_sides_and_is_kept_for_the_same_opponent(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match()
        with pytest.raises(ConflictError, match="when the match is over"):
            await ada.rematch(entry.id)
        await server.finish(entry, (ada, bo), ada)
        offer = await ada.rematch(entry.id)
        assert (offer.seat, offer.started) == ("iran", False)
        cy = await server.player("cy")
        assert await listed(cy) == () and (await cy.join(offer.code)).seat is None
        assert [e.id for e in await listed(bo) if e.invited] == [offer.id]
        accepted = await bo.rematch(entry.id)
        assert (accepted.id, accepted.seat, accepted.started) == (offer.id, "israel", True)


async def test_a_declined_rematch_is_called_off_and_can_be_offered_again(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match()
        await server.finish(entry, (ada, bo), ada)
        await bo.leave((await ada.rematch(entry.id)).id)
        assert [e.id for e in await listed(ada)] == [entry.id]
        assert not (await bo.rematch(entry.id)).started


async def test_a_match_is_deleted_only_when_it_is_over_and_both_have_removed_it(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match()
        with pytest.raises(ConflictError, match="Resign it first"):
            await ada.leave(entry.id)
        await server.finish(entry, (ada, bo), ada)
        await ada.leave(entry.id)
        assert await listed(ada) == () and len(await listed(bo)) == 1
        await bo.leave(entry.id)
        await until(lambda: not list(tmp_path.glob("matches/*")))


async def test_unfinished_matches_are_limited_and_the_advice_works(tmp_path):
    async with parent(tmp_path, max_matches=1) as server:
        ada, bo, entry = await server.match(BOARD)
        other = await (await server.player("cy")).create(*WAR, True)
        for attempt in (ada.create(*WAR, True), bo.join(other.id)):
            with pytest.raises(ConflictError, match=r"limit: 1 matches.* resign one"):
                await attempt
        await server.finish(entry, (ada, bo), bo)
        assert server.shared(entry).listing.standing.under_way, "Ada and the AI play on"
        assert (await bo.join(other.id)).started
        await ada.resign(entry.id)
        waiting = await ada.create(*WAR, True)
        await ada.leave(waiting.id)
        await ada.create(*WAR, True)


async def test_no_finished_match_is_deleted_unasked(tmp_path, monkeypatch):
    monkeypatch.setattr("conflict_tui.server.lobby.overview.FINISHED_SHOWN", 2)
    async with parent(tmp_path, max_matches=1) as server:
        ids = []
        for _ in range(3):
            ada, bo, entry = await server.match(DUEL)
            await server.finish(entry, (ada, bo), ada)
            ids.append(entry.id)
        assert {entry.id for entry in await listed(ada)} == set(ids[1:])
        await ada.leave(ids[2])
        assert {entry.id for entry in await listed(ada)} == set(ids[:2])
    assert {path.parent.name for path in tmp_path.glob("matches/*/save.toml")} == set(ids)


@pytest.mark.parametrize("kind", [WAR, DUEL])
@pytest.mark.parametrize("at_the_table", [False, True])
async def test_resigning_at_the_start_calls_the_match_off(tmp_path, kind, at_the_table):
    async with parent(tmp_path) as server:
        ada, _, entry = await server.match(kind, terms=RATED)
        if at_the_table:
            async with ada.seated(entry.id) as seat:
                with pytest.raises(ConflictError, match="called off"):
                    await seat.decide(server.shared(entry).live.match.game.resignation())
        else:
            await ada.resign(entry.id)
        assert server.shared(entry).listing.standing.called_off
    assert not server.lobby.ladder.results and not list(tmp_path.glob("players/*/record"))


async def test_a_challenge_reaches_its_player_anywhere_and_is_theirs_alone(tmp_path):
    async with parent(tmp_path, max_matches=1) as server:
        ada, bo, cy = [await server.player(name) for name in ("ada", "bo", "cy")]
        told = {"ada": [], "bo": []}
        for player in (ada, bo):
            player.link.on_notice = told[player.who.name].append
        await bo.refresh_own()
        async with ada.browsed():
            people = {person.name: person.activity for person in ada.public.people}
        assert people == {"ada": "in the lobby", "bo": "here", "cy": "here"}
        entry = await ada.create(*WAR, True, opponent="BO")
        assert (await until(lambda: told["bo"]))[0].text.startswith("ada challenges you")
        assert await listed(cy) == () and (await cy.join(entry.id)).seat is None
        with pytest.raises(ConflictError, match="offer between you and ada already"):
            await bo.create(*WAR, True, opponent="ada")
        with pytest.raises(ConflictError, match=r"too many offers waiting \(limit: 1"):
            await cy.create(*WAR, True, opponent="bo")
        await bo.leave(entry.id)
        assert (await until(lambda: told["ada"]))[0].text == "bo has declined the challenge."
        again = await ada.create(*WAR, True, opponent="bo")
        assert (await bo.join(again.id)).started


@pytest.mark.parametrize(
    ("kind", "terms", "opponent", "cause"),
    [
        (WAR, Terms(rated=True), "", "without the advisor"),
        (BOARD, RATED, "", "between people alone"),
        (DUEL, Terms(deal=True), "", "no deal"),
        (WAR, Terms(pace="blitz"), "", "not a match's terms"),
        (WAR, Terms(), "ada", "Nobody else"),
        (WAR, Terms(), "nobody", "Nobody else"),
    ],
)
async def test_unfit_terms_are_refused_with_the_cause(tmp_path, kind, terms, opponent, cause):
    async with parent(tmp_path) as server:
        with pytest.raises(ConflictError, match=cause):
            await (await server.player("ada")).create(*kind, True, terms, opponent)


@pytest.mark.parametrize("kind", [WAR, DUEL])
@pytest.mark.parametrize("terms", [Terms(), Terms(advisor=False), RATED])
async def test_everyone_is_told_whether_the_advisor_is_allowed(tmp_path, kind, terms):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(kind, terms=terms)
        for player in (ada, bo, await server.player("cy")):
            async with player.seated(entry.id) as seat:
                assert (seat.snapshot.advisor, seat.status.entry.terms) == (terms.advisor, terms)
        await ada.resign(entry.id)
        assert (await bo.rematch(entry.id)).terms == terms


async def test_a_dealt_match_keeps_its_deal_over_a_restart(tmp_path):
    async with parent(tmp_path) as server:
        ada, _, entry = await server.match(terms=Terms(deal=True))
        async with ada.seated(entry.id) as seat:
            dealt = seat.snapshot.view.scenario
    assert dealt.deal.circumstances
    async with parent(tmp_path) as server, (await server.player("bo")).seated(entry.id) as seat:
        assert seat.snapshot.view.scenario == dealt


async def test_a_finished_open_match_can_be_replayed_by_anyone(tmp_path):
    async with parent(tmp_path) as server:
        entries = []
        for public in (True, False):
            ada, bo, entry = await server.match(DUEL, public)
            await server.finish(entry, (ada, bo), ada)
            entries.append(entry)
        cy = await server.player("cy")
        async with cy.browsed():
            assert [recent.id for recent in cy.recent] == [entries[0].id]
        async with cy.seated(entries[0].id) as watching:
            assert (await watching.transcript()).players["red"].name == "ada"


async def test_the_board_game_seats_people_ais_and_spectators(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(BOARD)
        cy, agent = await server.player("cy"), classic_agent("random")
        async with (
            cy.seated(entry.id) as watching,
            ada.seated(entry.id) as red,
            bo.seated(entry.id) as green,
        ):
            third_round = lambda snapshot: snapshot.view.scene.round >= 3  # noqa: E731
            await asyncio.gather(*(play(seat, agent, third_round) for seat in (red, green)))
            await until(lambda: watching.snapshot.events == red.snapshot.events)
            assert (red.snapshot.seat, green.snapshot.seat) == ("red", "green")
            assert watching.snapshot.players["blue"].level == "random"
            assert (await listed(ada))[0].spectators == 1


async def test_the_ais_play_on_while_nobody_is_watching(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match((CLASSIC, "4", ["random", ME, "random", OPEN]))
        await server.finish(entry, (ada, bo))
        shared = server.shared(entry)
        await until(lambda: shared.listing.standing.awaited in (("blue",), ("gold",)))
        (first,) = shared.listing.standing.awaited
        await (ada if first == "blue" else bo).resign(entry.id)
        other = "gold" if first == "blue" else "blue"
        await until(lambda: shared.listing.standing.awaited == (other,))
