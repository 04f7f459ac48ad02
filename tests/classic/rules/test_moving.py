import pytest

from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.decisions import Play, Step
from conflict_tui.classic.rules.state import Kind
from conflict_tui.core.errors import IllegalDecision
from tests.tools.classic.positions import Table, at, force

GARRISON = "home:L"


def test_a_piece_moves_in_eight_directions():
    table = Table((1, 2), "Le2 home:L", GARRISON)
    assert table.reach("L", "e2", 1) == {"d1", "e1", "f1", "d2", "f2", "d3", "e3", "f3"}


def test_a_piece_may_turn_but_never_ends_where_it_began():
    reach = Table((3, 2), "Le2 home:L", GARRISON).reach("L", "e2", 3)
    assert {"f2", "g2", "h2"} <= reach
    assert not {"e2", "i2"} & reach


def test_no_square_is_crossed_twice():
    corridor = Table((3, 2), "Lc1 Lc2 Ld2 Le2 Lf2 Lf1", GARRISON)
    assert corridor.reach("L", "c1", 2) == {"e1"}
    assert corridor.reach("L", "c1", 3) == set()


def test_each_die_moves_a_different_piece_in_either_order():
    table = Table((3, 5), "Lc1 Lc2", GARRISON).play("L c1 h1 5", "L c2 f2 3")
    assert table["red"].field.land == (at("h1"), at("f2"))
    with pytest.raises(IllegalDecision, match="different"):
        Table((3, 2), "Lc1 Lc2", GARRISON).play("L c1 f1 3", "L f1 h1 2")


def test_the_total_may_not_go_to_one_piece_of_several():
    with pytest.raises(IllegalDecision, match="shows 5"):
        Table((3, 2), "Lc1 Lc2", GARRISON).play("L c1 h1 5")


def test_a_die_is_used_once():
    with pytest.raises(IllegalDecision, match="shows 3"):
        Table((3, 2), "Lc1 Lc2", GARRISON).play("L c1 f1 3", "L c2 f2 3")


@pytest.mark.parametrize("step", ["L c1 h1 5", "L c1 f1 3", "L c1 e1 2"])
def test_a_last_piece_moves_one_die_or_the_total(step):
    table = Table((3, 2), "Lc1 reserve:LL", GARRISON).play(step)
    assert table.scene.turn == "blue"
    assert table["red"].field.land == (at(step.split()[2]),)


def test_a_last_piece_must_still_move():
    with pytest.raises(IllegalDecision, match="Both dice"):
        Table((3, 2), "Lc1", GARRISON).play()


def test_leaving_home_needs_no_special_throw_and_home_is_one_space():
    table = Table((1, 2), "home:LLS", GARRISON)
    assert table.reach("L", "red", 1) == {"c1", "c2"}
    assert table.reach("S", "red", 1) == {"a3", "b3", "c3"}
    assert table.play("L red c1 1", "L red d1 2")["red"].home == force("S")


def test_nobody_moves_into_or_through_their_own_home():
    table = Table((1, 2), "Pc1 Sa3 Sb3 Sa4 Sb4", GARRISON)
    assert "red" not in table.reach("P", "c1", 1) | table.reach("P", "c1", 2)
    assert table.reach("S", "a3", 2) == set()
    with pytest.raises(IllegalDecision, match="cannot end"):
        table.play("P c1 red 1", "S b4 d5 2")


def test_an_unused_home_is_impassable():
    table = Table((1, 2), "Pj1 home:L", GARRISON)
    assert table.reach("P", "j1", 1) == {"i1", "i2", "j2"}
    assert "l3" not in table.reach("P", "j1", 2)


def test_land_pieces_keep_to_land_ships_to_water_and_both_use_bridges():
    table = Table((1, 2), "Le4 Se6", GARRISON)
    assert table.reach("L", "e4", 1) == {"d3", "e3", "f3", "d4", "f4", "f5"}
    assert table.reach("S", "e6", 1) == {"d5", "e5", "f5", "d6", "f6", "d7", "e7", "f7"}


def test_a_piece_may_not_land_on_its_own_side():
    assert "d1" not in Table((1, 2), "Pc1 Ld1", GARRISON).reach("P", "c1", 1)


def test_on_a_bridge_ships_and_land_pieces_block_and_never_take_each_other():
    assert Table((2, 3), "Lf5 Lf4 Lg4 Le4 Lg5", "Sf6 Sg6").reach("L", "f5", 2) == set()
    assert not {"f6", "g6"} & Table((1, 3), "Lf5 home:L", "Sf6 Sg6").reach("L", "f5", 1)
    wall = Table((1, 3), "Se6 home:L", "Lf5 Lf6 Lf7 Lf8")
    assert not {"f5", "f6", "f7"} & wall.reach("S", "e6", 1)
    assert "h6" not in wall.reach("S", "e6", 3)


def test_the_plane_flies_over_anything_and_may_stop_on_water_or_a_mine():
    table = Table((2, 1), "Pc1 Ld1 Ld2 Lc2", GARRISON)
    assert {"e1", "c3"} <= table.reach("P", "c1", 2)
    assert {"c5", "c6"} <= table.reach("P", "c1", 5)


