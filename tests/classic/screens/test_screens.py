import random

import pytest

from conflict_tui.classic.new_game_options import Seating
from conflict_tui.classic.rules.decisions import Ally, Resign
from conflict_tui.classic.screens.board_screen import BoardScreen
from conflict_tui.classic.screens.replay import ClassicReplay
from conflict_tui.classic.screens.setup import SetupScreen, set_up
from conflict_tui.match import live_match as tables
from conflict_tui.match.transcript import Player
from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from tests.tools.classic.positions import Table, at, force
from tests.tools.classic.screens import match_at
from tests.tools.headless import SIZES, running


def playing(folder, match, **options):
    return running(folder, lambda app: app.play_match(match), **options)


def skirmish():
    return Table((2, 3), "Lf4 Sd6 home:LLP reserve:S", "Lf6 Lg10 Sj7 home:L prisoners:L")


def position_of(game, name):
    """Read off the board's own letters and numbers."""
    lines = game.text.split("\n")
    row = next(y for y, line in enumerate(lines) if line.split()[:1] == [name[1:]])
    return lines[1].index(name[0]), row


async def click(game, name):
    await game.pilot.click(offset=position_of(game, name))
    await game.settled()


async def test_a_short_log_says_who_won_the_throw_for_the_first_move(tmp_path):
    match = Seating(("human",) * 3, seed=1).start()
    async with playing(tmp_path, match) as game:
        await game.sees(f"{match.state.scene.first.title()} wins the throw for the first move")


async def test_a_whole_game_from_the_menu_is_recorded_and_can_be_replayed(tmp_path):
    async with running(tmp_path) as game:
        await game.click("Board game")
        await game.reaches(SetupScreen)
        await game.press("i")
        await game.sees("(?s)A ship. It keeps to water.*Left and right change the row")
        await game.press("i", "down", "down", "left", "left", "n")
        await game.sees("random AI")
        while "Game over" not in game.text:
            await game.press("a", "n")
        await game.sees("wins")
        assert "Save and quit" not in game.text
        await game.press("a", "n", "r")
        await game.reaches(ClassicReplay)
        await game.sees("Position 1 of")
        await game.press("i")
        await game.sees("A side's pieces on the board")
        await game.press("i", "right", "down", "e", "escape", "end")
        await game.sees(r"Position (\d+) of \1\. \w+ wins")
        await game.press("escape", "escape")
        await game.sees("Service Record")
    assert Profile(tmp_path).service_records()["classic"].summary.games == 1


async def test_a_move_is_made_by_keys_undone_and_made_again(tmp_path):
    match = match_at(skirmish())
    async with playing(tmp_path, match) as game:
        await game.sees("Red to move")
        await game.press("n")
        await game.sees("Both dice must be used")
        await game.press("tab", "tab", "enter", "tab")
        await game.sees(r"f6 by the 2 \(d: the 3\): takes Blue's land piece; 75% risk")
        assert "×▲!" in game.text
        await game.press("enter", "u", "enter", "tab", "d", "enter")
        await game.press(*"kkkkkhhhhh", "enter", *"lll", "enter")
        await game.sees("n confirms")
        assert match.state.scene.turn == "red"
        await game.press("n")
        await game.sees("Blue to move")
    red = match.state.scene.army("red")
    assert (red.field.land, red.prisoners) == ((at("d1"), at("f6")), force("L"))


@pytest.mark.parametrize("size", SIZES)
async def test_a_move_is_made_with_the_mouse_and_sinks_a_ship(tmp_path, size):
    match = match_at(skirmish())
    async with playing(tmp_path, match, size=size) as game:
        await game.reaches(BoardScreen)
        for name in ("j7", "j5", "b1", "e2"):
            await click(game, name)
        await game.click("Confirm")
        await game.sees("Blue to move")
    scene = match.state.scene
    assert (scene.army("blue").field.ship, scene.army("red").field.plane) == ((), (at("e2"),))


