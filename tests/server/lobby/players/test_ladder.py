import random
from types import SimpleNamespace

from conflict_tui.conflict2026.career.daily import Daily
from conflict_tui.conflict2026.rules.decisions import Resign
from conflict_tui.games import CLASSIC, MAIN_GAME
from conflict_tui.server.lobby.players.ladder import Ladder
from conflict_tui.server.lobby.store.database import Table
from conflict_tui.server.lobby.store.records import Result
from conflict_tui.server.wire.summaries import Terms
from conflict_tui.server.wire.variants import ME, OPEN
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.records.daily import today
from tests.tools.server.in_process import DUEL, RATED, WAR, parent
from tests.tools.storage.games import after, saved


def result(winners, ended=0.0, teams="ab"):
    return Result(CLASSIC, tuple((team,) for team in teams), tuple(winners), ended)


def ladder_of(*results):
    rows = {str(number): each for number, each in enumerate(results)}
    return Ladder(Table(SimpleNamespace(note=lambda *_: None), "results", rows))


def ratings(ladder):
    return {player: competitor.points for player, competitor in ladder.of(CLASSIC).items()}


def test_a_result_counts_once_and_in_the_order_of_play():
    ladder = ladder_of()
    for winner in "ab":
        ladder.count("z", result(winner, 1))
    assert ratings(ladder) == {"a": 1032, "b": 968}
    ladder.count("y", result("b", 2))
    assert ratings(ladder_of(result("b", 2), result("a", 1))) == ratings(ladder)


def test_draws_between_equals_change_nothing_and_five_games_settle_a_rating():
    shown = [ladder_of(*[result("")] * n).of(CLASSIC)["a"].rating for n in (4, 5, 20)]
    assert shown == ["1000?", "1000", "1000"]


def test_two_losers_have_no_record_against_each_other():
    assert ladder_of(result("")).of(CLASSIC)["a"].against == {"b": {"drawn": 1}}
    assert ladder_of(result("a", teams="abc")).of(CLASSIC)["b"].against == {"a": {"lost": 1}}


def test_a_loss_never_gains_and_a_win_never_loses():
    ladder, dice = ladder_of(), random.Random(1)
    for number in range(500):
        seats = sorted(
            dice.sample("abcdef", dice.randint(2, 4)), key=lambda p: ord(p) * dice.random()
        )
        winners, before = seats[: dice.randint(1, len(seats) - 1)], ratings(ladder)
        ladder.count(str(number), result(winners, number, seats))
        for player in seats:
            change = ratings(ladder)[player] - before.get(player, 1000)
            assert change > 0 if player in winners else change < 0


async def test_a_new_formula_rewrites_no_rating(tmp_path, monkeypatch):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(DUEL, terms=RATED)
        await server.finish(entry, (ada, bo), bo)
    monkeypatch.setattr("conflict_tui.server.lobby.players.ladder.K_PROVISIONAL", 500)
    async with parent(tmp_path) as server:
        assert ratings(server.lobby.ladder) == {ada.who.id: 1032, bo.who.id: 968}


def test_a_struck_result_is_as_if_it_had_never_been():
    games = [result("a", 1), result("b", 2, "bc"), result("c", 3, "ac")]
    ladder = ladder_of(*games)
    ladder.strike("1")
    assert ratings(ladder) == ratings(ladder_of(games[0], games[2]))
    ladder.count("1", games[1])
    assert ratings(ladder) == ratings(ladder_of(*ladder.results.values()))


async def test_each_game_has_a_ladder_of_rated_matches_that_outlives_them_and_a_restart(tmp_path):
    async with parent(tmp_path) as server:
        for kind, terms, loser in ((WAR, RATED, 0), (DUEL, RATED, 1), (DUEL, Terms(), 0)):
            *players, entry = await server.match(kind, terms=terms)
            await server.finish(entry, players, players[loser])
            for player in players:
                await player.leave(entry.id)
        before = await players[0].tables()
    assert before["Conflict 2026"][1] == [
        ("1", "bo", "1032?", "1", "0", "0", "won 0, lost 1"),
        ("2", "ada", "968?", "0", "1", "0", ""),
    ]
    assert before["Board game"][1] == [
        ("1", "ada", "1032?", "1", "0", "0", ""),
        ("2", "bo", "968?", "0", "1", "0", "won 1, lost 0"),
    ]
    async with parent(tmp_path) as server:
        assert await (await server.player("ada")).tables() == before


async def test_partners_win_and_lose_together(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match((CLASSIC, "4-partners", [ME, *[OPEN] * 3]), terms=RATED)
        cy, di = await server.player("cy"), await server.player("di")
        for player in (cy, di):
            await player.join(entry.id)
        await server.finish(entry, (ada, bo, cy, di), bo, di)
        _, rows = (await ada.tables())["Board game"]
    assert {name: (won, yours) for _, name, _, won, *_, yours in rows} == {
        "ada": ("1", ""),
        "cy": ("1", ""),
        "bo": ("0", "won 1, lost 0"),
        "di": ("0", "won 1, lost 0"),
    }


def finish_the_daily(home, day):
    profile = Profile(home)
    save = profile.load(saved(profile, Daily.of(profile, day).start().transcript()).path)
    saved(profile, after(save.transcript, save.transcript.humans[0], Resign()), resumed=save)
    return MAIN_GAME.parts.score(profile.daily_record(day))


async def test_each_day_keeps_its_table_with_those_who_finish_late_or_have_left(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo = await server.player("ada"), await server.player("bo")
        score = finish_the_daily(server.folder.home(ada.who.id), today())
        for late in (ada, bo):
            finish_the_daily(server.folder.home(late.who.id), "2026-03-01")
        tables = await bo.tables()
    assert list(tables)[2:] == ["Today's daily game", "Daily game of 2026-03-01"]
    assert tables["Today's daily game"][1] == [("1", "ada", str(score.points), score.verdict)]
    assert {row[1] for row in tables["Daily game of 2026-03-01"][1]} == {"ada", "bo"}
    async with parent(tmp_path) as server:
        assert await (await server.player("cy")).tables() == tables
