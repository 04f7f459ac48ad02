from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.newspaper.chronicle import chronicle
from conflict_tui.conflict2026.newspaper.paper import edition
from conflict_tui.conflict2026.rules.events import GameBegan
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.core.document import as_text
from tests.tools.positions import altered, stock

BEGAN = [GameBegan(1, 0)]


def test_the_first_paper_and_the_chronicle_tell_the_deal():
    openings = set()
    for seed in range(4):
        scenario = deal(stock(), seed)
        _, *circumstances, israel, iran = edition(scenario, BEGAN, 1).stories
        cards, cabinets = scenario.deal.circumstances.values(), scenario.deal.cabinets
        assert [story.body for story in circumstances] == [card.story for card in cards]
        for story in (israel, iran):
            assert cabinets[story.side].name.lower() in story.headline.lower()
            assert cabinets[story.side].price in story.body
        told = as_text(chronicle(scenario, BEGAN, dict.fromkeys(SIDES, "AI")))
        assert all(card.name in told for card in (*cards, *cabinets.values()))
        openings.add(tuple(circumstances))
    assert len(openings) == 4


def test_a_card_without_a_story_is_told_by_its_name_and_summary():
    scenario = deal(stock(), 1)
    key, card = next(iter(scenario.deal.circumstances.items()))
    bare = altered(card, {"headline": "", "story": "", "summary": "{side} is text."})
    scenario = altered(scenario, {f"deal.circumstances.{key}": bare, "phrases": {}})
    story = edition(scenario, BEGAN, 1).stories[1]
    assert (story.headline, story.body) == (card.name, "{side} is text.")
