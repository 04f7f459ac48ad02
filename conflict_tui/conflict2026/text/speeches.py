"""The leader's address at the start of the first week."""

from collections.abc import Sequence

from attrs import frozen

from conflict_tui.conflict2026.rules.events import Event
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.text.names import flavor_of, gloss, glossed, side_facts
from conflict_tui.conflict2026.text.placeholders import fill
from conflict_tui.core.dice import Roller, derive_seed


@frozen
class Speech:
    speaker: str
    """By office: "The Prime Minister of Israel"."""
    setting: str
    text: str
    """Paragraphs, with an empty line between them."""


def speech(scenario: Scenario, events: Sequence[Event], side: str) -> Speech:
    faction, story, facts = scenario.sides[side], f"speech_{side}", side_facts(scenario, side)
    texts = [text for each in glossed(scenario, story, "text") if (text := fill(each, facts))]
    dice = Roller(derive_seed(flavor_of(events), "speech", side))
    text = dice.choice(texts or [f"{faction.name} is at war with {facts['enemy']}."])
    paragraphs = (" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n"))
    return Speech(
        speaker=f"The {faction.leader} of {faction.name}",
        setting=fill(gloss(scenario, story, "setting"), facts) or faction.capital,
        text="\n\n".join(paragraphs),
    )
