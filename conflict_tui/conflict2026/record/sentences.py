"""Conflict 2026's own totals in sentences, for plain mode."""

from collections.abc import Iterator, Mapping

from conflict_tui.conflict2026.record.totals import totals_of
from conflict_tui.core.wording import counted
from conflict_tui.storage.service_record import ServiceRecord


def sentences(record: ServiceRecord) -> Iterator[str]:
    totals = totals_of(record)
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
        yield f"You won the initiative in {initiative.won} of {initiative.weeks} weeks."
        yield f"The highest escalation was {totals.escalation.peak}."
