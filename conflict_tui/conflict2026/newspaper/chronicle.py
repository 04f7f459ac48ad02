"""A whole game as a document: its debrief, and then each week's plans, results and news."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from conflict_tui.conflict2026.newspaper.paper import Edition, edition, front_page
from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.rules.events import Event
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.debrief import Debrief, debrief, result_line
from conflict_tui.conflict2026.text.event_log import describe_event, describe_request, event_in_full
from conflict_tui.conflict2026.text.wording import percent
from conflict_tui.core.document import Block, Bullets, Heading, Table

_PRELUDE = ev.BidsRevealed | ev.Drafted
_RESULTS = ev.ActionResolved | ev.RequestJudged | ev.SidePlanRejected | ev.CrisisRolled


def chronicle(
    scenario: Scenario,
    events: Sequence[Event],
    players: Mapping[str, str],
    note: str = "",
    findings: Iterable[Block] = (),
) -> list[Block]:
    """`players` says who held each side, and `findings` are the review's. Nothing sealed shows."""
    report = debrief(scenario, events)
    cast = [f"{scenario.name_of(side)}: {players[side]}" for side in SIDES]
    blocks: list[Block] = [
        Heading(1, f"{scenario.name}: a chronicle"),
        result_line(scenario, events),
        Bullets((*cast, note) if note else tuple(cast)),
    ]
    if report.weeks:
        blocks += [*findings, *_tracks(scenario, report)]
    weeks: dict[int, list[Event]] = defaultdict(list)
    for event in events:
        weeks[event.week].append(event)
    opening = edition(scenario, events, 1).stories[0]
    blocks += [Heading(2, opening.headline), opening.body]
    if deal := scenario.deal:
        cards = [f"{card.name}. {card.summary}" for card in deal.circumstances.values()]
        cards += [f"{scenario.name_of(side)}: {card.name}" for side, card in deal.cabinets.items()]
        blocks.append(Bullets(tuple(cards)))
    for week, own in weeks.items():
        if paper := coverage(scenario, events, week):
            lead, *others = paper.stories
            blocks += [Heading(2, f"Week {week}: {lead.headline}"), lead.body]
            blocks += [story.body for story in others if not story.minor]
        else:
            blocks.append(Heading(2, f"Week {week}, so far"))
        blocks += _week(scenario, own)
    return [block for block in blocks if block]


def coverage(scenario: Scenario, events: Sequence[Event], week: int) -> Edition | None:
    """The paper that reports a week, which comes out when that week is over."""
    if week < events[-1].week:
        # Without the next week's events, since its request is no report of this one.
        return edition(scenario, [each for each in events if each.week <= week], week + 1)
    return front_page(scenario, events) if isinstance(events[-1], ev.GameEnded) else None


def _tracks(scenario: Scenario, report: Debrief) -> Iterator[Block]:
    yield Heading(2, "Victory tracks")
    rows = tuple(
        (
            path.name,
            scenario.name_of(path.side),
            f"{percent((track := report.tracks[id_])[-1])}%",
            f"{percent(best)}% in week {track.index(best) + 1}" if (best := max(track)) else "none",
        )
        for id_, path in scenario.paths.items()
    )
    yield Table(("Path", "Side", "Latest", "Best"), rows)
    peak = max(report.escalation)
    yield (
        f"Escalation first reached its peak of {peak} in week {report.escalation.index(peak) + 1}, "
        f"and stood at {report.escalation[-1]} at the last check."
    )


def _week(scenario: Scenario, events: list[Event]) -> Iterator[Block]:
    for began in events:
        if isinstance(began, ev.WeekBegan):
            yield describe_request(scenario, began.request)
    yield " ".join(describe_event(scenario, each) for each in events if isinstance(each, _PRELUDE))
    results = tuple(event_in_full(scenario, each) for each in events if isinstance(each, _RESULTS))
    if results:
        yield Bullets(results)
    for check in events:
        if isinstance(check, ev.WeekEnded):
            yield describe_event(scenario, check)
            header = ("Side", *(term.name for term in scenario.indexes.values()))
            rows = tuple(
                (scenario.name_of(side), *(str(held.get(id_, 0)) for id_ in scenario.indexes))
                for side, held in check.indexes.items()
            )
            yield Table(header, rows)
