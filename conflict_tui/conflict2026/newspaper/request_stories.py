"""A side actor's request: announced in one edition, and heeded or refused in the next."""

from collections.abc import Iterator, Sequence

from conflict_tui.conflict2026.newspaper.stories import Item, Line, Story, only
from conflict_tui.conflict2026.newspaper.week_facts import WeekFacts
from conflict_tui.conflict2026.newspaper.writer import Writer
from conflict_tui.conflict2026.rules.events import Event, WeekBegan
from conflict_tui.conflict2026.rules.requests import request_result
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Asked
from conflict_tui.conflict2026.text import names
from conflict_tui.conflict2026.text.placeholders import Facts

_ANSWER_WEIGHT = 9.0


def announcement(scenario: Scenario, events: Sequence[Event], week: int) -> Story | None:
    """The request made as `week` began, if there was one.

    It is the only story about an edition's own week, so it has a writer of its own.
    """
    made = {e.week: e.request for e in events if isinstance(e, WeekBegan) and e.request}
    if week not in made:
        return None
    writer, stories = Writer(scenario, names.flavor_of(events)), {}
    for number, asked in made.items():
        if number <= week:
            writer.start_edition(number)
            stories[number] = writer.story(_announced(scenario, asked), 0)
    return stories[week]


def answer_items(week: WeekFacts) -> Iterator[Item]:
    if judged := week.request:
        facts, sources = _facts(week.scenario, judged.asked), only("request")
        prefix, verb = ("heeded_", "heeds") if judged.heeded else ("refused_", "refuses")
        plain = f"{facts['side']} {verb} the request “{facts['request']}”"
        sentences = (
            Line(sources, f"{prefix}body", facts, f"{plain}."),
            Line(sources, "reward" if judged.heeded else "price", facts),
        )
        headline = Line(sources, f"{prefix}headline", facts, plain)
        yield Item(_ANSWER_WEIGHT, "request", "", judged.asked.side, headline, sentences)


def _announced(scenario: Scenario, asked: Asked) -> Item:
    facts, sources = _facts(scenario, asked), only("request")
    headline = Line(sources, "headline", facts, f"A request to {facts['side']}: {facts['request']}")
    summary = Line((), "", facts, scenario.requests[asked.request].summary)
    return Item(0, "request", "", asked.side, headline, (summary, Line(sources, "terms", facts)))


def _facts(scenario: Scenario, asked: Asked) -> Facts:
    request = scenario.requests[asked.request]
    return {
        **names.side_facts(scenario, asked.side),
        "actor": names.name(scenario, request.actor),
        "request": request.name,
        "reward": names.things_changed(scenario, request_result(scenario, asked, heeded=True)),
        "price": names.things_changed(scenario, request_result(scenario, asked, heeded=False)),
    }
