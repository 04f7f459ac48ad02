import pytest
from attrs import evolve

from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules import game as rules
from conflict_tui.classic.rules.decisions import Ally, Play, Renounce, Resign
from conflict_tui.classic.rules.game import Classic
from conflict_tui.classic.rules.state import Force, Kind, Setup
from conflict_tui.core.errors import ConflictError, IllegalDecision
from tests.tools.classic.positions import Table, at, board_for, dice, force

GARRISON = "home:L"
PAIR = "Lc1 Lc2"
OPENING = ("L c1 d1 1", "L c2 e2 2")


def start(monkeypatch, faces, players=3, **options):
    monkeypatch.setattr(rules, "Dice", lambda seed: dice(*faces, 1, 2))
    return Classic(Setup(board_for(players), **options)).start(0)[0].scene


def test_the_highest_total_goes_first_and_only_those_who_tie_throw_again(monkeypatch):
    assert start(monkeypatch, (6, 1, 4, 4, 2, 3)).turn == "blue"
    assert start(monkeypatch, (6, 3, 1, 1, 4, 5, 1, 2, 2, 2)).turn == "green"


def test_each_player_has_ten_land_pieces_a_plane_and_five_ships_four_in_reserve(monkeypatch):
    for army in start(monkeypatch, (6, 6, 1, 1, 1, 1)).armies:
        assert (army.force, army.reserve.total, army.home.total) == (Force(10, 1, 5), 4, 12)


def test_an_option_starts_all_at_home(monkeypatch):
    scene = start(monkeypatch, (6, 6, 1, 1, 1, 1), all_home=True)
    assert {army.home for army in scene.armies} == {Force(10, 1, 5)}


def test_play_goes_clockwise_and_a_round_ends_before_the_first_player():
    table = Table((1, 2), PAIR, "Lj1", "Lj12").set(first="green").play(*OPENING)
    assert (table.scene.turn, table.scene.round) == ("blue", 1)
    table.play("L j1 i1 1")
    assert (table.scene.turn, table.scene.round) == ("green", 2)


def test_nobody_plays_out_of_turn_or_after_the_end():
    table = Table((1, 2), PAIR, GARRISON)
    with pytest.raises(IllegalDecision, match="not your turn"):
        table.decide("blue", Play())
    with pytest.raises(IllegalDecision, match="over"):
        table.decide("blue", Resign()).play(*OPENING)


def test_a_double_is_played_and_thrown_again():
    table = Table((2, 2), PAIR, GARRISON, then=(5, 3)).play("L c1 e1 2", "L c2 e2 2")
    assert (table.scene.turn, table.scene.throw) == ("red", (5, 3))
    assert table.play("L e1 j1 5", "L e2 h2 3").scene.turn == "blue"


def test_a_third_double_takes_the_turn_back_captures_and_reentries_too():
    table = Table((3, 3), "Lc1 Lc2 home:L reserve:S", "Lf1 home:L", then=(1, 1, 4, 4))
    before = table.scene.armies
    table.play("L c1 f1 3", "L c2 f2 3", reenter=Kind.SHIP).play("L f1 g1 1", "L f2 g2 1")
    assert (table.scene.armies, table.scene.turn) == (before, "blue")


def test_an_elimination_stands_through_a_third_double():
    table = Table((1, 1), "Lj1 Lc2", GARRISON, GARRISON, then=(2, 2, 4, 4))
    table.play("L j1 blue 1", "L c2 d2 1").play("L d2 f2 2")
    assert table.happened(ev.TakenBack)
    assert table["blue"].out
    assert (table["red"].field.land, table["red"].home) == ((at("c2"),), force("LL"))


@pytest.mark.parametrize(
    ("throw", "allowed"),
    [((1, 5), True), ((4, 2), True), ((3, 3), True), ((6, 6), True), ((6, 1), False)],
)
def test_reentry_needs_a_total_of_six_or_two_sixes(throw, allowed):
    kinds = Table(throw, "home:L reserve:LS", GARRISON).builder.reentries()
    assert kinds == ((Kind.LAND, Kind.SHIP) if allowed else ())


def test_reentry_needs_a_piece_at_home_and_that_kind_in_reserve():
    assert Table((1, 5), "Lc1 reserve:L", GARRISON).builder.reentries() == ()
    with pytest.raises(IllegalDecision, match="reserve"):
        Table((1, 5), "home:L reserve:L", GARRISON).play("L red c1 1", reenter=Kind.PLANE)


