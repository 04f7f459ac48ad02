import pickle
from collections import Counter
from pathlib import Path

import pytest
from attrs import evolve

from conflict_tui import bots
from conflict_tui.conflict2026.deal import deal, offer
from conflict_tui.conflict2026.rules.events import WeekBegan
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.card_checks import combination_problems
from conflict_tui.conflict2026.scenarios.cards import deck_for, shipped_deck, with_cards
from conflict_tui.conflict2026.scenarios.loading import list_scenarios, load_scenario
from conflict_tui.conflict2026.text.deal import change_lines
from conflict_tui.conflict2026.text.reference import named, topics
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.batch import play_out
from conflict_tui.storage.profile import Profile
from tests.tools.storage.fuzzing import exercise
from tests.tools.storage.games import overlay, war

FIRST_EDITION = Path("first-edition")


def test_the_stock_game_takes_every_shipped_card_and_there_are_enough():
    deck = deck_for(load_scenario())
    assert deck == shipped_deck()
    assert len(deck.circumstances) >= 24
    assert min(Counter(card.side for card in deck.cabinets.values())[side] for side in SIDES) >= 6


def test_every_figure_of_a_shipped_card_changes_the_stock_game():
    """A change that its range cuts to nothing would be announced, and not happen."""
    stock, deck = load_scenario(), shipped_deck()
    for card in (*deck.circumstances.values(), *deck.cabinets.values()):
        for key, amount in card.add.items():
            alone = evolve(card, add={key: amount})
            assert with_cards(stock, [alone]) != stock, key


@pytest.mark.parametrize("listing", list_scenarios(), ids=lambda listing: listing.path.name)
def test_the_shipped_cards_go_together_on_every_shipped_scenario(listing):
    assert list(combination_problems(load_scenario(listing.path), shipped_too=True)) == []


def test_one_seed_gives_one_deal_and_the_seeds_give_every_card():
    stock, deck, seen = load_scenario(), shipped_deck(), set()
    assert deal(stock, 7) == deal(pickle.loads(pickle.dumps(stock)), 7) != deal(stock, 8)
    for seed in range(200):
        dealt = deal(stock, seed).deal
        assert len(dealt.circumstances) == 1
        assert tuple(card.side for card in dealt.cabinets.values()) == SIDES
        seen |= {*dealt.circumstances, *dealt.cabinet_ids.values()}
    assert seen == {*deck.circumstances, *deck.cabinets}


def test_a_person_chooses_one_of_three_cabinets_and_nothing_else_moves():
    stock = load_scenario()
    offered, by_seed = offer(stock, 3).cabinets["iran"], deal(stock, 3).deal
    assert len(offered) == 3
    for key, cabinet in offered.items():
        dealt = deal(stock, 3, {"iran": key}).deal
        assert dealt.cabinets == {**by_seed.cabinets, "iran": cabinet}
        assert dealt.circumstances == by_seed.circumstances
    with pytest.raises(ConflictError, match="not on offer"):
        deal(stock, 3, {"iran": by_seed.cabinet_ids["israel"]})


@pytest.mark.parametrize("path", [None, FIRST_EDITION])
def test_a_deal_brings_veterans_and_no_requests(path):
    def openings(scenario):
        events = play_out(war(scenario=scenario), last_period=6).events
        return [event for event in events if isinstance(event, WeekBegan)][:6]

    scenario = load_scenario(path)
    dealt = deal(scenario, 1)
    assert all(set(week.market) <= set(scenario.specialists) for week in openings(scenario))
    weeks, every = openings(dealt), shipped_deck().veterans_every
    for week in weeks:
        assert len(dealt.veterans.keys() & week.market) == (0 if week.week % every else 2)
    assert not any(week.request for week in weeks)


def test_a_veteran_who_names_something_that_a_scenario_lacks_is_left_out(tmp_path):
    dealt = deal(load_scenario(overlay(tmp_path, 'remove = ["actions.request_funding"]')), 1)
    assert shipped_deck().veterans.keys() - dealt.veterans.keys() == {"fundraiser"}


def test_a_dealt_game_is_saved_with_its_deal_and_its_rules_list_it(tmp_path):
    dealt = deal(load_scenario(), 5)
    exercise(war(scenario=dealt).transcript(), Profile(tmp_path))
    (page,) = named(topics(dealt), "this deal")
    cards = (*dealt.deal.circumstances.values(), *dealt.deal.cabinets.values())
    assert all(card.name in page.text for card in cards)


def test_a_card_about_something_that_a_scenario_lacks_is_left_out(tmp_path):
    scenario = load_scenario(overlay(tmp_path, 'remove = ["actions.drone_swarm.on_success"]'))
    missing = shipped_deck().circumstances.keys() - deck_for(scenario).circumstances.keys()
    assert missing == {"drones_everywhere"}


def test_a_cards_figures_are_worded_from_its_changes():
    stock, deck = load_scenario(), shipped_deck()
    circumstance = evolve(
        deck.circumstances["cheap_oil"],
        add={
            "sides.iran.indexes.economy": -8,
            "contests.air.defense.israel": 5,
            "contests.air.defense.iran": 5,
            "actions.air_strike.on_success.strike.amount": 1,
        },
    )
    assert change_lines(stock, circumstance) == [
        "Iran's starting Economy −8",
        "Each side's defense against Air attacks +5",
        "Air Strike: damage +1",
    ]
    cabinet = evolve(deck.cabinets["pragmatists"], add={"contests.air.attack.enemy": -2})
    assert change_lines(stock, cabinet) == ["Israel's Air success −2"]


def test_a_bot_plays_a_dealt_game():
    game = bots.Game(iran="random", seed=4, deal=True)
    assert game.view("israel").scenario == deal(load_scenario(), 4)
    while game.view(None).board.week < 3:
        game.apply("israel", bots.suggestion(game.view("israel")))
