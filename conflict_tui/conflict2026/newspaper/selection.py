"""Chooses which of a week's items are printed, and in what order."""

from collections import Counter
from collections.abc import Sequence

from conflict_tui.conflict2026.newspaper.action_stories import (
    action_items,
    brief_items,
    investment_items,
)
from conflict_tui.conflict2026.newspaper.crisis_stories import crisis_items
from conflict_tui.conflict2026.newspaper.escalation_stories import escalation_items
from conflict_tui.conflict2026.newspaper.foil_stories import foil_items
from conflict_tui.conflict2026.newspaper.opening_stories import opening_items
from conflict_tui.conflict2026.newspaper.request_stories import answer_items
from conflict_tui.conflict2026.newspaper.stories import Edition, Item, Line, Story, only
from conflict_tui.conflict2026.newspaper.strike_stories import strike_items
from conflict_tui.conflict2026.newspaper.trend_stories import trend_items
from conflict_tui.conflict2026.newspaper.week_facts import WeekFacts
from conflict_tui.conflict2026.newspaper.weights import SIGNIFICANT
from conflict_tui.conflict2026.newspaper.writer import Writer
from conflict_tui.conflict2026.rules.events import Event
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.text import names

MOST_STORIES = 5
LEAD_ROOM, REPORT_ROOM, BRIEF_ROOM = 290, 165, 110
# What is left of an item's weight for each story of its type, or by its actor, already chosen,
# and for each of the last two editions that ran the same story.
_SAME_TOPIC, _SAME_ACTOR, _STALE = 0.5, 0.65, 0.6


class StorySelector:
    """Prints one game's editions in order."""

    def __init__(self, scenario: Scenario, flavor: int) -> None:
        self.scenario, self.flavor = scenario, flavor
        self.week = WeekFacts(scenario)
        self.writer = Writer(scenario, flavor)
        self.reported: list[tuple[Event, ...]] = []
        """The events of each week that has been reported."""
        self._recent: list[list[object]] = []
        self.editions = [self._opening()]

    def add_week(self, events: tuple[Event, ...]) -> None:
        """Adds the edition that reports on one more week."""
        week, writer = self.week, self.writer
        week.advance(events)
        self.reported.append(events)
        # The crisis comes first, so that its wording depends on nothing that happened after it.
        writer.start_edition(len(self.editions) + 1)
        items = [item for item in crisis_items(week) if writer.can_word(item.headline)]
        stories = [writer.story(items[0], LEAD_ROOM)] if week.crisis else []
        found = [*foil_items(week), *strike_items(week, writer.dice), *action_items(week)]
        found += [*trend_items(week), *escalation_items(week), *answer_items(week)]
        items += [item for item in found if writer.can_word(item.headline)]
        chosen = self._choose(items) or [_no_news()]
        writer.said.update(item.tells for item in chosen)
        for item in (*chosen[len(stories) :], *investment_items(week)):
            stories.append(writer.story(item, REPORT_ROOM if stories else LEAD_ROOM))
        briefs = (writer.story(item, BRIEF_ROOM) for item in brief_items(week))
        stories += [story for story in briefs if story.body]
        self.editions.append(self._edition(stories, "winter", "other"))

    def _choose(self, items: list[Item]) -> list[Item]:
        """The heaviest item leads. The others lose weight if they resemble one already chosen."""
        items = sorted(items, key=lambda item: -item.weight)
        chosen = items[:1] if items and items[0].weight >= SIGNIFICANT else []
        stale = Counter(key for edition in self._recent for key in edition)

        def interest(item: Item) -> float:
            topics = sum(item.topic == other.topic for other in chosen)
            actors = sum(item.actor == other.actor for other in chosen)
            return (
                item.weight
                * _SAME_TOPIC**topics
                * _SAME_ACTOR**actors
                * _STALE ** stale[_key(item)]
            )

        rest = items[1:]
        while chosen and rest and len(chosen) < MOST_STORIES:
            chosen.append(rest.pop(max(range(len(rest)), key=lambda at: interest(rest[at]))))
        self._recent = [*self._recent[-1:], [_key(item) for item in chosen]]
        return chosen

    def _opening(self) -> Edition:
        items = (
            each for each in opening_items(self.scenario) if self.writer.can_word(each.headline)
        )
        stories = [self.writer.story(item, 0) for item in items]
        return self._edition(stories, "winter")

    def _edition(self, stories: Sequence[Story], *seasons: str) -> Edition:
        scenario, writer = self.scenario, self.writer
        forecasts = [f for season in seasons for f in names.glossed(scenario, "weather", season)]
        masthead = names.gloss(scenario, "paper", "masthead", scenario.name)
        return Edition(writer.week, masthead, tuple(stories), writer.least_used(forecasts))


def _key(item: Item) -> object:
    return item.headline.sources, item.headline.part, item.side


def _no_news() -> Item:
    sources = only("quiet")
    headline = Line(sources, "headline", {}, "No additional news")
    body = Line(sources, "body", {}, "There is no additional news this week.")
    return Item(0, "quiet", "", None, headline, (body,))