async def test_the_player_chooses_who_reenters(tmp_path):
    match = match_at(Table((2, 4), "home:LLL reserve:LS", "home:L"))
    async with playing(tmp_path, match) as game:
        await game.sees("▲ re-enters")
        await game.press("a", "r")
        await game.sees("◆ re-enters")
        await game.press("n")
    assert match.state.scene.army("red").reserve == force("L")


async def test_a_home_in_danger_is_announced(tmp_path):
    async with playing(tmp_path, match_at(Table((2, 4), "home:LS", "Lh1"))) as game:
        await game.sees("Danger: 31%")


async def test_an_alliance_is_offered_and_accepted_out_of_turn_and_shown(tmp_path):
    match = match_at(Table((2, 3), "home:LL", "home:L", "home:L"), green=Player(level="easy"))
    async with playing(tmp_path, match) as game:
        await game.press("a", "t", "enter")
        await game.sees(r"\?Blue")
        await game.press("t")
        await game.click("Accept Red's offer")
        await game.sees(r"\+Blue")
        await game.press("n")
        await game.sees("Blue to move")


async def test_resigning_asks_first(tmp_path):
    async with playing(tmp_path, match_at(skirmish())) as game:
        await game.press("x", "enter")
        await game.sees("Red to move")
        await game.press("x", "y")
        await game.sees("Blue wins by resignation")


async def test_a_game_is_resumed_where_it_was_left(tmp_path):
    async with playing(tmp_path, Seating(("human", "normal", "easy"), seed=3).start()) as game:
        await game.press(*"anan")
        await game.sees("Pick a piece")
        left = game.text
        await game.press("q")
    async with running(tmp_path, flows.resume) as game:
        await game.sees("Pick a piece")
        assert game.text.split("\n")[:20] == left.split("\n")[:20]


async def test_keys_typed_during_the_animation_skip_it_and_still_count(tmp_path):
    matches = [Seating(seed=2).start() for _ in range(2)]
    for match, animation in zip(matches, (True, False), strict=True):
        async with playing(tmp_path, match, animation=animation) as game:
            await game.press(*"ananana")
            await game.sees("Advisor:")
    assert matches[0].state == matches[1].state


async def test_the_computers_moves_are_acted_out(tmp_path):
    match = match_at(skirmish(), red=Player(level="normal"))
    async with playing(tmp_path, match, animation=True) as game:
        page = await game.reaches(BoardScreen)
        await game.until(lambda: page.board_layout.picture.overlay.lifted is not None)
        await game.sees("Red moves")


async def test_a_remote_seat_waits_keeps_names_as_text_and_sees_the_end_come(tmp_path):
    staged = Table((2, 3), "home:LL", "home:L", "home:L")
    async with tables.LiveMatch(match_at(staged, red=Player("[b]Ann[/"))) as table:
        for seat in ("blue", None):
            client = table.client(seat)
            async with running(tmp_path, lambda app, client=client: app.play([client])) as game:
                await game.sees(r"Waiting for \[b\]Ann\[/")
                await game.press("a", "n", "enter")
                if seat:
                    table.decide("red", Ally("blue"))
                    await game.sees("Red offers you an alliance")
                else:
                    table.decide("red", Resign())
                    table.decide("blue", Resign())
                    await game.sees("Green wins")


async def test_computers_alone_can_be_watched_to_the_end(tmp_path):
    async with playing(tmp_path, Seating(("easy", "random"), seed=1).start()) as game:
        await game.sees("Game over")


async def test_four_partners_are_set_up_on_the_screen(tmp_path):
    async with running(tmp_path, flows.board_game) as game:
        await game.press("left", *["down"] * 5, "right", "?")
        await game.sees("Partners sit opposite|Winning")
        await game.press("escape", "n")
        await game.sees(r"\(Red\).*\+Green")


async def test_the_board_grows_with_the_window_and_is_whole_at_the_smallest(tmp_path):
    async with playing(tmp_path, Seating(("human",) * 4, seed=1).start()) as game:
        await game.sees("(?m)^18 ")
        assert game.text.count("prisoners") == 4
        small = position_of(game, "l12")
        await game.resize(140, 40)
        await game.sees("(?m)^ *18 ")
        assert position_of(game, "l12") > (small[0] + 20, small[1] + 10)


