import pickle

import pytest
from attrs import evolve

from conflict_tui.classic.ai.levels import classic_agent
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.decisions import Ally, Play, Renounce
from conflict_tui.classic.rules.game import Classic
from conflict_tui.classic.rules.state import Kind, Setup
from conflict_tui.classic.saving.boards import stock_board
from conflict_tui.classic.simulation import Series
from conflict_tui.core.dice import Dice, Roller
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from tests.tools.classic.positions import Table, force
from tests.tools.classic.rusher import Rusher

THINKERS = [classic_agent(level) for level in ("easy", "normal", "hard")]
every_level = pytest.mark.parametrize("agent", THINKERS, ids=("easy", "normal", "hard"))
NORMAL = classic_agent("normal")


@every_level
def test_it_takes_a_home_that_is_in_reach(agent):
    assert Table((2, 1), "Li12 Lc1 home:L", "Lh12 home:LL").let(agent).scene.winners == ("red",)


@every_level
def test_it_guards_its_home_before_it_wins_a_plane(agent):
    table = Table((2, 6), "Lg2 home:S", "Le2 Pi2 home:L").let(agent)
    assert table["red"].prisoners == force("L")


@every_level
def test_it_sinks_a_ship_that_threatens_its_home(agent):
    assert Table((1, 4), "Lc1 Lc2 home:L", "Sb4 home:L").let(agent).happened(ev.Mined)


@every_level
def test_it_keeps_a_garrison(agent):
    assert Table((5, 6), "Lc1 Lc2 home:L", "Ph7 home:L").let(agent)["red"].home == force("L")


@every_level
def test_it_weighs_the_next_throw(agent):
    table = Table((1, 2), "Pd1 Lc1 home:L", "Ld9 Le9 Lj1 home:L").set(throw=(4, 5)).let(agent)
    (plane,) = table["red"].field.plane
    position = table.builder.position
    assert not position.attackers(position.at(plane), plane)


@every_level
def test_it_guards_its_partners_home(agent):
    armies = ("Lg12 home:S", "Li12 Pe12 home:L", "home:L", "home:L")
    table = Table((2, 1), *armies, partnership=True).set(throw=(2, 1)).let(agent)
    assert table["red"].prisoners == force("L")


@every_level
def test_it_brings_its_reserve_in(agent):
    assert Table((4, 2), "home:LLL reserve:LS", "home:L").let(agent).happened(ev.Reentered)


@pytest.mark.parametrize("level", ["random", "easy", "normal", "hard"])
def test_it_uses_all_three_kinds(level):
    game = Classic(Setup(stock_board(2)))
    agents = dict.fromkeys(game.seats, classic_agent(level))
    games = (play_out(Match.start(game, {}, seed), agents, last_period=15) for seed in range(4))
    kinds = ({e.kind for e in match.events if isinstance(e, ev.Moved)} for match in games)
    assert set(Kind) in kinds


@pytest.mark.parametrize("level", ["random", "easy", "normal", "hard"])
def test_it_finds_the_one_play_that_uses_both_dice(level):
    table = Table((1, 6), "Sa3 Lc1", "Pa4 Pb4 Pc4 Pc3", "home:L", "home:L", partnership=True)
    table.let(classic_agent(level))
    assert len(table.happened(ev.Moved)) == 2


def test_its_choice_owes_nothing_to_the_dice_to_come_and_survives_the_trip_to_a_worker():
    table = Table((3, 5), "Lc1 Lf2 home:LPS", "Lf9 home:LP")
    other = table.game.view(evolve(table.state, dice=Dice(99)), "red")
    agent, view = pickle.loads(pickle.dumps((classic_agent("hard"), other)))
    assert agent.decide(view, Roller(1)) == classic_agent("hard").decide(table.view(), Roller(1))


def three(red, blue, green):
    return Table((1, 2), *(f"home:{'L' * count}" for count in (red, blue, green)))


def test_the_weak_seek_an_ally_against_the_strong_and_take_no_for_an_answer():
    table = three(4, 4, 9)
    assert NORMAL.decide(table.view(), Roller(0)) == Ally("blue")
    table.let(NORMAL).decide("blue", Renounce("red"))
    assert isinstance(NORMAL.decide(table.view(), Roller(0)), Play)


@pytest.mark.parametrize(("blue", "answer"), [(5, Ally("blue")), (10, Renounce("blue"))])
def test_it_accepts_an_equal_and_refuses_a_runaway_leader(blue, answer):
    table = three(5, blue, 5).decide("blue", Ally("red"))
    assert NORMAL.decide(table.view(), Roller(0)) == answer


def test_it_remembers_a_betrayal():
    table = three(5, 5, 5).decide("blue", Ally("red")).let(NORMAL)
    table.decide("blue", Renounce("red")).decide("blue", Ally("red"))
    assert NORMAL.decide(table.view(), Roller(0)) == Renounce("blue")


def test_it_spares_an_ally():
    table = Table((1, 2), "Lf9 Lc1 home:LL", "Lg9 home:LLL", "home:LLLL")
    table.decide("blue", Ally("red")).decide("red", Ally("blue")).let(NORMAL)
    assert table.scene.allied("red", "blue")


@pytest.mark.parametrize(
    ("better", "worse", "games", "least"),
    [
        (classic_agent("easy"), classic_agent("random"), 10, 9),
        (NORMAL, classic_agent("easy"), 30, 19),
        (NORMAL, Rusher(), 30, 24),
    ],
)
def test_a_short_ladder_keeps_its_order(better, worse, games, least):
    series = Series(Setup(stock_board(2)), (better, worse), seed=1, rotate=True)
    assert series.summary(map(series, range(games)))["wins_by_level"][0] >= least
