from conflict_tui.conflict2026.career.daily import Daily
from conflict_tui.conflict2026.rules.decisions import Resign
from conflict_tui.games import CLASSIC, CONFLICT_2026, MAIN_GAME
from conflict_tui.server.lobby.players.ladder import Ladder
from conflict_tui.server.wire.summaries import Tally
from conflict_tui.server.wire.variants import ME, OPEN
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.records.daily import today
from conflict_tui.storage.server_files import Result, Terms
from tests.tools.server.in_process import DUEL, RATED, WAR, parent
from tests.tools.storage.games import after, saved


def result(winners, ended=0.0, teams="ab"):
    return Result(CLASSIC, tuple((team,) for team in teams), tuple(winners), ended)


def ratings(ladder):
    return {player: competitor.rating for player, competitor in ladder.of(CLASSIC).items()}


def test_a_result_counts_once_and_in_the_order_of_play():
    ladder = Ladder({})
    assert ladder.count("z", result("a", 1)) and not ladder.count("z", result("b", 1))
    assert ratings(ladder)["a"] > 1000 > ratings(ladder)["b"]
    ladder.count("y", result("b", 2))
    assert ratings(Ladder({"y": result("b", 2), "z": result("a", 1)})) == ratings(ladder)


def test_a_draw_is_even_and_two_losers_have_no_record_against_each_other():
    drawn = Ladder({"m": result("")})
    assert len(set(ratings(drawn).values())) == 1
    assert drawn.of(CLASSIC)["a"].against == {"b": {"drawn": 1}}
    among_three = Ladder({"m": result("a", teams="abc")})
    assert among_three.of(CLASSIC)["b"].against == {"a": {"lost": 1}}


async def test_each_game_has_a_ladder_of_rated_matches_that_outlives_them_and_a_restart(tmp_path):
    async with parent(tmp_path) as server:
        for kind, terms, loser in ((WAR, RATED, 0), (DUEL, RATED, 1), (DUEL, Terms(), 0)):
            *players, entry = await server.match(kind, terms=terms)
            await players[loser].resign(entry.id)
            for player in players:
                await player.leave(entry.id)
        before = await players[0].tables()
    rows = {
        game: [(r.name, r.tally, r.yours) for r in rows] for game, rows in before.ladders.items()
    }
    assert rows == {
        CONFLICT_2026: [("bo", Tally(won=1), Tally(lost=1)), ("ada", Tally(lost=1), None)],
        CLASSIC: [("ada", Tally(won=1), None), ("bo", Tally(lost=1), Tally(won=1))],
    }
    async with parent(tmp_path) as server:
        assert await (await server.player("ada")).tables() == before


async def test_partners_win_and_lose_together(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match((CLASSIC, "4-partners", [ME, *[OPEN] * 3]), terms=RATED)
        cy, di = await server.player("cy"), await server.player("di")
        for request in (cy.join, di.join, bo.resign, di.resign):
            await request(entry.id)
        rows = (await ada.tables()).ladders[CLASSIC]
    assert {row.name: (row.tally.won, row.yours) for row in rows} == {
        "ada": (1, None),
        "cy": (1, None),
        "bo": (0, Tally(won=1)),
        "di": (0, Tally(won=1)),
    }


def finish_the_daily(home, day):
    profile = Profile(home)
    save = profile.load(saved(profile, Daily.of(profile, day).start().transcript()).path)
    saved(profile, after(save.transcript, save.transcript.humans[0], Resign()), resumed=save)
    return MAIN_GAME.load("score")(profile.daily_record(day))


async def test_todays_daily_scores_are_listed_also_for_those_who_have_left(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo = await server.player("ada"), await server.player("bo")
        score = finish_the_daily(server.folder.home(ada.who.id), today())
        finish_the_daily(server.folder.home(bo.who.id), "2026-03-01")
        (row,) = (await bo.tables()).daily
        assert (row.name, row.score.points, row.score.verdict) == (
            "ada",
            score.points,
            score.verdict,
        )
    async with parent(tmp_path) as server:
        assert (await (await server.player("cy")).tables()).daily == (row,)
        assert server.lobby.overview.tables("", "2099-01-01").daily == ()
