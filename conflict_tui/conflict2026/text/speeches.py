"""The leaders' addresses, at the start of the war and at its end."""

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
    """The opening address."""
    return _speech(
        scenario, events, side, f"speech_{side}", "text", "{side} is at war with {enemy}."
    )


def closing_speech(scenario: Scenario, events: Sequence[Event], side: str, ending: str) -> Speech:
    """`ending` is how it went for this side: a part of the story `closing_SIDE`."""
    ending = "defeat" if ending == "forfeit" else ending
    return _speech(
        scenario, events, side, f"closing_{side}", ending, "The war with {enemy} is over."
    )


def _speech(
    scenario: Scenario, events: Sequence[Event], side: str, story: str, part: str, otherwise: str
) -> Speech:
    faction, facts = scenario.sides[side], side_facts(scenario, side)
    texts = [text for each in glossed(scenario, story, part) if (text := fill(each, facts))]
    dice = Roller(derive_seed(flavor_of(events), "speech", side))
    text = dice.choice(texts or [otherwise.format_map(facts)])
    paragraphs = (" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n"))
    return Speech(
        speaker=f"The {faction.leader} of {faction.name}",
        setting=fill(gloss(scenario, story, "setting"), facts) or faction.capital,
        text="\n\n".join(paragraphs),
    )
