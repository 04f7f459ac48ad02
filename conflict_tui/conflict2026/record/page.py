"""The sections of Conflict 2026's page in the Service Record."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from conflict_tui.conflict2026 import HANDICAPS
from conflict_tui.conflict2026.career.challenges import challenges
from conflict_tui.conflict2026.career.progress import CAREER_LEVELS, PATHS, Career
from conflict_tui.conflict2026.record.totals import totals_of
from conflict_tui.storage.records.game_record import GameRecord
from conflict_tui.storage.records.service_record import ServiceRecord
from conflict_tui.ui.record_sections import Row, Section, common_sections


def sections(record: ServiceRecord) -> list[Section]:
    career, hot_seat = Career(record.counted), _totals(record, record.hot_seat)
    levels = {level: level[:2].title() for level in CAREER_LEVELS}
    return [
        Section("Rank", list(_rank(career))),
        Section("Paths won, by level", list(_checklist(career)), levels),
        *common_sections(record, "Sides"),
        *_totals(record, record.counted),
        *(evolve(each, title=f"Hot-seat: {each.title.lower()}") for each in hot_seat),
    ]


def _rank(career: Career) -> Iterator[Row]:
    needed, following = career.next_rank or (0, "")
    yield Row(career.rank, tone="accent")
    yield Row("Merit", [career.merit], needed, "accent")
    if following:
        yield Row(f"{following} at {needed:,}", tone="muted")
    yield from (Row(f"Next: {each.words}") for each in challenges(career)[:1])


def _checklist(career: Career) -> Iterator[Row]:
    won = career.checklist
    for path, (side, name) in PATHS.items():
        yield Row(name, [won.get((path, level)) for level in CAREER_LEVELS], tone=side)
    beaten = [career.handicap_beaten(level) or None for level in CAREER_LEVELS]
    yield Row(f"Handicap won, of {HANDICAPS}", beaten)


def _totals(record: ServiceRecord, games: Sequence[GameRecord]) -> Iterator[Section]:
    totals, name = totals_of(games), record.name_of
    paths = sorted(totals.by_path.items(), key=lambda item: -item[1].victories)
    rows = [Row(name("paths", key), (p.victories or None, p.defeats or None)) for key, p in paths]
    yield Section("Victory paths", rows, {"won": "won", "lost": "lost"})
    if weeks := totals.escalation.mean_by_week:
        peaks = f"Mean peak {totals.escalation.mean_peak:.0f}, highest {totals.escalation.peak}"
        yield Section("Mean escalation", [Row(peaks)], by_week=weeks)
    rows = []
    for key, log in totals.actions.items():
        rates = [
            f"{n / log.rolled:.0%}" if log.rolled else None for n in (log.hits, log.expected_hits)
        ]
        rows.append(Row(name("actions", key), (log.uses, *rates, log.damage or None)))
    yield Section(
        "Actions", rows, {"uses": "uses", "hit": " hit", "odds": "odds", "damage": " dmg"}
    )
    if (bids := totals.initiative).weeks:
        won = Row(f"Weeks won, of {bids.weeks}", [bids.won], bids.weeks, "accent")
        yield Section("Initiative", [won, Row("Mean bid", [f"{bids.budget_bid / bids.weeks:.1f}"])])
    own, others = totals.crises_suffered, totals.crises_of_opponents
    rows = [Row(name("crises", key), (own.get(key), others.get(key))) for key in own | others]
    yield Section("Crises", rows, {"yours": "yours", "theirs": "theirs"})
    for title, kind, counts in (
        ("Levels built", "buildings", totals.levels_built),
        ("Specialists", "specialists", totals.specialists_drafted),
    ):
        rows = [
            Row(name(kind, key), [n], max(counts.values()), "info") for key, n in counts.items()
        ]
        yield Section(title, rows)
    sides = sum(len(game.seats) for game in games)
    rows = [
        Row(name("actors", arena), (f"{total / sides:.1f}", totals.arenas_controlled.get(arena)))
        for arena, total in totals.influence.items()
    ]
    yield Section("Influence at the end", rows, {"mean": "mean", "games in control": "games held"})
