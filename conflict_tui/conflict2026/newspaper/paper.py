"""The newspaper. An edition depends on nothing but the scenario and the events before it."""

from collections import Counter
from collections.abc import Sequence

from attrs import evolve, frozen

from conflict_tui.conflict2026.newspaper import action_stories, event_stories
from conflict_tui.conflict2026.newspaper.first_and_last import ending_items, opening_items
from conflict_tui.conflict2026.newspaper.strike_stories import strike_items
from conflict_tui.conflict2026.newspaper.trend_stories import trend_items
from conflict_tui.conflict2026.newspaper.week_facts import SIGNIFICANT, WeekFacts
from conflict_tui.conflict2026.newspaper.writer import Item, Story, Writer, subject
from conflict_tui.conflict2026.rules.events import CrisisRolled, Event, GameEnded, WeekBegan
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.text.names import flavor_of, gloss, glossed

__all__ = ["Edition", "Story", "crisis_story", "edition", "front_page"]

MOST_STORIES, _LAST_REPORTS = 5, 2
_LEAD_ROOM, _REPORT_ROOM, _BRIEF_ROOM = 290, 165, 110
# What is left of an item's weight for each story of its type, or by its actor, already chosen,
# and for each of the last two editions that ran the same story.
_SAME_TOPIC, _SAME_ACTOR, _STALE = 0.5, 0.65, 0.6

# Each edition follows from all the earlier ones, so the latest game's newsroom is cached.
_cached: list["_Newsroom"] = []


@frozen
class Edition:
    week: int
    masthead: str
    stories: tuple[Story, ...]
    """The first is the lead."""
    weather: str


def edition(scenario: Scenario, events: Sequence[Event], week: int) -> Edition:
    """The paper that opens `week`. It reports on the week before, and announces any request."""
    paper = _newsroom_after(scenario, events, week - 1).editions[max(week, 1) - 1]
    made = {e.week: e.request for e in events if isinstance(e, WeekBegan) and e.request}
    if week not in made:
        return paper
    # A request is the only story about an edition's own week, so it has a writer of its own.
    writer = Writer(scenario, flavor_of(events))
    for number in sorted(each for each in made if each <= week):
        writer.start_edition(number)
        request = writer.story(event_stories.request_item(scenario, made[number]))
    return evolve(paper, stories=(paper.stories[0], request, *paper.stories[1:]))


def crisis_story(scenario: Scenario, events: Sequence[Event], week: int) -> Story | None:
    """The report of `week`'s crisis, if it had one, as the next edition will lead with it."""
    if any(isinstance(e, CrisisRolled) and e.week == week and e.crisis for e in events):
        return edition(scenario, events, week + 1).stories[0]
    return None


def front_page(scenario: Scenario, events: Sequence[Event]) -> Edition:
    """The last edition of a game that is over."""
    end = events[-1]
    if not isinstance(end, GameEnded):
        raise ValueError("the game is not over")
    newsroom = _newsroom_after(scenario, events, end.week)
    ordinary, writer = newsroom.editions[end.week], Writer(scenario, newsroom.flavor)
    lead, aftermath, toll = (
        [writer.story(each, _LEAD_ROOM) for each in writer.printable([item])]
        for item in ending_items(scenario, events, end)
    )
    fought = newsroom.week.results or newsroom.week.crisis
    last_week = [each for each in ordinary.stories if fought and not each.minor][:_LAST_REPORTS]
    return evolve(ordinary, week=end.week, stories=(*lead, *aftermath, *last_week, *toll))


