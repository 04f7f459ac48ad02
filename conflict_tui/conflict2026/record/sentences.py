"""Conflict 2026's own totals in sentences, for plain mode."""

from collections.abc import Iterator, Mapping

from conflict_tui.conflict2026 import HANDICAPS
from conflict_tui.conflict2026.career.challenges import next_in_words
from conflict_tui.conflict2026.career.progress import CAREER_LEVELS, PATHS, Career
from conflict_tui.conflict2026.record.totals import Totals, totals_of
from conflict_tui.core.wording import counted, listed
from conflict_tui.storage.records.service_record import ServiceRecord


def sentences(record: ServiceRecord) -> Iterator[str]:
    yield from _career(Career(record.counted))
    yield from _totals(record, totals_of(record.counted))
    if record.hot_seat:
        yield "\nIn hot-seat games, for both sides together:"
        yield from _totals(record, totals_of(record.hot_seat))


def _career(career: Career) -> Iterator[str]:
    yield f"Your rank is {career.rank}, with {career.merit} merit."
    if career.next_rank:
        yield f"{career.next_rank[1]} needs {career.next_rank[0]}."
    won = career.checklist
    for level in CAREER_LEVELS:
        paths = [
            name + ("" if won[path, level] else " (with the advisor)")
            for path, (_, name) in PATHS.items()
            if (path, level) in won
        ]
        if paths:
            yield f"Won against {level}, {len(paths)} of {len(PATHS)} paths: {listed(paths)}."
        if beaten := career.handicap_beaten(level):
            yield f"Won against {level} with handicap {beaten} of {HANDICAPS}."
    yield next_in_words(career)


def _totals(record: ServiceRecord, totals: Totals) -> Iterator[str]:
    name, initiative = record.name_of, totals.initiative

    def ranked(title: str, kind: str, counts: Mapping[str, int]) -> Iterator[str]:
        order = sorted((key for key in counts if counts[key]), key=lambda key: -counts[key])
        if order:
            yield f"{title}: {', '.join(f'{name(kind, key)} {counts[key]}' for key in order)}."

    for key, path in totals.by_path.items():
        if path.victories or path.defeats:
            yield f"{name('paths', key)}: won {path.victories}, lost {path.defeats}."
    for key, action in totals.actions.items():
        hits = f", succeeding {action.hits} of {action.rolled} rolls" if action.rolled else ""
        yield f"{name('actions', key)}: used {counted(action.uses, 'time')}{hits}."
    yield from ranked("Levels built", "buildings", totals.levels_built)
    yield from ranked("Specialists drafted", "specialists", totals.specialists_drafted)
    yield from ranked("Influence at the end of games", "actors", totals.influence)
    yield from ranked("Crises suffered", "crises", totals.crises_suffered)
    if initiative.weeks:
        yield f"The initiative was won in {initiative.won} of {initiative.weeks} weeks."
        yield f"The highest escalation was {totals.escalation.peak}."
