"""The pages on the deal: what was dealt, or else the scenario's own cards."""

from collections.abc import Iterator

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.text.deal import card_in_full
from conflict_tui.core.document import Block, Bullets, Heading, Topic


def topics(scenario: Scenario) -> Iterator[Topic]:
    if (deal := scenario.deal) is None:
        for key, card in (*scenario.circumstances.items(), *scenario.cabinets.items()):
            yield Topic(key, card.name, "Cards for the deal", (card_in_full(scenario, card),))
        return
    cards = (*deal.circumstances.values(), *deal.cabinets.values())
    blocks: list[Block] = [
        "Every figure on the other pages includes these changes.",
        Heading(3, "Circumstances"),
        Bullets(tuple(card_in_full(scenario, card) for card in deal.circumstances.values())),
    ]
    for side, cabinet in deal.cabinets.items():
        blocks += [
            Heading(3, f"{scenario.name_of(side)}'s cabinet"),
            card_in_full(scenario, cabinet),
        ]
    yield Topic("this_deal", "This deal", "This game", tuple(blocks), tuple(c.name for c in cards))