def _newsroom_after(scenario: Scenario, events: Sequence[Event], weeks: int) -> "_Newsroom":
    """A newsroom that has reported on at least the first `weeks` weeks of these events."""
    by_week: list[list[Event]] = [[] for _ in range(weeks)]
    for event in events:
        if event.week <= weeks:
            by_week[event.week - 1].append(event)
    wanted, flavor = [tuple(week) for week in by_week], flavor_of(events)

    # Taken off the list while in use, so that two threads never share one.
    newsroom = _cached.pop() if _cached else None
    if (
        newsroom is None
        or newsroom.flavor != flavor
        or (newsroom.scenario is not scenario and newsroom.scenario != scenario)
        or newsroom.reported[:weeks] != wanted[: len(newsroom.reported)]
    ):
        newsroom = _Newsroom(scenario, flavor)
    for week in wanted[len(newsroom.reported) :]:
        newsroom.add_week(week)
    _cached[:] = [newsroom]
    return newsroom


class _Newsroom:
    """Prints one game's editions in order."""

    def __init__(self, scenario: Scenario, flavor: int) -> None:
        self.scenario, self.flavor = scenario, flavor
        self.week, self._writer = WeekFacts(scenario), Writer(scenario, flavor)
        self.reported: list[tuple[Event, ...]] = []
        """The events of each week that has been reported."""
        self._recent: list[list[object]] = []
        stories = map(self._writer.story, self._writer.printable(opening_items(scenario)))
        self.editions = [self._edition(list(stories), "winter")]

    def add_week(self, events: tuple[Event, ...]) -> None:
        """Adds the edition that reports on one more week."""
        week, writer = self.week, self._writer
        week.advance(events)
        self.reported.append(events)
        # The crisis comes first, so that its wording depends on nothing that happened after it.
        writer.start_edition(len(self.editions) + 1)
        items = writer.printable(event_stories.crisis_items(week))
        stories = [writer.story(items[0], _LEAD_ROOM)] if week.crisis else []

        found = [
            *action_stories.foil_items(week),
            *strike_items(week, writer.dice),
            *action_stories.action_items(week),
        ]
        found += [
            *trend_items(week),
            *event_stories.escalation_items(week),
            *event_stories.answer_items(week),
        ]
        no_news = "No additional news", "There is no additional news this week."
        chosen = self._choose(items + writer.printable(found))
        chosen = chosen or [Item(subject("quiet").report("", *no_news))]
        writer.said.update(item.tells for item in chosen)
        for item in (*chosen[len(stories) :], *action_stories.investment_items(week)):
            stories.append(writer.story(item, _REPORT_ROOM if stories else _LEAD_ROOM))
        briefs = (writer.story(item, _BRIEF_ROOM) for item in action_stories.brief_items(week))
        stories += [story for story in briefs if story.body]
        self.editions.append(self._edition(stories, "winter", "other"))

    def _choose(self, items: list[Item]) -> list[Item]:
        """The heaviest item leads. The others lose weight if they resemble one already chosen."""
        items = sorted(items, key=lambda item: -item.weight)
        chosen, rest = [each for each in items[:1] if each.weight >= SIGNIFICANT], items[1:]
        stale = Counter(key for edition in self._recent for key in edition)

        def key_of(item: Item) -> object:
            return item.lines[0].sources, item.lines[0].part, item.side

        def interest(item: Item) -> float:
            topics = _SAME_TOPIC ** sum(item.topic == other.topic for other in chosen)
            actors = _SAME_ACTOR ** sum(item.actor == other.actor for other in chosen)
            return item.weight * topics * actors * _STALE ** stale[key_of(item)]

        while chosen and rest and len(chosen) < MOST_STORIES:
            chosen.append(max(rest, key=interest))
            rest.remove(chosen[-1])
        self._recent = [*self._recent[-1:], list(map(key_of, chosen))]
        return chosen

    def _edition(self, stories: Sequence[Story], *seasons: str) -> Edition:
        scenario, writer = self.scenario, self._writer
        forecasts = [each for season in seasons for each in glossed(scenario, "weather", season)]
        masthead = gloss(scenario, "paper", "masthead", scenario.name)
        return Edition(writer.week, masthead, tuple(stories), writer.least_used(forecasts))