async def test_random_keys_and_sizes_never_crash_it(tmp_path):
    keys = [*"hjklhjklanandurtev?1", "enter", "enter", "tab", "tab", "shift+tab", "escape"]
    dice = random.Random(7)
    match = Seating(("human", "easy", "human"), seed=5).start()
    async with playing(tmp_path, match) as game:
        for size in ((80, 24), (200, 70), (30, 5), (101, 29)):
            await game.resize(*size)
            await game.press(*dice.choices(keys, k=40))
        assert not game.ended


@pytest.mark.parametrize("ascii", [False, True])
@pytest.mark.parametrize("size", SIZES)
async def test_snapshot_of_a_piece_in_hand(tmp_path, snapshot, size, ascii):
    async with playing(tmp_path, match_at(skirmish()), size=size, ascii=ascii) as game:
        await game.press("tab", "tab", "enter", "tab")
        assert game.text == snapshot


async def test_the_last_position_stays_with_a_summary_and_p_plays_again(tmp_path):
    match = match_at(Table((2, 3), "Lf9 Li11 home:L", "Lf11 Sj7 Pc9 home:L"))
    async with playing(tmp_path, match) as game:
        await game.reaches(BoardScreen)
        for name in ("f9", "f11", "i11", "k11"):
            await click(game, name)
        await game.press("n")
        await game.sees("Red wins in round 1: a land piece enters Blue's home")
        assert "[◆]" in game.text and "[✈]" in game.text
        assert game.text.count("(▲)") == 2
        await game.sees(r"took +1▲")
        await game.press("p")
        await game.sees("to move")
        again = game.app.clients[0].snapshot.view
        assert again.setup == match.game.setup and again.scene.army("blue").home.total == 12


async def test_the_set_up_screen_names_the_house_rule(tmp_path):
    async with running(tmp_path, set_up) as game:
        await game.sees(r"Garrison .*On \(house rule\)")
        await game.sees("All 16 start")


async def test_a_half_played_throw_comes_back_after_quitting(tmp_path):
    async with playing(tmp_path, Seating(("human", "human"), seed=1).start()) as game:
        await game.press("enter", "tab", "enter")
        await game.sees("land piece goes from home")
        await game.press("q")
    async with running(tmp_path, flows.resume) as game:
        await game.sees("as you left it")
        await game.sees("land piece goes from home")
        await game.press("u")
        assert "land piece goes from home" not in game.text


async def test_asking_the_advisor_is_noted_and_its_reason_stays_on_screen(tmp_path):
    match = match_at(skirmish())
    async with playing(tmp_path, match) as game:
        await game.press("a")
        await game.settled()
        assert "Advisor: " in game.text
    assert match.transcript().advised == ("red",)


async def test_the_goal_comes_before_the_first_move_and_escape_opens_a_menu(tmp_path):
    async with playing(tmp_path, Seating(("human", "human"), seed=1).start()) as game:
        await game.sees("Win by entering every enemy home. A die moves one piece exactly")
        await game.press("enter", "escape")
        assert "Game menu" not in game.text  # That put the piece down.
        await game.press("escape", "v")
        assert "homes taken 0" in game.text
        await game.press("escape", "escape")
        await game.click("Save and leave this game")
        await game.until(lambda: not game.app.clients)


async def test_a_sign_on_the_board_can_be_asked_about(tmp_path):
    async with playing(tmp_path, match_at(skirmish())) as game:
        await game.pilot.click(offset=position_of(game, "d6"), button=3)
        await game.sees("A ship. It keeps to water")
        await game.press("escape", "i")
        assert "A mine." in game.text and game.app.screen_stack[-2].editor.held is None


async def test_the_letters_that_stand_in_for_signs_are_explained(tmp_path):
    async with playing(tmp_path, match_at(skirmish()), ascii=True) as game:
        await game.press("i")
        await game.sees(r"\bL\b.*A land piece")
