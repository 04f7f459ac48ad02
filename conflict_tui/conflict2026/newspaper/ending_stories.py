"""The last front page: one for each victory path, the ceasefire, a resignation, a forfeit."""

from collections.abc import Sequence

from attrs import evolve

from conflict_tui.conflict2026.newspaper.selection import LEAD_ROOM, StorySelector
from conflict_tui.conflict2026.newspaper.stories import Edition, Item, Line, Story, only, report
from conflict_tui.conflict2026.newspaper.writer import Writer
from conflict_tui.conflict2026.rules.events import ActionResolved, CrisisRolled, Event, GameEnded
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text import names
from conflict_tui.conflict2026.text.event_log import describe_outcome
from conflict_tui.conflict2026.text.placeholders import Name, fill

_LAST_REPORTS = 2
_TOLL = ("headline", "body", "strikes", "cities", "crises")


def final_edition(selector: StorySelector, events: Sequence[Event], end: GameEnded) -> Edition:
    """`selector` must already have reported on the last week."""
    scenario, ordinary = selector.scenario, selector.editions[end.week]
    writer = Writer(scenario, selector.flavor)
    if end.path:
        sources = only(f"path_{end.path}", "victory")
    else:
        sources = only("forfeit" if end.on_time else "resignation" if end.winner else "ceasefire")
    facts = {**names.side_facts(scenario, end.winner or SIDES[0]), **_tally(scenario, events, end)}
    if end.path:
        facts["path"] = scenario.paths[end.path].name
    tied = any(scenario.paths[key].side != end.winner for key in end.completed)

    def story(*lines: Line) -> list[Story]:
        item = Item(0, "", "", end.winner, lines[0], lines[1:])
        return [writer.story(item, LEAD_ROOM)] if writer.can_word(lines[0]) else []

    outcome = describe_outcome(scenario, end)
    close_call = [Line(only("victory"), "tied", facts)] if tied else []
    toll = [Line(only("toll"), part, facts) for part in _TOLL]
    fought = selector.week.results or selector.week.crisis
    last_week = [each for each in ordinary.stories if fought and not each.minor]
    stories = (
        *story(*report(sources, "", facts, outcome), *close_call),
        *story(*report(sources, "after_", facts)),
        *last_week[:_LAST_REPORTS],
        *(evolve(each, side=None) for each in story(*toll)),
    )
    return evolve(ordinary, week=end.week, stories=stories)


def _tally(scenario: Scenario, events: Sequence[Event], end: GameEnded) -> dict[str, str | Name]:
    """The war in figures. One that is nil is left out, and its sentence with it."""
    hits = [
        (site, scenario.action_of(event.actor, event.action).weapon)
        for event in events
        if isinstance(event, ActionResolved) and event.success
        if (site := scenario.sites.get(event.target or ""))
    ]
    bombed = [site for site, weapon in hits if weapon != "cyber"]
    cities = {site.name for site in bombed if scenario.site_kinds[site.kind].populated}
    crises = sum(isinstance(event, CrisisRolled) and bool(event.crisis) for event in events)

    def some(amount: int, singular: str, plural: str) -> Name | str:
        noun = singular if amount == 1 else plural
        return Name(f"{names.number(amount)} {noun}", plural=amount != 1) if amount else ""

    weeks = some(end.week, "week", "weeks")
    return {
        # A scenario that opens in the middle of a war says how long it had already lasted.
        "weeks": fill(names.gloss(scenario, "toll", "length"), {"weeks": weeks}) or weeks,
        "strikes": some(len(hits), "attack", "attacks"),
        "cities": some(len(cities), "city", "cities"),
        "crises": some(crises, "crisis", "crises"),
    }