def test_a_piece_that_reenters_moves_from_the_next_turn():
    table = Table((3, 3), "Lc1 home:L reserve:SS", "Lj12", then=(1, 2))
    table.play("L c1 f1 3", "L red e2 3", reenter=Kind.SHIP)
    assert (table["red"].home, table["red"].reserve) == (force("S"), force("S"))
    with pytest.raises(IllegalDecision, match="no such piece"):
        table.play("S red a3 1", "L f1 h1 2")
    table.play("L e2 f2 1", "L f1 h1 2").play("L j12 i12 1").play("S red a3 1", "L h1 j1 2")
    assert table["red"].field.ship == (at("a3"),)


def test_the_conqueror_inherits_pieces_reserve_and_prisoners_in_its_home():
    victim = "Lf9 Sh6 home:LP reserve:S prisoners:LL"
    table = Table((2, 1), "Li1 Lc1 prisoners:S", victim, GARRISON).play("L i1 blue 2", "L c1 d1 1")
    assert table["red"].home == force("L" + "LSLPSLL")
    assert (table["red"].prisoners, table["red"].homes_taken) == (force("S"), 1)
    assert (table["blue"].out, table["blue"].force.total, table.scene.turn) == (True, 0, "green")


def test_the_spoils_do_not_move_in_the_turn_they_are_won_and_a_taken_home_is_closed():
    table = Table((2, 1), "Li1 Lj2", GARRISON, GARRISON)
    with pytest.raises(IllegalDecision, match="no such piece"):
        table.play("L i1 blue 2", "L red c1 1")
    with pytest.raises(IllegalDecision, match="cannot end"):
        table.play("L i1 blue 2", "L j2 blue 1")


def test_a_home_is_reached_by_exact_count_by_land_or_by_sea():
    assert "blue" not in Table((1, 2), "Lh12 Lc1", GARRISON).reach("L", "h12", 2)
    assert Table((1, 2), "Sk10 Lc1", GARRISON).play("S k10 blue 1").scene.winners == ("red",)


@pytest.mark.parametrize(
    ("home", "open_skies", "falls"), [("L", False, False), ("SP", False, True), ("L", True, True)]
)
def test_a_garrison_keeps_the_plane_out_unless_the_skies_are_open(home, open_skies, falls):
    table = Table((1, 2), "Pk10 Lc1", f"home:{home}", open_skies=open_skies)
    assert ("blue" in table.reach("P", "k10", 1)) == falls


@pytest.mark.parametrize(("last", "step"), [("Ld1", "L c1 d1 1"), ("Sb5", "S b5 a5 1")])
def test_taking_or_sinking_the_last_piece_puts_a_player_out(last, step):
    table = Table((1, 2), PAIR, f"{last} reserve:P").play(step)
    assert (table.scene.ending, table.scene.winners) == ("conquest", ("red",))
    assert table["red"].home == force("P")
    assert table.game.awaited(table.state) == ()


def test_a_resignation_takes_the_pieces_off_and_the_others_play_on():
    table = Table((1, 2), PAIR, GARRISON, "Lf9").decide("green", Resign())
    assert (table.scene.turn, table.scene.throw, table["green"].force.total) == ("red", (1, 2), 0)
    assert table.decide("red", Resign()).scene.winners == ("blue",)
    assert Table((1, 2), PAIR, GARRISON, GARRISON).decide("red", Resign()).scene.turn == "blue"


def test_a_third_double_does_not_bring_back_a_player_who_resigned():
    table = Table((1, 1), PAIR, GARRISON, "Lf9", then=(2, 2, 3, 3)).play("L c1 d1 1", "L c2 d2 1")
    table.decide("green", Resign()).play("L d1 f1 2", "L d2 f2 2")
    assert table.happened(ev.TakenBack)
    assert table["green"].out


def test_alliances_are_offered_accepted_and_broken_out_of_turn():
    table = Table((1, 2), PAIR, GARRISON, GARRISON).decide("blue", Ally("green"))
    assert not table.scene.allied("blue", "green")
    assert table.decide("green", Ally("blue")).scene.allied("blue", "green")
    assert not table.decide("blue", Renounce("green")).scene.allied("green", "blue")
    assert (table.scene.turn, table.scene.throw) == ("red", (1, 2))


@pytest.mark.parametrize(
    ("seat", "other", "status"), [("red", "blue", "withdrawn"), ("blue", "red", "declined")]
)
def test_an_offer_can_be_withdrawn_or_declined(seat, other, status):
    table = Table((1, 2), PAIR, GARRISON, GARRISON).decide("red", Ally("blue"))
    assert table.decide(seat, Renounce(other)).events == (ev.PactChanged(seat, other, status),)


