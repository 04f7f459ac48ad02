"""The first edition: the outbreak of war, and then the deal or the scenario's standing reports."""

from collections.abc import Iterator

from conflict_tui.conflict2026.newspaper.phrase_checks import OPENING
from conflict_tui.conflict2026.newspaper.stories import Item, Line, only, report
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import Deal
from conflict_tui.conflict2026.text import names


def opening_items(scenario: Scenario) -> Iterator[Item]:
    """A deal replaces the standing reports, which its circumstances may contradict."""
    lead, *reports = OPENING
    yield _item(None, *report(only("opening"), f"{lead}_", {}, scenario.name))
    if scenario.deal is not None:
        yield from _deal_items(scenario, scenario.deal)
    else:
        yield from (_item(None, *report(only("opening"), f"{each}_", {})) for each in reports)


def _deal_items(scenario: Scenario, deal: Deal) -> Iterator[Item]:
    for card in deal.circumstances.values():
        yield _item(
            None, _as_written(card.headline or card.name), _as_written(card.story or card.summary)
        )
    for side, cabinet in deal.cabinets.items():
        name = cabinet.name[:1].lower() + cabinet.name[1:]
        facts = {**names.side_facts(scenario, side), "cabinet": name}
        headline = Line(only("cabinet"), "headline", facts, f"{facts['side']}: {cabinet.name}")
        sentences = map(_as_written, (cabinet.strength, cabinet.price))
        yield _item(side, headline, *sentences)


def _as_written(text: str) -> Line:
    return Line((), "", {}, text)


def _item(side: str | None, headline: Line, *sentences: Line) -> Item:
    return Item(0, "", "", side, headline, sentences)
