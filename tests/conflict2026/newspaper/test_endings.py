from pathlib import Path

import pytest

from conflict_tui.conflict2026.newspaper.paper import front_page
from conflict_tui.conflict2026.rules.events import GameBegan, GameEnded
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.text.speeches import speech
from tests.tools.news_games import report_of, stock_games, text
from tests.tools.positions import Position, altered, stock


def page_for(scenario, winner, path, completed=()):
    return front_page(scenario, [GameBegan(1, 0), GameEnded(1, winner, path, completed)])


def test_the_nine_endings_and_each_resignation_have_front_pages_of_their_own():
    endings = [(path.side, key) for key, path in stock().paths.items()]
    endings += [(None, None), ("israel", None), ("iran", None)]
    pages = [page_for(stock(), *ending).stories for ending in endings]
    assert len({page[0].headline for page in pages}) == len(endings) == 11
    assert len({page[1].body for page in pages}) == 11
    assert "Ceasefire" in pages[8][0].headline and pages[9][0].headline.startswith("Iran")
    assert all("one week" in page[0].body for page in pages)


def test_a_win_on_initiative_says_that_both_sides_got_there():
    both = ("economic_collapse", "civilian_unrest")
    assert "same week" in page_for(stock(), "iran", both[1], both).stories[0].body
    assert "same week" not in page_for(stock(), "iran", both[1], both[1:]).stories[0].body


def test_a_finished_game_ends_with_its_last_week_and_its_cost():
    finished = [events for events in stock_games() if isinstance(events[-1], GameEnded)]
    assert finished
    for events in finished:
        page = front_page(stock(), events)
        assert page.week == events[-1].week and len(page.stories) > 3
        assert "The war lasted" in page.stories[-1].body
        assert "{" not in " ".join(map(text, page.stories))


def test_a_start_deep_in_a_war_counts_the_time_before_it():
    page = page_for(load_scenario(Path("deep-war")), None, None)
    assert "after a year and one week" in page.stories[0].body


def test_there_is_no_front_page_before_the_end():
    with pytest.raises(ValueError, match="not over"):
        front_page(stock(), [GameBegan(1, 0)])


def test_a_path_without_phrases_still_ends_the_game():
    added = altered(
        stock(), {"paths.blackout": altered(stock().paths["civilian_unrest"], {"name": "Blackout"})}
    )
    assert "Blackout" in page_for(added, "iran", "blackout").stories[0].body
    bare = altered(added, {"phrases": {}})
    assert page_for(bare, "iran", "blackout").stories[0].headline == "Iran wins by Blackout"


def test_the_first_check_of_a_sustained_path_is_the_lead():
    lead, *_ = report_of(
        Position({"iran.indexes.government": 1}), israel=[("regime_pressure", "iran")]
    )
    assert "it will fall" in lead.body


@pytest.mark.parametrize("side", SIDES)
def test_each_leader_has_several_speeches_and_appears_by_office(side):
    speeches = {speech(stock(), [GameBegan(1, flavor)], side) for flavor in range(40)}
    assert len(speeches) >= 3
    faction = stock().sides[side]
    for each in speeches:
        assert each.speaker == f"The {faction.leader} of {faction.name}"
        assert "\n\n" in each.text and each.text == each.text.strip()


def test_a_leader_without_a_speech_still_speaks():
    assert "at war" in speech(altered(stock(), {"phrases": {}}), [GameBegan(1, 0)], "iran").text