@pytest.mark.parametrize("decision", [Ally("red"), Ally("gold"), Ally("blue"), Renounce("green")])
def test_an_empty_overture_is_refused(decision):
    table = Table((1, 2), PAIR, GARRISON, GARRISON).decide("red", Ally("blue"))
    with pytest.raises(IllegalDecision):
        table.decide("red", decision)


def allied(*armies):
    return Table((1, 2), *armies).decide("red", Ally("blue")).decide("blue", Ally("red"))


def test_an_alliance_is_not_binding_and_a_blow_breaks_it():
    table = allied(PAIR, "Ld1 home:L", GARRISON).play(*OPENING)
    assert table["red"].prisoners == force("L")
    assert table.scene.pact("red", "blue").status == "broken"


def test_an_alliance_lapses_when_nobody_else_is_left_and_wins_nothing():
    table = allied(PAIR, GARRISON, GARRISON).decide("green", Resign())
    assert (table.scene.allied("red", "blue"), table.scene.ending) == (False, None)


def test_partners_sit_opposite_and_cannot_harm_each_other():
    table = Table((1, 2), "Lj11 Lc1", GARRISON, "Lj12 Sb5 home:L", GARRISON, partnership=True)
    assert not {"j12", "green"} & table.reach("L", "j11", 1)
    with pytest.raises(IllegalDecision, match="no such piece"):
        table.play("S b5 a5 1", "L c1 e1 2")


def test_partners_win_together_even_if_one_is_out():
    table = Table((1, 2), "Lj1 Ld12", GARRISON, GARRISON, GARRISON, partnership=True)
    table.decide("green", Resign()).play("L j1 blue 1", "L d12 gold 2")
    assert table.scene.winners == ("red", "green")


def test_a_partnership_needs_four():
    with pytest.raises(ConflictError, match="four"):
        Classic(Setup(board_for(3), partnership=True))


def closing(number, *armies, **options):
    """Red's move ends this round."""
    return Table((1, 2), *armies, **options).set(first="blue", round=number)


@pytest.mark.parametrize(("number", "ending"), [(29, None), (30, "stalemate")])
def test_thirty_rounds_without_a_capture_are_a_stalemate(number, ending):
    assert closing(number, PAIR, GARRISON).play(*OPENING).scene.ending == ending


def test_a_capture_starts_the_count_again_but_round_300_is_the_last():
    assert closing(299, PAIR, "Ld1 home:L").play(*OPENING).scene.ending is None
    assert closing(300, PAIR, "Ld1 home:L").play(*OPENING).scene.ending == "stalemate"


def test_a_stalemate_goes_to_homes_taken_then_pieces_then_nobody():
    assert closing(30, PAIR, "home:L reserve:LL").play(*OPENING).scene.winners == ("blue",)
    assert closing(30, PAIR, "home:LS").play(*OPENING).scene.winners == ()
    table = closing(30, PAIR, "home:LLL", GARRISON)
    table.set(armies=(evolve(table["red"], homes_taken=1), *table.scene.armies[1:]))
    assert table.play(*OPENING).scene.winners == ("red",)


def test_partners_are_counted_together_in_a_stalemate():
    table = closing(30, PAIR, "home:LLL", "home:LLL", GARRISON, partnership=True)
    assert table.play(*OPENING).scene.winners == ("red", "green")


@pytest.mark.parametrize(
    ("steps", "ending"),
    [
        (("S b5 a5 1", "L c2 e2 2"), None),
        (("L j1 blue 1", "L c2 e2 2"), None),
        (("S a4 a5 1", "L c2 e2 2"), "stalemate"),
    ],
)
def test_sinking_an_enemy_or_taking_a_home_puts_off_a_stalemate_and_scuttling_does_not(
    steps, ending
):
    table = closing(30, "Lj1 Lc2 Sa4", "Sb5 home:L", GARRISON)
    assert table.play(*steps).scene.ending == ending


def test_a_player_who_is_out_decides_nothing():
    table = Table((1, 2), PAIR, GARRISON, GARRISON).decide("green", Resign())
    with pytest.raises(IllegalDecision, match="out of the game"):
        table.decide("green", Resign())


def test_the_partnership_game_has_no_other_alliances():
    table = Table((1, 2), PAIR, GARRISON, GARRISON, GARRISON, partnership=True)
    with pytest.raises(IllegalDecision):
        table.decide("red", Ally("blue"))
