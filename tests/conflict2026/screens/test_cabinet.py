"""Starting a dealt game, on the screens and in plain mode."""

import io

import pytest

from conflict_tui.conflict2026.deal import deal, offer
from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.conflict2026.plain import start as plain_start
from conflict_tui.conflict2026.play.new_game import Cabinets, dealt
from conflict_tui.conflict2026.play.sections import Entry
from conflict_tui.conflict2026.rules.decisions import Resign
from conflict_tui.conflict2026.scenarios.cards import shipped_deck
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.screens.cabinet import ChooseCabinet
from conflict_tui.conflict2026.screens.new_game import NewGame
from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from conflict_tui.ui.plain.lines import Leave, Lines
from conflict_tui.ui.plain.session import PlainSession
from tests.tools.headless import running
from tests.tools.storage.games import after, young_war

SEED = 4


def opened(folder, **options):
    return running(folder, lambda app: flows.new_game(app, NewGameOptions(seed=SEED, **options)))


def saved_scenario(folder):
    profile = Profile(folder)
    return profile.latest() and profile.load(profile.latest()).transcript.setup


def dealt_with(**places):
    offered = offer(load_scenario(), SEED).cabinets
    return deal(load_scenario(), SEED, {side: list(offered[side])[n] for side, n in places.items()})


async def test_the_deal_is_off_until_a_game_has_been_finished(tmp_path):
    async with opened(tmp_path) as game:
        await game.sees("Deal +◂ Off")
    Profile(tmp_path).record(after(young_war(), "iran", Resign()))
    async with opened(tmp_path) as game:
        await game.sees("Deal +◂ On")
    async with opened(tmp_path, deal=False) as game:
        await game.sees("Deal +◂ Off")


async def test_going_back_keeps_the_choices_and_the_chosen_cabinet_is_played(tmp_path):
    async with opened(tmp_path, deal=True) as game:
        await game.press("right", "n")
        await game.sees("Iran's cabinet")
        await game.press("escape")
        await game.reaches(NewGame)
        await game.press("n")
        await game.sees("Iran's cabinet")
        await game.press("down", "n")
        assert await game.until(lambda: saved_scenario(tmp_path)) == dealt_with(iran=1)


async def test_in_hot_seat_each_person_chooses(tmp_path):
    async with opened(tmp_path, deal=True, hot_seat=True) as game:
        await game.sees("Israel's cabinet")
        await game.press("down", "n")
        await game.sees("Iran's cabinet")
        await game.press("down", "down", "enter")
        assert await game.until(lambda: saved_scenario(tmp_path)) == dealt_with(israel=1, iran=2)


async def test_every_shipped_card_fits_the_smallest_screen_under_the_longest_circumstances(
    tmp_path,
):
    scenario, deck = load_scenario(), shipped_deck()
    longest = sorted(deck.circumstances.items(), key=lambda c: -len(c[1].name + c[1].summary))
    cards = deck.cabinets
    war = [Entry(card.name, (card.summary,)) for _, card in longest[:1]]
    offered = Cabinets(scenario, "iran", war, {k: dealt(scenario, c) for k, c in cards.items()})
    async with running(tmp_path, lambda app: app.show(ChooseCabinet(offered))) as game:
        for card in cards.values():
            assert card.price.split()[-1] in game.text, game.text
            await game.press("down")


async def test_plain_mode_tells_the_circumstances_and_asks_for_a_cabinet(tmp_path):
    answers, out = iter([b"\n", b"2\n", b"random\n", b"2\n", b"?\n", b"3\n"]), io.StringIO()
    lines = Lines(lambda: next(answers, b""), out, False, live=False)
    with pytest.raises(Leave):
        await plain_start.new_game(
            PlainSession(lines, Profile(tmp_path)), NewGameOptions(seed=SEED)
        )
    assert "Cabinet: A side's government" in out.getvalue()
    war = dealt_with(iran=2)
    assert saved_scenario(tmp_path) == war
    assert all(card.summary in out.getvalue() for card in war.deal.circumstances.values())


async def test_the_words_of_a_new_game_and_of_its_deal_can_be_asked_about(tmp_path):
    async with opened(tmp_path, deal=True) as game:
        await game.press("i")
        await game.sees("What it means")
        await game.press("i", "n")
        await game.reaches(ChooseCabinet)
        await game.press("i")
        await game.sees("This game's circumstance and cabinets")
