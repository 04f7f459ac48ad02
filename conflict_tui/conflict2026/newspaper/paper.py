"""The newspaper. An edition depends on nothing but the scenario and the events before it."""

from collections.abc import Sequence

from attrs import evolve

from conflict_tui.conflict2026.newspaper.ending_stories import final_edition
from conflict_tui.conflict2026.newspaper.request_stories import announcement
from conflict_tui.conflict2026.newspaper.selection import StorySelector
from conflict_tui.conflict2026.newspaper.stories import Edition, Story
from conflict_tui.conflict2026.rules.events import CrisisRolled, Event, GameEnded
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.text.names import flavor_of

__all__ = ["Edition", "Story", "crisis_story", "edition", "front_page"]

# Each edition follows from all the earlier ones, so the latest game's selector is cached.
_cached: list[StorySelector] = []


def edition(scenario: Scenario, events: Sequence[Event], week: int) -> Edition:
    """The paper that opens `week`. It reports on the week before, and announces any request."""
    paper = _selector_after(scenario, events, week - 1).editions[max(week, 1) - 1]
    if request := announcement(scenario, events, week):
        return evolve(paper, stories=(paper.stories[0], request, *paper.stories[1:]))
    return paper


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
    return final_edition(_selector_after(scenario, events, end.week), events, end)


def _selector_after(scenario: Scenario, events: Sequence[Event], weeks: int) -> StorySelector:
    """A selector that has reported on at least the first `weeks` weeks of these events."""
    by_week: list[list[Event]] = [[] for _ in range(weeks)]
    for event in events:
        if event.week <= weeks:
            by_week[event.week - 1].append(event)
    wanted, flavor = [tuple(week) for week in by_week], flavor_of(events)

    # Taken off the list while in use, so that two threads never share one.
    selector = _cached.pop() if _cached else None
    if (
        selector is None
        or selector.flavor != flavor
        or (selector.scenario is not scenario and selector.scenario != scenario)
        or selector.reported[:weeks] != wanted[: len(selector.reported)]
    ):
        selector = StorySelector(scenario, flavor)
    for week in wanted[len(selector.reported) :]:
        selector.add_week(week)
    _cached[:] = [selector]
    return selector
