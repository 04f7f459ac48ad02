"""The Service Record in sentences, without its charts."""

from collections.abc import Iterator, Mapping

from attrs import asdict

from conflict_tui.conflict2026.text.wording import counted, listed
from conflict_tui.storage.career import Career, Results, Service

_RECENT = 5


def record(career: Career) -> Iterator[str]:
    name, initiative = career.name_of, career.initiative

    def ranked(title: str, table: str, counts: Mapping[str, int]) -> Iterator[str]:
        order = sorted((key for key in counts if counts[key]), key=lambda key: -counts[key])
        if order:
            yield f"{title}: {', '.join(f'{name(table, key)} {counts[key]}' for key in order)}."

    yield from _service("Conflict 2026", career.service)
    for key, path in career.by_path.items():
        if path.victories or path.defeats:
            yield f"{name('paths', key)}: won {path.victories}, lost {path.defeats}."
    for key, action in career.actions.items():
        hits = f", succeeding {action.hits} of {action.rolled} rolls" if action.rolled else ""
        yield f"{name('actions', key)}: used {counted(action.uses, 'time')}{hits}."
    yield from ranked("Levels built", "buildings", career.levels_built)
    yield from ranked("Specialists drafted", "specialists", career.specialists_drafted)
    yield from ranked("Influence at the end of games", "actors", career.influence)
    yield from ranked("Crises suffered", "crises", career.crises_suffered)
    if initiative.weeks:
        yield f"You won the initiative in {initiative.won} of {initiative.weeks} weeks."
        yield f"The highest escalation was {career.escalation.peak}."
    if career.classic.games:
        yield from _service("\nThe board game", career.classic)
    if career.unreadable:
        yield f"{counted(len(career.unreadable), 'record')} could not be read."


def _service(game: str, service: Service) -> Iterator[str]:
    apart = f" Of those, {service.hot_seat.games} hot-seat and {service.practice} practice."
    counted_apart = service.hot_seat.games or service.practice
    yield f"{game}: {counted(service.games, 'finished game')}.{apart if counted_apart else ''}"
    for title, results in (
        ("In all", service.results),
        *((f"As {side.title()}", each) for side, each in service.by_side.items()),
        *((f"Against {level}", each) for level, each in service.by_opponent.items()),
    ):
        if results.games:
            yield f"{title}: {_tally(results)}."
    if recent := [each.result.replace("_", " ") for each in service.recent[:_RECENT]]:
        yield f"Latest first: {listed(recent)}."


def _tally(results: Results) -> str:
    return ", ".join(f"{key.replace('_', ' ')} {n}" for key, n in asdict(results).items() if n)
