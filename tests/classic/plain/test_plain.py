import io
from contextlib import suppress

import pytest
from attrs import evolve

from conflict_tui.classic.new_game_options import Seating
from conflict_tui.classic.plain import game_loop
from conflict_tui.classic.plain.game_loop import ask_seating
from conflict_tui.match import live_match as tables
from conflict_tui.match.match import Match
from conflict_tui.ui.plain.lines import Leave, Lines
from conflict_tui.ui.plain.session import PlainSession
from tests.tools.classic.positions import Table, at, force
from tests.tools.classic.screens import match_at


def lines_of(answers):
    said = io.StringIO()
    return Lines(io.BytesIO("\n".join([*answers, ""]).encode()).read, said, True, False), said


async def typed(match, *answers):
    lines, said = lines_of(answers)
    async with tables.LiveMatch(match) as table:
        with suppress(Leave):
            await game_loop.run(
                PlainSession(lines, profile=None),
                [table.client(seat) for seat in match.transcript().humans],
            )
    return said.getvalue()


def skirmish():
    return match_at(Table((2, 4), "Lf4 home:LP reserve:LS", "Lf6 Sj7 home:L", "home:L"))


@pytest.mark.parametrize("answers", [("a", "n"), ("1",)])
async def test_a_whole_game_is_played_on_the_advisors_moves(answers):
    said = await typed(Seating(("human", "random"), seed=1).start(), *answers * 200)
    assert "Game over" in said
    assert said.isascii()


async def test_moves_are_typed_or_chosen_by_number_and_can_be_undone():
    match = skirmish()
    said = await typed(match, "plane e2 4", "u", "4", "1", "j7 j5", "r", "n")
    scene = match.state.scene
    assert "f6: takes Blue's land piece" in said
    assert (scene.army("red").field.land, scene.army("red").field.plane) == ((at("f6"),), ())
    assert (scene.army("blue").in_play, scene.army("red").reserve) == (force("L"), force("L"))


async def test_nonsense_changes_nothing():
    match = skirmish()
    before = match.state
    answers = (
        "n",
        "99",
        "0",
        "f4",
        "f4 z99",
        "f4 f6 3",
        "ship a3",
        "f6 f5",
        "u",
        "2",
        "77",
        "é",
        "0",
    )
    assert "cannot get there with that die" in await typed(match, *answers)
    assert match.state == before


async def test_the_position_can_be_read_out_and_drawn():
    said = await typed(skirmish(), "s", "b", "?", "rules", "v")
    for part in ("Ships: j7.", "Reserve: 1 land piece, 1 ship.", " L2 ", "undo", "Stalemate"):
        assert part in said


async def test_alliances_and_resigning():
    said = await typed(skirmish(), "t", "1", "1", "t", "accept", "resign", "yes")
    assert "Blue and Red are allies." in said
    assert "Blue resigns." in said


async def test_an_offer_is_answered_and_a_game_given_up_out_of_turn():
    match = skirmish()
    said = await typed(match, "t", "1", "t", "blue, accept", "resign gold", "resign green", "yes")
    assert "Blue and Red are allies." in said
    assert "Only red, blue or green can resign" in said
    assert "Green resigns." in said
    assert match.awaited == ("red",)


async def test_a_table_is_agreed_by_numbers():
    seating = await ask_seating(lines_of(["4", "", "hard", "1", ""])[0])
    assert seating == Seating(("human", "hard", "human", "normal"), partnership=True)


async def test_a_game_between_computers_shows_the_opening_throws():
    lines, said = lines_of([])
    async with tables.LiveMatch(Seating(("easy", "random"), seed=1).start()) as live:
        await game_loop.run(PlainSession(lines, profile=None), [live.client(None)])
    assert "Red throws" in said.getvalue().partition("for the first move")[0]
    assert "Play again" not in said.getvalue()


async def test_the_end_is_summed_up_and_another_game_offered():
    match = match_at(Table((2, 3), "Lf9 Li11 home:L", "Lf11 home:L"))
    lines, said = lines_of(["f9 f11", "i11 k11", "n", "yes"])
    async with tables.LiveMatch(match) as live:
        again = await game_loop.run(
            PlainSession(lines, profile=None), [live.client("red"), live.client("blue")]
        )
    assert "Red wins in round 1: a land piece enters Blue's home." in said.getvalue()
    assert "Blue took none; lost 1 land piece." in said.getvalue()
    assert again.awaited and again.game.setup == match.game.setup
    assert again.transcript().id != match.transcript().id


async def test_a_match_that_bars_the_advisor_gets_no_advice(monkeypatch):
    match, allowed = skirmish(), Match.snapshot
    monkeypatch.setattr(Match, "snapshot", lambda *args: evolve(allowed(*args), advisor=False))
    before = match.state
    said = await typed(match, "a", "1", "n")
    assert said.count("The advisor is off") == 2 and "Planned" not in said
    assert match.state == before


async def test_a_half_played_throw_comes_back():
    match = skirmish()
    await typed(match, "f4 f6")
    said = await typed(match, "plane e2 4", "n")
    assert "as you left it" in said
    assert match.state.scene.army("red").prisoners == force("L")


async def test_a_term_can_be_asked_about():
    said = await typed(skirmish(), "? prisoners", "? teapot")
    assert "prisoners: Pieces that this side has taken" in said and "No such term" in said