@pytest.mark.parametrize(
    ("attacker", "taken", "takes"),
    [
        ("L", "L", True), ("L", "P", True), ("L", "S", False),
        ("P", "L", True), ("P", "P", True), ("P", "S", True),
        ("S", "L", False), ("S", "P", False), ("S", "S", True),
    ],
)  # fmt: skip
def test_the_capture_table(attacker, taken, takes):
    table = Table((1, 2), f"{attacker}f5 home:L", f"{taken}f6 home:L")
    assert ("f6" in table.reach(attacker, "f5", 1)) == takes


def test_a_captured_piece_is_the_captors_prisoner():
    table = Table((2, 1), "Lc1 Lc2", "Pe1 home:L").play("L c1 e1 2", "L c2 d2 1")
    assert table["red"].prisoners == force("P")
    assert table["blue"].force == force("L")


def test_a_die_without_a_move_is_lost():
    table = Table((1, 6), "Sa3 Lc1", "Pb3 Pa4 Pb4 home:L", "home:L").play("L c1 d1 1")
    assert table.happened(ev.DieLost) == [ev.DieLost("red", 6)]


def test_both_dice_must_be_used_where_possible():
    with pytest.raises(IllegalDecision, match="Both dice"):
        Table((1, 2), "Lc1 Lc2", GARRISON).play("L c1 d1 1")


def test_a_first_step_may_not_waste_a_die_that_another_play_would_use():
    # The ship can go one square and no farther, so the land piece must take the 6.
    def table():
        return Table((1, 6), "Sa3 Lc1", "Pa4 Pb4 Pc4 Pc3", GARRISON, GARRISON)

    with pytest.raises(IllegalDecision, match="Both dice"):
        table().play("L c1 d1 1")
    assert table().play("L c1 i1 6", "S a3 b3 1").scene.turn == "blue"


def test_with_no_move_at_all_the_throw_passes():
    table = Table((1, 6), "Sa3", "Pb3 Pa4 Pb4 home:L", "home:L").play()
    assert [event.die for event in table.happened(ev.DieLost)] == [1, 6]


@pytest.mark.parametrize(
    "step",
    [
        Step(Kind.LAND, -1, 5, 1),
        Step(Kind.LAND, 2, -5, 1),
        Step(Kind.LAND, 2, 10**18, 1),
        Step(Kind.SHIP, 2, 3, 1),
        Step(Kind.LAND, 2, 3, 10**9),
        Step(Kind.LAND, 2, 7, 1),
    ],
)
def test_a_nonsensical_step_is_refused(step):
    with pytest.raises(IllegalDecision):
        Table((1, 2), "Lc1", GARRISON).decide("red", Play((step,)))


def test_ships_cannot_cross_a_mine():
    table = Table((2, 1), "Sa4 Sb4 Sb5 Sb3 Sa3", GARRISON)
    assert table.reach("S", "a4", 2) == set()


def test_a_player_may_sink_their_own_ship_and_the_mine_stays():
    table = Table((1, 1), "Sa4 Sb4 Lc1", GARRISON).play("S a4 a5 1", "S b4 a5 1")
    assert table["red"].lost == force("SS")
    assert table["red"].prisoners == force("")


def test_a_die_sends_an_enemy_ship_onto_a_mine_by_exact_count():
    table = Table((2, 1), "Lc1 Lc2", "Se5 home:L")
    assert table.reach("S", "e5", 1) == set()
    assert table.reach("S", "e5", 2) == {"c5"}
    table.play("S e5 c5 2", "L c1 d1 1")
    assert (table["blue"].force, table["red"].prisoners) == (force("L"), force(""))


def test_an_enemy_ship_in_its_home_is_safe_from_mines():
    with pytest.raises(IllegalDecision, match="no such piece"):
        Table((3, 1), "Lc1 Lc2", "home:LS").play("S blue l8 3", "L c1 d1 1")


def test_nobody_is_made_to_use_a_mine_and_a_last_piece_may_not():
    boxed = ("Pb3 Pb4 Pb5 Pa3 home:L", "home:L", "home:L")
    assert Table((1, 2), "Sa4", *boxed).reach("S", "a4", 1) == set()
    table = Table((1, 2), "Sa4 Le1", *boxed)
    assert table.reach("S", "a4", 1) == {"a5"}
    assert table.play("L e1 g1 2").happened(ev.DieLost)


def test_a_plane_on_a_mine_closes_it():
    assert Table((1, 2), "Sa4 Pa5", GARRISON).reach("S", "a4", 1) == {"a3", "b3", "b4", "b5"}


def test_a_plane_taken_on_its_own_mine_sends_both_fleets_at_sea_to_reserve():
    table = Table((1, 2), "Pj4 Lc1 Sa3 home:S", "Pj5 Sh6 Sh7 home:S", "Sk9 home:L")
    table.play("P j4 j5 1", "L c1 e1 2")
    assert (table["red"].reserve, table["blue"].reserve) == (force("S"), force("SS"))
    assert (table["red"].home, table["blue"].in_play) == (force("S"), force("S"))
    assert table["green"].field.ship == (at("k9"),)


def test_a_plane_taken_on_another_players_mine_sets_nothing_off():
    table = Table((1, 2), "Pc4 Lc1 Sa3", "Pc5 Sh6 home:S").play("P c4 c5 1", "L c1 e1 2")
    assert not table.happened(ev.Blast)


def test_a_blast_that_leaves_a_player_nothing_in_play_puts_them_out():
    table = Table((1, 2), "Pj7 Lc1", "Pj8 Sh6").play("P j7 j8 1")
    assert table.scene.winners == ("red",)
