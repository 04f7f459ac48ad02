"""The stories of the first edition, and those of the last front page."""

from collections.abc import Iterator, Sequence

from conflict_tui.conflict2026.newspaper.phrase_checks import OPENING
from conflict_tui.conflict2026.newspaper.writer import Item, as_written, subject
from conflict_tui.conflict2026.rules.events import ActionResolved, CrisisRolled, Event, GameEnded
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text import names
from conflict_tui.conflict2026.text.event_log import describe_outcome
from conflict_tui.conflict2026.text.placeholders import Name, fill

_TOLL = ("headline", "body", "strikes", "cities", "crises")


def opening_items(scenario: Scenario) -> Iterator[Item]:
    """A deal replaces the standing reports, which its circumstances may contradict."""
    opening, (lead, *reports) = subject("opening"), OPENING
    yield Item(opening.report(f"{lead}_", scenario.name))
    if scenario.deal is None:
        yield from (Item(opening.report(f"{each}_")) for each in reports)
        return
    for card in scenario.deal.circumstances.values():
        yield Item([as_written(card.headline or card.name), as_written(card.story or card.summary)])
    for side, cabinet in scenario.deal.cabinets.items():
        name = cabinet.name[:1].lower() + cabinet.name[1:]
        about = subject("cabinet", **names.side_facts(scenario, side), cabinet=name)
        headline = about.line("headline", f"{scenario.name_of(side)}: {cabinet.name}")
        yield Item([headline, as_written(cabinet.strength), as_written(cabinet.price)], side)


def ending_items(scenario: Scenario, events: Sequence[Event], end: GameEnded) -> list[Item]:
    """How the war ended, what followed, and its toll."""
    facts = names.side_facts(scenario, end.winner or SIDES[0]) | _tally(scenario, events, end)
    if end.path:
        about = subject(f"path_{end.path}", "victory", path=scenario.name_of(end.path), **facts)
    else:
        kind = "forfeit" if end.on_time else "resignation" if end.winner else "ceasefire"
        about = subject(kind, **facts)
    lead = about.report("", describe_outcome(scenario, end))
    if any(scenario.paths[key].side != end.winner for key in end.completed):
        lead.append(subject("victory", **about.facts).line("tied"))
    toll = [subject("toll", **facts).line(part) for part in _TOLL]
    return [Item(lead, end.winner), Item(about.report("after_"), end.winner), Item(toll)]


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
